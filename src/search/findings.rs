//! What a search thread has found, and the choice among the findings of several.

use super::parameters as p;
use super::pause::Work;
use super::score::{Bound, is_proven};
use crate::chess::Move;

/// A line with its score on the search's own scale.
#[derive(Clone, Debug)]
pub struct RawLine {
    /// Never empty.
    pub moves: Vec<Move>,
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
    pub deepest_ply: usize,
    /// How far below `score` the next iteration, which did not finish, had shown the line to be.
    pub fall: i32,
}

/// A thread's lines, best first. One beyond the wanted number is there for the scored move.
pub type Findings = Vec<RawLine>;

/// Hears the main thread's lines as they change. The search waits for it.
pub trait Listener: Send {
    fn hear<'a>(&'a mut self, findings: &'a Findings) -> Work<'a, ()>;
}

impl<F: FnMut(&Findings) + Send> Listener for F {
    fn hear<'a>(&'a mut self, findings: &'a Findings) -> Work<'a, ()> {
        Box::pin(async { self(findings) })
    }
}

/// Each thread votes for its move with its depth and its lead in score, but a proof beats any vote.
/// The first thread wins ties.
pub fn elect(mut results: Vec<Findings>) -> Findings {
    let ballots = || results.iter().filter_map(|findings| findings.first()).filter(|line| line.depth > 0);
    let lowest = ballots().map(|line| line.score - line.fall).min().unwrap_or(0);
    let weight =
        |line: &RawLine| i64::from(line.score - line.fall - lowest + p::vote_base()) * i64::from(line.depth);
    let standing = |line: &RawLine| {
        let votes: i64 = ballots().filter(|other| other.moves[0] == line.moves[0]).map(weight).sum();
        (
            line.depth > 0,
            if is_proven(line.score) { line.score } else { 0 },
            votes,
            line.moves.len() > 1,
            line.depth,
        )
    };
    let winner = (0..results.len()).rev().max_by_key(|&thread| results[thread].first().map(standing));
    winner.map(|thread| results.swap_remove(thread)).unwrap_or_default()
}
