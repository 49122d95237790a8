//! What the methods need to know of a game, and how chess tells them.

use super::probe::{FIRST_LIMITED_ITERATION, Probe};
use crate::chess::{Move, MoveList};
use crate::search::score::{self, DRAW, NO_EVAL};
use crate::search::table::{Entry, Table};

/// Sets the depth-first methods' entries apart from those of the searches at their leaves.
const OWN_ENTRY: u64 = 0x9e37_79b9_7f4a_7c15;

/// A place in the tree of a game, starting at its root. Scores are for the side to move.
pub trait GameTree {
    fn ply(&self) -> usize;
    fn moves(&self) -> Vec<Move>;
    fn descend(&mut self, mv: Move);
    fn ascend(&mut self);
    /// The score of a game that has ended although moves may be left.
    fn ending(&mut self) -> Option<i32>;
    fn score_without_moves(&self) -> i32;
    /// A search of `depth` plies that fails soft.
    fn estimate(&mut self, alpha: i32, beta: i32, depth: i32) -> i32;
    /// The same after a pass, where one is possible, and so for the side that has just moved.
    fn estimate_after_pass(&mut self, alpha: i32, beta: i32, depth: i32) -> Option<i32>;

    /// A move that may be best, or even illegal.
    fn hint(&self) -> Option<Move> {
        None
    }

    fn leave_hint(&mut self, _best_move: Move) {}

    fn check_limits(&mut self) {}

    /// Once true, every score is meaningless.
    fn is_aborted(&self) -> bool {
        false
    }
}

/// Moves `first` to the front, and says whether it was there to move.
pub fn bring_forward(moves: &mut [Move], first: Option<Move>) -> bool {
    let place = moves.iter().position(|&mv| Some(mv) == first);
    place.map(|place| moves[..=place].rotate_right(1)).is_some()
}

pub struct Board<'a> {
    pub probe: Probe<'a>,
    table: &'a Table,
}

impl<'a> Board<'a> {
    pub fn new(probe: Probe<'a>, table: &'a Table) -> Board<'a> {
        Board { probe, table }
    }

    pub fn recall(&self) -> Option<Entry> {
        let position = self.probe.position();
        self.table.recall(position.key() ^ OWN_ENTRY, position, self.ply())
    }

    pub fn remember(&self, entry: Entry) {
        self.table.store(self.probe.position().key() ^ OWN_ENTRY, self.ply(), entry);
    }
}

impl GameTree for Board<'_> {
    fn ply(&self) -> usize {
        self.probe.ply()
    }

    fn moves(&self) -> Vec<Move> {
        let mut moves = MoveList::new();
        self.probe.list_moves(&mut moves);
        moves.to_vec()
    }

    fn descend(&mut self, mv: Move) {
        self.probe.descend(mv);
    }

    fn ascend(&mut self) {
        self.probe.ascend();
    }

    fn ending(&mut self) -> Option<i32> {
        self.probe.terminal_score()
    }

    fn score_without_moves(&self) -> i32 {
        score::without_moves(self.probe.position(), self.ply())
    }

    fn estimate(&mut self, alpha: i32, beta: i32, depth: i32) -> i32 {
        self.probe.begin_iteration((self.ply() as i32 + depth).max(FIRST_LIMITED_ITERATION));
        self.probe.search(alpha, beta, depth)
    }

    fn estimate_after_pass(&mut self, alpha: i32, beta: i32, depth: i32) -> Option<i32> {
        (!self.probe.position().in_check()).then(|| {
            self.probe.pass();
            let score = self.estimate(alpha, beta, depth);
            self.probe.ascend();
            score
        })
    }

    fn hint(&self) -> Option<Move> {
        let of_a_probe = || self.table.probe(self.probe.position().key(), self.ply())?.best_move;
        self.recall().and_then(|entry| entry.best_move).or_else(of_a_probe)
    }

    fn leave_hint(&mut self, best_move: Move) {
        let best_move = Some(best_move);
        self.remember(Entry { best_move, score: DRAW, bound: None, eval: NO_EVAL, depth: 1, was_pv: false });
    }

    fn check_limits(&mut self) {
        self.probe.check_limits();
    }

    fn is_aborted(&self) -> bool {
        self.probe.is_aborted()
    }
}
