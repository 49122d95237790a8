#!/usr/bin/env python3
"""Counts the mates that UCI engines find with `go mate N movetime T`, taking turns on each problem.

A problem is an EPD row with `bm #N` or `ce +MN`; a negative N means that the side to move is mated.
Every announced mate is played out with python-chess.
"""

import argparse
import math
import re
import subprocess
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import chess

LENGTH = re.compile(r"(?:bm #|ce \+M)(-?\d+)")
MATE_LINE = re.compile(r"^info .*\bscore mate (-?\d+) (?!upperbound|lowerbound).*\bpv (.*)")
VERDICT = "info string proof: "


@dataclass(frozen=True)
class Problem:
    fen: str
    moves: int


class Engine:
    def __init__(self, program: str) -> None:
        self.program = program
        self.process = subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.counts: Counter[str] = Counter()
        self.seconds = 0.0
        self.ask("uci", "uciok")

    def ask(self, commands: str, answer: str) -> list[str]:
        """The lines up to the one that starts with `answer`."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        lines: list[str] = []
        while not (lines and lines[-1].startswith(answer)):
            if not (line := self.process.stdout.readline()):
                raise SystemExit(f"{self.program} ended after: {commands}")
            lines.append(line.strip())
        return lines

    def attempt(self, problem: Problem, milliseconds: int) -> None:
        self.ask(f"ucinewgame\nposition fen {problem.fen}\nisready", "readyok")
        began = time.perf_counter()
        lines = self.ask(f"go mate {abs(problem.moves)} movetime {milliseconds}", "bestmove")
        self.seconds += time.perf_counter() - began
        marks = judge(problem, lines)
        self.counts.update(marks)
        if "false" in marks:
            print(f"{self.program} is wrong about {problem.fen}: {lines[-3:]}")


def judge(problem: Problem, lines: list[str]) -> list[str]:
    """The names of the counts that an engine's answer adds to."""
    verdict = next((line.removeprefix(VERDICT) for line in reversed(lines) if line.startswith(VERDICT)), "")
    denied = re.search(r"within (\d+)", verdict)
    if denied and 0 < problem.moves <= int(denied[1]):
        return ["false"]
    scored = [line for line in lines if " score " in line and "bound " not in line]
    if not (scored and (found := MATE_LINE.match(scored[-1]))):
        return []
    moves, is_shortest = int(found[1]), verdict.endswith(", shortest")
    if moves * problem.moves <= 0 or (is_shortest and abs(moves) > abs(problem.moves)):
        return ["false"]
    if abs(moves) > abs(problem.moves):
        return []
    marks = {
        "found": True,
        "found for the mover": moves > 0,
        "shorter than the file's": abs(moves) < abs(problem.moves),
        "proved": verdict.startswith("mate"),
        "proved shortest": is_shortest,
        "line does not mate": not line_mates(problem.fen, found[2].split(), moves),
    }
    return [name for name, applies in marks.items() if applies]


def line_mates(fen: str, line: list[str], moves: int) -> bool:
    board = chess.Board(fen)
    for text in line:
        move = chess.Move.from_uci(text)
        if not board.is_legal(move) or (board.move_stack and (board.is_fifty_moves() or board.is_repetition())):
            return False
        board.push(move)
    return board.is_checkmate() and len(line) == (2 * moves - 1 if moves > 0 else -2 * moves)


def read_problems(path: Path) -> list[Problem]:
    rows = [(row.split(), LENGTH.search(row)) for row in path.read_text(encoding="utf-8-sig").splitlines()]
    return [Problem(" ".join(words[:4]) + " 0 1", int(length[1])) for words, length in rows if length]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("programs", nargs="+")
    parser.add_argument("--movetime", type=int, default=300, help="milliseconds for each problem")
    parser.add_argument("--first", type=int, default=1, help="the first problem, from 1")
    parser.add_argument("--step", type=int, default=1, help="take one problem in so many")
    arguments = parser.parse_args()
    if min(arguments.movetime, arguments.first, arguments.step) < 1:
        parser.error("--movetime, --first and --step start at 1")
    problems = read_problems(arguments.file)[arguments.first - 1 :: arguments.step]
    if not problems:
        raise SystemExit(f"{arguments.file} has no such problems")
    engines = [Engine(program) for program in arguments.programs]
    for problem in problems:
        for engine in engines:
            engine.attempt(problem, arguments.movetime)
    print(f"{len(problems)} problems, {sum(problem.moves > 0 for problem in problems)} for the mover")
    for engine in engines:
        engine.process.communicate("quit\n")
        share = engine.counts["found"] / len(problems)
        # Two more of each outcome keep a clean sweep from passing for certainty.
        cautious = (engine.counts["found"] + 2) / (len(problems) + 4)
        margin = 1.96 * math.sqrt(cautious * (1 - cautious) / (len(problems) + 4))
        counts = {"false": 0, "line does not mate": 0, **engine.counts}
        details = ", ".join(f"{name} {count}" for name, count in sorted(counts.items()))
        print(f"{engine.program}: {share:.1%} ± {margin:.1%} in {engine.seconds:.1f} s; {details}")


if __name__ == "__main__":
    main()
