"""What the board alone tells of a move, a line or a game, as plain values."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from . import _c

# By the C API's number for a kind of piece.
KINDS = ("", "pawn", "knight", "bishop", "rook", "queen", "king")


def square_name(number: int) -> str:
    return "abcdefgh"[number % 8] + str(number // 8 + 1)


def piece_letter(number: int) -> str:
    letter = " PNBRQK"[number % 8]
    return letter.lower() if number // 8 == _c.BLACK else letter


@dataclass(frozen=True)
class MoveInfo:
    """What a move does. Pieces are FEN letters, and squares are names such as "e4"."""

    piece: str
    from_square: str
    to_square: str
    """As UCI has it."""
    promotion: str | None
    captured: str | None
    captured_square: str | None
    is_en_passant: bool
    gives_check: bool
    castling: tuple[str, str, str] | None
    """Where the king ends, and where the rook starts and ends."""


def read_move_info(info: Any) -> MoveInfo:
    king, rook_from, rook_to = map(
        square_name, (info.king_to_square, info.rook_from_square, info.rook_to_square)
    )
    return MoveInfo(
        piece=piece_letter(info.piece),
        from_square=square_name(info.from_square),
        to_square=square_name(info.to_square),
        promotion=piece_letter(info.promotion + info.piece // 8 * 8) if info.promotion else None,
        captured=piece_letter(info.captured) if info.captured else None,
        captured_square=square_name(info.captured_square) if info.captured else None,
        is_en_passant=bool(info.is_en_passant),
        gives_check=bool(info.gives_check),
        castling=(king, rook_from, rook_to) if info.is_castling else None,
    )


@dataclass(frozen=True)
class Opening:
    eco: str
    name: str
    plies: int
    """How many of the game's moves led to the position with this name."""
    book_plies: int
    """How many led to its last position on any named line. The move after those left the book."""


def read_opening(opening: Any) -> Opening | None:
    found = Opening(opening.eco.decode(), opening.name.decode(), opening.plies, opening.book_plies)
    return found if found.name else None


@dataclass(frozen=True)
class Motif:
    """A tactical motif. Each piece is its FEN letter and its square, after the move that makes the motif."""

    name: str
    """As Lichess spells its puzzle themes."""
    ply: int
    """The index in the line of that move."""
    actor: tuple[str, str]
    targets: tuple[tuple[str, str], ...]


def read_motif(motif: Any) -> Motif:
    count = motif.target_count
    targets = zip(
        map(piece_letter, motif.targets[:count]), map(square_name, motif.target_squares[:count]), strict=True
    )
    return Motif(
        motif.name.decode(),
        motif.ply,
        (piece_letter(motif.actor), square_name(motif.actor_square)),
        tuple(targets),
    )
