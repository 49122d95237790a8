"""Positions with their operations, as test suites have them."""

from __future__ import annotations

import functools
import io
from collections.abc import Callable, Iterator
from ctypes import c_int32, c_uint32

from . import _c
from ._calls import Handle, c_text
from ._errors import InvalidDataError
from ._game import Game, position_flags
from ._load import library
from ._reader import OnError, Source, read_all, report


class Epd:
    """One record, from read_epd or Epd.parse. It never changes, and str() gives it as it was read."""

    def __init__(self, handle: Handle, text: str) -> None:
        self._handle, self._text = handle, text

    @staticmethod
    def parse(text: str, *, chess960: bool = False, strict: bool = False) -> Epd:
        """The one record in `text`."""
        records = list(read_epd(io.StringIO(text), chess960=chess960, strict=strict))
        if len(records) != 1:
            raise InvalidDataError(f"the text has {len(records)} records, and not one")
        return records[0]

    def game(self) -> Game:
        """The position, with the counters of hmvc and fmvn."""
        game = Game()
        self._handle.call(library.tabiya_epd_game, game._handle.pointer)
        return game

    @property
    def operations(self) -> dict[str, str]:
        """Each opcode, such as "id", with what follows it, without quotes."""
        return self._handle.pairs(
            library.tabiya_epd_operation_count, library.tabiya_epd_opcode, library.tabiya_epd_operand
        )

    def moves(self, opcode: str) -> list[str]:
        """The moves of an operation such as "bm" or "am", in UCI. Those of "pv" follow one another."""
        moves = self._handle.items(c_uint32, library.tabiya_epd_moves, c_text(opcode, "the opcode"))
        game = self.game()
        if opcode.lower() == "pv":
            return game._format(moves, _c.NOTATION_UCI).split()
        return [game._uci(move) for move in moves]

    @property
    def mate(self) -> int | None:
        """The moves to mate, by "dm 3" or "bm #3"; negative for the side that is mated."""
        return int(self._handle.get(c_int32, library.tabiya_epd_mate).value) or None

    def __str__(self) -> str:
        return self._text

    def __reduce__(self) -> tuple[Callable[[str], Epd], tuple[str]]:
        return functools.partial(Epd.parse, chess960=self.game().chess960), (self._text,)


def read_epd(
    source: Source,
    on_error: OnError = None,
    *,
    chess960: bool = False,
    strict: bool = False,
    encoding: str | None = None,
) -> Iterator[Epd]:
    """The EPD records or FENs of a path or an open file, one at a time.

    `on_error` and `encoding` are as for read_pgn, and `chess960` and `strict` as for a Game.
    """
    for item, reader in read_all(source, encoding, "epd", position_flags(chess960, strict)):
        if isinstance(item, InvalidDataError):
            report(item, on_error)
        elif item is not None:
            yield Epd(item, reader.text(library.tabiya_reader_text))
