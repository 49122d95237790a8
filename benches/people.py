#!/usr/bin/env python3
"""Sets the model of people, and the levels, beside the games that `tabiya-lab people` held out.

Give it the same files in the same order. It needs the package tabiya. Intervals are 95%, and treat
each sample as independent.
"""

import argparse
import functools
import itertools
import math
import random
import re
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.pgn

import tabiya

HELD_OUT_EVERY = 20
FIRST_PLY = 10
LEAST_BASE_SECONDS = 300
RATINGS = (800, 1200, 1600, 2000)
ANALYSIS_NODES = 10_000
DECIDED = 1000
LOG_ODDS_PER_CENTIPAWN = 0.00575


@dataclass(frozen=True)
class Turn:
    """A position of a game, which may be its last."""

    game: chess.pgn.Game
    moves: tuple[str, ...]
    ply: int

    @property
    def rating(self) -> int:
        return int(self.game.headers["BlackElo" if self.ply % 2 else "WhiteElo"])

    def position(self) -> tabiya.Game:
        return tabiya.Game(moves=" ".join(self.moves[: self.ply]))


def held_out(files: list[Path]) -> Iterator[chess.pgn.Game]:
    count = 0
    for path in files:
        with path.open(encoding="utf-8") as file:
            while game := chess.pgn.skip_game(file) if count % HELD_OUT_EVERY else chess.pgn.read_game(file):
                if isinstance(game, chess.pgn.Game):
                    yield game
                count += 1


def time_control(game: chess.pgn.Game) -> tuple[int, int] | None:
    found = re.fullmatch(r"(\d+)\+(\d+)", game.headers.get("TimeControl", ""))
    return (int(found[1]), int(found[2])) if found else None


def is_slow_enough(game: chess.pgn.Game) -> bool:
    control = time_control(game)
    return control is None or control[0] >= LEAST_BASE_SECONDS


def turns_of(game: chess.pgn.Game) -> list[Turn]:
    moves = tuple(move.uci() for move in game.mainline_moves())
    return [Turn(game, moves, ply) for ply in range(len(moves) + 1)]


def sample(games: list[chess.pgn.Game], count: int, near: int | None = None) -> list[Turn]:
    turns = [turn for game in filter(is_slow_enough, games) for turn in turns_of(game)[FIRST_PLY:-1]]
    turns = [turn for turn in turns if near is None or abs(turn.rating - near) <= 100]
    return random.Random(1).sample(turns, min(count, len(turns)))


def mean(values: Iterable[float], scale: float = 1) -> str:
    data = [scale * value for value in values]
    return f"{statistics.fmean(data):.1f} ± {1.96 * statistics.stdev(data) / math.sqrt(len(data)):.1f}"


def plot(points: list[tuple[float, float]]) -> str:
    def at(predicted: float, played: float) -> tuple[str, str]:
        return f"{50 + 300 * predicted:.1f}", f"{320 - 300 * played:.1f}"

    ticks = "".join(
        f'<text x="{50 + 3 * percent}" y="338">{percent}%</text><text x="28" y="{324 - 3 * percent}">{percent}%</text>'
        for percent in range(0, 101, 25)
    )
    dots = "".join('<circle cx="{}" cy="{}" r="4" fill="#1f6fb2"/>'.format(*at(*point)) for point in points)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="380" height="370" font-family="sans-serif" font-size="12" '
        'text-anchor="middle"><rect width="380" height="370" fill="white"/>'
        f'<path d="M50 20V320H350M50 320L350 20" fill="none" stroke="gray"/>{ticks}{dots}'
        '<text x="200" y="360">Predicted</text><text x="85" y="24">Played</text></svg>\n'
    )


