//! The score of a match, and what it says about strength.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::play::{Played, Termination};
use crate::adjudication::WHITE_WINS;
use crate::uci::Fault;

/// ln 19: the test errs one time in twenty, either way.
pub const SPRT_BOUND: f64 = 2.944_438_979_166_440_3;
const STANDARD_ERRORS_FOR_95_PERCENT: f64 = 1.96;
const ELO_PER_TENFOLD_ODDS: f64 = 400.0;
/// Keeps the Elo of a clean sweep finite.
pub const MOST_ELO: f64 = 1200.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Faults {
    crashes: u32,
    illegal_moves: u32,
    time_losses: u32,
    hangs: u32,
}

impl Faults {
    pub fn total(&self) -> u64 {
        sum(&[self.crashes, self.illegal_moves, self.time_losses, self.hangs])
    }

    fn add(&mut self, fault: &Fault) {
        increase(match fault {
            Fault::Crash => &mut self.crashes,
            Fault::IllegalMove(_) => &mut self.illegal_moves,
            Fault::TimeLoss => &mut self.time_losses,
            Fault::Hang => &mut self.hangs,
        });
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Faults { crashes, illegal_moves, time_losses, hangs } = self;
        write!(
            formatter,
            "crashes {crashes}, illegal moves {illegal_moves}, time losses {time_losses}, hangs {hangs}"
        )
    }
}

fn sum(counts: &[u32]) -> u64 {
    counts.iter().copied().map(u64::from).sum()
}

fn increase(count: &mut u32) {
    *count = count.saturating_add(1);
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    /// Games by the first engine's half points.
    pub games: [u32; 3],
    /// Pairs by the first engine's half points.
    pub pentanomial: [u32; 5],
    /// Of the first engine and the second.
    pub faults: [Faults; 2],
}

impl Tally {
    pub fn add(&mut self, pair: &[Played; 2]) {
        let mut pair_half_points = 0;
        for played in pair {
            let half_points = if played.seats[0] == 0 { played.result } else { WHITE_WINS - played.result };
            increase(&mut self.games[usize::from(half_points)]);
            pair_half_points += usize::from(half_points);
            if let Termination::Forfeit(index, fault) = &played.termination {
                self.faults[*index].add(fault);
            }
        }
        increase(&mut self.pentanomial[pair_half_points]);
    }

    pub fn pairs(&self) -> u64 {
        sum(&self.pentanomial)
    }

    /// Of the first engine's score in a pair, from 0 to 1. The variance counts one more lost pair and
    /// one more won, so that a few equal results do not pass for certainty.
    fn mean_and_variance(&self) -> (f64, f64) {
        let scores = || [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().zip(self.pentanomial.map(f64::from));
        let pairs = self.pairs() as f64;
        let mean = scores().map(|(score, count)| score * count).sum::<f64>() / pairs;
        let with_prior = scores().chain([(0.0, 1.0), (1.0, 1.0)]);
        let squares: f64 = with_prior.map(|(score, count)| (score - mean).powi(2) * count).sum();
        (mean, squares / (pairs + 2.0))
    }

    /// The estimate, and the ends of its 95% interval.
    pub fn elo(&self) -> [f64; 3] {
        let (mean, variance) = self.mean_and_variance();
        let margin = STANDARD_ERRORS_FOR_95_PERCENT * (variance / self.pairs() as f64).sqrt();
        [mean, mean - margin, mean + margin].map(|score| {
            let score = score.clamp(0.0, 1.0);
            (ELO_PER_TENFOLD_ODDS * (score / (1.0 - score)).log10()).clamp(-MOST_ELO, MOST_ELO)
        })
    }

    /// For the higher Elo against the lower, by the normal approximation to the pairs' scores.
    pub fn log_likelihood_ratio(&self, bounds: [f64; 2]) -> f64 {
        if self.pairs() == 0 {
            return 0.0;
        }
        let [low, high] = bounds.map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / ELO_PER_TENFOLD_ODDS)));
        let (mean, variance) = self.mean_and_variance();
        self.pairs() as f64 * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }

    /// The result in one line. There must be at least one pair.
    pub fn summary(&self, sprt: Option<[f64; 2]>) -> String {
        let ([elo, low, high], [losses, draws, wins]) = (self.elo(), self.games);
        let [first, second] = self.faults.each_ref().map(Faults::total);
        let test =
            sprt.map(|bounds| format!("  LLR {:+.2} (±{SPRT_BOUND:.2})", self.log_likelihood_ratio(bounds)));
        let test = test.unwrap_or_default();
        format!(
            "Elo {elo:+.0} [{low:+.0}, {high:+.0}]  +{wins} ={draws} -{losses}  faults {first}:{second}{test}"
        )
    }
}
