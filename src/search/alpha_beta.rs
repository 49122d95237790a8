//! The main search, as a list of steps.

use super::history::Context;
use super::node::{Kind, Node, Question};
use super::parameters as p;
use super::score::{MAX_DEPTH, NO_EVAL, mated_at};
use super::table::Entry;
use super::walker::Walker;
use crate::chess::{Move, Position};
use crate::cpu::Tier;
use crate::enter;

/// A node's score is found early (`Err`), or the search goes on (`Ok`), so that `?` ends it.
pub type Step<R = ()> = Result<R, i32>;

#[inline(always)]
pub fn end_with(score: Option<i32>) -> Step {
    score.map_or(Ok(()), Err)
}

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
        // The rules may have ended the game, and no mate from here can beat a shorter one.
        if question.kind == Kind::Pv {
            self.variations[ply].clear();
        }
        end_with(self.terminal_score(position, ply))?;
        question.alpha = question.alpha.max(mated_at(ply));
        question.beta = question.beta.min(-mated_at(ply + 1));
        end_with((question.alpha >= question.beta).then_some(question.alpha))?;

        // The answer may be known.
        let entry = if question.excluded.is_none() { self.recall(position, ply) } else { None };
        end_with(table_cutoff(position, entry, &question))?;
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

        let mut verdict = self.search_moves(&mut node, extension)?;
        verdict.keep_within(known, &question);
        self.learn_from(&node, &verdict);
        Ok(verdict.score)
    }

    #[inline(always)]
    pub fn open_node<'p>(
        &mut self,
        position: &'p Position,
        ply: usize,
        question: Question,
        entry: Option<Entry>,
    ) -> Node<'p> {
        let Question { alpha, beta, depth, kind, excluded } = question;
        let table_move = self.legal_move_of(position, entry);
        if let Some(mv) = table_move {
            self.table.prefetch(position.likely_key_after(mv));
        }
        let context = Context { threats: position.threats(self.tier), earlier: self.earlier_moves(ply) };
        let assessment = self.assess(position, entry, &context.earlier);
        let previous =
            [2, 4].into_iter().map(|plies| self.before(ply, plies).eval).find(|&eval| eval != NO_EVAL);
        let improving = assessment.eval > previous.unwrap_or(NO_EVAL);
        let frame = self.frame(ply);
        (frame.eval, frame.context) = (assessment.eval, context);
        self.frame(ply + 1).killer = None;
        self.frame(ply + 2).cutoffs = 0;

        let was_pv = kind == Kind::Pv || entry.is_some_and(|entry| entry.was_pv);
        // A line that extensions keep alive must still fit the table's field for the depth.
        let depth = depth.min(MAX_DEPTH);
        Node {
            position,
            ply,
            alpha,
            beta,
            depth,
            kind,
            excluded,
            entry,
            table_move,
            was_pv,
            assessment,
            improving,
            context,
        }
    }

    #[inline(always)]
    pub fn legal_move_of(&self, position: &Position, entry: Option<Entry>) -> Option<Move> {
        let mv = entry?.best_move?;
        position.is_legal(self.tier, mv).then_some(mv)
    }

    /// The change in the evaluation feeds the last move's history, and corrects its reduction.
    #[inline(always)]
    fn judge_last_move(&mut self, node: &mut Node) {
        let parent = *self.before(node.ply, 1);
        if node.excluded.is_some() || node.assessment.eval == NO_EVAL || parent.eval == NO_EVAL {
            return;
        }
        let their_gain = -(parent.eval + node.assessment.eval);
        if let Some((piece, mv)) = parent.quiet_move {
            let bonus =
                (their_gain * p::eval_change_bonus()).clamp(-p::eval_change_max(), p::eval_change_max());
            self.history.reward_squares(&parent.context, piece.color(), mv, bonus + p::eval_change_max() / 4);
        }
        if parent.reduction >= p::hindsight_min_reduction() && their_gain > 0 {
            node.depth += 1;
        }
    }
}

/// Off the principal variation, a deep enough entry on the right side of the window is the answer.
#[inline(always)]
pub fn table_cutoff(position: &Position, entry: Option<Entry>, question: &Question) -> Option<i32> {
    let entry = entry?;
    let is_usable =
        question.kind != Kind::Pv && i32::from(position.halfmove_clock()) < p::table_cutoff_max_clock();
    (is_usable && entry.depth >= question.depth && entry.decides(question.beta)).then_some(entry.score)
}
