//! Trajectories: the shortest routes of one piece, kept as a set of squares for each move.

use crate::chess::{Bitboard, Color, Piece, PieceKind, Square, attacks};
use crate::cpu::Scalar;

/// The moves of the longest route: a king's across the board.
pub const LONGEST: usize = 7;

/// A set of squares for each number of moves, from none.
pub type Stages = [Bitboard; LONGEST + 1];

pub struct Routes {
    pub piece: Piece,
    pub from: Square,
    /// No route is longer.
    pub horizon: usize,
    /// The squares that the piece first reaches or attacks with each move.
    pub rings: Stages,
    occupied: Bitboard,
    /// Where a route may stop and go on.
    free: Bitboard,
}

impl Routes {
    /// A breadth-first search among the other pieces. Routes may end on `avoided`, but not pause there.
    pub fn new(piece: Piece, from: Square, occupied: Bitboard, avoided: Bitboard, horizon: usize) -> Routes {
        let (color, is_pawn) = (piece.color(), piece.kind() == PieceKind::Pawn);
        let lane = if is_pawn { Bitboard::file(from.file()) } else { Bitboard::FULL };
        let (occupied, mut rings) = (occupied & !from.bit(), Stages::default());
        rings[0] = from.bit();
        let mut routes =
            Routes { piece, from, horizon: 0, rings, occupied, free: lane & !occupied & !avoided };
        let (mut front, mut seen) = (from.bit(), from.bit());
        while routes.horizon < horizon.min(LONGEST) && front.has_any() {
            let mut ring = routes.spread(front, color);
            if is_pawn {
                let may_step_twice = routes.horizon == 0 && from.relative_to(color).rank() == 1;
                ring |=
                    if may_step_twice { (ring & lane & !occupied).forward(color) } else { Bitboard::EMPTY };
                ring &= !(lane & occupied);
            }
            ring &= !seen;
            routes.horizon += 1;
            (routes.rings[routes.horizon], front, seen) = (ring, ring & routes.free, seen | ring);
        }
        routes
    }

    /// All squares one move from `squares`, if pawns go the way of `color`.
    fn spread(&self, squares: Bitboard, color: Color) -> Bitboard {
        match self.piece.kind() {
            PieceKind::Pawn => (squares | squares.beside()).forward(color),
            PieceKind::King => squares.with_neighbours(),
            _ => squares.fold(Bitboard::EMPTY, |all, square| {
                all | attacks::piece(Scalar, self.piece, square, self.occupied)
            }),
        }
    }

    /// The stops of all shortest routes to those of `goals` that are `length` moves away.
    pub fn sheaf(&self, length: usize, goals: Bitboard) -> Stages {
        let mut stops = Stages::default();
        (stops[0], stops[length]) = (self.from.bit(), self.rings[length] & goals);
        for stage in (1..length).rev() {
            stops[stage] = self.spread(stops[stage + 1], !self.piece.color()) & self.rings[stage] & self.free;
        }
        stops
    }

    /// The squares that a sheaf passes over on its way to the stops of `stage`.
    pub fn crossed(&self, stops: &Stages, stage: usize) -> Bitboard {
        let mut crossed = Bitboard::EMPTY;
        if self.slides() {
            for from in stops[stage - 1] {
                for to in attacks::piece(Scalar, self.piece, from, self.occupied) & stops[stage] {
                    crossed |= attacks::between(from, to);
                }
            }
        }
        crossed
    }

    pub fn slides(&self) -> bool {
        matches!(self.piece.kind(), PieceKind::Bishop | PieceKind::Rook | PieceKind::Queen)
    }
}
