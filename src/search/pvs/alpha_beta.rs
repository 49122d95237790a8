//! The main search, as a list of steps.

use std::pin::pin;
use std::task::Poll;

use super::node::{Step, end_with};
use super::rules::hash_cutoff;
use super::{NodeType, SearchThread, Window};
use crate::chess::Position;
use crate::cpu::Tier;
use crate::search::pause::{Work, in_tier, inlined, resume_in};
use crate::search::score::within_mates;

impl SearchThread<'_> {
    /// Principal variation search of a position below the root. It fails soft.
    #[inline(always)]
    pub fn search<T: Tier>(
        &mut self,
        tier: T,
        position: &Position,
        ply: usize,
        window: Window,
    ) -> impl Future<Output = i32> {
        inlined(
            #[inline(always)]
            async move {
                if window.depth < self.least_pause_depth {
                    return self.search_without_pause(tier, position, ply, window);
                }
                self.search_with_pauses(tier, position, ply, window).await
            },
        )
    }

    #[inline(always)]
    pub fn search_without_pause<T: Tier>(
        &mut self,
        tier: T,
        position: &Position,
        ply: usize,
        window: Window,
    ) -> i32 {
        if window.depth <= 0 {
            return self.quiesce(tier, position, ply, window.alpha, window.beta, window.kind);
        }
        self.search_on_the_stack(tier, position, ply, window)
    }

    #[inline(never)]
    fn search_on_the_stack<T: Tier>(
        &mut self,
        tier: T,
        position: &Position,
        ply: usize,
        window: Window,
    ) -> i32 {
        let mut steps = pin!(self.search_steps(tier, position, ply, window));
        loop {
            if let Poll::Ready(Ok(score) | Err(score)) = resume_in(tier, steps.as_mut()) {
                return score;
            }
        }
    }

    #[inline(never)]
    fn search_with_pauses<'s, T: Tier>(
        &'s mut self,
        tier: T,
        position: &'s Position,
        ply: usize,
        window: Window,
    ) -> Work<'s, i32> {
        Box::pin(async move {
            self.job.control.pause_if_due().await;
            let (Ok(score) | Err(score)) =
                in_tier(tier, self.search_steps(tier, position, ply, window)).await;
            score
        })
    }

    #[inline(always)]
    fn search_steps<T: Tier>(
        &mut self,
        tier: T,
        position: &Position,
        ply: usize,
        mut window: Window,
    ) -> impl Future<Output = Step<i32>> {
        inlined(
            #[inline(always)]
            async move {
                // The rules may have ended the game, a repetition may be ours to take, and no mate from here
                // can beat a shorter one.
                if window.kind == NodeType::Pv {
                    self.variations[ply].clear();
                }
                end_with(self.terminal_score(position, ply))?;
                window.alpha = self.alpha_with_repetition(tier, position, ply, window.alpha);
                (window.alpha, window.beta) = within_mates(window.alpha, window.beta, ply);
                end_with((window.alpha >= window.beta).then_some(window.alpha))?;

                // The hash table may have the score, unless the entry's own move is excluded.
                let entry = self.table.recall(position.key(), position, ply);
                if let Some(score) =
                    hash_cutoff(position, entry.filter(|_| window.excluded.is_none()), &window)
                {
                    if score >= window.beta && entry.is_some_and(|entry| entry.best_move.is_some()) {
                        self.judge_refuted_move(ply, window.depth);
                    }
                    return Err(score);
                }
                let known = self.probe_tablebases(position, ply, &window)?;

                // The static evaluation says how the last move turned out, and whether the node can be pruned.
                let mut node = self.open_node(tier, position, ply, window, entry);
                self.judge_last_move(&mut node);
                if node.allows_pruning() {
                    self.try_static_cutoffs(tier, &node)?;
                    node.depth += self.try_null_move(tier, &node).await?;
                    self.try_probcut(tier, &node).await?;
                }
                node.improving |= !position.in_check() && node.static_eval.eval >= node.beta;

                // The hash move, or the lack of one, says how much depth the node deserves.
                if node.invites_iterative_reduction() && node.excluded.is_none() {
                    node.depth -= 1;
                }
                let mut extension = self.hash_move_extension(tier, &node).await?;
                if node.shares_extension(extension) {
                    (node.depth, extension) = (node.depth + 1, extension - 1);
                }

                // The moves decide, and later searches profit by it.
                let mut result = self.search_moves(tier, &mut node, extension).await?;
                result.keep_within(known, &window);
                self.learn_from(&node, &result);
                Ok(result.score)
            },
        )
    }
}
