//! What comes before the moves: tablebases, the pruning of a whole node, and the singular extension.

use super::node::{Node, Step, end_with};
use super::rules::tempered;
use super::{NodeType, SearchThread, Window};
use crate::chess::{Position, exchange};
use crate::cpu::Tier;
use crate::search::ordering::Wanted;
use crate::search::ordering::history::Arrival;
use crate::search::parameters as p;
use crate::search::pause::inlined;
use crate::search::score::{Bound, DRAW, MAX_DEPTH, NO_EVAL, TABLEBASE_WIN, is_proven};
use crate::search::table::Entry;
use crate::syzygy::Wdl;

impl SearchThread<'_> {
    /// Right after a capture or a pawn move, the tablebases' result holds under the fifty-move rule.
    /// A win or a loss is only a bound, since a mate scores beyond it; if that does not decide the
    /// node, the search goes on within it.
    #[inline(always)]
    pub fn probe_tablebases(
        &mut self,
        position: &Position,
        ply: usize,
        window: &Window,
    ) -> Step<Option<(i32, Bound)>> {
        let Some(probing) = &self.job.tablebases else { return Ok(None) };
        let may_probe = position.halfmove_clock() == 0
            && window.excluded.is_none()
            && position.occupied().len() + usize::from(window.depth < probing.least_depth)
                <= probing.most_pieces;
        let Some(wdl) = may_probe.then(|| probing.tables.try_wdl(position)).flatten() else {
            return Ok(None);
        };
        let wdl = probing.result(wdl);
        self.job.control.add_tablebase_hits(1);
        // A probe may have waited for the disk.
        self.check_limits();
        let (score, bound) = match wdl {
            Wdl::Win => (TABLEBASE_WIN - ply as i32, Bound::Lower),
            Wdl::Loss => (ply as i32 - TABLEBASE_WIN, Bound::Upper),
            _ => (DRAW, Bound::Exact),
        };
        if bound != Bound::Exact && bound != Bound::of(score, window.alpha, window.beta) {
            return Ok(Some((score, bound)));
        }
        let (depth, was_pv) =
            ((window.depth + p::tablebase_depth_bonus()).min(MAX_DEPTH), window.kind == NodeType::Pv);
        self.table.store(
            position.key(),
            ply,
            Entry { best_move: None, score, bound: Some(bound), eval: NO_EVAL, depth, was_pv },
        );
        Err(score)
    }

    /// Reverse futility and razoring.
    #[inline(always)]
    pub fn try_static_cutoffs<T: Tier>(&mut self, tier: T, node: &Node) -> Step {
        if node.invites_reverse_futility() {
            return Err(tempered(node.static_eval.estimate, node.beta));
        }
        if node.invites_razoring() {
            let score = self.quiesce(tier, node.position, node.ply, node.alpha, node.beta, node.kind);
            end_with((score <= node.alpha).then_some(score))?;
        }
        Ok(())
    }

    /// If the node goes on, this gives the plies that the null move's refutation earns it.
    #[inline(always)]
    pub fn try_null_move<T: Tier>(&mut self, tier: T, node: &Node) -> impl Future<Output = Step<i32>> {
        inlined(
            #[inline(always)]
            async move {
                let follows_a_move = self.before(node.ply, 1).arrival != Arrival::NONE;
                let is_allowed = follows_a_move && node.ply >= self.first_null_move_ply;
                if !is_allowed || !node.invites_null_move() || node.is_zugzwang_likely(tier) {
                    return Ok(0);
                }
                let depth = node.null_move_depth();
                let mut child = node.position.clone();
                self.pass(&mut child, node.ply);
                let score = -self
                    .search(tier, &child, node.ply + 1, Window::null(1 - node.beta, depth, node.kind.scout()))
                    .await;
                if score < node.beta {
                    return Ok(self.is_advised_to_extend(node).into());
                }
                if node.null_move_needs_verification() && !self.a_real_move_holds(tier, node, depth).await {
                    return Ok(0);
                }
                // A mate that needs a pass is no mate.
                Err(if is_proven(score) { node.beta } else { score })
            },
        )
    }

    #[inline(always)]
    pub fn may_extend_at(&self, ply: usize) -> bool {
        (ply as i32) < p::extension_reach() * self.iteration
    }

    #[inline(always)]
    fn is_advised_to_extend(&mut self, node: &Node) -> bool {
        let ply = node.ply;
        self.interests.null_moves
            && self.may_extend_at(ply)
            && self.adviser.extends_after_null_move(
                &self.occasion(node),
                self.table,
                ply,
                self.key_a_turn_ago(ply),
            )
    }

    #[inline(always)]
    fn a_real_move_holds<T: Tier>(&mut self, tier: T, node: &Node, depth: i32) -> impl Future<Output = bool> {
        inlined(
            #[inline(always)]
            async move {
                if depth <= 0 {
                    return true;
                }
                let without_passes = (p::null_move_verification_quarters() * depth) as usize / 4;
                let outer = std::mem::replace(&mut self.first_null_move_ply, node.ply + 1 + without_passes);
                let score = self
                    .search(tier, node.position, node.ply, Window::null(node.beta, depth, NodeType::All))
                    .await;
                self.first_null_move_ply = outer;
                score >= node.beta
            },
        )
    }

    #[inline(always)]
    pub fn try_probcut<T: Tier>(&mut self, tier: T, node: &Node) -> impl Future<Output = Step> {
        inlined(
            #[inline(always)]
            async move {
                let Some(raised) = node.probcut_beta() else { return Ok(()) };
                let (position, ply, depth) = (node.position, node.ply, node.depth - p::probcut_reduction());
                let needed = raised - node.static_eval.eval;
                let hash_move = node
                    .hash_move
                    .filter(|&mv| position.is_noisy(mv) && exchange::immediate_gain(position, mv) >= needed);
                self.orders[ply].begin(Wanted::Winning(needed), hash_move, None);
                while let Some(mv) = self.orders[ply].next(tier, position, self.history, &node.context) {
                    let mut child = position.clone();
                    self.descend(tier, position, &mut child, mv, ply);
                    let mut score = -self.quiesce(tier, &child, ply + 1, -raised, 1 - raised, NodeType::All);
                    if score >= raised {
                        score = -self
                            .search(tier, &child, ply + 1, Window::null(1 - raised, depth, node.kind.scout()))
                            .await;
                    }
                    self.ascend();
                    end_with(self.aborted.then_some(score))?;
                    if score >= raised {
                        let (eval, was_pv) = (node.static_eval.raw, node.was_pv);
                        let entry = Entry {
                            best_move: Some(mv),
                            score,
                            bound: Some(Bound::Lower),
                            eval,
                            depth: depth + 1,
                            was_pv,
                        };
                        self.table.store(position.key(), ply, entry);
                        return Err(if is_proven(score) { score } else { score - (raised - node.beta) });
                    }
                }
                Ok(())
            },
        )
    }

    /// Searches the node without the hash move. If all others fall short, that move is singular
    /// and earns more depth; if another beats beta too, the node will surely fail high (multi-cut).
    #[inline(always)]
    pub fn hash_move_extension<T: Tier>(&mut self, tier: T, node: &Node) -> impl Future<Output = Step<i32>> {
        inlined(
            #[inline(always)]
            async move {
                let (Some(mv), Some(entry), true) =
                    (node.hash_move, node.entry, self.may_extend_at(node.ply))
                else {
                    return Ok(0);
                };
                let Some(singular_beta) = node.singular_beta() else {
                    return Ok(node.invites_shallow_extension().into());
                };
                let kind = if node.kind == NodeType::Cut { NodeType::Cut } else { NodeType::All };
                let depth = (node.depth - 1) / p::singular_depth_divisor();
                let window = Window { excluded: Some(mv), ..Window::null(singular_beta, depth, kind) };
                let score = self.search(tier, node.position, node.ply, window).await;
                if score < singular_beta {
                    Ok(node.singular_extension(singular_beta - score, !node.position.is_noisy(mv)))
                } else if score >= node.beta && !is_proven(score) {
                    Err(tempered(score, node.beta))
                } else if entry.score >= node.beta {
                    Ok(-p::negative_extension())
                } else {
                    Ok(if node.kind == NodeType::Cut { -p::negative_extension_cut_node() } else { 0 })
                }
            },
        )
    }
}
