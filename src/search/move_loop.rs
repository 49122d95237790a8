//! The search of a node's moves, and what is learnt from it.

use super::alpha_beta::{Step, end_with};
use super::history;
use super::methods::adviser::Advice;
use super::node::{Candidate, Kind, Node, Question};
use super::ordering::Wanted;
use super::parameters as p;
use super::rules::{self, PLY};
use super::score::{Bound, DRAW, INFINITE, is_proven, is_proven_loss, mated_at};
use super::table::Entry;
use super::walker::Walker;
use crate::chess::{Move, MoveList, exchange};
use crate::cpu::Tier;

/// The moves that failed before the best one; later ones go unpunished.
pub type Failures = MoveList<Move, 32>;

/// What the search of a node's moves found.
pub struct Verdict {
    pub score: i32,
    /// The last move that raised alpha.
    pub best_move: Option<Move>,
    pub bound: Bound,
}

impl Verdict {
    /// Holds the score to what the tablebases have proved.
    #[inline(always)]
    pub fn keep_within(&mut self, known: Option<(i32, Bound)>, question: &Question) {
        if let Some((score, _)) = known.filter(|&(score, bound)| bound.decides(score, self.score)) {
            (self.score, self.bound) = (score, Bound::of(score, question.alpha, question.beta));
        }
    }
}

