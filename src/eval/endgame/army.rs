//! One side's material.

use crate::chess::PieceKind::{Bishop, Knight, Queen, Rook};
use crate::chess::{Bitboard, Color, Position};

/// The non-pawn pieces, by the names that endings have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Army {
    NoPiece,
    Knight,
    Bishop,
    Rook,
    Queen,
    TwoKnights,
    BishopAndKnight,
    BishopPair,
    RookAndKnight,
    RookAndBishop,
    TwoRooks,
    QueenAndMinor,
    Other,
}

impl Army {
    pub fn of(position: &Position, us: Color) -> Army {
        let pieces = position.non_pawn_pieces(us);
        // Most endings get by without a count, which is slow in code that all processors share.
        if !pieces.has_several() {
            let armies =
                [(Knight, Army::Knight), (Bishop, Army::Bishop), (Rook, Army::Rook), (Queen, Army::Queen)];
            let army = armies.into_iter().find(|&(kind, _)| (pieces & position.of_kind(kind)).has_any());
            return army.map_or(Army::NoPiece, |(_, army)| army);
        }
        let count = |kind| position.pieces(us, kind).len();
        match (count(Queen), count(Rook), count(Bishop), count(Knight)) {
            (0, 0, 0, 2) => Army::TwoKnights,
            // Bishops of one colour do no more than one of them.
            (0, 0, _, 0) if !has_bishop_pair(position, us) => Army::Bishop,
            (0, 0, 2, 0) => Army::BishopPair,
            (0, 0, 1, 1) => Army::BishopAndKnight,
            (0, 1, 0, 1) => Army::RookAndKnight,
            (0, 1, 1, 0) => Army::RookAndBishop,
            (0, 2, 0, 0) => Army::TwoRooks,
            (1, 0, 1, 0) | (1, 0, 0, 1) => Army::QueenAndMinor,
            _ => Army::Other,
        }
    }
}

#[inline(always)]
fn has_bishop_pair(position: &Position, us: Color) -> bool {
    let bishops = position.pieces(us, Bishop);
    (bishops & Bitboard::LIGHT_SQUARES).has_any() && (bishops & !Bitboard::LIGHT_SQUARES).has_any()
}

/// Whether the pieces of `us` can force mate on a bare king without the help of a pawn.
#[inline(always)]
pub fn can_force_mate(position: &Position, us: Color) -> bool {
    let (knights, bishops) = (position.pieces(us, Knight), position.pieces(us, Bishop));
    (position.straight_sliders() & position.of_color(us)).has_any()
        || (bishops.has_any() && knights.has_any())
        || has_bishop_pair(position, us)
        || knights.len() > 2
}
