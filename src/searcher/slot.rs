//! Where a thread's state waits between searches.

use std::sync::{Arc, Mutex};

use crate::error::Result;
use crate::methods::ThreadState;
use crate::platform::thread::lock;
use crate::search::Evaluation;

/// It is empty while a search has the state.
#[derive(Clone)]
pub struct Slot(Arc<Mutex<Option<Box<ThreadState>>>>);

/// Puts the state back however the search ends. Unlike a lock's guard, it can change threads during a pause.
pub struct Lease {
    slot: Slot,
    state: Option<Box<ThreadState>>,
}

impl Slot {
    pub fn new(evaluation: &Evaluation) -> Result<Slot> {
        Ok(Slot(Arc::new(Mutex::new(Some(Box::new(ThreadState::new(evaluation)?))))))
    }

    pub fn lease(&self) -> Lease {
        Lease { state: lock(&self.0).take(), slot: self.clone() }
    }
}

impl Lease {
    pub fn state(&mut self) -> &mut ThreadState {
        self.state.as_mut().expect("another search has the thread's state")
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some(state) = self.state.take() {
            *lock(&self.slot.0) = Some(state);
        }
    }
}
