//! What a search thread keeps from one search to the next.

use crate::chess::{Move, MoveList, Position};
use crate::error::Result;
use crate::platform::memory::{self, Block};
use crate::search::ordering::MoveOrder;
use crate::search::ordering::history::History;
use crate::search::score::MAX_PLY;
use crate::search::{Evaluation, Evaluator};

pub type Variation = MoveList<Move, MAX_PLY>;

pub struct ThreadMemory {
    pub(super) history: Block<History>,
    pub(super) orders: Vec<MoveOrder>,
    pub(super) variations: Vec<Variation>,
    /// The root of the last search, and its score.
    pub(super) last_score: Option<(Position, i32)>,
    pub evaluator: Evaluator,
}

impl ThreadMemory {
    pub fn new(evaluation: &Evaluation) -> Result<ThreadMemory> {
        Ok(ThreadMemory {
            history: Block::zeroed(1)?,
            orders: memory::filled(MoveOrder::new(), MAX_PLY + 1)?,
            variations: memory::filled(Variation::new(), MAX_PLY + 2)?,
            last_score: None,
            evaluator: Evaluator::new(evaluation)?,
        })
    }

    pub fn forget(&mut self) {
        self.history.zero();
        self.last_score = None;
    }
}
