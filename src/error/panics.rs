//! Turning a panic into an error.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use super::{Error, ErrorKind, Result};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`, and turns a panic into an error.
#[inline(always)]
pub(crate) fn guarded<R>(work: impl FnOnce() -> R) -> Result<R> {
    let outcome = IS_GUARDED.with(|is_guarded| {
        let was_guarded = is_guarded.replace(true);
        let outcome = panic::catch_unwind(AssertUnwindSafe(work));
        is_guarded.set(was_guarded);
        outcome
    });
    outcome.map_err(internal_error)
}

#[cold]
fn internal_error(payload: Box<dyn std::any::Any + Send>) -> Error {
    let text = payload.downcast_ref::<&str>().copied();
    let text = text.or_else(|| payload.downcast_ref::<String>().map(String::as_str));
    Error::new(ErrorKind::Internal, format!("internal error: {}", text.unwrap_or("unknown cause")))
}

/// Rust prints a panic before it can be caught. After this it prints none that [`guarded`] catches,
/// and treats all others as before, since a static library may share the runtime with its host.
#[inline(always)]
#[cfg(not(target_family = "wasm"))]
pub(crate) fn keep_panics_quiet() {
    use std::panic::PanicHookInfo;
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    type Hook = Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync>;
    static EARLIER_HOOK: OnceLock<Hook> = OnceLock::new();
    // No call waits for the one that replaces the hook, whose thread a fork may leave behind.
    static IS_CLAIMED: AtomicBool = AtomicBool::new(false);

    #[cold]
    fn replace_hook() -> Hook {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(|info| {
            if !IS_GUARDED.get() {
                EARLIER_HOOK.wait()(info);
            }
        }));
        earlier
    }

    // A thread that is unwinding may not change the hook.
    if !IS_CLAIMED.load(Relaxed) && !std::thread::panicking() && !IS_CLAIMED.swap(true, Relaxed) {
        EARLIER_HOOK.get_or_init(replace_hook);
    }
}
