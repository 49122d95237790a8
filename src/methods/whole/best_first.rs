//! Keeps a best-first method at work until a limit is reached. When its tree is settled or full, it
//! starts another with deeper probes.

use super::crew::Crew;
use super::game_tree::{Board, GameTree};
use super::parameters as p;
use super::rounds::Rounds;
use super::tree::Tree;

/// A method's state for one tree.
pub trait BestFirst: Clone {
    type Summary: Default;

    /// Makes one expansion. `None` if the tree is settled or full, or the search was aborted.
    fn step(&mut self, tree: &mut Tree<Self::Summary>, game: &mut dyn GameTree) -> Option<()>;
}

pub(super) async fn grow<M: BestFirst>(
    rounds: &mut Rounds<'_>,
    board: &mut Board<'_>,
    tree_bytes: usize,
    crew: Option<&Crew>,
    fresh: M,
    mut probe_depth: i32,
) {
    let percent_of = |nodes: u64, percent: i32| nodes * percent as u64 / 100;
    let mut tree = Tree::new(tree_bytes, rounds.job.wants_several_lines(), crew);
    let (mut method, mut planted_at, mut trusted_at) = (fresh.clone(), board.probe.nodes(), 0);
    tree.plant(&rounds.choices, probe_depth);
    while rounds.goes_on(board) {
        let round_end = percent_of(board.probe.nodes(), 100 + p::round_growth_percent()) + 1;
        let mut is_growing = true;
        while is_growing && board.probe.nodes() < round_end {
            is_growing = method.step(&mut tree, board).is_some();
            rounds.job.control.pause_if_due().await;
        }
        let (nodes, lines) = (board.probe.nodes(), tree.lines());
        let is_settled = !is_growing && !board.is_aborted();
        if !lines.is_empty() && (is_settled || nodes >= trusted_at) {
            rounds.offer(board, lines);
        }
        if board.is_aborted() {
            return;
        }
        rounds.close(board).await;
        if is_settled {
            trusted_at = nodes + percent_of(nodes - planted_at, p::new_tree_trust_percent());
            (method, planted_at, probe_depth) = (fresh.clone(), nodes, probe_depth + 1);
            tree.plant(&rounds.choices, probe_depth);
        }
    }
}
