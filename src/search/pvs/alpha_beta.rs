//! The main search, as a list of steps.

use super::node::{Step, end_with};
use super::rules::hash_cutoff;
use super::{NodeType, SearchThread, Window};
use crate::chess::Position;
use crate::cpu::Tier;
use crate::enter;
use crate::search::score::within_mates;

impl<T: Tier> SearchThread<'_, T> {
    /// Principal variation search of a position below the root. It fails soft.
    #[inline(always)]
    pub fn search(&mut self, position: &Position, ply: usize, window: Window) -> i32 {
        if window.depth <= 0 {
            return self.quiesce(position, ply, window.alpha, window.beta, window.kind);
        }
        let (Ok(score) | Err(score)) = enter!(self.tier, self.search_steps(position, ply, window));
        score
    }

    #[inline(always)]
    fn search_steps(&mut self, position: &Position, ply: usize, mut window: Window) -> Step<i32> {
        // The rules may have ended the game, a repetition may be ours to take, and no mate from here
        // can beat a shorter one.
        if window.kind == NodeType::Pv {
            self.variations[ply].clear();
        }
        end_with(self.terminal_score(position, ply))?;
        window.alpha = self.alpha_with_repetition(position, ply, window.alpha);
        (window.alpha, window.beta) = within_mates(window.alpha, window.beta, ply);
        end_with((window.alpha >= window.beta).then_some(window.alpha))?;

        // The answer may be known, unless the entry's own move is excluded.
        let entry = self.table.recall(position.key(), position, ply);
        end_with(hash_cutoff(position, entry.filter(|_| window.excluded.is_none()), &window))?;
        let known = self.probe_tablebases(position, ply, &window)?;

        // The static evaluation says how the last move turned out, and whether a guess will do.
        let mut node = self.open_node(position, ply, window, entry);
        self.judge_last_move(&mut node);
        if node.allows_pruning() {
            self.try_static_cutoffs(&node)?;
            node.depth += self.try_null_move(&node)?;
            self.try_probcut(&node)?;
        }

        // The table's move, or the lack of one, says how much depth the node deserves.
        if node.lacks_guidance() && node.excluded.is_none() {
            node.depth -= 1;
        }
        let extension = self.hash_move_extension(&node)?;

        // The moves decide, and later searches profit by it.
        let mut result = self.search_moves(&mut node, extension)?;
        result.keep_within(known, &window);
        self.learn_from(&node, &result);
        Ok(result.score)
    }
}
