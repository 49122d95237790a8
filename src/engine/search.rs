//! The host's handle on one search.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::worker::WorkerId;
use crate::error::{Error, ErrorKind, Result};
use crate::platform::Process;
use crate::platform::thread::lock;
use crate::search::Control;
use crate::searcher::Report;

/// What an observer hears.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The search has news.
    Progress(&'a Report),
    /// The search has ended. This comes exactly once, and last.
    Finished(&'a Result<Report>),
}

/// One search, running or finished. It ends in exactly one result, which every clone of the handle
/// can read, and nothing that is done to it touches another search.
///
/// In a forked child it does not run, and to poll it or wait for it is an error.
#[derive(Clone)]
pub struct Search(Arc<Shared>);

struct Shared {
    id: u64,
    owner: Process,
    control: Arc<Control>,
    observer_thread: WorkerId,
    state: Mutex<State>,
    ended: Condvar,
}

#[derive(Default)]
struct State {
    progress: Option<Report>,
    result: Option<Result<Report>>,
    /// Whether the observer has heard the result and is gone.
    has_ended: bool,
}

pub(super) fn would_wait_for_itself() -> Error {
    Error::new(ErrorKind::Busy, "a callback cannot wait for a search of its own engine")
}

impl Search {
    pub(super) fn new(id: u64, control: Arc<Control>, observer_thread: WorkerId) -> Search {
        Search(Arc::new(Shared {
            id,
            owner: Process::current(),
            control,
            observer_thread,
            state: Mutex::default(),
            ended: Condvar::new(),
        }))
    }

    /// Fails in a forked child.
    pub(crate) fn require_own_process(&self) -> Result<()> {
        self.0.owner.require_current("search")
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.0.state)
    }

    /// The number of the search among its engine's, from 1.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// Asks the search to end. It returns at once, and the result follows within milliseconds.
    pub fn stop(&self) {
        if self.0.owner.is_current() {
            self.0.control.stop();
        }
    }

    /// Tells a pondering search that the expected move was played, so its clock now runs.
    pub fn ponder_hit(&self) {
        if self.0.owner.is_current() {
            self.0.control.ponder_hit();
        }
    }

    /// Whether the result is still to come.
    pub fn is_running(&self) -> bool {
        self.0.owner.is_current() && self.state().result.is_none()
    }

    /// The newest report, without waiting: the result if there is one, and `None` before the first.
    pub fn poll(&self) -> Result<Option<Report>> {
        self.require_own_process()?;
        let state = self.state();
        state.result.clone().map_or_else(|| Ok(state.progress.clone()), |result| result.map(Some))
    }

    /// Waits for the result. The observer has returned for the last time by then.
    pub fn wait(&self) -> Result<Report> {
        loop {
            if let Some(report) = self.wait_timeout(Duration::MAX)? {
                return Ok(report);
            }
        }
    }

    /// Like [`Search::wait`], but gives `None` if the time runs out first.
    pub fn wait_timeout(&self, timeout: Duration) -> Result<Option<Report>> {
        self.require_own_process()?;
        if self.0.observer_thread.is_current() && !self.state().has_ended {
            return Err(would_wait_for_itself());
        }
        let waited = self.0.ended.wait_timeout_while(self.state(), timeout, |state| !state.has_ended);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        state.result.clone().filter(|_| state.has_ended).transpose()
    }

    pub(super) fn publish_progress(&self, report: Report) {
        self.state().progress = Some(report);
    }

    pub(super) fn publish_result(&self, result: Result<Report>) {
        self.state().result = Some(result);
    }

    pub(super) fn release_waiters(&self) {
        self.state().has_ended = true;
        self.0.ended.notify_all();
    }
}

impl std::fmt::Debug for Search {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Search").field("id", &self.id()).finish_non_exhaustive()
    }
}
