"""Opening books and endgame tables, without an engine."""

import os
from collections.abc import Mapping
from ctypes import POINTER, c_char_p, c_size_t, c_uint32, c_void_p, cast
from dataclasses import dataclass

from . import _c
from ._calls import Handle, c_text, check
from ._game import Game, Position
from ._load import library


class Book:
    """A Polyglot opening book, held in memory. `source` is its path, or its bytes."""

    def __init__(self, source: str | os.PathLike[str] | bytes) -> None:
        self._handle = Handle("book", concurrent=True)
        if isinstance(source, bytes):
            check(library.tabiya_book_from_memory(source, len(source), self._handle.out))
        else:
            check(library.tabiya_book_open(c_text(os.fspath(source), "the path"), self._handle.out))

    def moves(self, position: Position) -> dict[str, int]:
        """The book's moves and their weights, the heaviest first."""
        game = Game(position)
        entries = self._handle.items(_c.BookMove, library.tabiya_book_moves, game._handle.pointer)
        return {game._uci(entry.move): entry.weight for entry in entries}


@dataclass(frozen=True)
class Probe:
    """What the tablebases say, for the side to move."""

    wdl: int
    """2 is a win, 0 a draw and -2 a loss; 1 and -1 are drawn only because a draw can be claimed."""
    dtz: int | None
    """The plies to the next capture, pawn move or mate, if the ending has a DTZ table."""
    best_move: str | None


class Tablebases:
    """The Syzygy tables in some directories."""

    def __init__(self, *directories: str | os.PathLike[str]) -> None:
        self._handle = Handle("tablebases", concurrent=True)
        joined = c_text(os.pathsep.join(os.fspath(path) for path in directories), "the directories")
        check(library.tabiya_tablebases_open(joined, self._handle.out))

    @classmethod
    def from_bytes(cls, tables: Mapping[str, bytes]) -> "Tablebases":
        """Copies of tables, by the names of their files, such as "KRvK.rtbw"."""
        if not all(isinstance(table, bytes) for table in tables.values()):
            raise TypeError("each table must be bytes")
        self, count, contents = cls.__new__(cls), len(tables), list(tables.values())
        self._handle = Handle("tablebases", concurrent=True)
        names = (c_char_p * count)(*(c_text(name, "a table's name") for name in tables))
        starts = cast((c_char_p * count)(*contents), POINTER(c_void_p))
        sizes = (c_size_t * count)(*map(len, contents))
        check(library.tabiya_tablebases_from_memory(names, starts, sizes, count, self._handle.out))
        return self

    @property
    def max_pieces(self) -> int:
        return int(self._handle.get(c_uint32, library.tabiya_tablebases_max_pieces).value)

    def probe(self, position: Position) -> Probe:
        """Raises FileError if the table is missing."""
        game = Game(position)
        probe = self._handle.get(_c.Probe, library.tabiya_tablebases_probe, game._handle.pointer)
        return Probe(probe.wdl, probe.dtz if probe.has_dtz else None, game._uci_or_none(probe.best_move))
