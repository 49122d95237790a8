//! The safe face of the engine: options, worker threads, searches and their reports.

#[cfg(feature = "dev-faults")]
mod faults;
mod knowledge;
mod options;
mod report;
mod resources;
mod search;
mod task;
mod worker;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use options::{OptionInfo, OptionKind};
pub use report::{Event, Line, Report, Score};
use resources::Resources;
pub use search::Search;
use task::Task;

use crate::chess::Game;
use crate::cpu::Cpu;
use crate::error::{Error, ErrorKind, Result};
use crate::platform::ProcessBound;
use crate::search::methods::inside::{Count, METHODS, Switches};
use crate::search::{HostEvaluation, Limits};
use crate::syzygy::OnFault;

/// A panic is caught and reported where it happens, so a poisoned lock guards nothing broken.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A chess engine with its own options, hash table and threads. A process can have any number, and
/// any thread may call one. It runs one search at a time; dropping it stops that and waits for it.
///
/// A forked child has none of the engine's threads. There, each call that can fail gives
/// [`ErrorKind::InvalidArgument`], the engine lists no options and no search, and dropping it is harmless.
///
/// ```
/// use tabiya::{Engine, Game, Limits, Rules, Score};
///
/// let engine = Engine::new()?;
/// let game = Game::from_fen("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", Rules::STANDARD)?;
/// let report = engine.search(&game, &Limits::depth(6))?;
/// assert_eq!(report.lines[0].score, Score::Mate(1));
/// assert_eq!(game.san(report.lines[0].moves[0])?, "Ra8#");
/// # Ok::<(), tabiya::Error>(())
/// ```
pub struct Engine(ProcessBound<State>);

struct State {
    resources: Mutex<Resources>,
    /// Apart from the resources, so that a stop never waits for a table to be allocated.
    latest: Mutex<Option<Search>>,
}

impl Engine {
    /// An engine with the default options: one thread and a hash table of 16 MB.
    pub fn new() -> Result<Engine> {
        let state = State { resources: Mutex::new(Resources::new()?), latest: Mutex::new(None) };
        Ok(Engine(ProcessBound::new("engine", state)))
    }

    /// Fails in a forked child.
    pub(crate) fn require_own_process(&self) -> Result<()> {
        self.0.get().map(drop)
    }

    fn resources(&self) -> Result<MutexGuard<'_, Resources>> {
        Ok(lock(&self.0.get()?.resources))
    }

    fn idle_resources(&self) -> Result<MutexGuard<'_, Resources>> {
        let resources = self.resources()?;
        self.require_idle().map(|()| resources)
    }

    fn require_idle(&self) -> Result<()> {
        match self.latest_search() {
            Some(search) if search.is_running() => Err(Error::new(
                ErrorKind::Busy,
                "the engine is searching; stop it and wait for its result first",
            )),
            _ => Ok(()),
        }
    }

    /// Every option, with its type, range and current value.
    pub fn options(&self) -> Vec<OptionInfo> {
        self.resources().map(|resources| resources.options.describe()).unwrap_or_default()
    }

    /// One option. Names are compared without regard to case.
    pub fn option(&self, name: &str) -> Result<OptionInfo> {
        self.resources()?.options.describe_one(name)
    }

    /// Sets an option of an idle engine. After an error the old value stays.
    pub fn set_option(&self, name: &str, value: &str) -> Result<()> {
        self.idle_resources()?.set_option(name, value)
    }

    /// Lets SyzygyPath pass over directories and tables that cannot be used, for a caller that
    /// reports what [`Engine::take_tablebase_faults`] gives.
    pub(crate) fn skip_faulty_tablebases(&self) -> Result<()> {
        self.idle_resources()?.on_tablebase_fault = OnFault::Skip;
        Ok(())
    }

    /// What has been found wrong with the tablebases since the last call.
    pub(crate) fn take_tablebase_faults(&self) -> Vec<Error> {
        let tablebases = self.resources().ok().and_then(|resources| resources.tablebases.clone());
        tablebases.map(|tablebases| tablebases.take_faults()).unwrap_or_default()
    }

    /// Changes the search for an experiment.
    #[doc(hidden)]
    pub fn set_switches(&self, switches: Switches) -> Result<()> {
        self.idle_resources()?.switches = switches;
        Ok(())
    }

    /// What the methods inside the search have done on the main thread since the last reset.
    #[doc(hidden)]
    pub fn method_counts(&self) -> Result<[Count; METHODS]> {
        Ok(lock(&self.idle_resources()?.workers[0].memory).adviser.counts)
    }

    /// The processor tier in use, by its name in the `Cpu` option; never `auto`.
    pub fn cpu(&self) -> &'static str {
        self.resources().map_or_else(|_| Cpu::best(), |resources| resources.cpu).name()
    }

    /// Takes a copy of a network, as the `EvalFile` option does from a file. After an error the
    /// old network stays.
    pub fn load_network(&self, bytes: &[u8]) -> Result<()> {
        self.idle_resources()?.load_network(bytes)
    }

    pub(crate) fn set_host_evaluation(&self, host: Option<HostEvaluation>) -> Result<()> {
        self.idle_resources()?.set_host_evaluation(host)
    }

    /// Forgets all earlier searches, as for a new game. The options stay.
    pub fn reset(&self) -> Result<()> {
        self.idle_resources()?.forget();
        Ok(())
    }

    /// The static evaluation in centipawns for the side to move, on the scale of a search's scores.
    pub fn evaluate(&self, game: &Game) -> Result<i32> {
        let mut resources = self.resources()?;
        // The host's evaluation would get the main thread's pointer on a second thread.
        if resources.evaluation.is_the_hosts() {
            self.require_idle()?;
        }
        resources.evaluate(game.position())
    }

    /// Searches until a limit is reached or another thread calls [`Engine::stop`].
    pub fn search(&self, game: &Game, limits: &Limits) -> Result<Report> {
        if self.resources()?.is_called_back() {
            return Err(search::would_wait_for_itself());
        }
        self.start(game, limits)?.wait()
    }

    /// Starts a search in the background.
    pub fn start(&self, game: &Game, limits: &Limits) -> Result<Search> {
        self.start_observed(game, limits, |_| {})
    }

    /// Starts a search in the background, with an observer that hears of its progress and, exactly
    /// once, of its end.
    ///
    /// The observer runs on the engine's main search thread, which does not search meanwhile. It may
    /// call anything but [`Search::wait`] and [`Engine::search`]; by the last event the engine is idle.
    pub fn start_observed(
        &self,
        game: &Game,
        limits: &Limits,
        observer: impl FnMut(Event<'_>) + Send + 'static,
    ) -> Result<Search> {
        let resources = self.idle_resources()?;
        let id = self.latest_search().map_or(1, |search| search.id() + 1);
        let task = Task::new(id, &resources, game, limits, Box::new(observer))?;
        let search = task.search();
        *lock(&self.0.get()?.latest) = Some(search.clone());
        resources.main_worker().run(move |memory| task.run(memory));
        Ok(search)
    }

    /// The search that is running, or else the last one that ran.
    pub fn latest_search(&self) -> Option<Search> {
        lock(&self.0.get().ok()?.latest).clone()
    }

    /// Asks the running search, if there is one, to end.
    pub fn stop(&self) {
        self.latest_search().iter().for_each(Search::stop);
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.stop();
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Engine").finish_non_exhaustive()
    }
}
