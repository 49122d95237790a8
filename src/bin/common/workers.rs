//! The thread pool: workers make results, and the calling thread takes them.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tabiya::{Report, Search};

use crate::progress::{TIME_BETWEEN_LOOKS, interrupted};

/// How far the other threads may run ahead of a long task. This bounds the memory.
const TASKS_PER_THREAD: usize = 16;
/// After an interrupt, for the tasks that hold up finished ones.
const TIME_TO_CATCH_UP: Duration = Duration::from_secs(1);

/// Tells the workers to give up what they are doing.
#[derive(Default)]
pub struct Stop(AtomicBool);

impl Stop {
    /// It is set from the moment of an interrupt, and when no more results are wanted.
    pub fn is_set(&self) -> bool {
        !self.wants_results() || interrupted()
    }

    pub fn wants_results(&self) -> bool {
        !self.0.load(Ordering::Relaxed)
    }

    fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Gives nothing once it is set, or if the sender is gone.
    pub fn receive<T>(&self, receiver: &Receiver<T>) -> Option<T> {
        while !self.is_set() {
            match receiver.recv_timeout(TIME_BETWEEN_LOOKS) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return received.ok(),
            }
        }
        None
    }

    /// The result of a search. It fails when no more results are wanted, so that a task can still
    /// catch up after an interrupt.
    pub fn wait_for(&self, search: &Search) -> Result<Report> {
        while self.wants_results() {
            if let Some(report) = search.wait_timeout(TIME_BETWEEN_LOOKS)? {
                return Ok(report);
            }
        }
        search.stop();
        bail!("the search was stopped")
    }
}

/// Stops the other threads when one panics.
struct StopOnPanic<'a>(&'a Stop);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.set();
        }
    }
}

/// Runs each worker on a thread of its own, until `take_results` returns on this one. A worker that
/// fails stops the others.
pub fn run(
    mut workers: impl Iterator<Item = impl Fn(&Stop) -> Result<()> + Send>,
    take_results: impl FnOnce(&Stop) -> Result<()>,
) -> Result<()> {
    let stop = &Stop::default();
    thread::scope(|scope| {
        let _guard = StopOnPanic(stop);
        let mut threads = Vec::new();
        let started = workers.try_for_each(|worker| {
            let work = move || {
                let _guard = StopOnPanic(stop);
                // What fails after a stop fails because of it. The worker outlives this test, since to drop
                // its sender may be what ends `take_results`, and so sets the stop.
                worker(stop).err().filter(|_| !stop.is_set()).inspect(|_| stop.set())
            };
            threads.push(thread::Builder::new().spawn_scoped(scope, work).context("cannot start a thread")?);
            Ok(())
        });
        let outcome = started.and_then(|()| take_results(stop));
        stop.set();
        threads.into_iter().fold(outcome, |outcome, thread| match thread.join() {
            Ok(error) => outcome.and(error.map_or(Ok(()), Err)),
            Err(_) => outcome.and_then(|()| bail!("a worker has failed")),
        })
    })
}

/// Shares `tasks` among threads, each with what `prepare` makes from its index, and takes the results
/// in the order of the tasks, so that what comes out does not depend on the number of threads.
///
/// `work` returns `None` if it was stopped. After an interrupt, `take` still gets every finished task,
/// and any before it without a result.
pub fn run_in_order<State, Task: Send + Sync + 'static, Done: Send + 'static>(
    threads: usize,
    tasks: impl Iterator<Item = Task> + Send + 'static,
    prepare: impl Fn(usize) -> Result<State> + Sync,
    work: impl Fn(&mut State, &Task, &Stop) -> Result<Option<Done>> + Sync,
    mut take: impl FnMut(&Task, Option<Done>) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let (enlist, in_order) = mpsc::sync_channel(TASKS_PER_THREAD * threads);
    let (offer, offers) = mpsc::channel::<(Arc<Task>, Sender<Result<Done>>)>();
    // It may be waiting for input, so an early end leaves it behind.
    let reader = thread::Builder::new().spawn(move || {
        for task in tasks.map(Arc::new).take_while(|_| !interrupted()) {
            let (answer, result) = mpsc::channel();
            if enlist.send((Arc::clone(&task), result)).is_err() || offer.send((task, answer)).is_err() {
                break;
            }
        }
    })?;
    let (offers, prepare, work) = (&Mutex::new(offers), &prepare, &work);
    let worker = |index| {
        move |stop: &Stop| {
            let mut state = prepare(index)?;
            let next = || stop.receive(&*offers.lock().ok()?);
            while let Some((task, answer)) = next() {
                let result = work(&mut state, &task, stop).transpose();
                if let Some(result) = result.filter(|_| stop.wants_results()) {
                    let _ = answer.send(result);
                }
            }
            Ok(())
        }
    };
    run((0..threads).map(worker), |stop| {
        let mut unfinished = None;
        while let Some((task, result)) = stop.receive(&in_order) {
            match stop.receive(&result).filter(|done| done.is_ok() || !interrupted()) {
                Some(done) => {
                    if take(&task, Some(done?))?.is_break() {
                        return Ok(());
                    }
                }
                None => {
                    unfinished = Some((task, result));
                    break;
                }
            }
        }
        if interrupted() {
            salvage(unfinished.into_iter().chain(in_order.try_iter()).collect(), take)
        } else if unfinished.is_some() || stop.is_set() {
            // A worker has failed, which `run` reports.
            Ok(())
        } else {
            reader.join().or_else(|_| bail!("the reader has failed"))
        }
    })
}

fn salvage<Task, Done>(
    waiting: Vec<(Arc<Task>, Receiver<Result<Done>>)>,
    mut take: impl FnMut(&Task, Option<Done>) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let finished: Vec<_> = waiting.iter().map(|(_, result)| result.try_recv().ok()?.ok()).collect();
    let wanted = finished.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let deadline = Instant::now() + TIME_TO_CATCH_UP;
    for ((task, result), done) in waiting.iter().zip(finished).take(wanted) {
        let time_left = deadline.saturating_duration_since(Instant::now());
        if take(task, done.or_else(|| result.recv_timeout(time_left).ok()?.ok()))?.is_break() {
            break;
        }
    }
    Ok(())
}
