//! Runs an analysis on one of the pool's threads.

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use tabiya::{Analysis, Engine};

use crate::common::workers::Stop;

/// It fails when no more results are wanted, so that a game can still catch up after an interrupt.
pub fn run_analysis<T>(engine: &Engine, analysis: Analysis<T>, stop: &Stop) -> Result<T> {
    let go_on = |_| if stop.wants_results() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    engine.run(analysis, go_on)?.context("the search was stopped")
}
