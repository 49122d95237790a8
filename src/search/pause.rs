//! Lets a search stop in the middle of its tree, and go on later as if it had not.
//!
//! The steps of the search are `async` for this alone: the compiler then keeps their variables across a
//! pause. They wait for nothing, so there is no runtime, and whoever polls them decides when to go on.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use crate::cpu::Tier;
use crate::enter;

/// Work that may pause.
pub type Work<'a, R> = Pin<Box<dyn Future<Output = R> + Send + 'a>>;

/// Returns to whoever runs the search, once.
pub async fn pause() {
    let mut has_paused = false;
    poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }).await
}

/// Runs `work` to its next pause, or to its result.
#[inline(always)]
pub fn resume<F: Future + ?Sized>(work: Pin<&mut F>) -> Poll<F::Output> {
    work.poll(&mut Context::from_waker(Waker::noop()))
}

/// Runs `work` through all its pauses.
pub fn finish<R>(work: impl Future<Output = R>) -> R {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = resume(work.as_mut()) {
            return result;
        }
    }
}

/// Wraps an `async` block that must be inlined to use the tier's instructions. Only as an argument can a
/// block have the attribute, and on an `async fn` it would reach just the code that makes the future.
#[inline(always)]
pub fn inlined<F: Future>(block: F) -> F {
    block
}

/// [`resume`] for such a block, in a function that may use the instructions of `tier`.
#[inline(always)]
pub fn resume_in<T: Tier, F: Future>(tier: T, work: Pin<&mut F>) -> Poll<F::Output> {
    enter!(tier, resume(work))
}

/// Makes such a block a future that any code may await.
pub async fn in_tier<T: Tier, F: Future>(tier: T, work: F) -> F::Output {
    let mut work = pin!(work);
    poll_fn(|_| resume_in(tier, work.as_mut())).await
}
