//! A king among the pawns: its shield, the storm against it, and its distance from them.

use super::features::*;
use super::geometry::{distance, from_edge, grid_index, rank_for, ranks};
use super::score::Score;
use super::trace::{Tally, Tracer};
use crate::chess::PieceKind::Pawn;
use crate::chess::{Bitboard, Color, Position, Square};

/// The row of `SHIELD` for a file without a pawn. The one before it serves all far pawns.
const NO_SHIELD: usize = 4;
const FARTHEST_STORM: usize = 3;
/// A king any farther from a passed pawn is no worse off.
const FAR_FROM_PASSER: usize = 5;

/// Reads nothing but the pawns and the king of `us`, because the pawn table keeps the result.
#[inline(always)]
pub fn evaluate<R: Tracer>(position: &Position, us: Color, passed: Bitboard, tracer: &mut R) -> Score {
    let (king, pawns) = (position.king(us), position.of_kind(Pawn));
    let mut tally = Tally::new(us, tracer);
    tally.add(KING_SQUARE, grid_index(us, king));
    add_cover(position, us, &mut tally);
    tally.add_times(KING_PAWN_DISTANCE, 0, steps_to_nearest(king, pawns));
    let mut sum = tally.sum;
    sum += passer_distances(king, us, passed & position.of_color(us), PASSER_OWN_KING, tracer);
    sum - passer_distances(king, !us, passed & position.of_color(!us), PASSER_ENEMY_KING, tracer)
}

/// 0 if there are no pawns.
#[inline(always)]
fn steps_to_nearest(king: Square, pawns: Bitboard) -> usize {
    let (mut reached, mut steps) = (king.bit(), 0);
    while pawns.has_any() && (reached & pawns).is_empty() {
        reached = reached.with_neighbours();
        steps += 1;
    }
    steps
}

#[inline(always)]
fn add_cover<R: Tracer>(position: &Position, us: Color, tally: &mut Tally<R>) {
    let king = position.king(us).relative_to(us);
    let in_front = ranks(Color::White, king.rank(), 7);
    let ours = position.pieces(us, Pawn).relative_to(us) & in_front;
    let theirs = position.pieces(!us, Pawn).relative_to(us) & in_front;
    let middle = king.file().clamp(1, 6);
    for file in [middle - 1, middle, middle + 1] {
        let (shield, storm) = (ours & Bitboard::file(file), theirs & Bitboard::file(file));
        let row = if shield.has_any() {
            usize::from(shield.lowest().rank() - 1).min(NO_SHIELD - 1)
        } else {
            NO_SHIELD
        };
        tally.add(SHIELD, row * GRID_COLUMNS + from_edge(file));
        if storm.has_any() {
            let row = usize::from(storm.lowest().rank().saturating_sub(2)).min(FARTHEST_STORM);
            if shield.forward(Color::White).contains(storm.lowest()) {
                tally.add(BLOCKED_STORM, row);
            } else {
                tally.add(STORM, row * GRID_COLUMNS + from_edge(file));
            }
        }
    }
    let file = Bitboard::file(king.file());
    tally.add_if(KING_FILE, usize::from((theirs & file).is_empty()), (ours & file).is_empty());
}

/// What a king's distance from some passed pawns is worth to their owner.
#[inline(always)]
fn passer_distances<R: Tracer>(
    king: Square,
    owner: Color,
    passers: Bitboard,
    feature: Feature,
    tracer: &mut R,
) -> Score {
    let mut tally = Tally::new(owner, tracer);
    for pawn in passers {
        let steps = distance(king, pawn.offset(owner.forward())).min(FAR_FROM_PASSER);
        tally.add_times(feature, rank_for(owner, pawn) - 1, steps);
    }
    tally.sum
}
