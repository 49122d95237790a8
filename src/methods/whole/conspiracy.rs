//! McAllester's conspiracy-number search. It expands the leaves that could most easily change the
//! root's value, until it would take several of them together.

use super::best_first::BestFirst;
use super::game_tree::GameTree;
use super::parameters as p;
use super::tree::{Id, ROOT, Tree};
use crate::search::score::{INFINITE, is_proven};

/// Conspiracy numbers are exact below this, and this stands for all greater ones.
pub const MANY: usize = 8;
const FIRST_THRESHOLD: usize = 2;

/// The most that a side can get if 0, 1, 2, ... leaves change as it likes. This inverse of the usual
/// table by value has the same size however fine the scores are, so they need no buckets.
type Ladder = [i16; MANY];

fn rungs_below(ladder: &Ladder, target: i32) -> usize {
    ladder.iter().filter(|&&rung| i32::from(rung) < target).count()
}

#[derive(Clone, Copy, Default)]
pub struct Ladders {
    /// For the side to move.
    ours: Ladder,
    theirs: Ladder,
}

impl Ladders {
    pub fn of(tree: &Tree<Ladders>, id: Id) -> Ladders {
        let node = tree.node(id);
        let ladder = |value: i32| {
            let mut ladder = [if node.is_final { value } else { INFINITE } as i16; MANY];
            ladder[0] = value as i16;
            ladder
        };
        let of_a_leaf = || Ladders { ours: ladder(node.value()), theirs: ladder(-node.value()) };
        tree.summary(id).copied().unwrap_or_else(of_a_leaf)
    }

    /// The side to move needs one child to rise: the least of their numbers. The other side needs all
    /// to fall: their sum, which on ladders is a merge.
    fn from_children(tree: &Tree<Ladders>, id: Id) -> Ladders {
        let mut ladders = Ladders { ours: [i16::MIN; MANY], theirs: [i16::MAX; MANY] };
        for child in tree.children(id).map(|child| Ladders::of(tree, child)) {
            ladders.ours = std::array::from_fn(|rung| ladders.ours[rung].max(child.theirs[rung]));
            for mut rung in child.ours {
                if rung >= ladders.theirs[MANY - 1] {
                    break;
                }
                for kept in &mut ladders.theirs {
                    (*kept, rung) = (rung.min(*kept), rung.max(*kept));
                }
            }
        }
        ladders
    }

    /// The fewest leaves that must change for the node's value to become `target`.
    pub fn conspirators(&self, target: i32) -> usize {
        rungs_below(&self.ours, target) + rungs_below(&self.theirs, -target)
    }

    /// The least and the greatest value that fewer than `threshold` leaves could bring about.
    pub fn likely_values(&self, threshold: usize) -> (i32, i32) {
        (-i32::from(self.theirs[threshold - 1]), self.ours[threshold - 1].into())
    }
}

#[derive(Clone, Copy)]
pub struct Settings {
    /// No target lies further than this from the root's value.
    pub range: i32,
    /// The threshold rises once the likely values lie within this.
    pub tolerance: i32,
}

impl Settings {
    pub fn tuned() -> Settings {
        Settings { range: p::conspiracy_range(), tolerance: p::conspiracy_tolerance() }
    }
}

#[derive(Clone)]
pub struct Conspiracy {
    settings: Settings,
    threshold: usize,
}

impl Conspiracy {
    pub fn new(settings: Settings) -> Conspiracy {
        Conspiracy { settings, threshold: FIRST_THRESHOLD }
    }

    /// The way from the root to the leaf to expand next, or `None` if even the last threshold is met.
    pub fn next_leaf(&mut self, tree: &Tree<Ladders>) -> Option<Vec<Id>> {
        let (value, Settings { range, tolerance }) = (tree.node(ROOT).value(), self.settings);
        while self.threshold <= MANY && !is_proven(value) {
            let (low, high) = Ladders::of(tree, ROOT).likely_values(self.threshold);
            let (fall, rise) = ((value - low).min(range), (high - value).min(range));
            if fall + rise > tolerance {
                let (gainer_moves, target) =
                    if rise > fall { (true, value + rise) } else { (false, fall - value) };
                return Some(way_to_a_conspirator(tree, gainer_moves, target));
            }
            self.threshold += 1;
        }
        None
    }
}

/// `target` is for the side that would gain by the conspiracy.
fn way_to_a_conspirator(tree: &Tree<Ladders>, mut gainer_moves: bool, target: i32) -> Vec<Id> {
    let difficulty = |&id: &Id| (rungs_below(&Ladders::of(tree, id).theirs, target), tree.node(id).value());
    let next = |&id: &Id| {
        let child = if gainer_moves { tree.children(id).min_by_key(difficulty) } else { tree.best_child(id) };
        gainer_moves = !gainer_moves;
        child
    };
    std::iter::successors(Some(ROOT), next).collect()
}

/// Expands the leaf at the end of `path`, and counts again on the way to it.
pub fn expand(tree: &mut Tree<Ladders>, game: &mut dyn GameTree, path: &[Id], interest: i32) -> Option<()> {
    tree.expand(game, path, interest)?;
    for &id in path.iter().rev() {
        tree.set_summary(id, Ladders::from_children(tree, id));
    }
    Some(())
}

impl BestFirst for Conspiracy {
    type Summary = Ladders;

    fn step(&mut self, tree: &mut Tree<Ladders>, game: &mut dyn GameTree) -> Option<()> {
        if tree.summary(ROOT).is_none() {
            return expand(tree, game, &[ROOT], INFINITE);
        }
        let path = self.next_leaf(tree)?;
        let value_for_the_mover = tree.node(ROOT).value() * if path.len() % 2 == 1 { 1 } else { -1 };
        expand(tree, game, &path, value_for_the_mover - self.settings.range)
    }
}
