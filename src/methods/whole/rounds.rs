//! The rounds of a whole search, which the host sees as depths: their limits, lines and reports.

use std::cmp::Reverse;

use super::game_tree::{Board, GameTree, bring_forward};
use super::parameters as p;
use super::probe::FIRST_LIMITED_ITERATION;
use crate::chess::Move;
use crate::cpu::Scalar;
use crate::search::score::{Bound, DRAW, INFINITE, MAX_EVAL, plies_to_mate};
use crate::search::time::Pace;
use crate::search::{Findings, Job, Listener, RawLine};
use crate::sort;

/// The deepest search for the moves of a mate that a leaf has announced.
const MATE_RECOVERY_DEPTH: i32 = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub score: i32,
    /// Never empty.
    pub moves: Vec<Move>,
}

pub struct Rounds<'a> {
    pub job: &'a Job,
    listener: &'a mut dyn Listener,
    pace: Pace,
    /// The round in progress.
    pub depth: i32,
    /// The moves that the tablebases rank highest, or all; those of the latest lines first.
    pub choices: Vec<Move>,
    /// The other moves keep their lines from the first round.
    outranked: Vec<Line>,
    findings: Findings,
}

impl<'a> Rounds<'a> {
    /// The first round is the same for all: a quiescence search after each move.
    pub async fn survey(job: &'a Job, board: &mut Board<'_>, listener: &'a mut dyn Listener) -> Rounds<'a> {
        let (mut lines, mut worst) = (Vec::new(), MAX_EVAL);
        for root_move in &job.root_moves {
            board.descend(root_move.mv);
            let mut line =
                Line { score: -board.probe.search(-INFINITE, INFINITE, 0), moves: vec![root_move.mv] };
            if board.moves().is_empty() {
                line.score = -board.score_without_moves();
            } else if board.is_aborted() {
                // A move that there was no time for must not be preferred to one that was searched.
                line.score = (-board.probe.evaluate().unwrap_or(DRAW)).min(worst);
            } else {
                line.moves.extend(board.probe.variation());
            }
            board.ascend();
            worst = worst.min(line.score).max(-MAX_EVAL);
            lines.push(line);
        }
        sort::by_key(&mut lines, |line| standing(job, line));
        let outranked = lines.split_off(job.best_ranked_moves().count());
        let choices = lines.iter().map(|line| line.moves[0]).collect();
        let mut rounds = Rounds {
            job,
            listener,
            pace: Pace::new(job),
            depth: 1,
            choices,
            outranked,
            findings: Vec::new(),
        };
        rounds.offer(board, lines);
        board.probe.begin_iteration(FIRST_LIMITED_ITERATION);
        rounds.close(board).await;
        rounds
    }

    pub fn goes_on(&self, board: &mut Board) -> bool {
        board.check_limits();
        !board.is_aborted() && self.depth <= self.job.last_depth()
    }

    /// Replaces the findings. `lines` must hold the wanted ones of the choices.
    pub fn offer(&mut self, board: &mut Board, mut lines: Vec<Line>) {
        let job = self.job;
        lines.extend(self.outranked.iter().cloned());
        sort::by_key(&mut lines, |line| standing(job, line));
        let mut places = 0..;
        lines.retain(|line| places.next().is_some_and(|place| job.wants_line(place, line.moves[0])));
        lines.iter_mut().for_each(|line| self.complete(board, line));
        sort::by_key(&mut lines, |line| standing(job, line));
        for line in lines.iter().rev() {
            bring_forward(&mut self.choices, Some(line.moves[0]));
        }
        let (depth, deepest_ply) = (self.depth, board.probe.deepest_ply());
        let raw = |Line { score, moves }| RawLine {
            moves,
            score,
            bound: Bound::Exact,
            depth,
            deepest_ply,
            fall: 0,
        };
        self.findings = lines.into_iter().map(raw).collect();
    }

    /// Ends the round with a report.
    pub async fn close(&mut self, board: &mut Board<'_>) {
        board.check_limits();
        self.findings.iter_mut().for_each(|line| line.depth = self.depth);
        self.listener.hear(&self.findings).await;
        self.pace.end_iteration(self.job, &self.findings[0], f64::from(p::best_move_share_percent()) / 100.0);
        self.depth += 1;
        self.job.control.pause_if_due().await;
    }

    pub fn into_findings(self) -> Findings {
        self.findings
    }

    /// A method's line ends at its leaf, but the host needs a reply to ponder on, and all of a mate.
    fn complete(&self, board: &mut Board, line: &mut Line) {
        if plies_to_mate(line.score).is_some_and(|plies| plies > line.moves.len()) {
            match self.findings.iter().find(|old| (old.score, old.moves[0]) == (line.score, line.moves[0])) {
                Some(old) if plies_to_mate(old.score) == Some(old.moves.len()) => {
                    line.moves.clone_from(&old.moves)
                }
                _ => recover_mate(board, line),
            }
        }
        if let [first] = line.moves[..] {
            let position = self.job.root().after(first);
            let reply = self.job.table.probe(position.key(), 1).and_then(|entry| entry.best_move);
            line.moves.extend(reply.filter(|&mv| position.is_legal(Scalar, mv)));
        }
    }
}

fn standing(job: &Job, Line { score, moves }: &Line) -> Reverse<(Option<i32>, i32)> {
    Reverse((job.rank_of(moves[0]), *score))
}

fn recover_mate(board: &mut Board, Line { score, moves }: &mut Line) {
    let known = moves.len();
    moves.iter().for_each(|&mv| board.descend(mv));
    for depth in 0..=MATE_RECOVERY_DEPTH {
        let found = board.estimate(-INFINITE, INFINITE, depth) * if known % 2 == 0 { 1 } else { -1 };
        if board.is_aborted() {
            break;
        }
        let rest = board.probe.variation();
        if plies_to_mate(found) == Some(known + rest.len()) && found.signum() == score.signum() {
            moves.extend(rest);
            *score = found;
            break;
        }
    }
    (0..known).for_each(|_| board.ascend());
}
