//! The mate solver, which takes turns with the main search: one turn after each of its iterations.
//! The main search gives a move where there is no mate, and finds some long mates that the solver
//! does not. Other threads run it all the time.

mod expansion;
mod features;
mod inquiry;
mod logarithm;
mod replay;
mod solver;
mod store;
mod verdict;
mod weights;
mod witness;

use std::cmp::Reverse;
use std::sync::Mutex;

use inquiry::Inquiry;
pub use replay::{Replay, Witness};
use solver::Solver;
use store::Store;
pub use verdict::{MateVerdict, Solution};

use crate::chess::Move;
use crate::platform::thread::lock;
use crate::search::pause::Work;
use crate::search::pvs::{self, Assignment};
use crate::search::score::{MATE, plies_to_mate};
use crate::search::{Bound, Findings, Job, Listener, RawLine};
use crate::sort;

/// The solver's share of the hash table.
const QUARTERS_IN_PROBLEM: usize = 3;
const QUARTERS_IN_GAME: usize = 1;
/// The longest mate that is looked for in a game, in moves.
const GAME_HORIZON: usize = 15;
const MAIN_NODES_PER_NODE_IN_GAME: u64 = 2;
/// The solver's nodes for each of the main search's, times the moves of the mate: the longer that
/// is, the better the main search's chances.
const NODE_RATIO_TIMES_MOVES: u64 = 256;
const LEAST_NODE_RATIO: u64 = 6;
/// Enough for most mates in three, before the main search's second iteration.
const HEAD_START: u64 = 50_000;
/// After a proof, half as many nodes again go into shorter mates, and at least this many.
const SHORTENING_NODES: u64 = 200_000;
/// After a mate by the main search, at least this many go into its proof.
const CONFIRMATION_NODES: u64 = 2_000_000;
/// The main search's lines are not shown as the result before it has had this many.
const SOUND_MOVE_NODES: u64 = 10_000;
/// In a search that runs in slices, the solver returns to its root this often, because it pauses only there.
const MOST_NODES_BETWEEN_PAUSES: u64 = 32_000;

/// How much of the hash table the solver needs.
pub fn table_quarters(job: &Job) -> usize {
    if job.limits.mate.is_some() { QUARTERS_IN_PROBLEM } else { QUARTERS_IN_GAME }
}

/// Runs thread 0. If the job asks for a mate, `solution` is kept up to date.
pub async fn run(
    assignment: Assignment<'_>,
    solution: &Mutex<Option<Solution>>,
    listener: &mut dyn Listener,
) -> Findings {
    let job = assignment.job;
    let watch = |new_nodes| {
        let nodes_left = job.nodes_left(job.control.add_nodes(new_nodes));
        if nodes_left == 0 || job.is_out_of_time() {
            job.control.halt();
        }
        if job.control.is_halted() { 0 } else { nodes_left }
    };
    let solver = Solver::new(job.cpu, Store::new(job.table.borrow()), job.recent_positions(), &watch);
    let limits = job.limits.mate.map_or([GAME_HORIZON, 0], |moves| [moves as usize; 2]);
    let inquiry = Inquiry::new(solver, job.recent_positions(), job.best_ranked_moves().collect(), limits);
    let mut turns =
        Turns { job, inquiry, solution, listener, main_nodes: 0, nodes_at_last_turn: 0, last_node: None };
    turns.publish_solution();
    let findings = pvs::run(assignment, &mut turns).await;
    // The main search can go no deeper.
    if job.limits.mate.is_some() && job.limits.depth.is_none() {
        turns.work(u64::MAX, &findings).await;
    }
    turns.merge(&findings)
}

struct Turns<'a> {
    job: &'a Job,
    inquiry: Inquiry<'a>,
    solution: &'a Mutex<Option<Solution>>,
    listener: &'a mut dyn Listener,
    /// The nodes of all threads between the solver's turns.
    main_nodes: u64,
    nodes_at_last_turn: u64,
    /// Set once there is a mate to show: where the solver's work ends.
    last_node: Option<u64>,
}

impl Listener for Turns<'_> {
    fn hear<'a>(&'a mut self, findings: &'a Findings) -> Work<'a, ()> {
        Box::pin(self.take(findings))
    }
}

