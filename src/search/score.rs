//! The scale of the search's scores: evaluations, then tablebase wins, then mates.

use crate::chess::Position;

/// The longest line that the search follows.
pub const MAX_PLY: usize = 200;
/// The deepest iteration.
pub const MAX_DEPTH: i32 = 180;

pub const DRAW: i32 = 0;
pub const MATE: i32 = 32_000;
pub const INFINITE: i32 = MATE + 1;
/// Stands for the static evaluation of a position in check, which has none.
pub const NO_EVAL: i32 = -INFINITE - 1;
pub const SLOWEST_MATE: i32 = MATE - MAX_PLY as i32;
pub const TABLEBASE_WIN: i32 = SLOWEST_MATE - 1;
/// The least score that is a proof of a win.
pub const PROVEN_WIN: i32 = TABLEBASE_WIN - MAX_PLY as i32;
pub const MAX_EVAL: i32 = PROVEN_WIN - 1;

#[inline(always)]
pub fn mated_at(ply: usize) -> i32 {
    ply as i32 - MATE
}

/// The score of a position that has no legal move.
#[inline(always)]
pub fn without_moves(position: &Position, ply: usize) -> i32 {
    if position.in_check() { mated_at(ply) } else { DRAW }
}

/// Narrows a window to what is possible at `ply`: from being mated there to mating with the next move.
#[inline(always)]
pub fn within_mates(alpha: i32, beta: i32, ply: usize) -> (i32, i32) {
    (alpha.max(mated_at(ply)), beta.min(-mated_at(ply + 1)))
}

#[inline(always)]
pub fn is_proven(score: i32) -> bool {
    score.abs() >= PROVEN_WIN
}

#[inline(always)]
pub fn is_proven_loss(score: i32) -> bool {
    score <= -PROVEN_WIN
}

/// The plies from the root to the mate, if the score is one for either side.
pub fn plies_to_mate(score: i32) -> Option<usize> {
    (score.abs() >= SLOWEST_MATE).then(|| (MATE - score.abs()).max(0) as usize)
}

/// How a score relates to the true one.
///
/// ```
/// use tabiya::{Bound, Game, Limits, Searcher};
///
/// assert_eq!(Searcher::new()?.search(&Game::new(), &Limits::depth(4))?.lines[0].bound, Bound::Exact);
/// # Ok::<(), tabiya::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is at most this.
    Upper = 1,
    /// The true score is at least this.
    Lower = 2,
    /// This is the true score.
    Exact = 3,
}

impl Bound {
    /// The bound of a search that returned `score` from the window `alpha` to `beta`.
    #[inline(always)]
    pub(crate) fn of(score: i32, alpha: i32, beta: i32) -> Bound {
        if score >= beta {
            Bound::Lower
        } else if score > alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }

    /// Whether `score` with this bound tells on which side of `threshold` the true score lies.
    #[inline(always)]
    pub(crate) fn decides(self, score: i32, threshold: i32) -> bool {
        self != if score >= threshold { Bound::Upper } else { Bound::Lower }
    }
}
