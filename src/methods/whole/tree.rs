//! The minimax tree that a best-first search keeps, in a fixed amount of memory.

use std::num::NonZeroU32;
use std::ops::Range;

use super::batch::{Answer, Batch, Question};
use super::crew::Crew;
use super::game_tree::{GameTree, bring_forward};
use super::parameters as p;
use super::rounds::Line;
use crate::chess::{MAX_MOVES, Move};
use crate::search::score::{DRAW, INFINITE, MAX_PLY};

/// A node, by its place in the tree.
pub type Id = usize;
pub const ROOT: Id = 0;
/// Nodes this deep are not expanded, which leaves their probes as many plies again.
const LAST_PLY: usize = MAX_PLY / 2;
/// Room is set aside for one expanded node in this many.
const NODES_PER_BRANCH: usize = 12;

#[derive(Clone, Copy)]
pub struct Node {
    /// The move that leads here.
    pub mv: Move,
    value: i16,
    hope: i16,
    /// Whether the value is beyond doubt, as in a finished game.
    pub is_final: bool,
    /// One more than the index of its branch, once it is expanded.
    branch: Option<NonZeroU32>,
}

impl Node {
    fn leaf(mv: Move, value: i32, is_final: bool) -> Node {
        Node { mv, value: value as i16, hope: 0, is_final, branch: None }
    }

    /// The minimax value, for the side to move.
    pub fn value(&self) -> i32 {
        self.value.into()
    }

    /// What the side that moved here could get if the other passed, once that has been probed.
    pub fn hope(&self) -> i32 {
        self.hope.into()
    }
}

struct Branch<S> {
    children: Range<u32>,
    summary: S,
}

/// Each expanded node holds an `S`, in which the method sums up what lies below it.
pub struct Tree<'a, S> {
    nodes: Vec<Node>,
    branches: Vec<Branch<S>>,
    root_moves: Vec<Move>,
    probe_depth: i32,
    /// Whether even the worst root moves need values rather than bounds.
    values_all_root_moves: bool,
    crew: Option<&'a Crew>,
}

impl<'a, S: Default> Tree<'a, S> {
    /// A tree that never takes more than `bytes`. If those cannot be had, it makes do with fewer.
    pub fn new(bytes: usize, values_all_root_moves: bool, crew: Option<&'a Crew>) -> Self {
        let most = bytes / (NODES_PER_BRANCH * size_of::<Node>() + size_of::<Branch<S>>());
        let reserve = |count: usize| Some((with_room(count * NODES_PER_BRANCH)?, with_room(count)?));
        let (nodes, branches) =
            (0..usize::BITS).find_map(|halvings| reserve(most >> halvings)).unwrap_or_default();
        Tree { nodes, branches, root_moves: Vec::new(), probe_depth: 0, values_all_root_moves, crew }
    }

