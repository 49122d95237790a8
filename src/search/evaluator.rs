//! The evaluation as the search uses it: whichever is chosen, on the scale of the search's margins.

use std::sync::Arc;

use super::score::{INFINITE, MAX_PLY};
use crate::chess::{Move, Position};
use crate::cpu::Cpu;
use crate::error::{Error, ErrorKind, Result};
use crate::eval::classical::{self, PawnTable};
use crate::eval::endgame;
use crate::eval::nnue::{Accumulators, Network};
use crate::eval::win_model::WinModel;
use crate::with_tier;

/// Above anything that the network says, so that taking the last defender never looks like a loss.
const FORCED_MATE_BONUS: i32 = 8_000;

/// Which evaluation to use.
#[derive(Clone)]
pub enum Evaluation {
    Classical,
    Network(Arc<Network>),
    Host(HostEvaluation),
}

type Judge = dyn Fn(usize, &Position, [i32; 2]) -> i32 + Send + Sync;

/// A host's own function, which is told the number of the thread that asks.
#[derive(Clone)]
pub struct HostEvaluation {
    judge: Arc<Judge>,
    most_threads: Option<usize>,
    thread: usize,
}

impl HostEvaluation {
    /// Greater scores are reported for proven results only.
    pub const LIMIT: i32 = 19_000;
    /// With this midpoint a score is reported as it is. Nothing is known of the host's scale, so
    /// the chances take it for ours.
    const WIN_MODEL: WinModel = WinModel { midpoint: [100.0; 2], spread: [50.0; 2] };

    pub fn new(
        most_threads: Option<usize>,
        judge: impl Fn(usize, &Position) -> i32 + Send + Sync + 'static,
    ) -> HostEvaluation {
        HostEvaluation::with_window(most_threads, move |thread, position, _| judge(thread, position))
    }

    /// For a function that is told alpha and beta too.
    pub fn with_window(
        most_threads: Option<usize>,
        judge: impl Fn(usize, &Position, [i32; 2]) -> i32 + Send + Sync + 'static,
    ) -> HostEvaluation {
        HostEvaluation { judge: Arc::new(judge), most_threads, thread: 0 }
    }

    #[inline(never)]
    fn evaluate(&self, position: &Position, [alpha, beta]: [i32; 2]) -> i32 {
        let window = [alpha.clamp(-Self::LIMIT, Self::LIMIT - 1), beta.clamp(1 - Self::LIMIT, Self::LIMIT)];
        (self.judge)(self.thread, position, window).clamp(-Self::LIMIT, Self::LIMIT)
    }
}

impl Evaluation {
    pub fn win_model(&self) -> WinModel {
        match self {
            Evaluation::Classical => WinModel::CLASSICAL,
            Evaluation::Network(network) => network.header.calibration.win_model,
            Evaluation::Host(_) => HostEvaluation::WIN_MODEL,
        }
    }

    pub fn is_the_hosts(&self) -> bool {
        matches!(self, Evaluation::Host(_))
    }

    /// The same evaluation, for the search thread of this number.
    pub fn for_thread(&self, thread: usize) -> Evaluation {
        match self {
            Evaluation::Host(host) => Evaluation::Host(HostEvaluation { thread, ..host.clone() }),
            _ => self.clone(),
        }
    }

    pub fn require_threads(&self, threads: usize) -> Result<()> {
        match self {
            &Evaluation::Host(HostEvaluation { most_threads: Some(most), .. }) if threads > most => {
                let cause =
                    format!("{threads} threads need a `user_data` each, and the evaluation has {most}");
                Err(Error::new(ErrorKind::InvalidArgument, cause))
            }
            _ => Ok(()),
        }
    }
}

/// One thread's evaluation, with its caches.
pub struct Evaluator {
    /// The network's tier, which may differ from that of the search.
    cpu: Cpu,
    pawns: PawnTable,
    accumulators: Option<Accumulators>,
    /// Looked at only where there is no network.
    host: Option<HostEvaluation>,
}

impl Evaluator {
    /// No score is further from zero.
    pub const LIMIT: i32 = classical::LIMIT + FORCED_MATE_BONUS;
    /// Alpha and beta where a search has none.
    pub const FULL_WINDOW: [i32; 2] = [-INFINITE, INFINITE];

    pub fn new(evaluation: &Evaluation) -> Result<Evaluator> {
        let (accumulators, host) = match evaluation {
            Evaluation::Classical => (None, None),
            Evaluation::Network(network) => {
                (Some(Accumulators::new(Network::clone(network), MAX_PLY + 1)?), None)
            }
            Evaluation::Host(host) => (None, Some(host.clone())),
        };
        Ok(Evaluator { cpu: Cpu::best(), pawns: PawnTable::new()?, accumulators, host })
    }

    /// The score that stands for 100 of the evaluation's own centipawns.
    pub fn pawn(&self) -> i32 {
        self.accumulators.as_ref().map_or(100, Accumulators::search_percent)
    }

    pub fn begin_at_root(&mut self, cpu: Cpu) {
        self.cpu = cpu;
        self.accumulators.iter_mut().for_each(Accumulators::reset);
    }

    #[inline(always)]
    pub fn push(&mut self, before: &Position, mv: Move) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.push(before, mv);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.pop();
        }
    }

    /// Such a position is not searched, since a pruned defence would make it read as a win.
    #[inline(always)]
    pub fn is_certain_draw(&self, position: &Position) -> bool {
        endgame::is_certain_draw(position) && self.host.is_none()
    }

    /// Whether the side to move is holding a fortress, which any careless move may give up.
    #[inline(always)]
    pub fn is_holding(&self, position: &Position) -> bool {
        self.host.is_none() && endgame::is_holding(position)
    }

    /// What counts of a `bonus` that the search would add to the `score` that [`Evaluator::evaluate`] gave.
    #[inline(always)]
    pub fn discount(&self, position: &Position, score: i32, bonus: i32) -> i32 {
        if self.host.is_some() { bonus } else { endgame::discount(position, score, bonus) }
    }

    /// The score of a position outside any search.
    pub fn evaluate_root(&mut self, cpu: Cpu, position: &Position) -> i32 {
        self.begin_at_root(cpu);
        self.evaluate(position)
    }

    /// The score for the side to move.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        self.evaluate_within(position, Evaluator::FULL_WINDOW)
    }

    /// The same at a node with this alpha and beta, which only a host's evaluation looks at.
    #[inline(always)]
    pub fn evaluate_within(&mut self, position: &Position, window: [i32; 2]) -> i32 {
        let Some(accumulators) = &mut self.accumulators else {
            return match &self.host {
                Some(host) => host.evaluate(position, window),
                None => classical::evaluate(self.cpu, position, &mut self.pawns),
            };
        };
        // The network's games ended long before the mate, so it does not know how to give one.
        if let Some(winner) = classical::side_that_mates_a_bare_king(position) {
            let bonus =
                if winner == position.side_to_move() { FORCED_MATE_BONUS } else { -FORCED_MATE_BONUS };
            return classical::evaluate(self.cpu, position, &mut self.pawns) + bonus;
        }
        let score = network_score(self.cpu, accumulators, position) * accumulators.search_percent() / 100;
        endgame::adjust(position, score.clamp(-FORCED_MATE_BONUS, FORCED_MATE_BONUS))
    }
}

/// Out of line, so that each tier's network is compiled once, whatever calls it.
#[inline(never)]
fn network_score(cpu: Cpu, accumulators: &mut Accumulators, position: &Position) -> i32 {
    with_tier!(cpu, |tier| accumulators.evaluate(tier, position))
}
