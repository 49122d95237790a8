//! How long to think.

mod pace;

use std::time::Duration;

pub use pace::Pace;

use super::{Limits, parameters as p};

#[derive(Clone, Copy, Debug)]
pub struct TimeBudget {
    /// No iteration starts after this, scaled by how settled the search is.
    pub soft: Option<Duration>,
    /// The search is cut off at this.
    pub hard: Option<Duration>,
}

/// How settled a search is after an iteration.
pub struct Trend {
    /// The iterations for which the best move has stayed the same.
    pub stability: i32,
    /// The recent changes of the best move.
    pub changes: f64,
    /// The share of all nodes that went into the best move.
    pub best_move_share: f64,
    /// How far the score is below that of the last iterations, and below that of our last turn.
    pub score_drop: i32,
    pub drop_in_game: i32,
}

fn share(percent: i32) -> f64 {
    f64::from(percent) / 100.0
}

impl TimeBudget {
    /// `overhead` is what the host loses on each move between our answer and the clock.
    pub fn new(limits: &Limits, overhead: Duration, move_number: u16) -> TimeBudget {
        let Some(clock) = limits.clock else {
            return TimeBudget { soft: None, hard: limits.move_time };
        };
        let remaining = clock.remaining.saturating_sub(overhead).as_secs_f64();
        let progress = (f64::from(move_number) / f64::from(p::time_last_horizon_move())).min(1.0);
        let horizon = f64::from(p::time_first_horizon())
            - progress * f64::from(p::time_first_horizon() - p::time_last_horizon());
        let moves = clock
            .moves_to_go
            .filter(|&moves| moves > 0)
            .map_or(horizon, |moves| f64::from(moves).min(p::time_max_moves_to_go().into()));
        let fair = remaining / moves + clock.increment.as_secs_f64() * share(p::time_increment_percent());
        let hard = (fair * share(p::time_hard_percent())).min(remaining * share(p::time_max_clock_percent()));
        let soft = (fair * share(p::time_soft_percent())).min(hard);
        let [soft, hard] =
            [soft, hard].map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        TimeBudget { soft: Some(soft), hard: Some(limits.move_time.map_or(hard, |time| time.min(hard))) }
    }

    pub fn is_spent(&self, elapsed: Duration, trend: &Trend) -> bool {
        let stability = p::time_unstable_percent() - trend.stability * p::time_stability_step_percent();
        let nodes =
            share(p::time_nodes_percent()) - trend.best_move_share * share(p::time_nodes_slope_percent());
        let drop = share(100 + trend.score_drop.clamp(0, p::time_max_score_drop()));
        let changes = 1.0 + trend.changes * share(p::time_change_percent());
        let in_game = 1.0
            + share(trend.drop_in_game.clamp(-p::time_game_max_rise(), p::time_game_max_drop()))
                * share(p::time_game_drop_percent());
        let scale = share(stability.max(p::time_stable_percent())) * changes * nodes * drop * in_game;
        self.soft.is_some_and(|soft| elapsed.as_secs_f64() >= soft.as_secs_f64() * scale)
    }
}
