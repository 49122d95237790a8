//! Telling a forked child from its parent. A fork copies no threads, so in the child a lock that
//! one of them held stays locked, and a wait for one of them never ends.

use crate::error::{Error, ErrorKind, Result};

/// The process that made something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Process(u32);

impl Process {
    pub fn current() -> Process {
        Process(if cfg!(unix) { std::process::id() } else { 0 })
    }

    pub fn is_current(self) -> bool {
        self == Process::current()
    }

    /// Fails in a forked child. `what` names the thing that this process made.
    pub fn require_current(self, what: &str) -> Result<()> {
        if self.is_current() { Ok(()) } else { Err(inherited(what)) }
    }
}

#[cold]
fn inherited(what: &str) -> Error {
    let cause = format!("the {what} belongs to the parent process; after a fork, make a new one");
    Error::new(ErrorKind::InvalidArgument, cause)
}

/// A value that is shared with threads, and that a forked child therefore neither sees nor drops.
pub struct ProcessBound<T> {
    /// Empty only while it is dropped.
    value: Option<T>,
    owner: Process,
    what: &'static str,
}

impl<T> ProcessBound<T> {
    pub fn new(what: &'static str, value: T) -> ProcessBound<T> {
        ProcessBound { value: Some(value), owner: Process::current(), what }
    }

    pub fn get(&self) -> Result<&T> {
        self.value.as_ref().filter(|_| self.owner.is_current()).ok_or_else(|| inherited(self.what))
    }
}

impl<T> Drop for ProcessBound<T> {
    fn drop(&mut self) {
        if !self.owner.is_current() {
            std::mem::forget(self.value.take());
        }
    }
}
