//! Static tests on one position.

use crate::chess::{Bitboard, Color, Move, PieceKind, Position, Square, attacks, exchange};
use crate::cpu::Scalar;

pub const PAWN: i32 = exchange::value(PieceKind::Pawn);

/// The worth of the piece on a square, with the king above all.
pub fn worth(position: &Position, square: Square) -> i32 {
    match position.piece_on(square).map(|piece| piece.kind()) {
        Some(PieceKind::King) => 100 * PAWN,
        kind => kind.map_or(0, exchange::value),
    }
}

/// The squares that the piece on a square attacks.
#[inline(never)]
pub fn attacks_from(position: &Position, square: Square) -> Bitboard {
    let attacks = |piece| attacks::piece(Scalar, piece, square, position.occupied());
    position.piece_on(square).map_or(Bitboard::EMPTY, attacks)
}

#[inline(never)]
pub fn attackers(position: &Position, square: Square, color: Color) -> Bitboard {
    position.attackers(Scalar, square, position.occupied()) & position.of_color(color)
}

pub fn sliders(position: &Position, color: Color) -> Bitboard {
    (position.diagonal_sliders() | position.straight_sliders()) & position.of_color(color)
}

/// The first piece behind `front`, as seen from `from`.
pub fn behind(position: &Position, from: Square, front: Square) -> Option<Square> {
    (attacks::line(from, front) & position.occupied())
        .find(|&back| attacks::between(from, back) & position.occupied() == front.bit())
}

/// Whether `attacker` would win the piece on `target`, which belongs to the side to move: that piece
/// is worth more, or it has no defender and does not attack `attacker` in turn.
pub fn would_win(position: &Position, attacker: Square, target: Square) -> bool {
    let defenders = position.attackers(Scalar, target, position.occupied() ^ attacker.bit())
        & position.of_color(position.side_to_move());
    worth(position, target) > worth(position, attacker)
        || (defenders.is_empty() && !attacks_from(position, target).contains(attacker))
}

/// What a legal move wins if both sides then capture on its square for as long as that pays. Unlike
/// the search's static exchange evaluation, it respects pins and checks.
pub fn exchange_gain(position: &Position, mv: Move) -> i32 {
    exchange::immediate_gain(position, mv) - capture_gain(&position.after(mv), mv.to())
}

/// What the side to move wins by taking on a square with its cheapest piece, or 0 by leaving it.
pub fn capture_gain(position: &Position, square: Square) -> i32 {
    let moves = position.legal_moves();
    let captures = moves.iter().filter(|&&mv| captured_square(position, mv) == Some(square));
    let cheapest =
        captures.min_by_key(|&&mv| worth(position, mv.from()) - exchange::immediate_gain(position, mv));
    cheapest.map_or(0, |&mv| exchange_gain(position, mv).max(0))
}

/// By how much material a side is ahead.
pub fn lead(position: &Position, color: Color) -> i32 {
    let count = |color, kind| position.pieces(color, kind).len() as i32;
    PieceKind::ALL
        .iter()
        .map(|&kind| (count(color, kind) - count(!color, kind)) * exchange::value(kind))
        .sum()
}

pub fn captured_square(position: &Position, mv: Move) -> Option<Square> {
    position.victim(mv).map(|_| if mv.is_en_passant() { mv.en_passant_victim() } else { mv.to() })
}
