//! What the depth-first methods share: iterative deepening, and the alpha-beta of a node's moves.

use super::game_tree::{Board, GameTree};
use super::rounds::{Line, Rounds};
use crate::chess::Move;
use crate::search::score::{INFINITE, within_mates};

/// The result of a node's search, which fails soft.
pub struct Outcome {
    pub score: i32,
    /// Last move first. It is empty unless a move beat alpha.
    backward_line: Vec<Move>,
}

impl Outcome {
    pub(super) fn leaf(score: i32) -> Outcome {
        Outcome { score, backward_line: Vec::new() }
    }

    pub fn best_move(&self) -> Option<Move> {
        self.backward_line.last().copied()
    }
}

/// The best of a node's moves so far.
pub struct Choice {
    pub alpha: i32,
    pub beta: i32,
    pub best: Outcome,
}

impl Choice {
    pub fn new(alpha: i32, beta: i32) -> Choice {
        Choice { alpha, beta, best: Outcome::leaf(-INFINITE) }
    }

    /// Weighs a move by `search`, which takes the opponent's window and gives `None` if it was
    /// aborted. Returns whether the node needs further moves.
    pub fn consider(&mut self, mv: Move, search: &mut dyn FnMut(i32, i32) -> Option<Outcome>) -> bool {
        let (alpha, beta) = (self.alpha, self.beta);
        let scout_beta = if self.best.score == -INFINITE { beta } else { alpha + 1 };
        let mut reply = search(-scout_beta, -alpha);
        if reply.as_ref().is_some_and(|reply| (scout_beta..beta).contains(&-reply.score)) {
            reply = search(-beta, -alpha);
        }
        let Some(Outcome { score, mut backward_line }) = reply else { return false };
        self.best.score = self.best.score.max(-score);
        if -score > alpha {
            backward_line.push(mv);
            (self.alpha, self.best.backward_line) = (-score, backward_line);
        }
        self.alpha < beta
    }
}

/// Makes `mv` and runs `search` there, unless the game has ended or no mate could be short enough.
pub fn after<G: GameTree + ?Sized>(
    game: &mut G,
    mv: Move,
    (alpha, beta): (i32, i32),
    search: impl FnOnce(&mut G, i32, i32) -> Outcome,
) -> Option<Outcome> {
    game.descend(mv);
    let (alpha, beta) = within_mates(alpha, beta, game.ply());
    let outcome = match game.ending() {
        Some(score) => Outcome::leaf(score),
        None if alpha >= beta => Outcome::leaf(alpha),
        None => search(game, alpha, beta),
    };
    game.ascend();
    (!game.is_aborted()).then_some(outcome)
}

/// `search` finds the best of some root moves at a depth, beginning with the first. If it is
/// aborted, it gives the best of those that it finished.
pub async fn deepen(
    rounds: &mut Rounds<'_>,
    board: &mut Board<'_>,
    search: &mut (dyn FnMut(&mut Board, &[Move], i32) -> Outcome + Send),
) {
    while rounds.goes_on(board) {
        let (mut left, mut lines) = (rounds.choices.clone(), Vec::new());
        while !left.is_empty() && !board.is_aborted() {
            let Outcome { score, backward_line: mut moves } = search(board, &left, rounds.depth);
            moves.reverse();
            let Some(&best) = moves.first() else { break };
            lines.push(Line { score, moves });
            let needs_more = lines.len() < rounds.job.wanted_lines;
            left.retain(|&mv| mv != best && (needs_more || Some(mv) == rounds.job.limits.scored_move));
        }
        // Several lines are only ever replaced together, so that their scores can be compared.
        if lines.is_empty() || (board.is_aborted() && rounds.job.wants_several_lines()) {
            return;
        }
        rounds.offer(board, lines);
        if !board.is_aborted() {
            rounds.close(board).await;
        }
    }
}
