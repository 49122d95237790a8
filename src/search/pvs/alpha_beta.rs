//! The main search, as a list of steps.

use super::node::{Step, end_with};
use super::rules::table_cutoff;
use super::{Kind, Question, Walker};
use crate::chess::Position;
use crate::cpu::Tier;
use crate::enter;
use crate::search::score::within_mates;

impl<T: Tier> Walker<'_, T> {
    /// Principal variation search of a position below the root. It fails soft.
    #[inline(always)]
    pub fn search(&mut self, position: &Position, ply: usize, question: Question) -> i32 {
        if question.depth <= 0 {
            return self.quiesce(position, ply, question.alpha, question.beta, question.kind);
        }
        let (Ok(score) | Err(score)) = enter!(self.tier, self.search_steps(position, ply, question));
        score
    }

    #[inline(always)]
    fn search_steps(&mut self, position: &Position, ply: usize, mut question: Question) -> Step<i32> {
        // The rules may have ended the game, a repetition may be ours to take, and no mate from here
        // can beat a shorter one.
        if question.kind == Kind::Pv {
            self.variations[ply].clear();
        }
        end_with(self.terminal_score(position, ply))?;
        question.alpha = self.alpha_with_repetition(position, ply, question.alpha);
        (question.alpha, question.beta) = within_mates(question.alpha, question.beta, ply);
        end_with((question.alpha >= question.beta).then_some(question.alpha))?;

        // The answer may be known, unless the entry's own move is excluded.
        let entry = self.table.recall(position.key(), position, ply);
        end_with(table_cutoff(position, entry.filter(|_| question.excluded.is_none()), &question))?;
        let known = self.probe_tablebases(position, ply, &question)?;

        // The static evaluation says how the last move turned out, and whether a guess will do.
        let mut node = self.open_node(position, ply, question, entry);
        self.judge_last_move(&mut node);
        if node.allows_shortcuts() {
            self.try_static_cutoffs(&node)?;
            node.depth += self.try_null_move(&node)?;
            self.try_probcut(&node)?;
        }

        // The table's move, or the lack of one, says how much depth the node deserves.
        if node.lacks_guidance() && node.excluded.is_none() {
            node.depth -= 1;
        }
        let extension = self.table_move_extension(&node)?;

        // The moves decide, and later searches profit by it.
        let mut verdict = self.search_moves(&mut node, extension)?;
        verdict.keep_within(known, &question);
        self.learn_from(&node, &verdict);
        Ok(verdict.score)
    }
}
