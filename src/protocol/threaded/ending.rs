//! How far a protocol is on its way out, as its host and its own thread both see it.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, MutexGuard};

use crate::platform::thread::lock;

thread_local! {
    /// The address of the `Ending` of the protocol that this thread serves.
    static SERVED: Cell<usize> = const { Cell::new(0) };
}

#[derive(Default)]
pub struct Ending {
    is_abandoned: AtomicBool,
    has_ended: Mutex<bool>,
    ended: Condvar,
}

impl Ending {
    /// Runs `work` as the protocol's own thread. When it returns, the protocol has ended.
    pub fn serve(&self, work: impl FnOnce()) {
        SERVED.set(std::ptr::from_ref(self).addr());
        work();
        *self.lock() = true;
        self.ended.notify_all();
    }

    pub fn is_own_thread(&self) -> bool {
        SERVED.get() == std::ptr::from_ref(self).addr()
    }

    /// The host has dropped the protocol, so long work should end and nothing more be said.
    pub fn abandon(&self) {
        self.is_abandoned.store(true, Relaxed);
    }

    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(Relaxed)
    }

    pub fn has_ended(&self) -> bool {
        *self.lock()
    }

    pub fn wait(&self) {
        if !self.is_own_thread() {
            drop(self.ended.wait_while(self.lock(), |has_ended| !*has_ended));
        }
    }

    fn lock(&self) -> MutexGuard<'_, bool> {
        lock(&self.has_ended)
    }
}
