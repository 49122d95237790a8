//! The progress bar and the interrupts that both programs have, and progress for logs.

#[path = "../common/progress.rs"]
mod shared;

use std::time::{Duration, Instant};

use indicatif::ProgressBar;
pub use shared::*;

const TIME_BETWEEN_PLAIN_LINES: Duration = Duration::from_secs(30);

/// A bar that prints a plain line now and then when there is no terminal, so that logs show progress.
pub struct Meter {
    bar: ProgressBar,
    unit: &'static str,
    last_line: Instant,
}

impl Meter {
    pub fn new(done: u64, total: u64, unit: &'static str) -> Meter {
        Meter { bar: bar(done, total, unit), unit, last_line: Instant::now() }
    }

    pub fn update(&mut self, done: u64, message: impl FnOnce() -> String) {
        self.bar.set_position(done);
        if !self.bar.is_hidden() {
            self.bar.set_message(message());
        } else if self.last_line.elapsed() >= TIME_BETWEEN_PLAIN_LINES {
            self.last_line = Instant::now();
            self.note(&format!("{done}/{} {}  {}", self.bar.length().unwrap_or(done), self.unit, message()));
        }
    }

    /// Prints a line above the bar.
    pub fn note(&self, line: &str) {
        note(&self.bar, line);
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
