//! The main search's position, evaluation and limits behind one trait object, so that a method is
//! compiled once and not for every tier.

use crate::chess::movegen::Stage;
use crate::chess::{Move, MoveList, Position};
use crate::cpu::Tier;
use crate::search::pvs::{Assignment, NodeType, SearchThread, Window};
use crate::search::score::{MAX_PLY, NO_EVAL};
use crate::search::Evaluator;
use crate::{enter, with_tier};

/// Before this iteration, the main thread ignores the limits for its first nodes.
pub const FIRST_LIMITED_ITERATION: i32 = 2;

/// One thread's place in the game tree, starting at the root. Scores are for the side to move there,
/// and count mates from the root.
pub trait Probe: Send {
    fn position(&self) -> &Position;
    /// The distance from the root.
    fn ply(&self) -> usize;
    /// Replaces `moves` by the legal ones, captures and promotions first.
    fn list_moves(&self, moves: &mut MoveList);

    /// Makes a legal move, which counts as a node. Only the root and positions without a
    /// [`Probe::terminal_score`] may be left downward.
    fn descend(&mut self, mv: Move);
    /// Gives up the turn, out of check.
    fn pass(&mut self);
    /// Takes back a move or a pass.
    fn ascend(&mut self);

    /// Below the root: a draw by rule, the end of the longest line, or an aborted search. It does not
    /// look for mate and stalemate.
    fn terminal_score(&mut self) -> Option<i32>;
    /// The static evaluation, of which there is none in check.
    fn evaluate(&mut self) -> Option<i32>;
    /// The main search below the root, failing soft; at depth 0, the quiescence search.
    fn search(&mut self, alpha: i32, beta: i32, depth: i32) -> i32;
    /// The line of the search just made here, if its score fell inside its window.
    fn variation(&self) -> &[Move];

    fn begin_iteration(&mut self, iteration: i32);
    /// Looks at the limits now, and adds this thread's nodes to the count of all. Descending does so
    /// from time to time.
    fn check_limits(&mut self);
    /// Only adds the nodes.
    fn report_nodes(&mut self);
    /// Once true, every score is meaningless.
    fn is_aborted(&self) -> bool;
    /// This thread's nodes.
    fn nodes(&self) -> u64;
    fn deepest_ply(&self) -> usize;
}

/// A probe at the job's root.
pub fn at_root<'a>(assignment: Assignment<'a>) -> Box<dyn Probe + 'a> {
    let positions = vec![assignment.job.root().clone(); MAX_PLY + 1];
    with_tier!(assignment.job.cpu, |tier| {
        let thread = SearchThread::new(tier, assignment);
        Box::new(Prober { thread, positions, is_after_pass: [false; MAX_PLY + 1], ply: 0 }) as Box<dyn Probe>
    })
}

struct Prober<'a, T> {
    thread: SearchThread<'a, T>,
    positions: Vec<Position>,
    is_after_pass: [bool; MAX_PLY + 1],
    ply: usize,
}

impl<T: Tier> Prober<'_, T> {
    #[inline(always)]
    fn step_down(&mut self, mv: Option<Move>) {
        let ply = self.ply;
        let [position, child, ..] = &mut self.positions[ply..] else { unreachable!("the line is too long") };
        child.clone_from(position);
        match mv {
            Some(mv) => self.thread.descend(position, child, mv, ply),
            None => self.thread.pass(child, ply),
        }
        // No node was opened here, so there is nothing for the searches below to learn from.
        let frame = self.thread.frame(ply);
        (frame.eval, frame.quiet_move, frame.reduction) = (NO_EVAL, None, 0);
        self.thread.frame(ply + 2).cutoffs = 0;
        self.ply += 1;
        self.is_after_pass[self.ply] = mv.is_none();
    }
}

impl<T: Tier> Probe for Prober<'_, T> {
    fn position(&self) -> &Position {
        &self.positions[self.ply]
    }

    fn ply(&self) -> usize {
        self.ply
    }

    fn list_moves(&self, moves: &mut MoveList) {
        moves.clear();
        enter!(self.thread.tier, {
            for stage in [Stage::Noisy, Stage::Quiet] {
                self.positions[self.ply].generate(self.thread.tier, stage, moves);
            }
        })
    }

    fn descend(&mut self, mv: Move) {
        enter!(self.thread.tier, self.step_down(Some(mv)))
    }

    fn pass(&mut self) {
        self.step_down(None);
    }

    fn ascend(&mut self) {
        if !self.is_after_pass[self.ply] {
            self.thread.ascend();
        }
        self.ply -= 1;
    }

    fn terminal_score(&mut self) -> Option<i32> {
        self.thread.terminal_score(&self.positions[self.ply], self.ply)
    }

    fn evaluate(&mut self) -> Option<i32> {
        let (thread, position) = (&mut self.thread, &self.positions[self.ply]);
        let (entry, earlier) = (thread.table.probe(position.key(), self.ply), thread.earlier_moves(self.ply));
        let eval = enter!(thread.tier, thread.assess(position, entry, &earlier, Evaluator::FULL_WINDOW).eval);
        (eval != NO_EVAL).then_some(eval)
    }

    fn search(&mut self, alpha: i32, beta: i32, depth: i32) -> i32 {
        let kind = if beta - alpha > 1 { NodeType::Pv } else { NodeType::All };
        self.thread.search_without_pause(
            &self.positions[self.ply],
            self.ply,
            Window::new(alpha, beta, depth, kind),
        )
    }

    fn variation(&self) -> &[Move] {
        &self.thread.variations[self.ply]
    }

    fn begin_iteration(&mut self, iteration: i32) {
        self.thread.iteration = iteration;
    }

    fn check_limits(&mut self) {
        self.thread.check_limits();
    }

    fn report_nodes(&mut self) {
        self.thread.report_nodes();
    }

    fn is_aborted(&self) -> bool {
        self.thread.aborted
    }

    fn nodes(&self) -> u64 {
        self.thread.nodes
    }

    fn deepest_ply(&self) -> usize {
        self.thread.deepest_ply
    }
}
