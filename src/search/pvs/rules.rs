//! When the search prunes, reduces and extends. Each rule is a pure function of a node, with its numbers in
//! `search/parameters.rs`. `prunes` in `move_loop.rs` calls those that prune a move, and `pruning.rs` those
//! that prune a whole node.

use super::node::Node;
use super::{Candidate, NodeType, Window};
use crate::chess::{Move, Position, attacks, exchange};
use crate::cpu::Tier;
use crate::search::parameters as p;
use crate::search::score::{Bound, is_proven, is_proven_loss};
use crate::search::table::Entry;

/// Reductions are counted in fractions of a ply, this many to one.
pub const PLY: i32 = 1024;

/// 32 times the natural logarithm, from the harmonic series, so that it is the same on any machine.
static LOGARITHM: [i32; 64] = {
    let (mut table, mut sum, mut number) = ([0; 64], 0, 2);
    while number < 64 {
        sum += 2 * 32 * 1024 / (2 * number as i32 - 1);
        table[number] = (sum + 512) / 1024;
        number += 1;
    }
    table
};

#[inline(always)]
fn when(condition: bool, amount: i32) -> i32 {
    i32::from(condition) * amount
}

/// Pulls a score that was never searched toward the bound that it passed.
#[inline(always)]
pub fn tempered(score: i32, beta: i32) -> i32 {
    if is_proven(score) || is_proven(beta) { score } else { (score + beta) / 2 }
}

/// Off the principal variation, a deep enough entry on the right side of the window is the answer. At
/// little depth, one that goes against the expected kind of node is checked by a search.
#[inline(always)]
pub fn hash_cutoff(position: &Position, entry: Option<Entry>, window: &Window) -> Option<i32> {
    let entry = entry?;
    let is_usable =
        window.kind != NodeType::Pv && i32::from(position.halfmove_clock()) < p::table_cutoff_max_clock();
    let is_doubted = (1..=p::table_doubt_max_depth()).contains(&window.depth)
        && (window.kind == NodeType::Cut) != (entry.score >= window.beta);
    (is_usable && !is_doubted && entry.depth >= window.depth && entry.decides(window.beta))
        .then_some(entry.score)
}

#[inline(always)]
pub fn victim_worth(position: &Position, mv: Move) -> i32 {
    exchange::immediate_gain(position, mv) * p::victim_percent() / 100
}

