//! The engine's search over the host's evaluation.

use std::ffi::c_void;

use super::bitboards::{known_layout, tabiya_bitboards};
use crate::chess::Position;
use crate::ffi::engine::tabiya_engine;
use crate::ffi::library::tabiya_status;
use crate::ffi::pointers::*;
use crate::parts::HostBoard;
use crate::search::HostEvaluation;

/// The score of an evaluation callback is held to plus or minus this.
pub const TABIYA_EVALUATION_LIMIT: i32 = 19000;
const _: () = assert!(TABIYA_EVALUATION_LIMIT == HostEvaluation::LIMIT);

/// Gives a position's score in centipawns for the side to move. `board` lasts until it returns.
/// Its `size` is the library's: read no field beyond that, and in a copy set it to your own sizeof.
///
/// It runs on all of the engine's search threads at once, each with its own `user_data`, and on
/// the thread that calls tabiya_engine_evaluate, with the first. Of its own engine it may call only
/// tabiya_engine_stop. Scores are cached, so one position should always get the same. The search
/// finds mates and draws itself.
pub type tabiya_evaluation_callback =
    Option<unsafe extern "C" fn(user_data: *mut c_void, board: *const tabiya_bitboards) -> i32>;

/// By thread.
struct Pointers(Vec<*mut c_void>);

// SAFETY: we only hand them back, and the header says on which threads.
unsafe impl Send for Pointers {}
// SAFETY: as above.
unsafe impl Sync for Pointers {}

impl Pointers {
    fn of_thread(&self, thread: usize) -> *mut c_void {
        self.0.get(thread).copied().unwrap_or_default()
    }
}

/// ======== YOUR EVALUATION ========
///
/// Makes an idle engine search over your evaluation, which sees boards in a TABIYA_LAYOUT_. The
/// engine forgets its searches, and reports scores on your scale. A NULL `callback` brings back
/// the evaluation that the options choose; until then they only wait their turn.
///
/// Thread n gets `user_data[n]`, which must last until the evaluation is replaced or the engine is
/// freed. The array is copied. `count` must be at least the Threads option, now and whenever that
/// is set; or it is 0, and every thread gets NULL. As the first pointer is the main thread's,
/// tabiya_engine_evaluate gives TABIYA_ERROR_BUSY during a search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_engine_set_evaluation(
    engine: *mut tabiya_engine,
    callback: tabiya_evaluation_callback,
    layout: u32,
    user_data: *const *mut c_void,
    count: usize,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rules for ownership and lists.
        let (engine, pointers) =
            unsafe { (shared(engine, "engine")?, array(user_data, count, "user_data")?) };
        let (pointers, host_layout) = (Pointers(pointers.to_vec()), known_layout(layout, "layout")?);
        let evaluation = callback.map(|callback| {
            HostEvaluation::new(Some(count).filter(|&count| count > 0), move |thread, position: &Position| {
                let board = tabiya_bitboards::of(&HostBoard::of(position, host_layout), layout);
                // SAFETY: the host gave the function for this.
                unsafe { callback(pointers.of_thread(thread), &board) }
            })
        });
        Ok(engine.engine.set_host_evaluation(evaluation)?)
    })
}
