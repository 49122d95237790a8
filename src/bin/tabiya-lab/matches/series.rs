//! Pairs of games on several tables, counted in the order of their openings.

use std::ops::ControlFlow;

use anyhow::Result;
use tabiya::Game;

use super::play::{Conditions, Played, Table};
use super::tally::Tally;
use crate::common::workers;
use crate::progress::Meter;

pub struct Series<'a> {
    pub conditions: &'a Conditions,
    /// In all, with those that the tally has already.
    pub pairs: u64,
    pub jobs: usize,
    /// For the progress bar.
    pub sprt: Option<[f64; 2]>,
}

impl Series<'_> {
    /// Adds to the tally until it is full, there is an interrupt, or `ends_with` says so of a pair.
    pub fn play(
        &self,
        tally: &mut Tally,
        opening: impl Fn(u64) -> Result<Game> + Sync,
        mut ends_with: impl FnMut(&[Played; 2], &Tally) -> Result<bool>,
    ) -> Result<()> {
        let (conditions, done) = (self.conditions, tally.pairs());
        let mut meter = Meter::new(done, self.pairs, "pairs");
        workers::run_in_order(
            self.jobs.min(self.pairs.saturating_sub(done) as usize),
            done..self.pairs,
            |_| Table::new(conditions),
            |table, &number, stop| table.play_pair(&opening(number)?, stop),
            |_, pair| {
                let Some(pair) = pair else { return Ok(ControlFlow::Break(())) };
                pair.iter()
                    .filter_map(|played| played.fault(conditions))
                    .for_each(|fault| meter.note(&fault));
                tally.add(&pair);
                meter.update(tally.pairs(), || tally.summary(self.sprt));
                Ok(if ends_with(&pair, tally)? { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            },
        )
    }
}
