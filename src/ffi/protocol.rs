//! UCI and CECP inside the host's process.

use std::ffi::{CString, c_char, c_void};
use std::mem::MaybeUninit;
use std::sync::{PoisonError, RwLock};

use super::library::tabiya_status;
use super::pointers::*;
use crate::platform::ProcessBound;
use crate::protocol::Protocol;

/// An engine of its own behind UCI or CECP, whichever its first command belongs to.
pub struct tabiya_protocol(
    /// Empty while it is being freed, which its callback may yet see.
    ProcessBound<RwLock<Option<Protocol>>>,
);

/// Receives a line of a protocol's output, without a line end. The text lasts until the callback
/// returns. It runs on the protocol's own thread, a line at a time, and may call anything.
pub type tabiya_output_callback = Option<unsafe extern "C" fn(user_data: *mut c_void, line: *const c_char)>;

impl tabiya_protocol {
    fn with<R>(&self, work: impl FnOnce(&Protocol) -> R) -> Checked<R> {
        let protocol = self.0.get()?.read().unwrap_or_else(PoisonError::into_inner);
        protocol.as_ref().map(work).ok_or_else(|| invalid("protocol", "is being freed"))
    }
}

/// ======== PROTOCOLS ========
///
/// Makes an engine that takes the lines of a chess GUI and answers through `callback`, with
/// standard input and output untouched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_protocol_new(
    callback: tabiya_output_callback,
    user_data: *mut c_void,
    protocol: Option<&mut MaybeUninit<Box<tabiya_protocol>>>,
) -> tabiya_status {
    call(|| {
        let (callback, place, user_data) = (need!(callback), need!(protocol), UserData(user_data));
        let output = move |line: &str| {
            // A protocol writes no control characters, so the line has no NUL.
            let line = CString::new(line).unwrap_or_default();
            // SAFETY: the host gave the function for this.
            unsafe { callback(user_data.get(), line.as_ptr()) };
        };
        let protocol = RwLock::new(Some(Protocol::new(output)?));
        put(place, Box::new(tabiya_protocol(ProcessBound::new("protocol", protocol))))
    })
}

/// Passes in one or more whole lines, and returns at once. The last needs no line end. A wrong
/// command, or one that is not UTF-8, is answered through the callback, as the protocol has it.
///
/// The call fails once the protocol has ended or was told to finish; for a line of more than 1 MiB,
/// though the others are still taken; and with TABIYA_ERROR_BUSY while 64 MiB of commands wait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_protocol_send(
    protocol: *mut tabiya_protocol,
    text: *const c_char,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rules for ownership and text.
        let (protocol, text) = unsafe { (shared(protocol, "protocol")?, lossy_text(text, "text")?) };
        Ok(protocol.with(|protocol| protocol.send(&text))??)
    })
}

/// Ends the input and waits until all of it is answered: a search with a limit runs on to it, and
/// any other is stopped. From the callback it does not wait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_protocol_finish(protocol: *mut tabiya_protocol) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for ownership.
        unsafe { shared(protocol, "protocol") }?.with(|protocol| {
            protocol.end_input();
            protocol.wait();
        })
    })
}

/// Whether the protocol has ended, by `quit` or by tabiya_protocol_finish.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_protocol_has_ended(
    protocol: Option<&tabiya_protocol>,
    has_ended: Option<&mut MaybeUninit<u32>>,
) -> tabiya_status {
    call(|| put(need!(has_ended), need!(protocol).with(Protocol::has_ended)?.into()))
}

/// Stops any search, drops the output that is still to come, and frees the protocol. It waits for
/// a running callback, whose calls on the protocol fail meanwhile. The callback itself may call it,
/// unless a thread is in tabiya_protocol_finish. Either way, the callback is not called again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_protocol_free(protocol: *mut tabiya_protocol) {
    if !protocol.is_null() {
        // SAFETY: the rule for ownership. Once the protocol is dropped, no callback shares the handle.
        let _ = crate::error::guarded(|| unsafe {
            let taken =
                (*protocol).0.get().map(|own| own.write().unwrap_or_else(PoisonError::into_inner).take());
            drop(taken);
            drop(Box::from_raw(protocol));
        });
    }
}
