//! What a node is asked, what is known about it, and what it answers.

use crate::chess::{Move, Position};
use crate::search::ordering::history::Context;
use crate::search::score::Bound;
use crate::search::table::Entry;

/// A node's score is found early (`Err`), or the search goes on (`Ok`), so that `?` ends it.
pub type Step<R = ()> = Result<R, i32>;

#[inline(always)]
pub fn end_with(score: Option<i32>) -> Step {
    score.map_or(Ok(()), Err)
}

/// What a node is expected to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeType {
    /// Return an exact score.
    Pv,
    /// Fail high.
    Cut,
    /// Fail low.
    All,
}

impl NodeType {
    /// The kind of the first child.
    #[inline(always)]
    pub fn child(self) -> NodeType {
        match self {
            NodeType::Pv => NodeType::Pv,
            NodeType::Cut => NodeType::All,
            NodeType::All => NodeType::Cut,
        }
    }

    /// The kind of a child that is searched with a null window.
    #[inline(always)]
    pub fn scout(self) -> NodeType {
        if self == NodeType::Cut { NodeType::All } else { NodeType::Cut }
    }
}

/// What a search is asked.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub kind: NodeType,
    /// A move to do without, to learn whether any other is as good.
    pub excluded: Option<Move>,
}

impl Window {
    #[inline(always)]
    pub fn new(alpha: i32, beta: i32, depth: i32, kind: NodeType) -> Window {
        Window { alpha, beta, depth, kind, excluded: None }
    }

    /// Does the score reach `beta`?
    #[inline(always)]
    pub fn null(beta: i32, depth: i32, kind: NodeType) -> Window {
        Window::new(beta - 1, beta, depth, kind)
    }
}

/// The static evaluation of a node.
#[derive(Clone, Copy)]
pub struct StaticEval {
    /// As the evaluator gave it, and as the table stores it.
    pub raw: i32,
    pub correction: i32,
    pub eval: i32,
    /// `eval`, or the hash entry's score where that is known to be nearer the truth.
    pub estimate: i32,
}

pub struct Node<'a> {
    pub position: &'a Position,
    pub ply: usize,
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    pub kind: NodeType,
    pub excluded: Option<Move>,
    pub entry: Option<Entry>,
    /// The entry's move, if it is legal.
    pub hash_move: Option<Move>,
    /// Whether the position is, or once was, on a principal variation.
    pub was_pv: bool,
    pub static_eval: StaticEval,
    /// Whether the evaluation is better than on our previous turn.
    pub improving: bool,
    pub context: Context,
}

/// A move that is about to be searched or pruned.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub is_quiet: bool,
    pub history: i32,
    /// Plies that a method takes off, beside the late-move reduction.
    pub extra_reduction: i32,
}

/// What the search of a node's moves found.
pub struct NodeResult {
    pub score: i32,
    /// The last move that raised alpha.
    pub best_move: Option<Move>,
    pub bound: Bound,
}

impl NodeResult {
    /// Holds the score to what the tablebases have proved.
    #[inline(always)]
    pub fn keep_within(&mut self, known: Option<(i32, Bound)>, window: &Window) {
        if let Some((score, _)) = known.filter(|&(score, bound)| bound.decides(score, self.score)) {
            (self.score, self.bound) = (score, Bound::of(score, window.alpha, window.beta));
        }
    }
}
