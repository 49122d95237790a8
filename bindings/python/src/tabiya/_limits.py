"""What is asked of one search."""

import math
from collections.abc import Iterable
from ctypes import c_uint32
from typing import Any, TypedDict

from . import _c
from ._calls import c_integer
from ._errors import InvalidArgumentError
from ._game import Game, Move

LONGEST_MS = 1 << 62
ENDS = frozenset(["depth", "nodes", "mate", "time", "clock", "infinite"])


class Limits(TypedDict, total=False):
    """The keywords of Engine.play, analyse and start. The first limit that is reached ends a search.

    depth        The last iteration, in plies.
    nodes        The nodes of all threads.
    mate         Solve for a mate in this many moves or fewer; see `Report.mate_verdict`.
    shortest     With `mate`: go on until the shortest mate is proved.
    time         Seconds for this move.
    clock        Seconds on the clock of the side to move; `increment` and `moves_to_go` go with it.
    multipv      The number of lines, in place of the MultiPV option.
    root_moves   Choose among these moves alone.
    scored_move  Score this move in the same search as the best ones, so that it never outscores them.
    infinite     Hold the result back until the search is stopped.
    ponder       Time limits and the result wait for Search.ponder_hit or a stop.
    """

    depth: int | None
    nodes: int | None
    mate: int | None
    shortest: bool
    time: float | None
    clock: float | None
    increment: float | None
    moves_to_go: int | None
    multipv: int | None
    root_moves: Iterable[Move] | None
    scored_move: Move | None
    infinite: bool
    ponder: bool


def milliseconds(seconds: float, name: str) -> int:
    try:
        is_nan = math.isnan(seconds)
    except TypeError:
        raise TypeError(f"{name} must be a number of seconds, not {type(seconds).__name__}") from None
    if is_nan:
        raise InvalidArgumentError(f"{name} is not a number")
    return round(max(-LONGEST_MS, min(seconds * 1000, LONGEST_MS)))


def c_limits(game: Game, limits: Limits, default: Limits) -> _c.Limits:
    """`default` applies if nothing in `limits` would end the search."""
    if unknown := limits.keys() - Limits.__optional_keys__:
        raise TypeError(f"unknown keyword {min(unknown)!r}; there are {', '.join(Limits.__annotations__)}")
    given: dict[str, Any] = {name: value for name, value in limits.items() if value is not None}
    if "clock" not in given and ("increment" in given or "moves_to_go" in given):
        raise InvalidArgumentError("increment and moves_to_go need a clock")
    if not given.get("infinite"):
        given.pop("infinite", None)
    if not ENDS & given.keys():
        given.update(default)

    result = _c.Limits()
    for name in ("depth", "nodes", "mate", "moves_to_go"):
        if name in given:
            setattr(result, name, c_integer(given[name], name, 1, 64 if name == "nodes" else 32))
    for name, field, flag in (
        ("time", "move_time_ms", _c.LIMITS_MOVE_TIME),
        ("clock", "clock_ms", _c.LIMITS_CLOCK),
        ("increment", "increment_ms", 0),
    ):
        if name in given:
            setattr(result, field, milliseconds(given[name], name))
            result.flags |= flag
    result.flags |= _c.LIMITS_INFINITE if given.get("infinite") else 0
    result.flags |= _c.LIMITS_PONDER if given.get("ponder") else 0
    result.flags |= _c.LIMITS_SHORTEST_MATE if given.get("shortest") else 0
    if "scored_move" in given:
        result.scored_move = game._parse(given["scored_move"])
    if (root_moves := given.get("root_moves")) is not None:
        moves = [
            game._parse(move) for move in (root_moves.split() if isinstance(root_moves, str) else root_moves)
        ]
        if not moves:
            raise InvalidArgumentError("root_moves is empty")
        result.root_moves, result.root_move_count = (c_uint32 * len(moves))(*moves), len(moves)
    return result
