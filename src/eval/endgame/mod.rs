//! What is known of endings, whichever evaluation gave the score. docs/endgames.md lists it.

mod army;
mod exact;
mod fortress;
mod kpk;
mod pawnless;
mod scaling;
mod side;
mod with_pawns;

pub use army::can_force_mate;
pub use exact::{Verdict, verdict};
pub use scaling::{FULL_SCALE, scale};

use crate::chess::{Color, PieceKind, Position};
use side::Side;

/// No rule is about more non-pawn pieces than this, unless all are minor pieces.
const MOST_PIECES: usize = 4;
/// The least score of a known win: more than a minor piece, less than the queen that is to come.
const KNOWN_WIN: i32 = 500;
/// The least lead of a rook that hunts a knight. The win can take 27 moves, far beyond any search.
const KNIGHT_HUNT: i32 = 400;
const PER_PAWN_RANK: i32 = 30;
const PER_STEP_OF_KING: i32 = 4;
/// A greater lead counts as this before it is scaled, so that no evaluation can outshout a rule.
const LARGEST_SCALED: i32 = 1000;

/// Corrects a score in centipawns for the side to move.
///
/// A known draw becomes 0, a known or likely win gets a least score, and a lead in a drawish ending
/// shrinks, though never to 0. Any other score is returned as it is.
#[inline(always)]
pub fn adjust(position: &Position, score: i32) -> i32 {
    if is_ending(position) { adjust_ending(position, score) } else { score }
}

/// What counts of a `bonus` that a search would add to an adjusted `score`, such as its correction
/// history. Added in full, it could make a known draw read as a win again.
#[inline(always)]
pub fn discount(position: &Position, score: i32, bonus: i32) -> i32 {
    match score {
        _ if !is_ending(position) => bonus,
        0 => 0,
        _ => bonus * scale(position, leader(position, score)) / FULL_SCALE,
    }
}

/// Whether best play draws, beyond doubt.
#[inline(always)]
pub fn is_certain_draw(position: &Position) -> bool {
    position.straight_sliders().is_empty() && verdict(position) == Some(Verdict::Draw)
}

/// Whether the side to move is holding a drawn or drawish ending.
#[inline(always)]
pub fn is_holding(position: &Position) -> bool {
    let attacker = !position.side_to_move();
    is_ending(position)
        && verdict(position)
            .map_or_else(|| scale(position, attacker) < FULL_SCALE, |verdict| verdict == Verdict::Draw)
}

#[inline(always)]
fn is_ending(position: &Position) -> bool {
    let pieces = position.non_pawn_pieces(Color::White) | position.non_pawn_pieces(Color::Black);
    pieces.len() <= MOST_PIECES || position.straight_sliders().is_empty()
}

#[inline(always)]
fn leader(position: &Position, score: i32) -> Color {
    if score > 0 { position.side_to_move() } else { !position.side_to_move() }
}

#[inline(never)]
fn adjust_ending(position: &Position, score: i32) -> i32 {
    let mover = position.side_to_move();
    let is_hunter = |us| position.occupied().len() == 4 && pawnless::hunts_knight(Side::new(position, us));
    match verdict(position) {
        Some(Verdict::Draw) => 0,
        Some(Verdict::Win(winner)) if winner == mover => score.max(least_for_win(position, winner)),
        Some(Verdict::Win(winner)) => score.min(-least_for_win(position, winner)),
        None if is_hunter(mover) => score.max(KNIGHT_HUNT),
        None if is_hunter(!mover) => score.min(-KNIGHT_HUNT),
        None => match scale(position, leader(position, score)) {
            FULL_SCALE => score,
            scale => {
                score.signum()
                    * (score.clamp(-LARGEST_SCALED, LARGEST_SCALED).abs() * scale / FULL_SCALE).max(1)
            }
        },
    }
}

/// It grows as the pawn advances behind its king, which leads even a shallow search to the queen.
fn least_for_win(position: &Position, winner: Color) -> i32 {
    let side = Side::new(position, winner);
    let progress = side.ours(PieceKind::Pawn).map(|pawn| {
        let steps_saved = 7 - side.our_king().distance(side::promotion_square(pawn));
        PER_PAWN_RANK * i32::from(pawn.rank()) + PER_STEP_OF_KING * i32::from(steps_saved)
    });
    KNOWN_WIN + progress.sum::<i32>()
}
