//! Threads that make results, for the calling thread to take one at a time.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc;

use anyhow::{Context, Result};

use crate::progress;

/// Tells the workers to give up what they are doing.
#[derive(Default)]
pub struct Stop(AtomicBool);

impl Stop {
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed) || progress::interrupted()
    }

    fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Stops the other workers when one panics.
struct StopOnPanic<'a>(&'a Stop);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.set();
        }
    }
}

/// Runs `work` on each thread, with the thread's index and a way to hand results in, until all of
/// them return or `take` breaks. When one fails, the results so far are still taken.
pub fn run<T: Send>(
    threads: usize,
    work: impl Fn(usize, &Stop, &dyn Fn(T)) -> Result<()> + Sync,
    mut take: impl FnMut(T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let (stop, work) = (&Stop::default(), &work);
    let (sender, results) = mpsc::channel();
    std::thread::scope(|scope| {
        for (index, sender) in vec![sender; threads].into_iter().enumerate() {
            let spawned = std::thread::Builder::new().spawn_scoped(scope, move || {
                let _guard = StopOnPanic(stop);
                // Sending fails only when no more results are wanted.
                let hand_in = |result| drop(sender.send(result));
                match work(index, stop, &|result| hand_in(Ok(result))) {
                    Err(error) if !stop.is_set() => hand_in(Err(error)),
                    _ => {}
                }
            });
            spawned.inspect_err(|_| stop.set()).context("cannot start a thread")?;
        }
        let take_all = || {
            let mut outcome = Ok(());
            for result in results {
                match result.map(&mut take) {
                    Ok(flow) => {
                        if flow?.is_break() {
                            break;
                        }
                    }
                    Err(error) => {
                        stop.set();
                        outcome = outcome.and(Err(error));
                    }
                }
            }
            outcome
        };
        let outcome = take_all();
        stop.set();
        outcome
    })
}

/// Does numbered jobs and takes their results in order, so that what comes out does not depend on
/// the number of threads. A job that was stopped returns `None`.
pub fn run_in_order<S, T: Send>(
    threads: usize,
    numbers: Range<u64>,
    prepare: impl Fn() -> Result<S> + Sync,
    job: impl Fn(&mut S, u64, &Stop) -> Result<Option<T>> + Sync,
    mut take: impl FnMut(T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let next_to_start = AtomicU64::new(numbers.start);
    let work = |_, stop: &Stop, hand_in: &dyn Fn((u64, T))| {
        let mut state = prepare()?;
        loop {
            let number = next_to_start.fetch_add(1, Ordering::Relaxed);
            if number >= numbers.end || stop.is_set() {
                return Ok(());
            }
            if let Some(result) = job(&mut state, number, stop)? {
                hand_in((number, result));
            }
        }
    };
    let (mut early, mut next_to_take) = (BTreeMap::new(), numbers.start);
    run(threads, work, |(number, result)| {
        early.insert(number, result);
        while let Some(result) = early.remove(&next_to_take) {
            next_to_take += 1;
            if take(result)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    })
}

/// Does the first job on this thread, and each other on a thread of its own.
pub fn in_parallel<Job: Send, Done: Send>(
    mut jobs: impl Iterator<Item = Job>,
    work: impl Fn(Job) -> Done + Sync,
) -> Result<Vec<Done>> {
    std::thread::scope(|scope| {
        let first = jobs.next();
        let spawn = |job| std::thread::Builder::new().spawn_scoped(scope, || work(job));
        let others = jobs.map(spawn).collect::<Result<Vec<_>, _>>()?;
        let joined = others.into_iter().map(|thread| thread.join().expect("workers do not panic"));
        Ok(first.map(&work).into_iter().chain(joined).collect())
    })
}
