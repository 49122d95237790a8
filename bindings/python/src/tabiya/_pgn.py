"""Games as PGN has them."""

from __future__ import annotations

import contextlib
import io
from collections.abc import Callable, Iterable, Iterator
from ctypes import byref, c_size_t
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from . import _c
from ._calls import Handle, c_integer, c_text
from ._errors import InvalidDataError
from ._game import Game, Move, Position
from ._load import library
from ._reader import OnError, Source, read_all, report

Kind: TypeAlias = Literal["move", "pass", "glyph", "comment", "begin_variation", "end_variation"]

KINDS: dict[int, Kind] = {
    _c.PGN_MOVE: "move",
    _c.PGN_PASS: "pass",
    _c.PGN_GLYPH: "glyph",
    _c.PGN_COMMENT: "comment",
    _c.PGN_BEGIN_VARIATION: "begin_variation",
    _c.PGN_END_VARIATION: "end_variation",
}
NUMBERS = {kind: number for number, kind in KINDS.items()}


@dataclass(frozen=True)
class PgnItem:
    """One thing in the text of a game. The fields of other kinds are empty."""

    kind: Kind
    depth: int
    """The variations that it stands in: 0 in the main line."""
    move_number: int
    turn: Literal["white", "black"]
    """The side to move before the item."""
    uci: str
    san: str
    glyph: int
    comment: str
    _move: int = field(repr=False, compare=False)


class Pgn:
    """Tags, and moves, glyphs, comments and variations in the order of the text, which str() gives.

    A new one has the moves of `position`. What is added goes at the end.
    """

    def __init__(self, position: Position | None = None) -> None:
        self._handle = Handle("pgn")
        Game(position)._handle.call(library.tabiya_pgn_new, self._handle.out)

    @staticmethod
    def _of(handle: Handle) -> Pgn:
        pgn = Pgn.__new__(Pgn)
        pgn._handle = handle
        return pgn

    @staticmethod
    def parse(text: str) -> Pgn:
        """The one game in `text`."""
        games = list(read_pgn(io.StringIO(text)))
        if len(games) != 1:
            raise InvalidDataError(f"the text has {len(games)} games, and not one")
        return games[0]

    @property
    def tags(self) -> dict[str, str]:
        """A copy; set_tag changes them."""
        return self._handle.pairs(
            library.tabiya_pgn_tag_count, library.tabiya_pgn_tag_name, library.tabiya_pgn_get_tag
        )

    def set_tag(self, name: str, value: str) -> None:
        self._handle.call(library.tabiya_pgn_set_tag, c_text(name, "the tag's name"), c_text(value, name))

    @property
    def items(self) -> list[PgnItem]:
        """A copy. To edit a game, take these, call clear_items and add them again."""
        with self._handle.locked():
            items = self._handle.items(_c.PgnItem, library.tabiya_pgn_items)
            return [self._item(index, item) for index, item in enumerate(items)]

    def game(self, index: int | None = None) -> Game:
        """The game before the item with this index, or at the end of the main line."""
        game = Game()
        index = _c.PGN_MAIN_LINE if index is None else c_integer(index, "index", 0)
        self._handle.call(library.tabiya_pgn_game, index, game._handle.pointer)
        return game

    def add(self, item: PgnItem) -> None:
        if item.kind == "comment":
            self.add_comment(item.comment)
        else:
            value = c_integer(item._move or item.glyph, "the glyph", 0)
            self._handle.call(library.tabiya_pgn_add, NUMBERS[item.kind], value)

    def add_moves(self, moves: Move | Iterable[Move]) -> None:
        """Adds all of them, or after an error none."""
        with self._handle.locked():
            count = c_size_t()
            self._handle.status_of(library.tabiya_pgn_items, None, 0, byref(count))
            for move in self.game(count.value)._parse_line(moves):
                self._handle.call(library.tabiya_pgn_add, _c.PGN_MOVE, move)

    def add_glyph(self, glyph: int) -> None:
        """Such as 2 for "?" and 4 for "??"."""
        self._handle.call(library.tabiya_pgn_add, _c.PGN_GLYPH, c_integer(glyph, "the glyph", 0, 16))

    def add_comment(self, text: str) -> None:
        self._handle.call(library.tabiya_pgn_add_comment, c_text(text, "the comment"))

    @contextlib.contextmanager
    def variation(self) -> Iterator[None]:
        """What is added in the `with` block is an alternative to the last move."""
        self._handle.call(library.tabiya_pgn_add, _c.PGN_BEGIN_VARIATION, 0)
        try:
            yield
        finally:
            self._handle.call(library.tabiya_pgn_add, _c.PGN_END_VARIATION, 0)

    def clear_items(self) -> None:
        self._handle.call(library.tabiya_pgn_clear_items)

    def __str__(self) -> str:
        return self._handle.text(library.tabiya_pgn_write)

    def __reduce__(self) -> tuple[Callable[[str], Pgn], tuple[str]]:
        return Pgn.parse, (str(self),)

    def _item(self, index: int, item: Any) -> PgnItem:
        is_comment = item.kind == _c.PGN_COMMENT
        return PgnItem(
            kind=KINDS[item.kind],
            depth=item.depth,
            move_number=item.move_number,
            turn="black" if item.side_to_move else "white",
            uci=item.uci.decode(),
            san=item.san.decode(),
            glyph=item.glyph,
            comment=self._handle.text(library.tabiya_pgn_comment, index) if is_comment else "",
            _move=item.move,
        )


def read_pgn(
    source: Source,
    on_error: OnError = None,
    *,
    encoding: str | None = None,
    on_skipped: Callable[[str], object] | None = None,
) -> Iterator[Pgn]:
    """The games of a path or an open file, one at a time.

    A broken game raises InvalidDataError, which names its line and has its `text` and the `partial`
    game before the fault. With `on_error`, that is called instead, and the rest are read.

    `encoding` is a name such as "windows-1251"; without it, one that is not UTF-8 or UTF-16 is guessed.
    `on_skipped` gets the titles and % lines before each game, and those after the last.
    """
    for item, reader in read_all(source, encoding, "pgn"):
        if on_skipped and (skipped := reader.text(library.tabiya_reader_skipped_text)):
            on_skipped(skipped)
        if isinstance(item, InvalidDataError):
            partial = Handle("pgn")
            reader.call(library.tabiya_reader_take_partial_pgn, partial.out)
            item.partial = Pgn._of(partial) if partial.pointer else None
            report(item, on_error)
        elif item is not None:
            yield Pgn._of(item)
