//! Iterative deepening with aspiration windows, for as many lines as are wanted.

use std::cmp::Reverse;
use std::time::Duration;

use super::{Assignment, SearchThread};
use crate::chess::Move;
use crate::search::score::{Bound, INFINITE, is_proven};
use crate::search::short_mates::{self, ShortMates};
use crate::search::time::Pace;
use crate::search::{Findings, Listener, RawLine, RootMove, parameters as p};
use crate::sort;

/// Before this, iterations end too quickly for a bound to be news.
const BOUND_REPORT_DELAY: Duration = Duration::from_secs(2);

/// Runs one thread's main search.
pub async fn run(assignment: Assignment<'_>, listener: &mut dyn Listener) -> Findings {
    let Assignment { job, memory, adviser, thread_number } = assignment;
    let pace = Pace::new(job).after(memory.last_score.take());
    // That would take longer than a search of one ply.
    if job.last_depth() > 1 {
        memory.history[0].age();
    }
    let assignment = Assignment { job, memory, adviser, thread_number };
    let (thread, moves) = (Box::new(SearchThread::new(assignment)), job.root_moves.clone());
    let findings = Driver { thread, moves, findings: Vec::new(), usual_score: None, thread_number, listener }
        .deepen(pace)
        .await;
    memory.last_score = findings.first().map(|line| (job.root().clone(), line.score));
    findings
}

struct Driver<'a> {
    thread: Box<SearchThread<'a>>,
    /// The first moves of the lines come first, in their order.
    moves: Vec<RootMove>,
    findings: Findings,
    /// A running mean of the best line's scores.
    usual_score: Option<i32>,
    thread_number: usize,
    listener: &'a mut dyn Listener,
}

impl Driver<'_> {
    async fn deepen(&mut self, mut pace: Pace) -> Findings {
        let job = self.thread.job;
        let mut mates = ShortMates::default();
        for depth in 1..=job.last_depth() {
            (self.thread.iteration, self.thread.deepest_ply) = (depth, 0);
            self.thread.check_limits();
            if !self.thread.is_main_thread {
                short_mates::share(job, &mut self.moves);
            } else if !self.thread.aborted {
                mates.seek(job, &mut self.moves, depth, self.thread.nodes);
            }
            if self.thread.aborted || self.iterate().await.is_none() {
                break;
            }
            self.note_score();
            if self.thread.is_main_thread {
                self.thread.report_nodes();
                self.listener.hear(&self.findings).await;
                let best_move_share = self.moves[0].nodes as f64 / self.thread.nodes as f64;
                pace.note_changes(std::mem::take(&mut self.thread.best_move_changes));
                pace.end_iteration(job, &self.findings[0], best_move_share);
            }
            if self.thread.nodes >= job.enough_nodes {
                break;
            }
        }
        if self.findings.is_empty() {
            let glances =
                job.root_moves.iter().map(|root_move| self.thread.glance_at(root_move.mv)).collect();
            self.adopt(glances);
        }
        self.thread.report_nodes();
        std::mem::take(&mut self.findings)
    }

    fn note_score(&mut self) {
        let score = self.findings[0].score;
        let usual = self
            .usual_score
            .filter(|&usual| !is_proven(usual) && !is_proven(score))
            .map_or(score, |usual| (usual + score) / 2);
        self.usual_score = Some(usual);
    }

    /// One iteration, or `None` if it was aborted. Several lines are only ever replaced together,
    /// so that their scores can be compared.
    async fn iterate(&mut self) -> Option<()> {
        let job = self.thread.job;
        let mut lines = Findings::new();
        for place in 0..job.wanted_lines.min(self.moves.len()) {
            let rank = self.moves[place].rank;
            let equals = self.moves[place..].iter().take_while(|root_move| root_move.rank == rank).count();
            lines.push(self.aspire(place, place + equals).await?);
        }
        if let Some(scored) =
            job.limits.scored_move.filter(|&mv| lines.iter().all(|line| line.moves[0] != mv))
        {
            self.bring_forward(scored, lines.len());
            lines.push(self.aspire(lines.len(), lines.len() + 1).await?);
        }
        self.adopt(lines);
        Some(())
    }

    /// Sorts the lines, and brings their moves forward in the same order.
    fn adopt(&mut self, mut lines: Findings) {
        sort::by_key(&mut lines, |line| Reverse((self.thread.job.rank_of(line.moves[0]), line.score)));
        for (place, line) in lines.iter().enumerate() {
            self.bring_forward(line.moves[0], place);
        }
        sort::by_key(&mut self.moves, |root_move| Reverse(root_move.rank));
        self.findings = lines;
    }

    fn bring_forward(&mut self, mv: Move, place: usize) {
        if let Some(distance) = self.moves[place..].iter().position(|root_move| root_move.mv == mv) {
            self.moves[place..=place + distance].rotate_right(1);
        }
    }

    /// The best line among the moves from `place` to `end`, by a narrow window around its usual
    /// score that widens until the score falls inside.
    async fn aspire(&mut self, place: usize, end: usize) -> Option<RawLine> {
        let depth = self.thread.iteration;
        self.thread.lines_found = place;
        let aspires = depth >= p::aspiration_min_depth() && !self.thread.interests.no_aspiration_windows;
        let last = self.findings.get(place).map(|line| line.score);
        let centre = self.usual_score.filter(|_| place == 0).or(last).filter(|_| aspires);
        // Threads with slightly different windows spread over more of the tree.
        let least_width = p::aspiration_window() + self.thread_number as i32 % p::aspiration_thread_spread();
        let width = |score: i32| least_width + score * score / p::aspiration_score_divisor();
        let mut margin = centre.map_or(INFINITE, width);
        let around = |score: i32, margin: i32| (score + margin).clamp(-INFINITE, INFINITE);
        let (mut alpha, mut beta) =
            (around(centre.unwrap_or(0), -margin), around(centre.unwrap_or(0), margin));
        let mut fail_highs = 0;
        loop {
            let line = self
                .thread
                .search_root(&mut self.moves[place..end], alpha, beta, (depth - fail_highs).max(1))
                .await?;
            self.bring_forward(line.moves[0], place);
            self.keep_if_alone(&line).await;
            match line.bound {
                _ if self.thread.aborted => return None,
                Bound::Exact => return Some(line),
                Bound::Upper => {
                    (beta, alpha, fail_highs) = ((alpha + beta) / 2 + 1, around(line.score, -margin), 0)
                }
                Bound::Lower => {
                    beta = around(line.score, margin);
                    fail_highs = if is_proven(line.score) {
                        0
                    } else {
                        (fail_highs + 1).min(p::aspiration_max_reduction())
                    };
                }
            }
            margin = (margin + margin * p::aspiration_growth_percent() / 100).min(2 * INFINITE);
        }
    }

    /// With a single line, a move that an unfinished iteration found better is worth playing.
    async fn keep_if_alone(&mut self, line: &RawLine) {
        let job = self.thread.job;
        if job.wants_several_lines() {
            return;
        }
        let is_new_move = self.findings.first().is_none_or(|best| best.moves[0] != line.moves[0]);
        if line.bound == Bound::Exact || (line.bound == Bound::Lower && is_new_move) {
            self.findings = vec![line.clone()];
        }
        if let Some(best) = self.findings.first_mut() {
            best.fall = if line.bound == Bound::Upper { (best.score - line.score).max(0) } else { 0 };
        }
        if line.bound != Bound::Exact
            && self.thread.is_main_thread
            && job.control.elapsed() >= BOUND_REPORT_DELAY
        {
            self.listener.hear(&vec![line.clone()]).await;
        }
    }
}
