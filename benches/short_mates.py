#!/usr/bin/env python3
"""Counts the short mates that a plain search misses, and those that it fails to see coming.

A problem is an EPD row with `ce +MN` and a `pv`. After the first move of that line, the other side is mated in N - 1.
"""

import argparse
import re
from pathlib import Path

import chess
import chess.engine

PROBLEM = re.compile(r"ce \+M(\d+);.*pv [A-Z]?([a-h][1-8])[-x]([a-h][1-8])=?([QRBN]?)")


def mate_found(engine: chess.engine.SimpleEngine, board: chess.Board, limit: chess.engine.Limit) -> int | None:
    return engine.analyse(board, limit, game=object())["score"].relative.mate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--nodes", type=int, default=100_000)
    arguments = parser.parse_args()
    limit = chess.engine.Limit(nodes=arguments.nodes)
    with chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine:
        for path in arguments.files:
            problems = missed = unforeseen = 0
            for row in path.read_text().splitlines():
                if not (problem := PROBLEM.search(row)):
                    continue
                board, moves = chess.Board(" ".join(row.split()[:4])), int(problem[1])
                problems += 1
                if not 0 < (mate_found(engine, board, limit) or 0) <= moves:
                    missed += 1
                    print(f"missed: {board.epd()}")
                    continue
                board.push_uci("".join(problem.groups()[1:]).lower())
                unforeseen += not board.is_checkmate() and not -moves < (mate_found(engine, board, limit) or 0) < 0
            print(f"{path.name}: of {problems}, {missed} missed and {unforeseen} not seen coming")


if __name__ == "__main__":
    main()
