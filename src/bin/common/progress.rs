//! What every long job has: a progress bar, and a clean stop on an interrupt. The lab uses it too.

use std::io::{self, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

/// As a shell reports an end by SIGINT.
pub const INTERRUPTED_STATUS: u8 = 130;
/// One interrupt can arrive twice, as from a parent that passes on what its whole group was sent.
const TIME_TO_SAVE: Duration = Duration::from_secs(2);

static FIRST_INTERRUPT: OnceLock<Instant> = OnceLock::new();

/// The first interrupt asks the job to save its work and stop; a later one ends the program.
pub fn catch_interrupts() -> Result<()> {
    Ok(ctrlc::set_handler(|| {
        if FIRST_INTERRUPT.get_or_init(Instant::now).elapsed() > TIME_TO_SAVE {
            std::process::exit(INTERRUPTED_STATUS.into());
        }
    })?)
}

pub fn interrupted() -> bool {
    FIRST_INTERRUPT.get().is_some()
}

/// A bar on standard error that shows only on a terminal. `done` is what an earlier run finished.
pub fn bar(done: u64, total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left  {{msg}}");
    let style = ProgressStyle::with_template(&template).expect("the template is well-formed");
    let bar = ProgressBar::new(total).with_style(style).with_position(done);
    bar.reset_eta();
    bar
}

/// Prints a line above the bar, if anybody is listening.
pub fn note(bar: &ProgressBar, line: &str) {
    let _ = bar.suspend(|| writeln!(io::stderr(), "{line}"));
}
