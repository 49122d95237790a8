//! What every long job has: a progress bar, and a clean stop on an interrupt.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

const TIME_BETWEEN_PLAIN_LINES: Duration = Duration::from_secs(30);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The first interrupt asks the job to save its work and stop; a second ends the program.
pub fn catch_interrupts() -> Result<()> {
    Ok(ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    })?)
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A bar on standard error that shows only on a terminal. `done` is what an earlier run finished.
pub fn bar(done: u64, total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left  {{msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is well-formed");
    let bar = ProgressBar::new(total).with_style(style).with_position(done);
    bar.reset_eta();
    bar
}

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
            eprintln!("{done}/{} {}  {}", self.bar.length().unwrap_or(done), self.unit, message());
        }
    }

    /// Prints a line above the bar.
    pub fn note(&self, line: &str) {
        self.bar.suspend(|| eprintln!("{line}"));
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
