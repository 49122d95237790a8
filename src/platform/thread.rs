//! The library's own threads, and the locks between them.

use std::sync::{Mutex, MutexGuard, PoisonError};
#[cfg(not(target_family = "wasm"))]
pub use std::thread::JoinHandle;
pub use std::thread::yield_now;

#[cfg(not(target_family = "wasm"))]
use crate::error::{Error, ErrorKind, Result};

/// A panic is caught and reported where it happens, so a poisoned lock guards nothing broken.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts a thread that takes no asynchronous signal, so that each goes to a thread of the host.
#[cfg(not(target_family = "wasm"))]
pub fn spawn(name: &str, stack_bytes: usize, work: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>> {
    // A thread inherits the mask. If it set its own, a signal could reach it first.
    #[cfg(unix)]
    let _blocked = signals::Blocked::new();
    let spawned = std::thread::Builder::new().name(name.into()).stack_size(stack_bytes).spawn(work);
    spawned
        .map_err(|cause| Error::new(ErrorKind::OutOfResources, format!("a thread could not be had: {cause}")))
}

#[cfg(unix)]
mod signals {
    use libc::{SIG_BLOCK, SIG_SETMASK, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP, c_int, sigset_t};

    /// A thread causes these itself. Blocked, they would end the process without the host's handler.
    const FAULTS: [c_int; 6] = [SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP];

    /// While it lives, the calling thread blocks all other signals.
    pub struct Blocked {
        earlier: sigset_t,
    }

    impl Blocked {
        pub fn new() -> Blocked {
            // SAFETY: zero bytes are a set, and each call gets pointers to whole sets.
            unsafe {
                let (mut asynchronous, mut earlier) = (std::mem::zeroed(), std::mem::zeroed());
                libc::sigfillset(&mut asynchronous);
                for fault in FAULTS {
                    libc::sigdelset(&mut asynchronous, fault);
                }
                libc::pthread_sigmask(SIG_BLOCK, &asynchronous, &mut earlier);
                Blocked { earlier }
            }
        }
    }

    impl Drop for Blocked {
        fn drop(&mut self) {
            // SAFETY: the set is whole, and the old mask may be NULL.
            unsafe { libc::pthread_sigmask(SIG_SETMASK, &self.earlier, std::ptr::null_mut()) };
        }
    }
}
