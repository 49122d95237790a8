//! The search's time management for a host's own iterations.

use std::time::Duration;

use crate::search::{TimeBudget, Trend};

/// Taken for the best move's share of the nodes where a host does not count them.
const USUAL_BEST_MOVE_PERCENT: u32 = 75;
/// The rule stops telling stabilities and scores apart far below this, and its arithmetic stays safe.
const GREATEST_INPUT: i32 = 1 << 20;

/// What the iterations so far have found. Zeros are a new search, and any bytes are safe.
#[repr(C)]
pub struct Iterations {
    count: u32,
    best_move: u32,
    stability: u32,
    usual_score: i32,
    /// The changes of the best move; each iteration halves the weight of those before it.
    changes: f64,
}

impl Iterations {
    /// Takes note of a finished iteration, and tells whether another is worth its time.
    pub fn allow_another(
        &mut self,
        budget: &TimeBudget,
        elapsed: Duration,
        best_move: u32,
        score: i32,
        best_move_percent: u32,
    ) -> bool {
        let bounded = |score: i32| score.clamp(-GREATEST_INPUT, GREATEST_INPUT);
        if self.count == 0 {
            (self.best_move, self.usual_score) = (best_move, score);
        }
        let (has_changed, score_drop) =
            (best_move != self.best_move, bounded(self.usual_score) - bounded(score));
        *self = Iterations {
            count: self.count.saturating_add(1),
            best_move,
            stability: if has_changed { 0 } else { self.stability.min(GREATEST_INPUT as u32) + 1 },
            usual_score: bounded(score) + score_drop / 2,
            changes: self.changes / 2.0 + f64::from(has_changed),
        };
        let percent =
            if best_move_percent == 0 { USUAL_BEST_MOVE_PERCENT } else { best_move_percent.min(100) };
        let trend = Trend {
            stability: self.stability as i32,
            changes: self.changes,
            best_move_share: f64::from(percent) / 100.0,
            score_drop,
            drop_in_game: 0,
        };
        budget.hard.is_none_or(|hard| elapsed < hard) && !budget.is_spent(elapsed, &trend)
    }
}
