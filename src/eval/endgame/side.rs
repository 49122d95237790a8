//! The board as one side sees it, so that each rule is written once.

use crate::chess::{Bitboard, Color, PieceKind, Position, Square};

/// Every square comes out as if `us` were White: our pawns go up the board, and theirs down.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    position: &'a Position,
    us: Color,
}

impl<'a> Side<'a> {
    pub fn new(position: &'a Position, us: Color) -> Side<'a> {
        Side { position, us }
    }

    pub fn ours(self, kind: PieceKind) -> Bitboard {
        self.position.pieces(self.us, kind).relative_to(self.us)
    }

    pub fn theirs(self, kind: PieceKind) -> Bitboard {
        self.position.pieces(!self.us, kind).relative_to(self.us)
    }

    pub fn our_king(self) -> Square {
        self.position.king(self.us).relative_to(self.us)
    }

    pub fn their_king(self) -> Square {
        self.position.king(!self.us).relative_to(self.us)
    }

    pub fn king_distance(self) -> u8 {
        self.our_king().distance(self.their_king())
    }

    pub fn is_to_move(self) -> bool {
        self.position.side_to_move() == self.us
    }

    pub fn has_passed_pawn(self) -> bool {
        let stoppers = self.theirs(PieceKind::Pawn);
        self.ours(PieceKind::Pawn).any(|pawn| ((path(pawn) | path(pawn).beside()) & stoppers).is_empty())
    }
}

pub fn promotion_square(pawn: Square) -> Square {
    Square::at(pawn.file(), 7)
}

/// The squares ahead of one of our pawns, on its file.
pub fn path(pawn: Square) -> Bitboard {
    Bitboard(Bitboard::file(0).0 << 8 << pawn.index())
}

/// `square`, mirrored if `pawn` is on the kingside.
pub fn on_queenside_with(pawn: Square, square: Square) -> Square {
    if pawn.file() < 4 { square } else { Square::at(7 - square.file(), square.rank()) }
}

pub fn is_light(square: Square) -> bool {
    Bitboard::LIGHT_SQUARES.contains(square)
}

pub fn is_on_edge(square: Square) -> bool {
    matches!(square.file(), 0 | 7) || matches!(square.rank(), 0 | 7)
}

pub fn nearest_corner(square: Square) -> Square {
    Square::at(square.file() / 4 * 7, square.rank() / 4 * 7)
}

pub fn corner_distance(square: Square) -> u8 {
    square.distance(nearest_corner(square))
}
