//! Splits one step of work among threads.

use anyhow::Result;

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