def show_predictions(games: list[chess.pgn.Game], arguments: argparse.Namespace) -> None:
    engine = tabiya.Engine(dict(option.split("=", 1) for option in arguments.option))
    hits: dict[int, list[bool]] = {}
    bins: dict[int, list[tuple[float, bool]]] = {}
    for turn in sample(games, arguments.count):
        predictions, played = engine.predict(turn.position(), turn.rating), turn.moves[turn.ply]
        hits.setdefault(min(max(turn.rating // 400 * 400, 800), 2400), []).append(
            next(iter(predictions)) == played
        )
        for move, probability in predictions.items():
            bins.setdefault(min(int(20 * probability), 19), []).append((probability, move == played))
    for rating, band in sorted(hits.items()):
        print(f"from {rating}: {mean(band, 100)}% of {len(band)}")
    print(f"all: {mean(itertools.chain(*hits.values()), 100)}%")
    points = [
        (statistics.fmean(p for p, _ in row), statistics.fmean(hit for _, hit in row))
        for row in bins.values()
    ]
    print(f"greatest error of calibration: {100 * max(abs(ours - real) for ours, real in points):.1f} points")
    if arguments.plot:
        arguments.plot.write_text(plot(sorted(points)))


@functools.cache
def engines() -> tuple[tabiya.Engine, tabiya.Engine]:
    return tabiya.Engine(Hash=1, UCI_LimitStrength=True), tabiya.Engine(Hash=1)


def play(
    game: tabiya.Game, rating: int, seed: int, clock: float = 400, increment: float = 0
) -> tabiya.Report:
    level = engines()[0]
    level.set_option("UCI_Elo", min(max(rating, 600), 3190))
    level.set_option("Seed", seed)
    return level.analyse(game, clock=clock, increment=increment)


def judge(game: tabiya.Game, move: str) -> tuple[int, bool]:
    """The loss in centipawns, and whether it is a blunder."""
    analyst = engines()[1]
    analyst.reset()
    report = analyst.analyse(game, nodes=ANALYSIS_NODES, scored_move=move)
    scores = [line.score for line in (report.lines[0], report.scored_line) if line]
    best, played = (
        max(-DECIDED, min(DECIDED, DECIDED * (score.mate or 0) or score.centipawns or 0)) for score in scores
    )
    best_chance, chance = (100 / (1 + math.exp(-LOG_ODDS_PER_CENTIPAWN * score)) for score in (best, played))
    return best - played, best_chance - chance >= 15


def errors(verdicts: list[tuple[int, bool]]) -> str:
    return f"loss {mean(loss for loss, _ in verdicts)}, blunders {mean((is_blunder for _, is_blunder in verdicts), 100)}%"


def show_errors(games: list[chess.pgn.Game], arguments: argparse.Namespace) -> None:
    """The level moves in the people's own positions, at the rating of each."""
    for rating in RATINGS:
        theirs, ours, times = [], [], []
        for seed, turn in enumerate(sample(games, arguments.count, rating), 1):
            game, move = turn.position(), turn.moves[turn.ply]
            report = play(game, turn.rating, seed)
            theirs.append(judge(game, move))
            ours.append(theirs[-1] if report.best_move == move else judge(game, report.lines[0].moves[0]))
            times.append(1000 * report.time)
        print(f"{rating}, {len(ours)} positions: people {errors(theirs)}; level {errors(ours)}")
        print(f"  {mean(times)} ms a move, 99% within {statistics.quantiles(times, n=100)[-1]:.0f}")


def own_game(rating: int, seed: int) -> tuple[list[chess.Move], bool]:
    """The moves of a level against itself, and whether it resigned."""
    game, moves = tabiya.Game(), list[chess.Move]()
    while game.outcome is None:
        report = play(game, rating, seed)
        if report.behaviour and report.behaviour.resigns:
            return moves, True
        game.play(report.lines[0].moves[0])
        moves.append(chess.Move.from_uci(report.lines[0].moves[0]))
    return moves, False


def style(sides: list[tuple[list[chess.Move], bool]]) -> str:
    """Each game comes with the colour to look at."""
    castles, recaptures = [], []
    for moves, colour in sides:
        board, has_castled, captured_on = chess.Board(), False, None
        for move in moves:
            if board.turn == colour:
                has_castled |= board.is_castling(move)
                if captured_on is not None and any(
                    board.generate_legal_moves(to_mask=chess.BB_SQUARES[captured_on])
                ):
                    recaptures.append(move.to_square == captured_on)
            captured_on = move.to_square if board.is_capture(move) else None
            board.push(move)
        castles.append(has_castled)
    first = Counter(moves[0].uci()[2:] for moves, colour in sides if colour and moves)
    openings = ", ".join(f"{move} {100 * first[move] / first.total():.0f}%" for move in ("e4", "d4"))
    length = statistics.fmean(len(moves) for moves, _ in sides)
    return (
        f"{openings}; castles {mean(castles, 100)}%; recaptures {mean(recaptures, 100)}%; {length:.0f} plies"
    )


def show_style(games: list[chess.pgn.Game], arguments: argparse.Namespace) -> None:
    """The level plays whole games against itself, and resigns when it says that a person would."""
    for rating in RATINGS:
        near = [
            (game, colour)
            for game in filter(is_slow_enough, games)
            for colour, tag in ((chess.WHITE, "WhiteElo"), (chess.BLACK, "BlackElo"))
            if abs(int(game.headers[tag]) - rating) <= 100
        ]
        own = [own_game(rating, seed) for seed in range(1, arguments.count + 1)]
        resigned = (game.headers["Ending"] == "resign" for game, _ in near if "Ending" in game.headers)
        theirs = style([(list(game.mainline_moves()), colour) for game, colour in near])
        print(f"{rating}, people: {theirs}; resigned {mean(resigned, 100)}%")
        ours = style([(moves, colour) for moves, _ in own for colour in chess.COLORS])
        print(f"{rating}, level:  {ours}; resigned {mean((resigned for _, resigned in own), 100)}%")


def show_times(games: list[chess.pgn.Game], _: argparse.Namespace) -> None:
    """The level gets the clock that the person had."""
    pairs: list[tuple[float, float]] = []
    for game in games:
        clocks, control = [node.clock() for node in game.mainline()], time_control(game)
        for turn in turns_of(game)[2:-1] if control and any(clocks) else ():
            before, after = clocks[turn.ply - 2], clocks[turn.ply]
            if control and before and after is not None:
                person = play(turn.position(), turn.rating, len(pairs) + 1, before, control[1]).behaviour
                pairs.append((max(0, before + control[1] - after), person.thinking_time if person else 0))
    for name, seconds in zip(("people", "level"), zip(*pairs, strict=True), strict=True):
        tenths = statistics.quantiles(seconds, n=10)
        print(
            f"{name}: mean {mean(seconds)} s; 10%, 50% and 90% within {tenths[0]:.1f}, {tenths[4]:.1f} and {tenths[8]:.1f}"
        )
    print(f"{len(pairs)} moves")


def main() -> None:
    measures = {
        "predictions": show_predictions,
        "errors": show_errors,
        "style": show_style,
        "times": show_times,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--count", type=int, default=1000, help="positions, or for style games")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="for predictions")
    parser.add_argument("--plot", type=Path, help="for predictions: the SVG of the calibration")
    arguments = parser.parse_args()
    measures[arguments.measure](list(held_out(arguments.files)), arguments)


if __name__ == "__main__":
    main()
