//! One search from its request to its result, on whatever threads its driver has.

use std::sync::Arc;
use std::time::Duration;

use super::report::{Line, Report};
use super::resources::Resources;
use super::root_choice::RootChoice;
use super::slot::Slot;
use crate::book::Book;
use crate::chess::Game;
use crate::error::Result;
use crate::eval::win_model::WinModel;
use crate::human::{Behaviour, Level, Moment, Predictor};
use crate::mate::Solution;
use crate::methods::inside::InSearch;
use crate::methods::{Plan, ThreadState};
use crate::platform::clock::random_seed;
use crate::search::{self, Control, Findings, Job, Limits, Listener, Probing, RootMove, TimeBudget};

/// A search that has been checked and not yet begun. It borrows nothing, so any thread can run it.
pub struct Task {
    pub id: u64,
    game: Game,
    model: WinModel,
    job: Job,
    plan: Plan,
    threads: Vec<Slot<ThreadState>>,
    book: Option<Arc<Book>>,
    level: Option<(Level, Slot<Predictor>)>,
    seed: u64,
}

/// A search that has begun.
pub struct Run {
    id: u64,
    game: Game,
    model: WinModel,
    choice: RootChoice,
    level: Option<(Level, Slot<Predictor>)>,
    behaviour: Option<Behaviour>,
    shared: Arc<(Job, Plan)>,
    threads: Vec<Slot<ThreadState>>,
}

/// What one thread does for a search.
pub struct Share {
    shared: Arc<(Job, Plan)>,
    slot: Slot<ThreadState>,
    thread_number: usize,
}

/// The moves that the host allows, which always include the one that it wants scored.
fn allowed_moves(game: &Game, limits: &Limits) -> Result<Vec<RootMove>> {
    limits
        .root_moves
        .iter()
        .try_for_each(|&mv| game.require_legal(mv))
        .map_err(|error| error.at("the root moves"))?;
    limits
        .scored_move
        .map(|mv| game.require_legal(mv))
        .transpose()
        .map_err(|error| error.at("the scored move"))?;
    let mut moves = game.legal_moves();
    moves.retain(|mv| {
        limits.root_moves.is_empty() || limits.root_moves.contains(mv) || limits.scored_move == Some(*mv)
    });
    Ok(moves.into_iter().map(|mv| RootMove::new(mv, 0)).collect())
}

impl Task {
    pub fn new(id: u64, resources: &mut Resources, game: &Game, limits: &Limits) -> Result<Task> {
        let rating = resources.options.level().filter(|_| limits.analysed_lines.is_none());
        let predictor = rating.map(|_| resources.predictor()).transpose()?;
        let (options, game) = (&resources.options, game.recent_part());
        let overhead = Duration::from_millis(options.move_overhead_ms.into());
        let job = Job {
            positions: game.repeatable_positions().to_vec(),
            root_moves: allowed_moves(&game, limits)?,
            time: TimeBudget::new(limits, overhead, game.position().fullmove_number()),
            limits: limits.clone(),
            wanted_lines: limits.analysed_lines.unwrap_or(options.multi_pv) as usize,
            enough_nodes: u64::MAX,
            tablebases: resources.tablebases.clone().map(|tables| Probing {
                most_pieces: tables.max_pieces().min(options.syzygy_probe_limit as usize),
                least_depth: options.syzygy_probe_depth as i32,
                fifty_move_rule: options.syzygy_fifty_move_rule,
                tables,
            }),
            cpu: resources.cpu,
            table: Arc::clone(&resources.table),
            control: Arc::new(Control::new(limits.ponder)),
        };
        let in_search = InSearch {
            influence: options.influence_pruning,
            illogical: options.illogical_reduction,
            analogies: options.analogies,
            same_threat: options.same_threat_extension,
            switches: resources.switches,
        };
        let seed = if options.seed == 0 { random_seed() } else { options.seed.into() };
        Ok(Task {
            id,
            game,
            model: resources.evaluation.win_model(),
            job,
            plan: Plan::new(options.algorithm, in_search, options.hash_megabytes),
            threads: resources.threads.clone(),
            book: resources
                .book
                .clone()
                .filter(|_| options.own_book && !options.analyse_mode && limits.analysed_lines.is_none()),
            level: rating.map(|rating| Level { rating, seed }).zip(predictor),
            seed,
        })
    }