impl Turns<'_> {
    /// The solver's turn, after the main search has come up with `findings`.
    async fn take(&mut self, findings: &Findings) {
        self.show(findings).await;
        self.main_nodes += self.job.control.nodes() - self.nodes_at_last_turn;
        match self.job.limits.mate {
            Some(moves) => self.take_in_problem(moves.into(), findings).await,
            None => self.take_in_game(findings).await,
        }
        self.nodes_at_last_turn = self.job.control.nodes();
    }

    async fn take_in_game(&mut self, findings: &Findings) {
        self.work(self.main_nodes / MAIN_NODES_PER_NODE_IN_GAME, findings).await;
        if self.job.limits.clock.is_some() && !self.inquiry.lines.is_empty() && !self.has_work() {
            self.job.control.halt_when_on_the_clock();
        }
    }

    async fn take_in_problem(&mut self, moves: u64, findings: &Findings) {
        let (job, own_nodes, main_nodes) = (self.job, self.inquiry.solver.nodes, self.main_nodes);
        let lead = mate_plies(&findings[0]).filter(|&plies| plies as u64 <= 2 * moves);
        if let Some(plies) = lead {
            self.inquiry.follow_lead(plies);
            self.last_node.get_or_insert(self.end_after(own_nodes.max(CONFIRMATION_NODES)));
        }
        let ratio = (NODE_RATIO_TIMES_MOVES / moves.max(1)).max(LEAST_NODE_RATIO);
        self.work(main_nodes.saturating_mul(ratio).saturating_add(HEAD_START), findings).await;
        let is_proved = !self.inquiry.lines.is_empty();
        let has_answer = is_proved || !self.inquiry.is_open() || lead == Some(findings[0].moves.len());
        let needs_main_lines = !is_proved || job.wants_several_lines();
        if has_answer && (!needs_main_lines || main_nodes >= SOUND_MOVE_NODES) {
            job.control.halt();
        }
    }

    /// The node count after so many more, unless the host has asked for the shortest mate.
    fn end_after(&self, nodes: u64) -> u64 {
        let limits = &self.job.limits;
        if limits.shortest_mate || limits.infinite { u64::MAX } else { self.inquiry.solver.nodes + nodes }
    }

    fn has_work(&self) -> bool {
        self.inquiry.is_open() && self.last_node.is_none_or(|last| self.inquiry.solver.nodes < last)
    }

    /// Lets the solver reach `quota` nodes, or its end if a wanted mate has turned up.
    async fn work(&mut self, quota: u64, findings: &Findings) {
        self.inquiry.solver.check_limits();
        while self.has_work() && !self.inquiry.solver.is_halted {
            let end = self.last_node.filter(|_| self.job.limits.mate.is_some()).unwrap_or(quota);
            let Some(nodes) = end.checked_sub(self.inquiry.solver.nodes).filter(|&nodes| nodes > 0) else {
                break;
            };
            let before = (self.inquiry.solution().verdict, self.inquiry.lines.first().map(Vec::len));
            let control = &self.job.control;
            self.inquiry.advance(if control.is_sliced() {
                nodes.min(MOST_NODES_BETWEEN_PAUSES)
            } else {
                nodes
            });
            control.pause_if_due().await;
            self.inquiry.solver.check_limits();
            self.publish_solution();
            let length = self.inquiry.lines.first().map(Vec::len);
            if length != before.1 {
                self.last_node = Some(self.end_after((self.inquiry.solver.nodes / 2).max(SHORTENING_NODES)));
            }
            if (self.inquiry.solution().verdict, length) != before {
                self.show(findings).await;
            }
        }
    }

    async fn show(&mut self, findings: &Findings) {
        let merged = self.merge(findings);
        self.listener.hear(&merged).await;
    }

    fn publish_solution(&self) {
        if self.job.limits.mate.is_some() {
            *lock(self.solution) = Some(self.inquiry.solution());
        }
    }

    /// The proved lines, and the main search's for the other moves.
    fn merge(&self, findings: &Findings) -> Findings {
        let (job, depth) = (self.job, findings[0].depth);
        let mut lines: Findings = self.inquiry.lines.iter().map(|moves| proved_line(moves, depth)).collect();
        let Some(proved_score) = lines.first().map(|line| line.score) else { return findings.clone() };
        let is_new = |line: &&RawLine| self.inquiry.lines.iter().all(|moves| moves[0] != line.moves[0]);
        if job.limits.mate.is_none() && findings[0].score > proved_score {
            return findings.clone();
        }
        lines.extend(findings.iter().filter(is_new).cloned());
        // The verdict is about the first line, so an unproved mate that is shorter yields to it.
        for line in lines.iter_mut().filter(|line| line.score > proved_score) {
            (line.score, line.bound) = (proved_score, Bound::Lower);
        }
        sort::by_key(&mut lines, |line| Reverse(line.score));
        let is_wanted = |(place, line): &(usize, RawLine)| job.wants_line(*place, line.moves[0]);
        lines.into_iter().enumerate().filter(is_wanted).map(|(_, line)| line).collect()
    }
}

fn mate_plies(line: &RawLine) -> Option<usize> {
    plies_to_mate(line.score)
        .filter(|_| line.bound == Bound::Exact || line.score > 0 && line.bound == Bound::Lower)
}

fn proved_line(moves: &[Move], main_depth: i32) -> RawLine {
    let plies = moves.len();
    let score = (MATE - plies as i32) * if plies % 2 == 1 { 1 } else { -1 };
    RawLine {
        fall: 0,
        moves: moves.to_vec(),
        score,
        bound: Bound::Exact,
        depth: main_depth.max(plies as i32),
        deepest_ply: plies,
    }
}
