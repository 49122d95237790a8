//! One search from start to end on the caller's thread. Every other way to search is a driver over this.

#[cfg(feature = "dev-faults")]
mod faults;
mod option_text;
mod options;
mod report;
mod resources;
mod root_choice;
mod slices;
mod slot;
mod task;

use std::sync::Arc;

pub use option_text::{OptionInfo, OptionKind};
pub use options::{EvaluationKind, Options, Setting};
pub use report::{Line, Report, Score};
pub use resources::Resources;
use slices::SlicedSearch;
pub use task::Task;

use crate::book::Book;
use crate::chess::Game;
use crate::error::{Error, ErrorKind, Result, guarded};
use crate::search::Limits;
use crate::search::pause::finish;
use crate::syzygy::Tablebases;

/// Searches on the caller's thread, and never starts another. It has its own options and hash table, and
/// finds the same as an [`Engine`](crate::Engine) with one thread, node for node.
///
/// ```
/// use tabiya::{Game, Limits, Rules, Score, Searcher};
///
/// let game = Game::from_fen("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", Rules::STANDARD)?;
/// let report = Searcher::new()?.search(&game, &Limits::depth(6))?;
/// assert_eq!(report.lines[0].score, Score::Mate(1));
/// # Ok::<(), tabiya::Error>(())
/// ```
///
/// A caller that has other work between, such as a browser's worker, runs the search in slices:
///
/// ```
/// use tabiya::{Game, Limits, Searcher};
///
/// let mut searcher = Searcher::new()?;
/// searcher.start(&Game::new(), &Limits::depth(8))?;
/// while searcher.is_searching() {
///     for report in searcher.advance(1_000)? {
///         println!("depth {}: {:?}", report.lines[0].depth, report.lines[0].score);
///     }
/// }
/// # Ok::<(), tabiya::Error>(())
/// ```
///
/// Until such a search has ended, each call that would change the searcher fails with [`ErrorKind::Busy`].
pub struct Searcher {
    pub(crate) resources: Resources,
    searches: u64,
    sliced: Option<SlicedSearch>,
}

impl Searcher {
    /// A searcher with the default options, which include a hash table of 16 MB.
    pub fn new() -> Result<Searcher> {
        Ok(Searcher { resources: Resources::new()?, searches: 0, sliced: None })
    }

    pub(crate) fn idle_resources(&mut self) -> Result<&mut Resources> {
        match self.sliced {
            Some(_) => Err(Error::new(ErrorKind::Busy, "the searcher is searching; stop it first")),
            None => Ok(&mut self.resources),
        }
    }

    /// The next search, for a driver to run.
    pub(crate) fn task(&mut self, game: &Game, limits: &Limits) -> Result<Task> {
        let id = self.searches + 1;
        let task = Task::new(id, self.idle_resources()?, game, limits)?;
        self.searches = id;
        Ok(task)
    }

    /// The current options.
    pub fn options(&self) -> Options {
        self.resources.options.clone()
    }

    /// Changes the options. After an error they are all as they were.
    pub fn set_options(&mut self, options: Options) -> Result<()> {
        self.idle_resources()?.set_options(options)
    }

    /// Plays from this book wherever it has a move, or from none. A search that is infinite, seeks a mate or
    /// wants several lines takes no book move.
    pub fn set_book(&mut self, book: Option<Arc<Book>>) -> Result<()> {
        self.idle_resources().map(|resources| resources.set_book(book))
    }

    /// Searches with these tablebases, or with none. It also forgets all earlier searches.
    pub fn set_tablebases(&mut self, tablebases: Option<Arc<Tablebases>>) -> Result<()> {
        self.idle_resources().map(|resources| resources.set_tablebases(tablebases))
    }

    /// Takes a copy of a network. After an error the old network stays.
    pub fn load_network(&mut self, bytes: &[u8]) -> Result<()> {
        self.idle_resources()?.load_network(bytes)
    }

    /// Forgets all earlier searches, as for a new game. The options stay.
    pub fn reset(&mut self) -> Result<()> {
        self.idle_resources().map(Resources::forget)
    }

    /// The static evaluation in centipawns for the side to move, on the scale of a search's scores.
    pub fn evaluate(&mut self, game: &Game) -> Result<i32> {
        self.resources.evaluate(game.position())
    }

    /// Searches until a limit is reached. Nothing could stop this call, so it refuses limits that set no
    /// end, are infinite or ponder; [`Searcher::start`] takes those.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Result<Report> {
        if !limits.has_end() || limits.infinite || limits.ponder {
            let cause = "nothing would end this search; give it a limit, or run it in slices";
            return Err(Error::new(ErrorKind::InvalidArgument, cause));
        }
        let task = self.task(game, limits)?;
        guarded(|| {
            let mut run = task.begin();
            let findings = finish(run.search(&mut drop));
            run.conclude(vec![findings])
        })
    }

    /// Sets up a search that [`Searcher::advance`] then runs. Its clock runs from now, between the slices too.
    pub fn start(&mut self, game: &Game, limits: &Limits) -> Result<()> {
        self.sliced = Some(SlicedSearch::new(self.task(game, limits)?, limits.infinite));
        Ok(())
    }

    /// Whether a search has been started and has yet to give its result.
    pub fn is_searching(&self) -> bool {
        self.sliced.is_some()
    }

    /// Whether that search can go no further, and holds its result back for a stop or a ponder hit. Until
    /// then there is no point in more slices.
    pub fn is_waiting(&self) -> bool {
        self.sliced.as_ref().is_some_and(SlicedSearch::is_waiting)
    }

    /// Searches about `nodes` more, and returns the reports that came of it; the last of a search is final.
    /// A slice may run over by some thousands of nodes. Without a search it returns nothing.
    ///
    /// The search goes on exactly where it left off, so slices do not change its result. Only a long search
    /// for [`Limits::mate`] may take another way.
    pub fn advance(&mut self, nodes: u64) -> Result<Vec<Report>> {
        let Some(mut search) = self.sliced.take() else { return Ok(Vec::new()) };
        let (reports, has_ended) = search.advance(nodes)?;
        self.sliced = (!has_ended).then_some(search);
        Ok(reports)
    }

    /// Tells a pondering search that the expected move was played, so its clock now runs.
    pub fn ponder_hit(&mut self) {
        self.sliced.iter().for_each(SlicedSearch::ponder_hit);
    }

    /// Ends the search, if there is one, and returns its result.
    pub fn stop(&mut self) -> Result<Option<Report>> {
        self.sliced.iter().for_each(SlicedSearch::stop);
        Ok(self.advance(u64::MAX)?.pop())
    }
}

impl std::fmt::Debug for Searcher {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Searcher").finish_non_exhaustive()
    }
}
