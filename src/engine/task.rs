//! One search from start to result, as the engine's main thread runs it.

use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::knowledge::Knowledge;
use super::options::Setting;
use super::resources::Resources;
use super::worker::{Mailbox, SharedMemory};
use super::{Event, Line, Report, Search, lock};
use crate::book::Book;
use crate::chess::Game;
use crate::error::{Result, guarded};
use crate::eval::win_model::WinModel;
use crate::search::methods::proof::{self, Solution};
use crate::search::{self, Algorithm, Control, Findings, Handicap, Job, Limits, RootMove, TimeBudget};

type Observer = Box<dyn FnMut(Event<'_>) + Send>;

pub struct Task {
    job: Job,
    helpers: Vec<Mailbox>,
    book: Option<Arc<Book>>,
    /// Chooses among the book's moves.
    dice: u64,
    reporter: Reporter,
}

struct Reporter {
    search: Search,
    game: Game,
    model: WinModel,
    knowledge: Knowledge,
    observer: Observer,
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
    pub fn new(
        id: u64,
        resources: &Resources,
        game: &Game,
        limits: &Limits,
        observer: Observer,
    ) -> Result<Task> {
        let (options, control) = (&resources.options, Arc::new(Control::new(limits.ponder)));
        let seed = match options.number(Setting::Seed) {
            0 => RandomState::new().hash_one(id),
            seed => seed.into(),
        };
        let handicap = options
            .is_on(Setting::LimitStrength)
            .then(|| Handicap::new(options.number(Setting::Elo), seed, game.position()));
        let mut limits = limits.clone();
        limits.nodes = limits.nodes.into_iter().chain(handicap.map(|handicap| handicap.nodes)).min();
        let game = game.recent_part();
        let job = Job {
            positions: game.repeatable_positions().to_vec(),
            root_moves: allowed_moves(&game, &limits)?,
            // The levels are measured on the main search.
            algorithm: match handicap {
                Some(_) => Algorithm::Pvs,
                None => resources.algorithm(),
            },
            in_search: resources.in_search(),
            time: TimeBudget::new(
                &limits,
                Duration::from_millis(options.number(Setting::MoveOverhead).into()),
                game.position().fullmove_number(),
            ),
            limits,
            wanted_lines: options.number(Setting::MultiPv) as usize,
            handicap,
            // A person does not know the tablebases by heart.
            tablebases: resources.tablebases.clone().filter(|_| handicap.is_none()),
            cpu: resources.cpu,
            table: Arc::clone(&resources.table),
            tree_bytes: resources.tree_bytes,
            crew: Default::default(),
            control: Arc::clone(&control),
        };
        // More threads would make a weak level depend on their timing.
        let helpers = resources.workers[1..]
            .iter()
            .filter(|_| handicap.is_none())
            .map(|worker| worker.mailbox.clone())
            .collect();
        let search = Search::new(id, control, resources.workers[0].id());
        let (book, dice) = (
            resources.book.clone().filter(|_| options.is_on(Setting::OwnBook)),
            Handicap::dice(seed, game.position()),
        );
        let reporter = Reporter {
            search,
            game,
            model: resources.evaluation.win_model(),
            knowledge: Knowledge::default(),
            observer,
        };
        Ok(Task { job, helpers, book, dice, reporter })
    }

    pub fn search(&self) -> Search {
        self.reporter.search.clone()
    }

    pub fn run(self, memory: &SharedMemory) {
        let Task { mut job, helpers, book, dice, mut reporter } = self;
        let consulted = guarded(|| {
            reporter.knowledge = Knowledge::consult(&mut job, &reporter.game, book.as_deref(), dice)
        });
        let job = Arc::new(job);
        let findings = consulted.and_then(|()| think(&job, memory, &helpers, &mut reporter));
        if findings.is_ok() {
            job.control.wait_for_release(job.limits.infinite);
        }
        let result = findings.and_then(|findings| guarded(|| reporter.report(&job, &findings, true)));
        // Once the result is out the host may replace the table, which should then be freed at once.
        drop(job);
        let search = reporter.search.clone();
        search.publish_result(result.clone());
        // The result is out already, so there is nobody left to tell of an observer's panic.
        let _ = guarded(move || {
            let mut observer = reporter.observer;
            observer(Event::Finished(&result));
        });
        search.release_waiters();
    }
}

fn search_on(
    thread: usize,
    job: &Job,
    memory: &SharedMemory,
    progress: &mut dyn FnMut(&Findings),
) -> Result<Findings> {
    guarded(|| {
        let mut memory = lock(memory);
        #[cfg(feature = "dev-faults")]
        super::faults::strike(thread);
        search::run(job, &mut memory, thread, progress)
    })
}

/// Runs all threads to the end, whatever happens to any of them.
fn think(
    job: &Arc<Job>,
    memory: &SharedMemory,
    helpers: &[Mailbox],
    reporter: &mut Reporter,
) -> Result<Findings> {
    if job.root_moves.is_empty() {
        return Ok(Findings::new());
    }
    job.table.begin_search();
    job.table.set_aside(proof::table_quarters(job));
    let start_helper = |(helper, thread): (&Mailbox, usize)| {
        let (job, (sender, receiver)) = (Arc::clone(job), mpsc::channel());
        helper.run(move |memory| {
            let findings = search_on(thread, &job, memory, &mut |_| {});
            if findings.is_err() {
                job.control.halt();
            }
            drop(job);
            let _ = sender.send(findings);
        });
        receiver
    };
    let receivers: Vec<_> = helpers.iter().zip(1..).map(start_helper).collect();
    let own = search_on(0, job, memory, &mut |findings| reporter.progress(job, findings));
    job.control.halt();
    // The helpers are gone if an observer started this search and then dropped the engine.
    let others = receivers.iter().filter_map(|receiver| receiver.recv().ok());
    let results: Vec<_> = [own].into_iter().chain(others).collect();
    let mut results = results.into_iter().collect::<Result<Vec<_>>>()?;
    // A vote could break up a set of lines, the promise of a depth, or a proof.
    let has_proof = job.control.solution().is_some_and(Solution::has_mate);
    if has_proof || job.wanted_lines > 1 || job.limits.scored_move.is_some() || job.limits.depth.is_some() {
        results.truncate(1);
    }
    results[1..].iter_mut().for_each(|findings| search::short_mates::overrule(job, findings));
    Ok(search::elect(results))
}

impl Reporter {
    fn progress(&mut self, job: &Job, findings: &Findings) {
        let report = self.report(job, findings, false);
        self.search.publish_progress(report.clone());
        (self.observer)(Event::Progress(&report));
    }

    fn report(&mut self, job: &Job, findings: &Findings, is_final: bool) -> Report {
        let (findings, solution) = (self.knowledge.rescore(findings), job.control.solution());
        let mut line = |raw| Line::from_raw(raw, &mut self.game, &self.model);
        Report {
            search_id: self.search.id(),
            is_final,
            lines: findings.iter().take(job.wanted_lines).map(&mut line).collect(),
            scored_line: findings.iter().find(|raw| Some(raw.moves[0]) == job.limits.scored_move).map(line),
            outcome: self.game.outcome(),
            from_book: self.knowledge.is_book_move,
            nodes: job.control.nodes(),
            elapsed: job.control.elapsed(),
            hash_used: job.table.thousandths_used(),
            tablebase_hits: job.control.tablebase_hits(),
            mate_verdict: solution.map(|solution| solution.verdict),
            no_mate_within: solution.map_or(0, |solution| solution.no_mate_within),
        }
    }
}
