//! A value that is worked out on first use.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Unlike with a plain `OnceLock`, no thread waits for another, which a fork may have left behind.
/// Threads that come at once each work the value out, so they must all find the same.
pub struct Memo<T> {
    value: OnceLock<T>,
    is_claimed: AtomicBool,
}

impl<T: Copy> Memo<T> {
    pub const fn new() -> Memo<T> {
        Memo { value: OnceLock::new(), is_claimed: AtomicBool::new(false) }
    }

    #[inline(always)]
    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    #[inline(always)]
    pub fn get_or_init(&self, work_out: fn() -> T) -> T {
        self.get().copied().unwrap_or_else(|| self.init(work_out))
    }

    #[cold]
    #[inline(never)]
    fn init(&self, work_out: fn() -> T) -> T {
        let value = work_out();
        if !self.is_claimed.swap(true, Relaxed) {
            let _ = self.value.set(value);
        }
        value
    }
}
