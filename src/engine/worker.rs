//! The persistent search threads.

use std::cell::Cell;
use std::sync::{Arc, Barrier, mpsc};

use crate::error::Result;
use crate::platform::memory;
use crate::platform::thread::{self, JoinHandle};

/// Address space for the deepest line, in any build. Only the pages that are used take memory.
const STACK_BYTES: usize = 8 << 20;

type Work = Box<dyn FnOnce() + Send>;

/// Names a worker for as long as it lives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct WorkerId(usize);

thread_local! {
    static CURRENT_WORKER: Cell<Option<WorkerId>> = const { Cell::new(None) };
}

impl WorkerId {
    pub fn is_current(self) -> bool {
        CURRENT_WORKER.get() == Some(self)
    }
}

/// Hands work to a worker. `None` ends it.
#[derive(Clone)]
pub struct Mailbox(mpsc::Sender<Option<Work>>);

impl Mailbox {
    /// The work is dropped unrun if the worker has ended.
    pub fn run(&self, work: impl FnOnce() + Send + 'static) {
        let _ = self.0.send(Some(Box::new(work)));
    }
}

pub struct Worker {
    pub mailbox: Mailbox,
    pub id: WorkerId,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub fn spawn() -> Result<Worker> {
        memory::require_headroom(STACK_BYTES)?;
        let (sender, queue) = mpsc::channel::<Option<Work>>();
        let started = Arc::new(Barrier::new(2));
        // The thread keeps the barrier, so its address is the worker's own.
        let (id, has_started) = (WorkerId(Arc::as_ptr(&started).addr()), Arc::clone(&started));
        let serve = move || {
            CURRENT_WORKER.set(Some(id));
            has_started.wait();
            while let Ok(Some(work)) = queue.recv() {
                work();
            }
        };
        let thread = thread::spawn("tabiya-search", STACK_BYTES, serve)?;
        // A thread allocates as it starts, so nothing else may take the headroom until it has. To wait
        // on a channel would leave a block with the host's thread, which leak checkers report.
        started.wait();
        Ok(Worker { mailbox: Mailbox(sender), id, thread: Some(thread) })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.mailbox.0.send(None);
        // An observer may drop its own engine; that thread then ends by itself.
        if let Some(thread) = self.thread.take().filter(|_| !self.id.is_current()) {
            let _ = thread.join();
        }
    }
}
