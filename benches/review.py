#!/usr/bin/env python3
"""Compares the marks of `tabiya annotate`, and of Stockfish under the same rules, with Lichess's. It needs python-chess."""

import argparse
import itertools
import json
import lzma
import math
import random
import resource
import statistics
import subprocess
from collections.abc import Callable

import chess
import chess.engine
import chess.pgn

# 0 for no mark, up to 3 for a blunder, for each move of a game.
Marks = list[int]
GLYPHS = {chess.pgn.NAG_DUBIOUS_MOVE: 1, chess.pgn.NAG_MISTAKE: 2, chess.pgn.NAG_BLUNDER: 3}
NAMES = {None: 0, "inaccuracy": 1, "mistake": 2, "blunder": 3}
MISTAKE, BLUNDER = 2, 3


def lichess_mark(before: chess.engine.Score, after: chess.engine.Score) -> int:
    """Both scores are the mover's."""
    ours, theirs = (score.score(mate_score=100_000) for score in (before, after))
    if before.is_mate() != after.is_mate():
        is_bad = ours > 0 if before.is_mate() else theirs < 0
        other = theirs if before.is_mate() else -ours
        return is_bad * (1 if other > 999 else 2 if other > 700 else 3)
    first, second = (
        100 / (1 + math.exp(-0.003682 * max(-1000, min(1000, score)))) for score in (ours, theirs)
    )
    return max(0, min(3, int((first - second) // 5)))


def by_stockfish(program: str, games: list[chess.pgn.Game], nodes: int) -> list[Marks]:
    """Each position is searched once, from the end of the game, as Lichess does it."""
    result = []
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        for game in games:
            boards = [game.board(), *(node.board() for node in game.mainline())]
            limit = chess.engine.Limit(nodes=nodes)
            infos = [engine.analyse(board, limit, game=game) for board in reversed(boards)][::-1]
            result.append(
                [
                    (after.peek() != first["pv"][0])
                    * lichess_mark(first["score"].relative, -second["score"].relative)
                    for (first, second), after in zip(itertools.pairwise(infos), boards[1:], strict=True)
                ]
            )
        # This waits for its end, from which on its processor time counts.
        engine.quit()
    return result


def by_tabiya(program: str, games: list[chess.pgn.Game], nodes: int) -> list[Marks]:
    text = "".join(f"{game.accept(chess.pgn.StringExporter(comments=False))}\n\n" for game in games)
    command = [program, "annotate", "-", "--json", "--jobs", "1", "--nodes", str(nodes)]
    output = subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout
    reviews = [json.loads(line)["moves"] for line in output.splitlines()]
    reasons = [move["reason"] is not None for moves in reviews for move in moves if move["mark"] == "blunder"]
    print(f"{sum(reasons)} of Tabiya's {len(reasons)} blunders have a reason")
    return [[NAMES[move["mark"]] for move in moves] for moves in reviews]


def f1(pairs: list[tuple[Marks, Marks]], least: int) -> float:
    moves = [(ours >= least, theirs >= least) for game in pairs for ours, theirs in zip(*game, strict=True)]
    return 2 * moves.count((True, True)) / sum(ours + theirs for ours, theirs in moves)


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="games that Lichess has analysed, as .pgn.xz")
    parser.add_argument("--tabiya")
    parser.add_argument("--stockfish")
    parser.add_argument("--skip", type=int, default=1000, help="the first games, which the fit may have used")
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--nodes", type=int, default=50_000)
    arguments = parser.parse_args()
    with lzma.open(arguments.file, "rt") as file:
        for _ in range(arguments.skip):
            chess.pgn.skip_game(file)
        games = [game for _ in range(arguments.games) if (game := chess.pgn.read_game(file))]
    truth = [
        [max((GLYPHS.get(nag, 0) for nag in node.nags), default=0) for node in game.mainline()]
        for game in games
    ]
    judges: list[tuple[str, Callable[[str, list[chess.pgn.Game], int], list[Marks]]]]
    judges = [(arguments.tabiya, by_tabiya), (arguments.stockfish, by_stockfish)]
    for program, judge in (pair for pair in judges if pair[0]):
        start = processor_seconds()
        pairs = list(zip(judge(program, games, arguments.nodes), truth, strict=True))
        print(
            f"{program}: {60 * len(games) / (processor_seconds() - start):.1f} games a minute of processor time"
        )
        for name, least in (("mistakes and blunders", MISTAKE), ("blunders", BLUNDER)):
            generator = random.Random(1)
            error = statistics.stdev(f1(generator.choices(pairs, k=len(pairs)), least) for _ in range(200))
            print(f"  F1 of {name}: {f1(pairs, least):.3f} ± {1.96 * error:.3f}")


if __name__ == "__main__":
    main()
