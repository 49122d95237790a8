//! What is known of a position before any move is searched: by the rules, the table and the evaluation.

use super::node::{Node, StaticEval};
use super::{NodeType, SearchThread, Window};
use crate::chess::{FIFTY_MOVES, Move, Position};
use crate::cpu::Tier;
use crate::search::ordering::history::{Arrival, Context};
use crate::search::parameters as p;
use crate::search::score::{DRAW, MAX_DEPTH, MAX_EVAL, MAX_PLY, NO_EVAL, is_proven, mated_at};
use crate::search::table::Entry;

impl SearchThread<'_> {
    /// The score of a position below the root that needs no search: a draw, or the end of the line.
    #[inline(always)]
    pub fn terminal_score(&mut self, position: &Position, ply: usize) -> Option<i32> {
        if position.halfmove_clock() >= FIFTY_MOVES {
            return Some(if position.in_check() && position.legal_moves().is_empty() {
                mated_at(ply)
            } else {
                DRAW
            });
        }
        let is_draw = position.has_insufficient_material()
            || self.repeats(position.key(), ply)
            || self.evaluator.is_certain_draw(position);
        (is_draw || self.aborted || ply >= MAX_PLY - 1).then_some(DRAW)
    }

    /// Whoever can repeat a position with one move need not take less than a draw.
    #[inline(always)]
    pub fn alpha_with_repetition<T: Tier>(
        &self,
        tier: T,
        position: &Position,
        ply: usize,
        alpha: i32,
    ) -> i32 {
        if alpha < DRAW && self.can_repeat(tier, position, ply) { DRAW } else { alpha }
    }

    #[inline(always)]
    pub fn assess(
        &mut self,
        position: &Position,
        entry: Option<Entry>,
        earlier: &[Arrival; 3],
        window: [i32; 2],
    ) -> StaticEval {
        if position.in_check() {
            return StaticEval { raw: NO_EVAL, correction: 0, eval: NO_EVAL, estimate: NO_EVAL };
        }
        let correction = self.history.correction(position, earlier);
        // Left to itself the compiler may test an absent entry's field first, which valgrind reports.
        let raw = match std::hint::black_box(entry.map_or(NO_EVAL, |entry| entry.eval)) {
            NO_EVAL => self.evaluator.evaluate_within(position, window),
            stored => stored,
        };
        let correction = self.evaluator.discount(position, raw, correction);
        let clock = i32::from(position.halfmove_clock().min(FIFTY_MOVES));
        let faded = raw - raw.clamp(-p::fade_max(), p::fade_max()) * clock / p::fade_plies();
        let eval = (faded + correction).clamp(-MAX_EVAL, MAX_EVAL);
        let better = entry.filter(|entry| !is_proven(entry.score) && entry.decides(eval));
        StaticEval { raw, correction, eval, estimate: better.map_or(eval, |entry| entry.score) }
    }

    #[inline(always)]
    pub fn open_node<'p, T: Tier>(
        &mut self,
        tier: T,
        position: &'p Position,
        ply: usize,
        window: Window,
        entry: Option<Entry>,
    ) -> Node<'p> {
        let Window { alpha, beta, depth, kind, excluded } = window;
        let hash_move = self.legal_move_of(tier, position, entry);
        if let Some(mv) = hash_move {
            self.table.prefetch(position.likely_key_after(mv));
        }
        let context = Context::new(position, position.threats(tier), self.earlier_moves(ply));
        let static_eval = self.assess(position, entry, &context.earlier, [alpha, beta]);
        let previous =
            [2, 4].into_iter().map(|plies| self.before(ply, plies).eval).find(|&eval| eval != NO_EVAL);
        let improving = static_eval.eval > previous.unwrap_or(NO_EVAL);
        let was_pv = kind == NodeType::Pv
            || entry.is_some_and(|entry| entry.was_pv)
            || (excluded.is_some() && self.before(ply, 0).was_pv);
        if entry.is_none() && !position.in_check() {
            self.table.store(position.key(), ply, Entry::of_evaluation(static_eval.raw, was_pv));
        }
        let frame = self.frame(ply);
        (frame.eval, frame.context, frame.was_pv) = (static_eval.eval, context, was_pv);
        self.frame(ply + 2).cutoffs = 0;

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
            hash_move,
            was_pv,
            static_eval,
            improving,
            context,
        }
    }

    #[inline(always)]
    pub fn legal_move_of<T: Tier>(&self, tier: T, position: &Position, entry: Option<Entry>) -> Option<Move> {
        let mv = entry?.best_move?;
        position.is_legal(tier, mv).then_some(mv)
    }
}
