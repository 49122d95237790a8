//! Shares a stream of tasks among engines, and takes the results in the order of the tasks.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use tabiya::Engine;

use crate::progress::{TIME_BETWEEN_LOOKS, interrupted};

/// How far the other engines may run ahead of a long task. This bounds the memory.
const TASKS_PER_ENGINE: usize = 16;
/// After an interrupt, for the tasks that hold up finished ones.
const TIME_TO_CATCH_UP: Duration = Duration::from_secs(1);

/// After an interrupt, `take` still gets every finished task, and any before it without a result.
/// The threads are left to end with the program, as one may be waiting for input.
pub fn run<Task: Send + Sync + 'static, Done: Send + 'static>(
    engines: Vec<Engine>,
    tasks: impl Iterator<Item = Task> + Send + 'static,
    work: impl Fn(&Engine, &Task) -> Done + Send + Sync + 'static,
    mut take: impl FnMut(&Task, Option<Done>) -> Result<()>,
) -> Result<()> {
    let (enlist, in_order) = mpsc::sync_channel(TASKS_PER_ENGINE * engines.len());
    let (offer, offers) = mpsc::channel::<(Arc<Task>, Sender<Done>)>();
    let (offers, work) = (Arc::new(Mutex::new(offers)), Arc::new(work));
    for engine in engines {
        let (offers, work) = (Arc::clone(&offers), Arc::clone(&work));
        let next = move || offers.lock().ok()?.recv().ok();
        thread::Builder::new().spawn(move || {
            while let Some((task, answer)) = next() {
                // Sending fails only when no more results are wanted.
                let _ = answer.send(work(&engine, &task));
            }
        })?;
    }
    let reader = thread::Builder::new().spawn(move || {
        for task in tasks.map(Arc::new).take_while(|_| !interrupted()) {
            let (answer, result) = mpsc::channel();
            if enlist.send((Arc::clone(&task), result)).is_err() || offer.send((task, answer)).is_err() {
                break;
            }
        }
    })?;
    while let Some((task, result)) = receive(&in_order) {
        match receive(&result) {
            Some(done) => take(&task, Some(done))?,
            None if interrupted() => {
                return salvage([(task, result)].into_iter().chain(in_order.try_iter()).collect(), take);
            }
            None => bail!("a worker has failed"),
        }
    }
    if interrupted() {
        salvage(in_order.try_iter().collect(), take)
    } else {
        reader.join().or_else(|_| bail!("the reader has failed"))
    }
}

/// Gives nothing after an interrupt, or if the sender is gone.
pub fn receive<T>(receiver: &Receiver<T>) -> Option<T> {
    while !interrupted() {
        match receiver.recv_timeout(TIME_BETWEEN_LOOKS) {
            Err(RecvTimeoutError::Timeout) => {}
            received => return received.ok(),
        }
    }
    None
}

fn salvage<Task, Done>(
    waiting: Vec<(Arc<Task>, Receiver<Done>)>,
    mut take: impl FnMut(&Task, Option<Done>) -> Result<()>,
) -> Result<()> {
    let finished: Vec<_> = waiting.iter().map(|(_, result)| result.try_recv().ok()).collect();
    let wanted = finished.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let deadline = Instant::now() + TIME_TO_CATCH_UP;
    waiting.iter().zip(finished).take(wanted).try_for_each(|((task, result), done)| {
        take(
            task,
            done.or_else(|| result.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()),
        )
    })
}