    /// Starts again from a bare root, which must have moves.
    pub fn plant(&mut self, root_moves: &[Move], probe_depth: i32) {
        self.branches.clear();
        self.nodes.clear();
        self.nodes.push(Node::leaf(root_moves[0], DRAW, false));
        (self.root_moves, self.probe_depth) = (root_moves.to_vec(), probe_depth);
    }

    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node>() + self.branches.capacity() * size_of::<Branch<S>>()
    }

    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id]
    }

    fn branch_index(&self, id: Id) -> Option<usize> {
        self.nodes[id].branch.map(|number| number.get() as usize - 1)
    }

    pub fn children(&self, id: Id) -> Range<Id> {
        let children = self.branch_index(id).map_or(0..0, |index| self.branches[index].children.clone());
        children.start as Id..children.end as Id
    }

    /// A leaf has none.
    pub fn summary(&self, id: Id) -> Option<&S> {
        self.branch_index(id).map(|index| &self.branches[index].summary)
    }

    pub fn set_summary(&mut self, id: Id, summary: S) {
        if let Some(index) = self.branch_index(id) {
            self.branches[index].summary = summary;
        }
    }

    /// The first child that has the node's value.
    pub fn best_child(&self, id: Id) -> Option<Id> {
        self.children(id).min_by_key(|&child| self.nodes[child].value)
    }

    /// The line of each root move.
    pub fn lines(&self) -> Vec<Line> {
        let line = |first: Id| {
            let ids = std::iter::successors(Some(first), |&id| self.best_child(id));
            Line { score: -self.nodes[first].value(), moves: ids.map(|id| self.nodes[id].mv).collect() }
        };
        self.children(ROOT).map(line).collect()
    }

    /// Gives the leaf at the end of `path` its children, and backs their values up. A move that is far
    /// below `interest` and below the best may get only a bound. The result is `None`, and nothing has
    /// changed, if the tree is full or the search was aborted.
    pub(super) fn expand(&mut self, game: &mut dyn GameTree, path: &[Id], interest: i32) -> Option<()> {
        if self.nodes.len() + MAX_MOVES > self.nodes.capacity()
            || self.branches.len() == self.branches.capacity()
        {
            return None;
        }
        let (&leaf, ancestors) = path.split_last()?;
        let interest = if leaf == ROOT && self.values_all_root_moves { -INFINITE } else { interest };
        let (moves, answers, score_without_moves) = self.at_the_end_of(game, path, |game, line| {
            let mut moves = self.root_moves.clone();
            if leaf != ROOT {
                moves = game.moves();
                bring_forward(&mut moves, game.hint());
            }
            let batch = Batch::new(line, moves.clone(), Question::Value { interest }, self.probe_depth);
            Some((moves, batch.run(game, self.crew)?, game.score_without_moves()))
        })?;
        if moves.is_empty() {
            self.nodes[leaf] = Node::leaf(self.nodes[leaf].mv, score_without_moves, true);
        } else {
            let first = self.nodes.len() as u32;
            for (mv, Answer { score, is_final }) in moves.into_iter().zip(answers) {
                self.nodes.push(Node::leaf(mv, -score, is_final || path.len() >= LAST_PLY));
            }
            self.branches.push(Branch { children: first..self.nodes.len() as u32, summary: S::default() });
            self.nodes[leaf].branch = NonZeroU32::new(self.branches.len() as u32);
        }
        for &id in ancestors.iter().chain([&leaf]).rev() {
            if let Some(best) = self.best_child(id) {
                self.nodes[id].value = -self.nodes[best].value;
            }
        }
        Some(())
    }

    /// Probes the hopes of the moves at the end of `path`, unless the search is aborted.
    pub(super) fn probe_hopes(&mut self, game: &mut dyn GameTree, path: &[Id]) -> Option<()> {
        let children = self.children(*path.last()?);
        let (moves, values) =
            self.nodes[children.clone()].iter().map(|node| (node.mv, -node.value())).unzip();
        let depth = (self.probe_depth - p::bstar_hope_reduction()).max(0);
        let answers = self.at_the_end_of(game, path, |game, line| {
            Batch::new(line, moves, Question::Hope { values }, depth).run(game, self.crew)
        })?;
        for (node, answer) in self.nodes[children].iter_mut().zip(answers) {
            node.hope = answer.score as i16;
        }
        Some(())
    }

    fn at_the_end_of<R>(
        &self,
        game: &mut dyn GameTree,
        path: &[Id],
        work: impl FnOnce(&mut dyn GameTree, Vec<Move>) -> R,
    ) -> R {
        let line: Vec<Move> = path[1..].iter().map(|&id| self.nodes[id].mv).collect();
        line.iter().for_each(|&mv| game.descend(mv));
        let result = work(game, line);
        path[1..].iter().for_each(|_| game.ascend());
        result
    }
}

fn with_room<T>(capacity: usize) -> Option<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).ok().map(|()| items)
}
