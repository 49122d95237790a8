//! How much of its lead a side can hope to turn into a win.

use super::features::*;
use super::geometry::QUEENSIDE;
use super::score::Score;
use super::trace::{Tally, Tracer};
use crate::chess::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Color, Position};

/// The factor that changes nothing.
pub const FULL_SCALE: i32 = 128;
pub const MOST_SCALE: i32 = 2 * FULL_SCALE;

/// The textbook values, in pawns.
const MINOR: usize = 3;
const ROOK: usize = 5;
const QUEEN: usize = 9;
const MOST_PASSERS: usize = 3;

/// Multiplies each half by its factor. The result is still `FULL_SCALE` times too large.
#[inline(always)]
pub fn apply(score: Score, factor: Score) -> Score {
    Score::new(
        score.middlegame() * factor.middlegame().clamp(0, MOST_SCALE),
        score.endgame() * factor.endgame().clamp(0, MOST_SCALE),
    )
}

/// The factor for a lead of `us`.
#[inline(always)]
pub fn factor<R: Tracer>(position: &Position, us: Color, passed: Bitboard, tracer: &mut R) -> Score {
    let pawns = position.pieces(us, Pawn).len();
    let (our_force, their_force) = (force(position, us), force(position, !us));
    let mut tally = Tally::new(us, tracer);
    if pawns == 0 && our_force <= their_force + MINOR {
        tally.add(SCALE_PAWNLESS, 0);
        return tally.sum;
    }
    tally.add(SCALE_BY_PAWNS, pawns.min(SCALE_BY_PAWNS.weights.len() - 1));
    let all_pawns = position.of_kind(Pawn);
    let faces_minor = (position.non_pawn_pieces(!us) & !position.straight_sliders()).has_any();
    let is_rook_ending = (our_force == ROOK) & (their_force == ROOK);
    tally.add_if(SCALE_LAST_PAWN, 0, (pawns == 1) & faces_minor & (our_force <= their_force));
    tally.add_times(SCALE_PASSER, 0, (passed & position.of_color(us)).len().min(MOST_PASSERS));
    tally.add_if(SCALE_ONE_FLANK, 0, (all_pawns & QUEENSIDE).has_any() != (all_pawns & !QUEENSIDE).has_any());
    tally.add_if(SCALE_ROOK_ENDING, 0, is_rook_ending & (pawns <= position.pieces(!us, Pawn).len() + 1));
    tally.add_if(SCALE_PAWN_ENDING, 0, our_force + their_force == 0);
    let has_others = our_force + their_force > 2 * MINOR;
    tally.add_if(SCALE_OPPOSITE_BISHOPS, usize::from(has_others), has_opposite_bishops(position));
    tally.sum
}

#[inline(always)]
fn force(position: &Position, us: Color) -> usize {
    MINOR * (position.pieces(us, Knight) | position.pieces(us, Bishop)).len()
        + ROOK * position.pieces(us, Rook).len()
        + QUEEN * position.pieces(us, Queen).len()
}

#[inline(always)]
fn has_opposite_bishops(position: &Position) -> bool {
    let bishops = position.of_kind(Bishop);
    (bishops.len() == 2)
        & ((bishops & position.of_color(Color::White)).len() == 1)
        & ((bishops & Bitboard::LIGHT_SQUARES).len() == 1)
}
