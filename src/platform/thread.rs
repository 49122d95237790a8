//! Starting a thread of the library's own.

use std::thread::{Builder, JoinHandle};

use crate::error::{Error, Result};

/// Starts a thread that takes no asynchronous signal, so that each goes to a thread of the host.
pub fn spawn(name: &str, stack_bytes: usize, work: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>> {
    // A thread inherits the mask. If it set its own, a signal could reach it first.
    #[cfg(unix)]
    let _blocked = signals::Blocked::new();
    Builder::new().name(name.into()).stack_size(stack_bytes).spawn(work).map_err(Error::no_thread)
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