    pub fn control(&self) -> Arc<Control> {
        Arc::clone(&self.job.control)
    }

    /// This may wait for the tablebases' files.
    pub fn begin(self) -> Run {
        let Task { id, game, model, mut job, plan, mut threads, book, level, seed } = self;
        if level.is_some() {
            // More threads would make a level depend on timing.
            threads.truncate(1);
            job.tablebases = None;
        } else {
            plan.begin(&job, threads.len());
        }
        let choice = RootChoice::make(&mut job, &game, book.as_deref(), level.is_some(), seed);
        Run { id, game, model, choice, level, behaviour: None, shared: Arc::new((job, plan)), threads }
    }
}

impl Share {
    pub async fn search(self, listener: &mut dyn Listener) -> Findings {
        let (job, plan) = &*self.shared;
        if job.root_moves.is_empty() {
            return Findings::new();
        }
        let mut lease = self.slot.lease();
        #[cfg(feature = "dev-faults")]
        super::faults::strike(self.thread_number);
        plan.run(job, lease.state(), self.thread_number, listener).await
    }
}

impl Run {
    pub fn job(&self) -> &Job {
        &self.shared.0
    }

    fn share(&self, thread_number: usize) -> Share {
        Share { shared: Arc::clone(&self.shared), slot: self.threads[thread_number].clone(), thread_number }
    }

    /// The work of the threads beside the main one.
    #[cfg(not(target_family = "wasm"))]
    pub fn helpers(&self) -> impl Iterator<Item = Share> {
        (1..self.threads.len()).map(|thread_number| self.share(thread_number))
    }

    /// The main thread's work.
    pub async fn search(&mut self, progress: &mut (dyn FnMut(Report) + Send)) -> Findings {
        let Some((level, predictor)) = self.level.clone() else {
            return self
                .share(0)
                .search(&mut |findings: &Findings| progress(self.report(findings, false)))
                .await;
        };
        let findings;
        (findings, self.behaviour) =
            level.play(predictor.lease().state(), Moment::of(&self.game), &self.shared.0).await;
        if !findings.is_empty() {
            progress(self.report(&findings, false));
        }
        findings
    }

    /// The result, from the findings of each thread.
    pub fn conclude(mut self, mut results: Vec<Findings>) -> Report {
        let (job, plan) = &*self.shared;
        // A vote could break up a set of lines, the promise of a depth, or a proof.
        let has_proof = plan.solution().is_some_and(Solution::has_mate);
        if has_proof || job.wants_several_lines() || job.limits.depth.is_some() {
            results.truncate(1);
        }
        results[1..].iter_mut().for_each(|findings| search::short_mates::overrule(job, findings));
        self.report(&search::elect(results), true)
    }

    fn report(&mut self, findings: &Findings, is_final: bool) -> Report {
        let (job, plan) = &*self.shared;
        let (findings, solution) = (self.choice.rescore(findings), plan.solution());
        let mut line = |raw| Line::from_raw(raw, &mut self.game, &self.model);
        Report {
            search_id: self.id,
            is_final,
            lines: findings.iter().take(job.wanted_lines).map(&mut line).collect(),
            scored_line: findings.iter().find(|raw| Some(raw.moves[0]) == job.limits.scored_move).map(line),
            outcome: self.game.outcome(),
            from_book: matches!(self.choice, RootChoice::Book),
            behaviour: self.behaviour,
            nodes: job.control.nodes(),
            elapsed: job.control.elapsed(),
            hash_used: job.table.thousandths_used(),
            tablebase_hits: job.control.tablebase_hits(),
            mate_verdict: solution.map(|solution| solution.verdict),
            no_mate_within: solution.map_or(0, |solution| solution.no_mate_within),
        }
    }
}
