//! One search, as its threads are given it.

use std::sync::Arc;

use super::score::MAX_DEPTH;
use super::short_mates::ShortMate;
use super::table::Table;
use super::{Control, Limits, TimeBudget};
use crate::chess::{FIFTY_MOVES, Move, Position};
use crate::cpu::Cpu;
use crate::syzygy::{Tablebases, Wdl};

#[derive(Clone, Copy)]
pub struct RootMove {
    pub mv: Move,
    /// By the tablebases. No score lifts a move above one of a higher rank.
    pub(super) rank: i32,
    /// The nodes spent on it in all iterations.
    pub(super) nodes: u64,
    /// Known exactly, so that the move needs no search.
    pub(super) mate: Option<ShortMate>,
}

impl RootMove {
    pub fn new(mv: Move, rank: i32) -> RootMove {
        RootMove { mv, rank, nodes: 0, mate: None }
    }
}

/// The tablebases, and how the host wants them used.
pub struct Probing {
    pub tables: Arc<Tablebases>,
    pub most_pieces: usize,
    /// With that many pieces, a node of less depth is not worth a probe.
    pub least_depth: i32,
    pub fifty_move_rule: bool,
}

impl Probing {
    /// Without the fifty-move rule a cursed win is a win.
    pub fn result(&self, wdl: Wdl) -> Wdl {
        match wdl {
            Wdl::CursedWin if !self.fifty_move_rule => Wdl::Win,
            Wdl::BlessedLoss if !self.fifty_move_rule => Wdl::Loss,
            _ => wdl,
        }
    }
}

/// All that the threads of one search share.
pub struct Job {
    /// The positions of the game that could be repeated, ending with the root.
    pub positions: Vec<Position>,
    /// The moves to choose from, highest rank first; never empty while threads run.
    pub root_moves: Vec<RootMove>,
    pub limits: Limits,
    pub time: TimeBudget,
    pub wanted_lines: usize,
    /// No iteration starts after the main thread has searched so many nodes.
    pub enough_nodes: u64,
    pub tablebases: Option<Probing>,
    pub cpu: Cpu,
    pub table: Arc<Table>,
    pub control: Arc<Control>,
}

impl Job {
    /// As much of the hash table as the search has a use for. Only a game's clock sets a bound.
    pub fn useful_table_bytes(&self, threads: usize) -> usize {
        /// For each thread and second of the soft limit: about three entries for each that is written.
        const BYTES_PER_SECOND: f64 = if cfg!(target_family = "wasm") { 20e6 } else { 40e6 };
        let soft = self.time.soft.filter(|_| !self.limits.ponder && !self.limits.infinite);
        soft.map_or(usize::MAX, |soft| (soft.as_secs_f64() * BYTES_PER_SECOND * threads as f64) as usize)
    }

    pub fn root(&self) -> &Position {
        &self.positions[self.positions.len() - 1]
    }

    pub fn last_depth(&self) -> i32 {
        self.limits.depth.map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH as u32) as i32)
    }

    /// The positions that matter to repetitions, ending with the root. Before them lie more than fifty
    /// moves without a capture or a pawn move, which is a draw anyway.
    pub fn recent_positions(&self) -> &[Position] {
        &self.positions[self.positions.len().saturating_sub(usize::from(FIFTY_MOVES) + 1)..]
    }

    pub fn rank_of(&self, mv: Move) -> Option<i32> {
        self.root_moves.iter().find(|root_move| root_move.mv == mv).map(|root_move| root_move.rank)
    }

    pub fn best_ranked_moves(&self) -> impl Iterator<Item = Move> {
        let best_rank = self.root_moves[0].rank;
        self.root_moves
            .iter()
            .filter(move |root_move| root_move.rank == best_rank)
            .map(|root_move| root_move.mv)
    }

    /// Whether the host wants to know more than the best move.
    pub fn wants_several_lines(&self) -> bool {
        self.wanted_lines > 1 || self.limits.scored_move.is_some()
    }

    /// Whether the host wants the line of `mv`, which has this place among all, from 0.
    pub fn wants_line(&self, place: usize, mv: Move) -> bool {
        place < self.wanted_lines || Some(mv) == self.limits.scored_move
    }

    /// What the limit leaves once all threads together have searched `nodes`.
    pub fn nodes_left(&self, nodes: u64) -> u64 {
        self.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(nodes))
    }

    pub fn is_out_of_time(&self) -> bool {
        self.time.hard.is_some_and(|time| self.control.has_used(time))
    }
}