impl<T: Tier> Walker<'_, T> {
    #[inline(always)]
    pub fn search_moves(&mut self, node: &mut Node, table_move_extension: i32) -> Step<Verdict> {
        let (position, ply, first_alpha) = (node.position, node.ply, node.alpha);
        let (mut best, mut best_move, mut count, mut failures) = (-INFINITE, None, 0, Failures::new());
        let killer = self.frame(ply).killer;
        self.orders[ply].begin(Wanted::All, node.table_move, killer);
        while let Some(mv) = self.orders[ply].next(self.tier, position, self.history, &node.context) {
            if Some(mv) == node.excluded {
                continue;
            }
            count += 1;
            self.table.prefetch(position.likely_key_after(mv));
            let mut candidate = self.candidate(node, mv, count);
            // Nothing is pruned until some move is known to avoid mate.
            if !is_proven_loss(best) && self.prunes(node, &candidate) {
                continue;
            }
            let mut advice = None::<Advice>;
            if self.takes_advice {
                let given = self.adviser.advise(&self.occasion(node), candidate, !is_proven_loss(best));
                if given.skips {
                    continue;
                }
                (candidate.extra_reduction, advice) = (given.reduction.into(), Some(given));
            }
            let extension = if Some(mv) == node.table_move { table_move_extension } else { 0 };
            let score = self.search_move(node, &candidate, extension, best);
            end_with(self.aborted.then_some(DRAW))?;
            if let Some(advice) = advice {
                self.adviser.review(&self.occasion(node), mv, advice, score);
            }
            best = best.max(score);
            if score > node.alpha {
                best_move = Some(mv);
                if node.kind == Kind::Pv {
                    self.extend_variation(ply, mv);
                }
                if score >= node.beta {
                    self.reward_cutoff(node, mv, &failures);
                    break;
                }
                node.alpha = score;
            } else {
                failures.push_if_room(mv);
            }
        }
        if count == 0 {
            let game_over = if position.in_check() { mated_at(ply) } else { DRAW };
            return Err(if node.excluded.is_some() { node.alpha } else { game_over });
        }
        Ok(Verdict { score: best, best_move, bound: Bound::of(best, first_alpha, node.beta) })
    }

    #[inline(always)]
    pub fn candidate(&self, node: &Node, mv: Move, number: i32) -> Candidate {
        let is_quiet = !node.position.is_noisy(mv);
        let history = match is_quiet {
            true => self.history.quiet_score(&node.context, node.position.mover(mv), mv),
            false => self.history.noisy_score(node.position, mv),
        };
        Candidate { mv, number, is_quiet, history, extra_reduction: 0 }
    }

    #[inline(always)]
    fn prunes(&mut self, node: &Node, candidate: &Candidate) -> bool {
        let (position, mv) = (node.position, candidate.mv);
        if self.overlooks(position, mv, node.ply) {
            return true;
        }
        // In a pawn ending every tempo counts, and the tree is small anyway.
        if position.officers(position.side_to_move()).is_empty() {
            return false;
        }
        let order = &mut self.orders[node.ply];
        let reduced_depth = (node.depth - 1 - node.basic_reduction(candidate) / PLY).clamp(0, node.depth);
        if candidate.is_quiet && !order.gave_quiet_check(position, mv) {
            if node.has_tried_enough(candidate) || node.quiet_moves_are_futile(reduced_depth) {
                order.skip_quiet_moves();
                return true;
            }
            if node.has_a_bad_record(candidate) {
                return true;
            }
        }
        let is_safe =
            order.gave_good_capture() || (candidate.is_quiet && !node.context.threats.contains(mv.to()));
        match node.exchange_threshold(candidate, reduced_depth) {
            Some(threshold) if !is_safe => !exchange::reaches(self.tier, position, mv, threshold),
            _ => false,
        }
    }

    /// The first move gets the full window. Each later one must first beat alpha in a null window,
    /// and before that at a reduced depth.
    #[inline(always)]
    pub fn search_move(&mut self, node: &Node, candidate: &Candidate, extension: i32, best: i32) -> i32 {
        let (ply, alpha) = (node.ply, node.alpha);
        let mut depth = node.depth - 1 + extension;
        let mut child = node.position.clone();
        self.descend(node.position, &mut child, candidate.mv, ply);
        let mut score = INFINITE;
        if candidate.number > 1 {
            let for_lateness = node.reduction(candidate, child.in_check(), self.frame(ply + 1).cutoffs);
            let reduction =
                (for_lateness.min(self.max_late_reduction) + candidate.extra_reduction).min(depth - 1).max(0);
            let kind = if reduction > 0 { Kind::Cut } else { node.kind.scout() };
            self.frame(ply).reduction = reduction;
            score = -self.search(&child, ply + 1, Question::reaches(-alpha, depth - reduction, kind));
            self.frame(ply).reduction = 0;
            if score > alpha && reduction > 0 {
                let reduced_depth = depth - reduction;
                depth = rules::research_depth(depth, score, best);
                if depth > reduced_depth {
                    score =
                        -self.search(&child, ply + 1, Question::reaches(-alpha, depth, node.kind.scout()));
                }
            }
        }
        if candidate.number == 1 || (node.kind == Kind::Pv && score > alpha) {
            let depth = depth.max(node.leads_to_a_proof(candidate.mv).into());
            score =
                -self.search(&child, ply + 1, Question::new(-node.beta, -alpha, depth, node.kind.child()));
        }
        self.ascend();
        score
    }

    #[inline(always)]
    pub fn reward_cutoff(&mut self, node: &Node, best_move: Move, failures: &Failures) {
        let (position, bonus) = (node.position, history::bonus(node.depth));
        let is_quiet = !position.is_noisy(best_move);
        let frame = self.frame(node.ply);
        frame.cutoffs += 1;
        if is_quiet {
            frame.killer = Some(best_move);
            self.history.reward_quiet(&node.context, position.mover(best_move), best_move, bonus);
        } else {
            self.history.reward_noisy(position, best_move, bonus);
        }
        for &mv in failures.iter() {
            if position.is_noisy(mv) {
                self.history.reward_noisy(position, mv, -bonus);
            } else if is_quiet {
                self.history.reward_quiet(&node.context, position.mover(mv), mv, -bonus);
            }
        }
    }

    /// Stores the result, credits a move that we had no answer to, and corrects the evaluation.
    #[inline(always)]
    pub fn learn_from(&mut self, node: &Node, verdict: &Verdict) {
        if node.excluded.is_some() {
            return;
        }
        let (&Verdict { score, best_move, bound }, position, depth) = (verdict, node.position, node.depth);
        let entry = Entry {
            best_move,
            score,
            bound: Some(bound),
            eval: node.assessment.raw,
            depth,
            was_pv: node.was_pv,
        };
        self.table.store(position.key(), node.ply, entry);

        let parent = *self.before(node.ply, 1);
        if let Some((piece, mv)) =
            parent.quiet_move.filter(|_| bound == Bound::Upper && node.kind != Kind::All)
        {
            self.history.reward_quiet(
                &parent.context,
                piece,
                mv,
                history::bonus(depth) * p::refutation_bonus_percent() / 100,
            );
        }

        let is_positional = !position.in_check() && !best_move.is_some_and(|mv| position.is_noisy(mv));
        if is_positional && !is_proven(score) && bound.decides(score, node.assessment.eval) {
            self.history.learn_correction(
                position,
                &node.context.earlier,
                score - node.assessment.eval,
                depth,
            );
        }
    }
}
