//! Berliner and Palay's probabilistic B*. In SELECT the root's side is the optimist and looks for a
//! move to beat the best one; in VERIFY the opponent is, and tries to refute that move.

use std::cmp::Reverse;

use super::best_first::BestFirst;
use super::game_tree::GameTree;
use super::parameters as p;
use super::tree::{Id, ROOT, Tree};
use crate::search::score::{INFINITE, MAX_EVAL, is_proven};

/// A chance of one. Chances are whole numbers, so that every machine grows the same tree.
pub const CERTAIN: i32 = 1 << 15;

/// What the optimist, whom Berliner calls the forcer, may expect of a node.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// OptVal.
    pub hope: i32,
    /// OptPrb: the chance to reach the target. It is zero only if the hope does not exceed that.
    pub chance: i32,
}

impl Outlook {
    /// The true value is taken to lie anywhere between the probe's and the hope.
    pub fn of_a_leaf(value: i32, hope: i32, target: i32) -> Outlook {
        let hope = hope.max(value);
        let chance = match () {
            _ if value >= target => CERTAIN,
            _ if hope <= target => 0,
            _ => ((hope - target) * CERTAIN / (hope - value)).max(1),
        };
        Outlook { hope, chance }
    }

    fn either(self, other: Outlook) -> Outlook {
        Outlook { hope: self.hope.max(other.hope), chance: self.chance.max(other.chance) }
    }

