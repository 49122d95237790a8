//! Puts the questions to the solver: whether the side to move mates, whether it is mated, and how
//! soon. They share the work in slices, and a mate counts only once the replay has passed it.

use std::cmp::Reverse;

use super::replay::{Replay, Witness};
use super::solver::{Node, Solver, Style};
use super::store::Status;
use super::verdict::{MateVerdict, Solution};
use crate::chess::{Move, Position};
use crate::search::score::MAX_PLY;
use crate::sort;

/// The longest mate, in moves, that fits into a line.
const LONGEST_MATE: usize = MAX_PLY / 2 - 1;
/// A slice has the nodes so far over this, ...
const SLICE_DIVISOR: u64 = 16;
/// ... and at least this many.
const SHORTEST_SLICE: u64 = 4_000;
/// Ruling out short mates gets one node for so many of the search for the long one.
const EXHAUSTIVE_PRICE: u64 = 12;
/// The same for the side whose mate looks harder.
const OUTSIDER_PRICE: u64 = 6;

/// Whether one side mates. All lengths are in moves.
struct Question {
    is_for_mover: bool,
    /// The longest mate that would still be news.
    sought: usize,
    /// There is no mate this short.
    ruled_out: usize,
    /// The root's latest proof number.
    difficulty: i32,
    /// The nodes spent in each [`Style`], each at the price of its time.
    charges: [u64; 2],
}

impl Question {
    fn new(is_for_mover: bool, sought: usize) -> Question {
        Question {
            is_for_mover,
            sought: sought.min(LONGEST_MATE),
            ruled_out: 0,
            difficulty: 0,
            charges: [0; 2],
        }
    }

    fn is_open(&self) -> bool {
        self.ruled_out < self.sought
    }

    fn plies(&self, moves: usize) -> usize {
        2 * moves - usize::from(self.is_for_mover)
    }
}

pub struct Inquiry<'a> {
    pub solver: Solver<'a>,
    /// Ends with the root.
    history: &'a [Position],
    root_moves: Vec<Move>,
    limit: usize,
    /// For the side to move, then for its opponent.
    questions: [Question; 2],
    /// The checked mate, or all root moves with their mates, longest first, if the mover is mated.
    pub lines: Vec<Vec<Move>>,
    /// The last mate that the solver has claimed: its first move, if the mover mates, and its plies.
    claim: Option<(Option<Move>, usize)>,
}

impl<'a> Inquiry<'a> {
    /// Asks for a mate in at most `limits[0]` moves by the side to move, or `limits[1]` against it.
    pub fn new(
        solver: Solver<'a>,
        history: &'a [Position],
        root_moves: Vec<Move>,
        limits: [usize; 2],
    ) -> Self {
        let questions = [Question::new(true, limits[0]), Question::new(false, limits[1])];
        Inquiry { solver, history, root_moves, limit: limits[0], questions, lines: Vec::new(), claim: None }
    }

    pub fn is_open(&self) -> bool {
        self.questions.iter().any(Question::is_open)
    }

    pub fn solution(&self) -> Solution {
        let is_mated = self.lines.first().is_some_and(|line| line.len() % 2 == 0);
        let ruled_out = self.questions[usize::from(is_mated)].ruled_out;
        let verdict = match self.lines.first() {
            Some(line) if ruled_out + 1 >= line.len().div_ceil(2) => MateVerdict::Shortest,
            Some(_) => MateVerdict::Proved,
            None if ruled_out >= self.limit => MateVerdict::NoMate,
            None => MateVerdict::Unknown,
        };
        Solution { verdict, no_mate_within: if is_mated { self.limit } else { ruled_out } as u32 }
    }

    /// Turns most work to the side for which the main search sees a mate in so many plies.
    pub fn follow_lead(&mut self, plies: usize) {
        self.questions[1 - plies % 2].difficulty = i32::MIN;
    }

    /// Works for one slice on what has had least of its share.
    pub fn advance(&mut self, most_nodes: u64) {
        let sides = (0..2).filter(|&side| self.questions[side].is_open());
        let tasks = sides.flat_map(|side| [(side, Style::Exhaustive), (side, Style::BestFirst)]);
        let charge = |&(side, style): &(usize, Style)| self.questions[side].charges[style as usize];
        let Some((side, style)) = tasks.min_by_key(charge) else { return };
        let (question, nodes_before) = (&self.questions[side], self.solver.nodes);
        let moves = if style == Style::BestFirst { question.sought } else { question.ruled_out + 1 };
        let root = &self.history[self.history.len() - 1];
        let node = Node::new(root, question.plies(moves), Some(&self.root_moves));
        let slice = (nodes_before / SLICE_DIVISOR).max(SHORTEST_SLICE).min(most_nodes);
        let status = self.solver.solve(&node, style, slice);
        let charge = (self.solver.nodes - nodes_before + 1) * self.price(side, style);
        let question = &mut self.questions[side];
        question.charges[style as usize] += charge;
        match status {
            Status::Open(numbers) if style == Style::BestFirst && question.difficulty > i32::MIN => {
                question.difficulty = numbers.proof
            }
            Status::Open(_) => return,
            Status::NoMate => question.ruled_out = moves,
            Status::Mate(mate) => {
                question.sought = (mate.plies - 1) / 2;
                (self.questions[1 - side].sought, self.claim) = (0, Some((mate.first, mate.plies)));
            }
        }
        // Once all shorter mates are ruled out, the store also knows which defences are the best.
        if matches!(status, Status::Mate(_)) || !self.is_open() {
            self.check_claim(side);
        }
    }

    /// The inverse of a task's share of the nodes.
    fn price(&self, side: usize, style: Style) -> u64 {
        let (question, other) = (&self.questions[side], &self.questions[1 - side]);
        let is_outsider = other.is_open() && other.difficulty < question.difficulty;
        let is_last_step = self.claim.is_some() || question.ruled_out + 1 == question.sought;
        let by_style = if style == Style::BestFirst || is_last_step { 1 } else { EXHAUSTIVE_PRICE };
        by_style * if is_outsider { OUTSIDER_PRICE } else { 1 }
    }

    fn check_claim(&mut self, side: usize) {
        let Some((first, plies)) = self.claim else { return };
        let mut replay = Replay { witness: &mut self.solver, history: self.history };
        let firsts = first.map_or(self.root_moves.clone(), |first| vec![first]);
        let lines: Option<Vec<_>> = firsts.into_iter().map(|first| replay.line(first, plies)).collect();
        let Some(lines) = lines else { return };
        let root = &self.history[self.history.len() - 1];
        let is_tight =
            |line: &[Move]| self.solver.holds_out(&root.after(line[0]), line.len().saturating_sub(3));
        let mut lines: Vec<_> =
            lines.into_iter().map(|line| (first.is_none() && is_tight(&line), line)).collect();
        sort::by_key(&mut lines, |(is_tight, line)| Reverse((line.len(), *is_tight)));
        let lines: Vec<_> = lines.into_iter().map(|(_, line)| line).collect();
        let question = &mut self.questions[side];
        question.sought = question.sought.min((lines[0].len() - 1) / 2);
        (self.claim, self.lines) = (Some((first, lines[0].len())), lines);
    }
}