impl Node<'_> {
    /// Whether the node may be pruned as a whole. Right after the root it would hide a
    /// sacrifice or a zugzwang that mates next move.
    #[inline(always)]
    pub fn allows_pruning(&self) -> bool {
        self.kind != NodeType::Pv
            && self.excluded.is_none()
            && !self.position.in_check()
            && (self.ply > 1 || self.depth == 1)
    }

    #[inline(always)]
    fn has_attacked_piece(&self) -> bool {
        (self.position.non_pawn_pieces(self.position.side_to_move()) & self.context.threats).has_any()
    }

    /// Reverse futility: we are so far above beta that a few plies will not bring us back.
    #[inline(always)]
    pub fn invites_reverse_futility(&self) -> bool {
        let slope = p::reverse_futility_margin() - when(self.entry.is_none(), p::reverse_futility_unseen());
        let for_attacks = if self.has_attacked_piece() {
            p::reverse_futility_safe() / 2
        } else {
            -p::reverse_futility_safe()
        };
        let has_quiet_hash_move = self.hash_move.is_some_and(|mv| !self.position.is_noisy(mv));
        let for_doubts = when(has_quiet_hash_move, p::reverse_futility_quiet_hash_move())
            + self.static_eval.correction.abs() * p::reverse_futility_correction() / 16;
        let margin = p::reverse_futility_base() + slope * self.depth + for_attacks + for_doubts
            - when(self.improving, p::reverse_futility_improving());
        self.depth <= p::reverse_futility_max_depth()
            && self.static_eval.estimate - margin.max(0) >= self.beta
            && !is_proven_loss(self.beta)
    }

    /// Razoring: we are so far below alpha that only a capture could help.
    #[inline(always)]
    pub fn invites_razoring(&self) -> bool {
        self.depth <= p::razoring_max_depth()
            && self.ply as i32 >= p::razoring_min_ply()
            && self.static_eval.estimate + p::razoring_margin() * self.depth <= self.alpha
            && !is_proven(self.alpha)
    }

    /// Null move: we may be above beta even if we pass. With only pawns, passing would be a boon.
    #[inline(always)]
    pub fn invites_null_move(&self) -> bool {
        let margin =
            if self.has_attacked_piece() { p::null_move_attacked_margin() } else { p::null_move_margin() };
        self.depth >= p::null_move_min_depth()
            && self.static_eval.estimate >= self.beta
            && self.static_eval.eval >= self.beta - margin
            && !is_proven_loss(self.beta)
            && self.position.non_pawn_pieces(self.position.side_to_move()).has_any()
    }

    #[inline(always)]
    pub fn null_move_depth(&self) -> i32 {
        if self.zugzwang_is_likely() {
            return self.depth - p::zugzwang_reduction() - self.depth / p::zugzwang_depth_divisor();
        }
        let lead = ((self.static_eval.estimate - self.beta) / p::null_move_eval_divisor())
            .min(p::null_move_max_eval_reduction());
        self.depth - p::null_move_reduction() - self.depth / p::null_move_depth_divisor() - lead
    }

    #[inline(always)]
    fn non_pawn_pieces(&self) -> i32 {
        self.position.non_pawn_pieces(self.position.side_to_move()).len() as i32
    }

    #[inline(always)]
    fn zugzwang_is_likely(&self) -> bool {
        self.non_pawn_pieces() <= p::zugzwang_likely_pieces()
    }

    /// Whether the side to move is so cramped that it may well wish to pass.
    #[inline(always)]
    pub fn is_zugzwang_likely<T: Tier>(&self, tier: T) -> bool {
        let us = self.position.side_to_move();
        let king_moves =
            attacks::king(self.position.king(us)) & !self.position.of_color(us) & !self.context.threats;
        self.non_pawn_pieces() <= p::zugzwang_max_pieces()
            && (king_moves.len() as i32 <= p::zugzwang_max_king_moves()
                || self.position.count_moves(tier) as i32 <= p::zugzwang_max_moves())
    }

    /// Whether a null move's cutoff must be confirmed by a real move, in case of zugzwang.
    #[inline(always)]
    pub fn null_move_needs_verification(&self) -> bool {
        self.depth >= p::null_move_verification_depth() || self.zugzwang_is_likely()
    }

    /// Internal iterative reduction: a node that matters would have a move in the table by now. A
    /// shallow search to find one plays no better.
    #[inline(always)]
    pub fn invites_iterative_reduction(&self) -> bool {
        self.depth >= p::iterative_reduction_min_depth()
            && self.kind != NodeType::All
            && self.hash_move.is_none()
    }

    /// ProbCut: the score that a capture must reach in a shallow search to prove beta in a deep one.
    #[inline(always)]
    pub fn probcut_beta(&self) -> Option<i32> {
        let raised = self.beta + p::probcut_margin() - when(self.improving, p::probcut_improving());
        let is_refuted = |entry: Entry| {
            entry.bound.is_some() && entry.depth > self.depth - p::probcut_reduction() && entry.score < raised
        };
        (self.depth >= p::probcut_min_depth() && !is_proven(self.beta) && !self.entry.is_some_and(is_refuted))
            .then_some(raised)
    }

    /// Singular extension: the score that all other moves must stay below for the hash move to
    /// be the only good one.
    #[inline(always)]
    pub fn singular_beta(&self) -> Option<i32> {
        let entry = self.entry.filter(|_| self.excluded.is_none())?;
        let is_trusted = entry.depth >= self.depth - p::singular_table_depth()
            && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
            && !is_proven(entry.score);
        let margin = p::singular_margin()
            + when(self.was_pv && self.kind != NodeType::Pv, p::singular_was_pv_margin());
        (self.depth >= p::singular_min_depth() && is_trusted)
            .then_some(entry.score - self.depth * margin / 16)
    }

    /// Low-depth singular extension: the position looks bad, so the move that held it is likely the only one.
    #[inline(always)]
    pub fn invites_shallow_extension(&self) -> bool {
        self.depth <= p::shallow_extension_max_depth()
            && self.kind == NodeType::Cut
            && self.excluded.is_none()
            && !self.position.in_check()
            && self.static_eval.eval <= self.alpha - p::shallow_extension_margin()
            && self.entry.is_some_and(|entry| entry.bound == Some(Bound::Lower))
    }

    /// The plies that a singular move earns, when the others fell short by `gap`.
    #[inline(always)]
    pub fn singular_extension(&self, gap: i32, is_quiet: bool) -> i32 {
        let off_pv = self.kind != NodeType::Pv;
        let double_margin =
            if off_pv { p::double_extension_margin() } else { p::double_extension_pv_margin() };
        let double_margin = double_margin + when(!is_quiet, p::double_extension_noisy_margin());
        1 + when(gap > double_margin, 1) + when(off_pv && is_quiet && gap > p::triple_extension_margin(), 1)
    }

    /// If the hash move is far ahead and then fails, the node depends on a close look at the others.
    #[inline(always)]
    pub fn shares_extension(&self, extension: i32) -> bool {
        extension >= 2 && self.depth < p::shared_extension_depth()
    }

    /// A principal variation that is known to end in mate is followed past the horizon.
    #[inline(always)]
    pub fn leads_to_a_proof(&self, mv: Move) -> bool {
        self.kind == NodeType::Pv
            && Some(mv) == self.hash_move
            && self.entry.is_some_and(|entry| is_proven(entry.score))
    }

    /// Late-move pruning: with this many moves tried, the remaining quiet ones will not do better.
    #[inline(always)]
    pub fn is_late_move(&self, candidate: &Candidate) -> bool {
        let most = p::late_move_base() + self.depth * self.depth * p::late_move_slope() / 16;
        candidate.number > most >> i32::from(!self.improving)
    }

    /// Futility: the most that a quiet move is taken to reach, if that is not above alpha.
    #[inline(always)]
    pub fn futile_score(&self, reduced_depth: i32) -> Option<i32> {
        let hope = self.static_eval.eval
            + p::futility_base()
            + p::futility_margin() * reduced_depth
            + when(self.improving, p::futility_improving());
        let may_prune =
            reduced_depth <= p::futility_max_depth() && !self.position.in_check() && !is_proven(self.alpha);
        (may_prune && hope <= self.alpha).then_some(hope)
    }

    /// Futility of captures: not even the victim brings the score near alpha.
    #[inline(always)]
    pub fn is_futile_capture(&self, candidate: &Candidate, reduced_depth: i32) -> bool {
        let margin = p::capture_futility_base()
            + p::capture_futility_margin() * reduced_depth
            + candidate.history / p::exchange_history_divisor();
        reduced_depth <= p::capture_futility_max_depth()
            && !self.position.in_check()
            && !is_proven(self.alpha)
            && self.static_eval.eval + margin + victim_worth(self.position, candidate.mv) <= self.alpha
    }

    /// Once a move has raised alpha, the others are less likely to matter.
    #[inline(always)]
    pub fn depth_after_raising_alpha(&self) -> i32 {
        let is_in_range = (p::raised_alpha_min_depth()..=p::raised_alpha_max_depth()).contains(&self.depth);
        self.depth - when(is_in_range && !is_proven(self.alpha), 1)
    }

    /// History pruning: this quiet move has failed wherever it was tried.
    #[inline(always)]
    pub fn has_bad_history(&self, candidate: &Candidate) -> bool {
        self.depth <= p::history_pruning_max_depth()
            && candidate.history < -p::history_pruning_margin() * self.depth
    }

    /// Exchange pruning: the least that a move's exchange may come to, if there is such a limit.
    #[inline(always)]
    pub fn exchange_threshold(&self, candidate: &Candidate, reduced_depth: i32) -> Option<i32> {
        (self.depth <= p::exchange_max_depth()).then(|| match candidate.is_quiet {
            true => -p::exchange_quiet_margin() * reduced_depth * reduced_depth,
            false => {
                -p::exchange_noisy_margin() * self.depth - candidate.history / p::exchange_history_divisor()
            }
        })
    }

    /// The part of a late move's reduction that is known before it is made.
    #[inline(always)]
    pub fn basic_reduction(&self, candidate: &Candidate) -> i32 {
        let lateness =
            LOGARITHM[self.depth.clamp(0, 63) as usize] * LOGARITHM[candidate.number.clamp(0, 63) as usize];
        p::reduction_base()
            + p::reduction_slope() * lateness / PLY
            + when(!self.improving, p::reduction_not_improving())
            - when(!candidate.is_quiet, p::reduction_noisy())
            - candidate.history / p::reduction_history_divisor()
    }

    /// Late-move reduction, in whole plies. A move with all in its favour gets -1.
    #[inline(always)]
    pub fn reduction(&self, candidate: &Candidate, gives_check: bool, refuted_replies: i32) -> i32 {
        if self.depth < p::reduction_min_depth() || (self.ply == 0 && candidate.number == 2) {
            return 0;
        }
        let hash_move_is_noisy = self.hash_move.is_some_and(|mv| self.position.is_noisy(mv));
        let (mv, threats) = (candidate.mv, self.context.threats);
        let escapes = candidate.is_quiet && threats.contains(mv.from()) && !threats.contains(mv.to());
        let fractions = self.basic_reduction(candidate)
            + when(self.kind == NodeType::Cut, p::reduction_cut_node())
            + when(self.ply == 0, p::reduction_root())
            + when(hash_move_is_noisy, p::reduction_noisy_hash_move())
            + when(refuted_replies > p::easy_reply_count(), p::reduction_easy_replies())
            - when(self.kind == NodeType::Pv, p::reduction_off_pv())
            - when(self.was_pv, p::reduction_was_pv())
            - when(escapes, p::reduction_escape())
            - when(gives_check, p::reduction_check())
            - self.static_eval.correction.abs() * p::reduction_correction();
        if fractions < -p::reduction_extends_below() && self.ply > 0 {
            return -1;
        }
        let kept_depth = when(self.ply == 0, (self.depth / 2).min(p::root_kept_depth()));
        (fractions / PLY).min(self.depth - 1 - kept_depth).max(0)
    }
}

/// A reduced move that beat alpha is searched again: deeper if by a lot, shallower if barely.
#[inline(always)]
pub fn research_depth(depth: i32, score: i32, best: i32) -> i32 {
    depth + when(score > best + p::research_deeper_margin() + p::research_deeper_slope() * depth, 1)
        - when(score < best + p::research_shallower_margin(), 1)
}