    fn both(self, other: Outlook) -> Outlook {
        Outlook {
            hope: self.hope.min(other.hope),
            chance: (self.chance * other.chance + CERTAIN - 1) / CERTAIN,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Summary {
    outlook: Outlook,
    /// Whether the hopes of the node's moves have been probed.
    has_hopes: bool,
}

#[derive(Clone, Copy)]
pub struct Settings {
    /// MinAct.
    pub least_chance: i32,
    pub target_halvings: i32,
    /// At 100, with no least chance, the search ends as the first B* did: when the best move's
    /// pessimistic bound reaches the optimistic bound of every rival.
    pub caution_percent: i32,
}

impl Settings {
    pub fn tuned() -> Settings {
        Settings {
            least_chance: CERTAIN * p::bstar_least_chance_percent() / 100,
            target_halvings: p::bstar_target_halvings(),
            caution_percent: p::bstar_caution_percent(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Select { halvings: i32 },
    Verify { best: Id },
}

#[derive(Clone)]
pub struct BStar {
    settings: Settings,
    phase: Phase,
    /// TargetVal, for the optimist. The outlooks in the tree are for this.
    target: i32,
    phase_end: i32,
    expansions: i32,
}

impl BStar {
    pub fn new(settings: Settings) -> BStar {
        let (phase, phase_end) = (Phase::Select { halvings: 0 }, p::bstar_select_expansions());
        BStar { settings, phase, target: 0, phase_end, expansions: 0 }
    }

    pub fn target(&self) -> i32 {
        self.target
    }

    fn optimist_moves_at(&self, ply: usize) -> bool {
        ply.is_multiple_of(2) == matches!(self.phase, Phase::Select { .. })
    }

    /// The summary of a node, unless the optimist must still take it for a leaf.
    fn summary(&self, tree: &Tree<Summary>, id: Id, ply: usize) -> Option<Summary> {
        let is_open = !is_proven(tree.node(id).value());
        tree.summary(id)
            .copied()
            .filter(|summary| is_open && (summary.has_hopes || !self.optimist_moves_at(ply)))
    }

    /// A reply to the optimist's move inherits that move's hope.
    pub fn outlook(&self, tree: &Tree<Summary>, parent: Id, id: Id, ply: usize) -> Outlook {
        if let Some(summary) = self.summary(tree, id, ply) {
            return summary.outlook;
        }
        let node = tree.node(id);
        let (value, hope) = match self.optimist_moves_at(ply) {
            true if parent == ROOT => (node.value(), MAX_EVAL),
            true => (node.value(), tree.node(parent).hope()),
            false => (-node.value(), node.hope()),
        };
        Outlook::of_a_leaf(value, if node.is_final || is_proven(value) { value } else { hope }, self.target)
    }

    fn sum_up(&self, tree: &mut Tree<Summary>, id: Id, ply: usize) {
        let outlooks = tree.children(id).map(|child| self.outlook(tree, id, child, ply + 1));
        let outlook =
            outlooks.reduce(if self.optimist_moves_at(ply) { Outlook::either } else { Outlook::both });
        if let (Some(&summary), Some(outlook)) = (tree.summary(id), outlook) {
            tree.set_summary(id, Summary { outlook, ..summary });
        }
    }

    fn sum_up_all_below(&self, tree: &mut Tree<Summary>, id: Id, ply: usize) {
        if self.summary(tree, id, ply).is_some() {
            tree.children(id).for_each(|child| self.sum_up_all_below(tree, child, ply + 1));
            self.sum_up(tree, id, ply);
        }
    }

    fn is_worthwhile(&self, outlook: Outlook) -> bool {
        outlook.chance >= self.settings.least_chance.max(1)
    }

    /// The most that any root move but `best` offers. SELECT's outlooks must be in the tree.
    fn rivals(&self, tree: &Tree<Summary>, best: Id) -> Option<Outlook> {
        let rivals = tree.children(ROOT).filter(|&id| id != best);
        rivals.map(|id| self.outlook(tree, ROOT, id, 1)).reduce(Outlook::either)
    }

    /// Sets SELECT's target, and says whether some rival has a chance to reach it.
    fn aim(&mut self, tree: &mut Tree<Summary>, best: Id) -> Option<bool> {
        let (value, hope) = (tree.node(ROOT).value(), self.rivals(tree, best)?.hope);
        while let Phase::Select { halvings } = self.phase
            && hope > value
        {
            let target = value + ((hope - value) >> (1 + halvings)).max(1);
            if std::mem::replace(&mut self.target, target) != target {
                self.sum_up_all_below(tree, ROOT, 0);
            }
            if self.is_worthwhile(self.rivals(tree, best)?) {
                return Some(true);
            }
            if halvings >= self.settings.target_halvings {
                break;
            }
            self.phase = Phase::Select { halvings: halvings + 1 };
        }
        Some(false)
    }

    fn begin_select(&mut self, tree: &mut Tree<Summary>) {
        self.phase = Phase::Select { halvings: 0 };
        self.phase_end = self.expansions + p::bstar_select_expansions();
        self.sum_up_all_below(tree, ROOT, 0);
    }

    fn begin_verify(&mut self, tree: &mut Tree<Summary>, best: Id) -> Option<()> {
        let runner_up =
            tree.children(ROOT).filter(|&id| id != best).map(|id| -tree.node(id).value()).max()?;
        let rival_hope = self.rivals(tree, best)?.hope.min(tree.node(ROOT).value());
        let bar = runner_up + (rival_hope - runner_up) * self.settings.caution_percent / 100;
        // Against lost alternatives, any refutation short of a proof is beside the point.
        (self.phase, self.target) = (Phase::Verify { best }, (1 - bar).min(MAX_EVAL));
        self.phase_end = self.expansions + p::bstar_verify_expansions();
        self.sum_up_all_below(tree, best, 1);
        Some(())
    }

    /// The way from the root to the node to work on next, or `None` if the best move is accepted:
    /// neither phase has anything left to try.
    pub fn next_leaf(&mut self, tree: &mut Tree<Summary>) -> Option<Vec<Id>> {
        let best = tree.best_child(ROOT).filter(|_| !is_proven(tree.node(ROOT).value()))?;
        let mut is_selected = false;
        loop {
            let has_time = self.expansions < self.phase_end;
            if let Phase::Verify { best: verified } = self.phase {
                let stands = verified == best && tree.node(best).value() < self.target;
                if has_time && stands && self.is_worthwhile(self.outlook(tree, ROOT, best, 1)) {
                    return Some(self.descend(tree, vec![ROOT, best]));
                }
                if is_selected {
                    return None;
                }
                self.begin_select(tree);
            } else {
                if has_time && self.aim(tree, best)? {
                    return Some(self.descend(tree, vec![ROOT]));
                }
                is_selected = has_time;
                self.begin_verify(tree, best)?;
            }
        }
    }

    /// The optimist follows the best chance, and the other side the best value.
    fn descend(&self, tree: &Tree<Summary>, mut path: Vec<Id>) -> Vec<Id> {
        loop {
            let (id, ply) = (path[path.len() - 1], path.len() - 1);
            let promise = |&child: &Id| {
                (Reverse(self.outlook(tree, id, child, ply + 1).chance), tree.node(child).value())
            };
            let next = self.summary(tree, id, ply).and_then(|_| match self.optimist_moves_at(ply) {
                true => tree.children(id).min_by_key(promise),
                false => tree.best_child(id),
            });
            let Some(child) = next else { return path };
            path.push(child);
        }
    }
}

impl BestFirst for BStar {
    type Summary = Summary;

    fn step(&mut self, tree: &mut Tree<Summary>, game: &mut dyn GameTree) -> Option<()> {
        let path = match tree.summary(ROOT) {
            None => vec![ROOT],
            Some(_) if self.expansions >= p::bstar_tree_expansions() => return None,
            Some(_) => self.next_leaf(tree)?,
        };
        let (leaf, ply) = (path[path.len() - 1], path.len() - 1);
        let is_optimists_turn = self.optimist_moves_at(ply);
        // A node that the other phase expanded lacks only its hopes.
        if tree.summary(leaf).is_none() {
            tree.expand(game, &path, if is_optimists_turn { INFINITE } else { -self.target })?;
        }
        if is_optimists_turn {
            tree.probe_hopes(game, &path)?;
            tree.set_summary(leaf, Summary { has_hopes: true, ..Summary::default() });
        }
        self.sum_up_all_below(tree, leaf, ply);
        for (ply, &id) in path[..ply].iter().enumerate().rev() {
            self.sum_up(tree, id, ply);
        }
        self.expansions += 1;
        Some(())
    }
}
