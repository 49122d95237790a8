#!/usr/bin/env python3
"""Measures what each batch of search rules is worth, with every game counting towards every batch.

In each of eight matches some batches are off for the first engine and the rest for the second. The
patterns are the rows of a Hadamard matrix, so a batch's worth is a signed mean of all eight results.
The engine must be built with the feature dev-tunable.
"""

import argparse
import math
import re
import subprocess

BATCHES = {
    "Late-move reductions": "reduction_min_depth=999",
    "Histories": "history_bonus_max=0,eval_change_bonus=0,eval_change_max=0",
    "Late-move, futility, history and exchange pruning": "late_move_base=999,futility_max_depth=-1,"
    "history_pruning_max_depth=0,exchange_max_depth=0",
    "Reverse futility and razoring": "reverse_futility_max_depth=0,razoring_max_depth=0",
    "Null move and ProbCut": "null_move_min_depth=999,probcut_min_depth=999",
    "Singular extensions and iterative reduction": "singular_min_depth=999,iterative_reduction_min_depth=999",
    "Corrections of the evaluation": "correction_pawn=0,correction_non_pawn=0,correction_moves=0",
}
MATCHES = len(BATCHES) + 1
# Flipping these columns keeps any match from being all against nothing.
FLIPPED = {2, 6}


def sign(match: int, batch: int) -> int:
    return -1 if ((match & (batch + 1)).bit_count() + (batch in FLIPPED)) % 2 else 1


def play(lab: str, engine: str, match: int, more: list[str]) -> tuple[int, float]:
    """The first engine's Elo, and half the width of its interval."""
    engines = [
        ",".join([engine, *(off for batch, off in enumerate(BATCHES.values()) if sign(match, batch) != side)])
        for side in (1, -1)
    ]
    command = [lab, "match", *engines, "--seed", str(match + 1), *more]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    # The lab fails only for the first engine's faults, but either's would pass for a rule's worth.
    if done.returncode or "faults 0:0" not in done.stdout:
        raise SystemExit(f"{done.stdout}match {match + 1} of {MATCHES} failed")
    elo, low, high = map(int, re.findall(r"Elo (\S+) \[(\S+), (\S+)\]", done.stdout)[-1])
    return elo, (high - low) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lab")
    parser.add_argument("engine")
    parser.add_argument("more", nargs=argparse.REMAINDER, help="options of tabiya-lab match")
    arguments = parser.parse_args()
    results = [play(arguments.lab, arguments.engine, match, arguments.more) for match in range(MATCHES)]
    margin = math.hypot(*(margin for _, margin in results)) / MATCHES
    for batch, name in enumerate(BATCHES):
        worth = sum(sign(match, batch) * elo for match, (elo, _) in enumerate(results)) / MATCHES
        print(f"{name}: {worth:+.0f} ± {margin:.0f}")


if __name__ == "__main__":
    main()
