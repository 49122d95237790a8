//! Our search on the caller's thread, for searches so short that setting up an engine would outweigh them.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use tabiya::internals::chess::Position;
use tabiya::internals::cpu::Cpu;
use tabiya::internals::methods::{Plan, ThreadState};
use tabiya::internals::search::table::Table;
use tabiya::internals::search::{Control, Evaluation, Findings, Job, RawLine, RootMove, TimeBudget, finish};
use tabiya::{Limits, Move};

/// Small enough to stay in the processor's cache, and large enough to remember a game's evaluations,
/// so that no position is labelled twice in it.
const TABLE_BYTES: usize = 128 << 10;

pub struct QuickSearch {
    state: ThreadState,
    job: Job,
}

impl QuickSearch {
    pub fn new(evaluation: &Evaluation) -> Result<QuickSearch> {
        let limits = Limits::default();
        let job = Job {
            positions: Vec::new(),
            root_moves: Vec::new(),
            time: TimeBudget::new(&limits, Duration::ZERO, 1),
            limits,
            wanted_lines: 1,
            enough_nodes: u64::MAX,
            tablebases: None,
            cpu: Cpu::best(),
            table: Arc::new(Table::with_bytes(TABLE_BYTES)?),
            control: Arc::new(Control::new(false)),
        };
        Ok(QuickSearch { state: ThreadState::new(evaluation)?, job })
    }

    pub fn begin_game(&mut self) {
        self.job.positions.clear();
        self.job.table.begin_search();
    }

    /// The best line that begins with one of `moves`, if there are any. `position` is the game's next.
    pub fn best_line(&mut self, position: &Position, moves: &[Move], limits: Limits) -> Option<RawLine> {
        let job = &mut self.job;
        job.positions.drain(..job.positions.len().saturating_sub(position.halfmove_clock().into()));
        job.positions.push(position.clone());
        job.root_moves.clear();
        job.root_moves.extend(moves.iter().map(|&mv| RootMove::new(mv, 0)));
        job.root_moves.first()?;
        (job.limits, job.control) = (limits, Arc::new(Control::new(false)));
        finish(Plan::default().run(job, &mut self.state, 0, &mut |_: &Findings| {})).into_iter().next()
    }
}
