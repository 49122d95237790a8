//! Runs a task on the engine's threads, and tells its host.

use std::sync::mpsc;

use super::worker::Mailbox;
use super::{Event, Search};
use crate::error::{Result, guarded};
use crate::search::Findings;
use crate::search::pause::finish;
use crate::searcher::{Report, Task};

pub type Observer = Box<dyn FnMut(Event<'_>) + Send>;

/// The work of the main search thread.
pub fn run(task: Task, helpers: &[Mailbox], search: &Search, mut observer: Observer) {
    let mut progress = |report: Report| {
        search.publish_progress(report.clone());
        observer(Event::Progress(&report));
    };
    // The task is gone before the result is out, so that a table which the host then replaces is freed at once.
    let result = search_on_all_threads(task, helpers, &mut progress);
    search.publish_result(result.clone());
    // The result is out already, so there is nobody left to tell of an observer's panic.
    let _ = guarded(move || observer(Event::Finished(&result)));
    search.release_waiters();
}

/// Runs all threads to the end, whatever happens to any of them.
fn search_on_all_threads(
    task: Task,
    helpers: &[Mailbox],
    progress: &mut (dyn FnMut(Report) + Send),
) -> Result<Report> {
    let control = task.control();
    let mut run = guarded(|| task.begin())?;
    let mut receivers = Vec::new();
    for (share, helper) in run.helpers().zip(helpers) {
        let (control, (sender, receiver)) = (control.clone(), mpsc::channel());
        helper.run(move || {
            let findings = guarded(|| finish(share.search(&mut |_: &Findings| {})));
            if findings.is_err() {
                control.halt();
            }
            let _ = sender.send(findings);
        });
        receivers.push(receiver);
    }
    let mut results = vec![guarded(|| finish(run.search(progress)))];
    control.halt();
    // The helpers are gone if an observer started this search and then dropped the engine.
    results.extend(receivers.iter().filter_map(|receiver| receiver.recv().ok()));
    let results = results.into_iter().collect::<Result<_>>()?;
    control.wait_for_release(run.job().limits.infinite);
    guarded(|| run.conclude(results))
}
