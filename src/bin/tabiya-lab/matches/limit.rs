//! How long an engine may think.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::uci;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Clock { base: Duration, increment: Duration },
    Nodes(u64),
    Depth(u32),
}

impl Limit {
    pub const DEFAULT: Limit =
        Limit::Clock { base: Duration::from_secs(2), increment: Duration::from_millis(20) };

    /// Reads `SECONDS+INCREMENT` or `SECONDS`.
    pub fn parse_clock(text: &str) -> Result<Limit> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let parse =
            |part| uci::parse_seconds(part).context("write a clock as SECONDS+INCREMENT, like 2+0.02");
        let (base, increment) = (parse(base)?, parse(increment)?);
        ensure!(!(base + increment).is_zero(), "the clock gives no time at all");
        Ok(Limit::Clock { base, increment })
    }

    /// The one that is given, if any.
    pub fn one_of(clock: Option<Limit>, nodes: Option<u64>, depth: Option<u32>) -> Option<Limit> {
        clock.or(nodes.map(Limit::Nodes)).or(depth.map(Limit::Depth))
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Limit::Clock { base, increment } => {
                write!(formatter, "{}+{}", base.as_secs_f64(), increment.as_secs_f64())
            }
            Limit::Nodes(nodes) => write!(formatter, "nodes {nodes}"),
            Limit::Depth(depth) => write!(formatter, "depth {depth}"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Clock {
    pub left: Duration,
    increment: Duration,
}

impl Clock {
    pub fn start(limit: Limit) -> Option<Clock> {
        let Limit::Clock { base, increment } = limit else { return None };
        Some(Clock { left: base, increment })
    }

    pub fn charge(&mut self, used: Duration) {
        self.left = self.left.saturating_sub(used) + self.increment;
    }

    /// The arguments of `go`.
    pub fn describe([white, black]: [Clock; 2]) -> String {
        // Some engines take a time of zero for no limit.
        let [white_left, black_left] = [white, black].map(|clock| clock.left.as_millis().max(1));
        let [white_gain, black_gain] = [white, black].map(|clock| clock.increment.as_millis());
        format!("wtime {white_left} btime {black_left} winc {white_gain} binc {black_gain}")
    }
}
