//! The helper threads that take over a share of a batch's probes.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::batch::Batch;
use super::game_tree::GameTree;
use crate::platform::thread::lock;

/// An idle helper looks at the limits this often, in case the main thread never dismisses it.
const IDLE_CHECK: Duration = Duration::from_millis(50);

/// Where a search's helper threads wait for probes.
#[derive(Default)]
pub struct Crew {
    notice: Mutex<Notice>,
    news: Condvar,
}

#[derive(Default)]
struct Notice {
    batch: Option<Arc<Batch>>,
    is_dismissed: bool,
}

impl Crew {
    fn notice(&self) -> MutexGuard<'_, Notice> {
        lock(&self.notice)
    }

    pub(super) fn post(&self, batch: Option<Arc<Batch>>) {
        *self.notice() = Notice { is_dismissed: batch.is_none(), batch };
        self.news.notify_all();
    }

    pub fn dismiss(&self) {
        self.post(None);
    }

    /// A helper's whole search.
    pub fn serve(&self, game: &mut dyn GameTree) {
        let has_work = |batch: &Arc<Batch>| batch.has_work();
        let is_idle =
            |notice: &mut Notice| !notice.is_dismissed && !notice.batch.as_ref().is_some_and(has_work);
        while !game.is_aborted() {
            let waited = self.news.wait_timeout_while(self.notice(), IDLE_CHECK, is_idle);
            let (notice, _) = waited.unwrap_or_else(PoisonError::into_inner);
            if notice.is_dismissed {
                return;
            }
            let batch = notice.batch.clone().filter(has_work);
            drop(notice);
            if let Some(batch) = batch {
                batch.help(game);
            }
            game.check_limits();
        }
    }
}
