//! Frank Schneider's illogical moves (1998): those that have nothing to do with the two moves before
//! them. What counts as having to do with a move is our reconstruction.

use super::Played;
use crate::chess::{Move, Position, attacks};
use crate::cpu::Scalar;

pub fn is_illogical(position: &Position, mv: Move, earlier: [Played; 2]) -> bool {
    !earlier.into_iter().any(|played| follows_from(position, mv, played))
}

fn follows_from(position: &Position, mv: Move, played: Played) -> bool {
    let (occupied, ends) = (position.occupied(), mv.from().bit() | mv.to().bit());
    let reach = |square| attacks::piece(Scalar, played.piece, square, occupied);
    // It moves or takes that piece, or starts or ends where that attacked or attacks.
    (ends & (played.to.bit() | reach(played.from) | reach(played.to))).has_any()
        // It uses the square that was left.
        || (attacks::between(mv.from(), mv.to()) | mv.to().bit()).contains(played.from)
        // It attacks or defends that piece.
        || attacks::piece(Scalar, position.mover(mv), mv.to(), occupied ^ mv.from().bit()).contains(played.to)
}
