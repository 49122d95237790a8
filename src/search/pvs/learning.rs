//! What a node teaches the histories and the table.

use super::node::{Node, NodeResult};
use super::{Candidate, NodeType, SearchThread};
use crate::chess::{Move, MoveList};
use crate::search::ordering::history;
use crate::search::parameters as p;
use crate::search::score::{Bound, NO_EVAL, is_proven};
use crate::search::table::Entry;

/// The moves that failed before the best one; later ones go unpunished.
pub type Failures = MoveList<Move, 32>;

impl SearchThread<'_> {
    /// The change in the evaluation feeds the last move's history, and corrects its reduction.
    #[inline(always)]
    pub fn judge_last_move(&mut self, node: &mut Node) {
        let parent = *self.before(node.ply, 1);
        if node.excluded.is_some() || node.static_eval.eval == NO_EVAL || parent.eval == NO_EVAL {
            return;
        }
        let their_gain = -(parent.eval + node.static_eval.eval);
        if let Some((piece, mv)) = parent.quiet_move {
            let bonus =
                (their_gain * p::eval_change_bonus()).clamp(-p::eval_change_max(), p::eval_change_max());
            let bonus = bonus + p::eval_change_max() / p::eval_change_offset_divisor();
            self.history.reward_squares(&parent.context, piece.color(), mv, bonus);
            let share = bonus * p::eval_change_structure_percent() / 100;
            self.history.reward_structure(&parent.context, piece, mv, share);
        }
        if parent.reduction >= p::hindsight_min_reduction() && their_gain > -p::hindsight_tolerated_loss() {
            node.depth += 1;
        }
        let was_idle =
            parent.reduction >= p::hindsight_idle_reduction() && -their_gain > p::hindsight_idle_loss();
        if was_idle && node.depth > 1 && !node.was_pv {
            node.depth -= 1;
        }
    }

    /// A reduced move that had to be searched again was better than its place in the order said.
    #[inline(always)]
    pub fn reward_research(&mut self, node: &Node, candidate: &Candidate) {
        if candidate.is_quiet {
            let bonus = history::bonus(node.depth) * p::research_bonus_percent() / 100;
            self.history.reward_continuations(
                &node.context,
                node.position.mover(candidate.mv),
                candidate.mv,
                bonus,
            );
        }
    }

    /// An early quiet move that the hash table refutes was worse than its place in the order said.
    #[inline(always)]
    pub fn judge_refuted_move(&mut self, ply: usize, depth: i32) {
        let parent = *self.before(ply, 1);
        if let Some((piece, mv)) =
            parent.quiet_move.filter(|_| parent.move_number <= p::hash_refutation_max_moves())
        {
            let penalty = history::bonus(depth) * p::hash_refutation_percent() / 100;
            self.history.reward_continuations(&parent.context, piece, mv, -penalty);
        }
    }

    #[inline(always)]
    pub fn reward_best_move(&mut self, node: &Node, depth: i32, best_move: Move, failures: &Failures) {
        let (position, bonus) = (node.position, history::bonus(depth));
        let is_quiet = !position.is_noisy(best_move);
        if is_quiet {
            self.history.reward_quiet(&node.context, position.mover(best_move), best_move, bonus);
        } else {
            self.history.reward_noisy(position, best_move, bonus);
        }
        for (place, &mv) in (0..).zip(failures.iter()) {
            if position.is_noisy(mv) {
                self.history.reward_noisy(position, mv, -bonus);
            } else if is_quiet {
                let penalty = bonus * p::history_penalty_first() / (p::history_penalty_halving() + place);
                self.history.reward_quiet(&node.context, position.mover(mv), mv, -penalty);
            }
        }
    }

    /// Stores the result, credits a move that we had no answer to, and corrects the evaluation.
    #[inline(always)]
    pub fn learn_from(&mut self, node: &Node, result: &NodeResult) {
        if node.excluded.is_some() {
            return;
        }
        let (&NodeResult { score, best_move, bound }, position, depth) = (result, node.position, node.depth);
        let entry = Entry {
            best_move,
            score,
            bound: Some(bound),
            eval: node.static_eval.raw,
            depth,
            was_pv: node.was_pv,
        };
        self.table.store(position.key(), node.ply, entry);

        let parent = *self.before(node.ply, 1);
        if let Some((piece, mv)) =
            parent.quiet_move.filter(|_| bound == Bound::Upper && node.kind != NodeType::All)
        {
            self.history.reward_quiet(
                &parent.context,
                piece,
                mv,
                history::bonus(depth) * p::refutation_bonus_percent() / 100,
            );
        }
        if let (Bound::Upper, Some((piece, mv)), Some(victim)) = (bound, parent.played, parent.victim) {
            self.history.reward_capture(piece, mv.to(), victim, p::refutation_capture_bonus());
        }

        let is_positional = !position.in_check() && !best_move.is_some_and(|mv| position.is_noisy(mv));
        if is_positional && !is_proven(score) && bound.decides(score, node.static_eval.eval) {
            self.history.learn_correction(
                position,
                &node.context.earlier,
                score - node.static_eval.eval,
                depth,
            );
        }
    }
}
