//! Test positions, and what a search does with one.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tabiya::internals::methods::inside::METHODS;
use tabiya::{Engine, Limits, Reader, Report, Rules};

use crate::common::problem::{Answer, Problem};
use crate::common::workers::Stop;
use crate::openings;

#[derive(Clone, Copy)]
pub enum Budget {
    Nodes(u64),
    Depth(u32),
    Milliseconds(u64),
}

impl fmt::Display for Budget {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Budget::Nodes(nodes) => write!(formatter, "{nodes} nodes"),
            Budget::Depth(plies) => write!(formatter, "{plies} plies"),
            Budget::Milliseconds(time) => write!(formatter, "{time} ms"),
        }
    }
}

pub struct Suite {
    /// The file's name, with a digest of what is in it.
    pub name: String,
    pub problems: Vec<Problem>,
}

impl Suite {
    pub fn read(directory: &Path, file: &str) -> Result<Suite> {
        let path = directory.join(file);
        let (mut reader, mut problems) = (Reader::open(&path)?, Vec::new());
        while let Some(record) = reader.next_epd(Rules::STANDARD) {
            let record = record.with_context(|| path.display().to_string())?;
            let place = || format!("{}: line {}", path.display(), reader.line());
            problems.push(Problem::of(&record).with_context(place)?);
        }
        ensure!(!problems.is_empty(), "{}: there are no positions in it", path.display());
        let keys = problems.iter().flat_map(|Problem { game, best, avoided, .. }| {
            best.iter().chain(avoided).map(|&mv| game.position().after(mv).key())
        });
        Ok(Suite { name: format!("{file} {:016x}", openings::digest(keys)), problems })
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Effort {
    pub nodes: u64,
    pub seconds: f64,
}

impl Effort {
    fn of(report: &Report) -> Effort {
        Effort { nodes: report.nodes, seconds: report.elapsed.as_secs_f64() }
    }

    pub fn rate(self) -> f64 {
        self.nodes as f64 / self.seconds
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Attempt {
    /// From when on the search kept a right move, if it ended with one.
    pub solved: Option<Effort>,
    pub total: Effort,
    /// For each method inside the search: the moves judged, marked, good, and marked though good.
    pub counts: [[u64; 4]; METHODS],
}

impl Attempt {
    /// An unsolved position is charged its whole search.
    pub fn cost(&self) -> Effort {
        self.solved.unwrap_or(self.total)
    }

    pub fn make(problem: &Problem, engine: &Engine, budget: Budget) -> Result<Attempt> {
        let limits = match budget {
            Budget::Nodes(nodes) => Limits::nodes(nodes),
            Budget::Depth(plies) => Limits::depth(plies),
            Budget::Milliseconds(time) => Limits::move_time(Duration::from_millis(time)),
        };
        let Answer { result, solution } = problem.answer(engine, limits, &Stop::default())?;
        let counts =
            engine.method_counts()?.map(|count| [count.judged, count.marked, count.good, count.wrong]);
        Ok(Attempt { solved: solution.as_ref().map(Effort::of), total: Effort::of(&result), counts })
    }
}
