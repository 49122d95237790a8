#!/usr/bin/env python3
"""Counts the wrong verdicts of UCI engines on endings of three and four men, which they search without tables.

Each position is of a random ending, with its men on random squares, and the Syzygy tables give its result.
A draw is misjudged if it scores 0.75 or more for either side, and a win if the winner scores less.
The status is 1 if the first engine misjudges more than 1% of the draws, or more wins than another engine.
"""

import argparse
import random
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import chess
import chess.syzygy

DECISIVE = 75
MATE = 30_000
SCORE = re.compile(r"\bscore (cp|mate) (-?\d+)")


@dataclass(frozen=True)
class Sample:
    ending: str
    fen: str
    result: int
    """For the side to move: 1, 0 or -1."""

    def is_misjudged(self, score: int) -> bool:
        return score * self.result < DECISIVE if self.result else abs(score) >= DECISIVE


def random_board(ending: str, dice: random.Random) -> chess.Board:
    first, second = ending.split("v")
    men = first + second.lower() if dice.random() < 0.5 else first.lower() + second
    while True:
        board = chess.Board(None)
        board.turn = dice.random() < 0.5
        for man, square in zip(men, dice.sample(range(64), len(men)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(man))
        if board.is_valid() and any(board.legal_moves):
            return board


def samples(directory: Path, endings: list[str], seed: int) -> Iterator[Sample]:
    dice = random.Random(seed)
    with chess.syzygy.open_tablebase(str(directory)) as tables:
        while True:
            ending = dice.choice(endings)
            board = random_board(ending, dice)
            yield Sample(ending, board.fen(), int(tables.probe_wdl(board) / 2))


def scores(program: str, positions: list[Sample], nodes: int, options: list[str]) -> Iterator[int]:
    """For the side to move. Every search starts from an empty hash table."""
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        assert engine.stdin and engine.stdout
        print("uci", file=engine.stdin)
        for option in options:
            print("setoption name", option.replace("=", " value ", 1), file=engine.stdin)
        for sample in positions:
            print(f"ucinewgame\nposition fen {sample.fen}\ngo nodes {nodes}", file=engine.stdin, flush=True)
            found = None
            while not (line := engine.stdout.readline()).startswith("bestmove"):
                if not line or line.startswith("info string error"):
                    raise SystemExit(f"{program} failed on {sample.fen}: {line}")
                found = SCORE.search(line) or found
            if not found:
                raise SystemExit(f"{program} gave no score for {sample.fen}")
            number = int(found[2])
            yield number if found[1] == "cp" else MATE if number > 0 else -MATE


def summary(kind: str, wrong: list[Sample], total: int) -> str:
    endings = Counter(sample.ending for sample in wrong).most_common()
    details = "".join(f", {ending} {count}" for ending, count in endings)
    return f"  {len(wrong)} of {total} {kind} ({len(wrong) / max(total, 1):.2%}){details}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, help="a directory with the tables of three and four men")
    parser.add_argument("programs", nargs="+")
    parser.add_argument("--positions", type=int, default=2000)
    parser.add_argument("--nodes", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--endings", type=lambda text: text.split(","), help="only these, as in KRvKN,KQvKP")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--list", action="store_true", help="print each misjudged position")
    arguments = parser.parse_args()
    present = sorted(path.stem for path in arguments.tables.glob("*.rtbw") if len(path.stem) <= len("KRvKN"))
    endings = arguments.endings or present
    if not endings or not set(endings) <= set(present):
        raise SystemExit(f"{arguments.tables} lacks the tables")
    positions = list(islice(samples(arguments.tables, endings, arguments.seed), arguments.positions))
    draws = sum(not sample.result for sample in positions)
    counts = []
    for program in arguments.programs:
        scored = zip(positions, scores(program, positions, arguments.nodes, arguments.option), strict=True)
        wrong = [(sample, score) for sample, score in scored if sample.is_misjudged(score)]
        wrong_draws = [sample for sample, _ in wrong if not sample.result]
        wrong_wins = [sample for sample, _ in wrong if sample.result]
        print(f"{program} misjudges")
        print(summary("draws", wrong_draws, draws))
        print(summary("wins", wrong_wins, len(positions) - draws))
        for sample, score in sorted(wrong, key=lambda pair: pair[0].ending) if arguments.list else []:
            print(f"  {sample.ending:6} {sample.fen:44} result {sample.result:2}, score {score}")
        counts.append((len(wrong_draws), len(wrong_wins)))
    if counts[0][0] * 100 > draws or counts[0][1] > min(wins for _, wins in counts):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
