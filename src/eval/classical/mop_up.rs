//! Leads the search to mate a bare king. Game results cannot teach these slopes, so they are not tuned.

use super::features::MATERIAL;
use super::geometry::{distance, from_edge, rank_for};
use super::trace::{Tally, Tracer};
use crate::chess::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Color, Position, Square};
use crate::eval::endgame::can_force_mate;

/// Outweighs all the slopes together, so that taking the last enemy piece always gains.
const CERTAIN_WIN: i32 = 3200;
const PER_STEP_FROM_EDGE: i32 = 30;
const PER_STEP_BETWEEN_KINGS: i32 = 14;
/// So steep that no shuffling of the pieces outweighs one step of the long drive along the edge.
const PER_STEP_FROM_MATING_CORNER: i32 = 330;
const PER_STEP_OF_KNIGHT: i32 = 4;
const PER_PAWN_RANK: i32 = 20;

/// The side that faces a bare king with enough to mate it.
#[inline(always)]
pub fn side_that_mates_a_bare_king(position: &Position) -> Option<Color> {
    let winner = if position.of_color(Color::White).has_several() { Color::White } else { Color::Black };
    (!position.of_color(!winner).has_several() && can_force_mate(position, winner)).then_some(winner)
}

/// The value for the winner.
#[inline(never)]
pub fn evaluate<R: Tracer>(position: &Position, us: Color, tracer: &mut R) -> i32 {
    let (king, prey) = (position.king(us), position.king(!us));
    let mut material = Tally::new(us, tracer);
    for kind in [Pawn, Knight, Bishop, Rook, Queen] {
        material.add_times(MATERIAL, kind as usize, position.pieces(us, kind).len());
    }
    let pawn_ranks: usize = position.pieces(us, Pawn).map(|pawn| rank_for(us, pawn)).sum();
    let knight_steps: usize = position.pieces(us, Knight).map(|knight| distance(knight, prey)).sum();
    let king_steps = king.file().abs_diff(prey.file()) + king.rank().abs_diff(prey.rank());
    CERTAIN_WIN + material.sum.endgame() + PER_PAWN_RANK * pawn_ranks as i32
        - PER_STEP_OF_KNIGHT * knight_steps as i32
        - PER_STEP_BETWEEN_KINGS * i32::from(king_steps)
        - freedom(position, prey)
}

/// How far the bare king is from where it can be mated.
fn freedom(position: &Position, prey: Square) -> i32 {
    let from_edges = (from_edge(prey.file()) + from_edge(prey.rank())) as i32;
    let bishops = position.of_kind(Bishop);
    let light = bishops & Bitboard::LIGHT_SQUARES;
    if position.straight_sliders().has_any() || light.has_any() == (bishops != light) {
        return PER_STEP_FROM_EDGE * from_edges;
    }
    // Only the corners of the bishop's shade will do: a1 and h8, once a light bishop's board is mirrored.
    let file = if light.has_any() { 7 - prey.file() } else { prey.file() };
    let from_a1 = file + prey.rank();
    PER_STEP_FROM_MATING_CORNER * i32::from(from_a1.min(14 - from_a1))
}
