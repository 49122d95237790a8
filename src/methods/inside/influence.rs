//! Johanes Suhardjo's influence board (1998): a move matters if it starts or ends where a queen or a
//! knight could reach either end of the last move.

use super::Played;
use crate::chess::{Bitboard, Move, Square, attacks};

/// What `InfluencePruning` does with a quiet move outside the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InfluenceMode {
    #[default]
    Off,
    Prune,
    /// Searches it less deeply, and again in full if it beats alpha.
    Reduce,
}

impl InfluenceMode {
    pub const NAMES: &[&str] = &["off", "prune", "reduce"];
    pub const ALL: &[InfluenceMode] = &[Self::Off, Self::Prune, Self::Reduce];
}

fn around(square: Square) -> Bitboard {
    square.bit() | attacks::knight(square) | attacks::bishop_rays(square) | attacks::rook_rays(square)
}

/// The squares that a move influences, whatever stands on the board.
pub fn board(last: Played) -> Bitboard {
    around(last.from) | around(last.to)
}

pub fn is_outside(mv: Move, last: Played) -> bool {
    (board(last) & (mv.from().bit() | mv.to().bit())).is_empty()
}
