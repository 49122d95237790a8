//! Keeps a worker and its teacher on one core. They take turns, so each finds the other's data in
//! the cache and no wake-up has to cross cores.

use std::fs;
use std::process::{Command, Stdio};

/// Pins the calling thread, and whatever it starts later, to one of the cores that it may use.
/// It takes Linux and its `taskset` program; elsewhere it does nothing and returns `None`.
pub fn pin_this_thread(worker: usize) -> Option<()> {
    let status = fs::read_to_string("/proc/thread-self/status").ok()?;
    let field = |name| status.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
    let cores = parse_list(field("Cpus_allowed_list:")?)?;
    let core = cores.get(worker.checked_rem(cores.len())?)?.to_string();
    let mut taskset = Command::new("taskset");
    taskset.args(["-pc", &core, field("Pid:")?]).stdout(Stdio::null()).status().ok()?.success().then_some(())
}

/// Reads a list such as `0-3,8`.
fn parse_list(list: &str) -> Option<Vec<usize>> {
    let mut cores = Vec::new();
    for range in list.split(',') {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        cores.extend(first.parse::<usize>().ok()?..=last.parse().ok()?);
    }
    Some(cores)
}
