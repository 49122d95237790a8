//! Where the king and the rook go when they castle, in standard chess and Chess960 alike.

use super::{Bitboard, Move, Square, attacks};

#[derive(Clone, Copy, Debug)]
pub struct Castling {
    pub king_from: Square,
    pub king_to: Square,
    pub rook_from: Square,
    pub rook_to: Square,
}

impl Castling {
    #[inline(always)]
    pub fn new(king_from: Square, rook_from: Square) -> Castling {
        let (king_file, rook_file) = if rook_from > king_from { (6, 5) } else { (2, 3) };
        let rank = king_from.rank();
        Castling {
            king_from,
            king_to: Square::at(king_file, rank),
            rook_from,
            rook_to: Square::at(rook_file, rank),
        }
    }

    #[inline(always)]
    pub fn of(mv: Move) -> Castling {
        Castling::new(mv.from(), mv.to())
    }

    pub fn is_kingside(self) -> bool {
        self.rook_from > self.king_from
    }

    /// Whether the king and the rook start where standard chess has them.
    pub fn is_standard(self) -> bool {
        self.king_from.file() == 4 && matches!(self.rook_from.file(), 0 | 7)
    }

    /// The squares that the king crosses or reaches.
    #[inline(always)]
    pub(super) fn king_path(self) -> Bitboard {
        attacks::between(self.king_from, self.king_to) | self.king_to.bit()
    }

    /// The squares that no third piece may stand on.
    #[inline(always)]
    pub(super) fn both_paths(self) -> Bitboard {
        let rook_path = attacks::between(self.rook_from, self.rook_to) | self.rook_to.bit();
        (self.king_path() | rook_path) & !(self.king_from.bit() | self.rook_from.bit())
    }
}
