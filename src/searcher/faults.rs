//! Panics on demand, for the tests that show what becomes of one.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub const OPTION: &str = "PanicInThread";
const NONE: usize = usize::MAX;

static DOOMED_THREAD: AtomicUsize = AtomicUsize::new(NONE);

/// The next search thread of this number, in any engine, panics. Without a number the caller does.
pub fn plant(thread: &str) {
    DOOMED_THREAD.store(thread.parse().expect("a planted fault"), Relaxed);
}

pub fn strike(thread: usize) {
    assert!(DOOMED_THREAD.compare_exchange(thread, NONE, Relaxed, Relaxed).is_err(), "a planted fault");
}
