//! A search after Botvinnik and Stilman, which below the root tries only the moves that serve a zone.

mod routes;
mod zones;

use std::cmp::Reverse;

pub use routes::Routes;
pub use zones::Zones;

use super::depth_first::{Choice, Outcome, after};
use super::game_tree::{Board, GameTree};
use super::parameters as p;
use crate::chess::{Move, Position, exchange};
use crate::cpu::Scalar;
use crate::search::pvs::{NodeType, Window, hash_cutoff};
use crate::search::score::{Bound, INFINITE, MAX_PLY, NO_EVAL, is_proven, is_proven_loss};
use crate::search::table::Entry;
use crate::sort;

/// The merit of a move that loses material is divided by this.
const SACRIFICE_DIVISOR: i32 = 3;

/// Why a move is tried, best reason last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Blunder,
    Waiting,
    /// With its merit.
    InZones(i32),
    Killer,
    /// A capture or a promotion that loses nothing, with its gain.
    Gain(i32),
}

#[derive(Clone, Copy)]
struct Task {
    alpha: i32,
    beta: i32,
    depth: i32,
}

pub(super) struct Trajectory {
    zones: Zones,
    /// By ply, the last quiet move that cut off.
    killers: [Option<Move>; MAX_PLY],
    /// Checks are extended up to this ply.
    last_extended_ply: usize,
}

impl Trajectory {
    pub fn new() -> Trajectory {
        Trajectory { zones: Zones::default(), killers: [None; MAX_PLY], last_extended_ply: 0 }
    }

    /// The root tries all its moves, since the best may belong to no zone.
    pub fn search(&mut self, board: &mut Board, moves: &[Move], depth: i32) -> Outcome {
        self.last_extended_ply = (p::trajectory_extension_reach() * depth) as usize;
        let mut choice = Choice::new(-INFINITE, INFINITE);
        let rest = self.cast(board.probe.position(), &moves[1..], None);
        for mv in [moves[0]].into_iter().chain(rest.into_iter().map(|(_, mv)| mv)) {
            if !self.consider(board, &mut choice, mv, depth) {
                break;
            }
        }
        choice.best
    }

    fn consider(&mut self, board: &mut Board, choice: &mut Choice, mv: Move, depth: i32) -> bool {
        choice.consider(mv, &mut |alpha, beta| {
            after(board, mv, (alpha, beta), |board, alpha, beta| {
                let is_forcing = board.probe.position().in_check() && board.ply() <= self.last_extended_ply;
                let depth = depth - 1 + i32::from(is_forcing) * p::trajectory_check_extension();
                self.search_node(board, Task { alpha, beta, depth }, true)
            })
        })
    }

    fn search_node(&mut self, board: &mut Board, task: Task, may_pass: bool) -> Outcome {
        let Task { alpha, beta, depth } = task;
        if depth <= 0 {
            return Outcome::leaf(board.estimate(alpha, beta, 0));
        }
        let is_scout = beta - alpha == 1;
        let window = Window::new(alpha, beta, depth, if is_scout { NodeType::All } else { NodeType::Pv });
        if let Some(score) = hash_cutoff(board.probe.position(), board.recall(), &window) {
            return Outcome::leaf(score);
        }
        let moves = board.moves();
        if moves.is_empty() {
            return Outcome::leaf(board.score_without_moves());
        }
        if is_scout && may_pass && self.needs_no_plan(board, task) {
            return Outcome::leaf(beta);
        }
        let best = self.search_moves(board, moves, task);
        if !board.is_aborted() {
            let (best_move, score, bound) =
                (best.best_move(), best.score, Some(Bound::of(best.score, alpha, beta)));
            board.remember(Entry { best_move, score, bound, eval: NO_EVAL, depth, was_pv: !is_scout });
            if score >= beta && best_move.is_some_and(|mv| !board.probe.position().is_noisy(mv)) {
                self.killers[board.ply()] = best_move;
            }
        }
        best
    }

    /// Whether the opponent's zones come to nothing even if we pass.
    fn needs_no_plan(&mut self, board: &mut Board, Task { beta, depth, .. }: Task) -> bool {
        let (position, reduction) = (board.probe.position(), p::trajectory_pass_reduction());
        let can_wait = reduction > 0 && position.non_pawn_pieces(position.side_to_move()).has_any();
        if !can_wait || is_proven(beta) || board.probe.evaluate().is_none_or(|eval| eval < beta) {
            return false;
        }
        board.probe.pass();
        let task = Task { alpha: -beta, beta: 1 - beta, depth: depth - 1 - reduction };
        let score = -board.ending().unwrap_or_else(|| self.search_node(board, task, false).score);
        board.ascend();
        score >= beta
    }

    fn search_moves(&mut self, board: &mut Board, mut moves: Vec<Move>, task: Task) -> Outcome {
        let mut choice = Choice::new(task.alpha, task.beta);
        let hint = board.hint();
        if let Some(place) = moves.iter().position(|&mv| Some(mv) == hint)
            && !self.consider(board, &mut choice, moves.remove(place), task.depth)
        {
            return choice.best;
        }
        let cast = self.cast(board.probe.position(), &moves, self.killers[board.ply()]);
        let tries_all =
            board.probe.position().in_check() || cast.first().is_some_and(|best| best.0 <= Role::Waiting);
        let mut zone_moves = p::trajectory_width() + task.depth * p::trajectory_width_per_ply();
        let mut waiting_moves = p::trajectory_waiting_moves();
        for (role, mv) in cast {
            let is_wanted = match role {
                Role::Gain(_) | Role::Killer => true,
                Role::InZones(_) => take_one(&mut zone_moves) || board.probe.position().is_noisy(mv),
                Role::Waiting => take_one(&mut waiting_moves),
                Role::Blunder => false,
            };
            // No mate is believed while a move is left untried.
            if (is_wanted || tries_all || is_proven_loss(choice.best.score))
                && !self.consider(board, &mut choice, mv, task.depth)
            {
                break;
            }
        }
        choice.best
    }

    /// Rebuilds the zones, and gives each move its role, best first.
    fn cast(&mut self, position: &Position, moves: &[Move], killer: Option<Move>) -> Vec<(Role, Move)> {
        self.zones.rebuild(position);
        let role = |mv: Move| {
            let (merit, is_safe) = (self.zones.merit(mv), exchange::reaches(Scalar, position, mv, 0));
            match (position.is_noisy(mv), is_safe) {
                (true, true) => Role::Gain(exchange::immediate_gain(position, mv)),
                _ if Some(mv) == killer => Role::Killer,
                (false, true) if merit == 0 => Role::Waiting,
                (false, false) if merit == 0 => Role::Blunder,
                (false, true) => Role::InZones(merit),
                (_, false) => Role::InZones(merit / SACRIFICE_DIVISOR),
            }
        };
        let mut cast: Vec<_> = moves.iter().map(|&mv| (role(mv), mv)).collect();
        sort::by_key(&mut cast, |&(role, _)| Reverse(role));
        cast
    }
}

fn take_one(left: &mut i32) -> bool {
    *left -= 1;
    *left >= 0
}
