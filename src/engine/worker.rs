//! The persistent search threads.

use std::cell::Cell;
use std::sync::{Arc, Barrier, Mutex, mpsc};
use std::thread::JoinHandle;

use crate::error::Result;
use crate::platform::memory;
use crate::platform::thread;
use crate::search::{Evaluation, ThreadMemory};

/// Address space for the deepest line, in any build. Only the pages that are used take memory.
const STACK_BYTES: usize = 8 << 20;

pub type SharedMemory = Arc<Mutex<ThreadMemory>>;
type Errand = Box<dyn FnOnce(&SharedMemory) + Send>;

/// Names a worker for as long as it lives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct WorkerId(usize);

thread_local! {
    static CURRENT_WORKER: Cell<Option<WorkerId>> = const { Cell::new(None) };
}

impl WorkerId {
    fn of(memory: &SharedMemory) -> WorkerId {
        WorkerId(Arc::as_ptr(memory).addr())
    }

    pub fn is_current(self) -> bool {
        CURRENT_WORKER.get() == Some(self)
    }
}

/// Hands work to a worker. `None` ends it.
#[derive(Clone)]
pub struct Mailbox(mpsc::Sender<Option<Errand>>);

impl Mailbox {
    /// The errand is dropped unrun if the worker has ended.
    pub fn run(&self, errand: impl FnOnce(&SharedMemory) + Send + 'static) {
        let _ = self.0.send(Some(Box::new(errand)));
    }
}

pub struct Worker {
    pub mailbox: Mailbox,
    pub memory: SharedMemory,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub fn spawn(evaluation: &Evaluation) -> Result<Worker> {
        let memory = Arc::new(Mutex::new(ThreadMemory::new(evaluation)?));
        memory::require_headroom(STACK_BYTES)?;
        let (sender, errands) = mpsc::channel::<Option<Errand>>();
        let started = Arc::new(Barrier::new(2));
        let (own_memory, has_started) = (Arc::clone(&memory), Arc::clone(&started));
        let serve = move || {
            CURRENT_WORKER.set(Some(WorkerId::of(&own_memory)));
            has_started.wait();
            while let Ok(Some(errand)) = errands.recv() {
                errand(&own_memory);
            }
        };
        let thread = thread::spawn("tabiya-search", STACK_BYTES, serve)?;
        // A thread allocates as it starts, so nothing else may take the headroom until it has. To wait
        // on a channel would leave a block with the host's thread, which leak checkers report.
        started.wait();
        Ok(Worker { mailbox: Mailbox(sender), memory, thread: Some(thread) })
    }

    pub fn id(&self) -> WorkerId {
        WorkerId::of(&self.memory)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.mailbox.0.send(None);
        // An observer may drop its own engine; that thread then ends by itself.
        if let Some(thread) = self.thread.take().filter(|_| !self.id().is_current()) {
            let _ = thread.join();
        }
    }
}
