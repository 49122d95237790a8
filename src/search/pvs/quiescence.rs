//! The search beyond the horizon: captures, promotions and answers to check, until all is quiet.

use super::node::{Step, end_with};
use super::rules::{hash_cutoff, tempered, victim_worth};
use super::{NodeType, SearchThread, Window};
use crate::chess::{Bitboard, Move, Position, exchange};
use crate::cpu::Tier;
use crate::enter;
use crate::search::ordering::Wanted;
use crate::search::ordering::history::Context;
use crate::search::parameters as p;
use crate::search::score::{Bound, DRAW, is_proven_loss, mated_at};
use crate::search::table::Entry;

impl SearchThread<'_> {
    #[inline(always)]
    pub fn quiesce<T: Tier>(
        &mut self,
        tier: T,
        position: &Position,
        ply: usize,
        alpha: i32,
        beta: i32,
        kind: NodeType,
    ) -> i32 {
        let window = Window::new(alpha, beta, 0, kind);
        let (Ok(score) | Err(score)) = enter!(tier, self.quiescence_steps(tier, position, ply, window));
        score
    }

    #[inline(always)]
    fn quiescence_steps<T: Tier>(
        &mut self,
        tier: T,
        position: &Position,
        ply: usize,
        window: Window,
    ) -> Step<i32> {
        let Window { mut alpha, beta, kind, .. } = window;
        if kind == NodeType::Pv {
            self.variations[ply].clear();
        }
        end_with(self.terminal_score(position, ply))?;
        alpha = self.alpha_with_repetition(tier, position, ply, alpha);
        end_with((alpha >= beta).then_some(alpha))?;
        let entry = self.table.recall(position.key(), position, ply);
        end_with(hash_cutoff(position, entry, &window))?;

        // Out of check, the side to move may stand pat.
        let (in_check, earlier) = (position.in_check(), self.earlier_moves(ply));
        let static_eval = self.assess(position, entry, &earlier, [alpha, beta]);
        let was_pv = entry.is_some_and(|entry| entry.was_pv);
        let blank = Entry::of_evaluation(static_eval.raw, was_pv);
        let (mut best, mut best_move) = (if in_check { mated_at(ply) } else { static_eval.estimate }, None);
        if best >= beta {
            if entry.is_none() {
                self.table.store(position.key(), ply, blank);
            }
            return Err(tempered(best, beta));
        }
        alpha = alpha.max(best);

        let threats = if in_check { position.threats(tier) } else { Bitboard::EMPTY };
        let context = Context::new(position, threats, earlier);
        let hash_move =
            self.legal_move_of(tier, position, entry).filter(|&mv| in_check || position.is_noisy(mv));
        let wanted = if in_check { Wanted::All } else { Wanted::Winning(-p::quiescence_exchange_margin()) };
        self.orders[ply].begin(wanted, hash_move, None);
        let mut count = 0;
        while let Some(mv) = self.orders[ply].next(tier, position, self.history, &context) {
            count += 1;
            if !is_proven_loss(best) {
                if in_check && !self.orders[ply].gave_good_capture() && !self.evaluator.is_holding(position) {
                    break;
                }
                let hope = static_eval.eval + p::quiescence_futility_margin();
                if !in_check && self.prunes_capture(tier, position, mv, ply, count, alpha - hope) {
                    best = best.max(hope.min(alpha));
                    continue;
                }
            }
            let mut child = position.clone();
            self.descend(tier, position, &mut child, mv, ply);
            let score = -self.quiesce(tier, &child, ply + 1, -beta, -alpha, kind);
            self.ascend();
            end_with(self.aborted.then_some(DRAW))?;
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(mv));
                if kind == NodeType::Pv {
                    self.extend_variation(ply, mv);
                }
                if score >= beta {
                    break;
                }
            }
        }
        let (best, bound) =
            if best >= beta { (tempered(best, beta), Bound::Lower) } else { (best, Bound::Upper) };
        self.table.store(position.key(), ply, Entry { best_move, score: best, bound: Some(bound), ..blank });
        Ok(best)
    }

    /// Recaptures and promotions are always tried; other captures only if they come early and win
    /// the material that is `needed` to reach alpha.
    #[inline(always)]
    fn prunes_capture<T: Tier>(
        &self,
        tier: T,
        position: &Position,
        mv: Move,
        ply: usize,
        number: i32,
        needed: i32,
    ) -> bool {
        if self.before(ply, 1).arrival.square() == Some(mv.to()) || mv.promotion().is_some() {
            return false;
        }
        number > p::quiescence_max_moves()
            || victim_worth(position, mv) + p::quiescence_victim_margin() <= needed
            || (needed >= 0 && !exchange::reaches(tier, position, mv, 1))
    }
}
