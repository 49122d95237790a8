//! Time management for the host's own search.

use std::mem::MaybeUninit;
use std::ptr;
use std::time::Duration;

use crate::ffi::library::tabiya_status;
use crate::ffi::limits::{duration, read_limits, tabiya_limits};
use crate::ffi::pointers::*;
use crate::parts::Iterations;
use crate::search::TimeBudget;

/// The time for one move, counted from the start of its search. A limit that does not apply is
/// INT64_MAX. You may change either. This struct needs no clearing or freeing, and never grows.
#[repr(C)]
pub struct tabiya_time_budget {
    /// The usual time after which no iteration begins.
    pub soft_ms: i64,
    /// The time at which to break off the search, even within an iteration.
    pub hard_ms: i64,
    pub opaque: [u64; 14],
}

const _: () = assert!(size_of::<Iterations>() <= size_of::<[u64; 14]>());
const _: () = assert!(align_of::<Iterations>() <= align_of::<u64>());

/// ======== TIME MANAGEMENT ========
///
/// Shares out the clock as Tabiya's search does. Of `limits` only the clock, the move time and
/// TABIYA_LIMITS_INFINITE count. `overhead_ms` is what you lose on each move between your answer and
/// the clock. `move_number` counts whole moves from 1; later ones get a greater share.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_time_budget_init(
    budget: Option<&mut MaybeUninit<tabiya_time_budget>>,
    limits: *const tabiya_limits,
    overhead_ms: u32,
    move_number: u32,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rules for structs and lists.
        let (place, limits) = (need!(budget), unsafe { read_limits(limits) }?);
        let TimeBudget { soft, hard } = TimeBudget::new(
            &limits,
            duration(overhead_ms.into()),
            move_number.try_into().unwrap_or(u16::MAX),
        );
        let milliseconds = |limit: Option<Duration>| {
            limit
                .filter(|_| !limits.infinite)
                .and_then(|time| time.as_millis().try_into().ok())
                .unwrap_or(i64::MAX)
        };
        put(
            place,
            tabiya_time_budget { soft_ms: milliseconds(soft), hard_ms: milliseconds(hard), opaque: [0; _] },
        )
    })
}

/// Call this after each finished iteration: it gives 1 if another is worth beginning, and else 0.
/// The soft limit stretches when the best move changes or the score falls, and shrinks while the
/// best move stays and takes most of the nodes. NULL gives 0.
///
/// `best_move` is in your own encoding, and `score` in centipawns. `best_move_percent` is that
/// move's share of the search's nodes, or 0 if you do not count them.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_time_budget_allows_iteration(
    budget: Option<&mut tabiya_time_budget>,
    elapsed_ms: i64,
    best_move: u32,
    score: i32,
    best_move_percent: u32,
) -> u32 {
    let Some(tabiya_time_budget { soft_ms, hard_ms, opaque }) = budget else { return 0 };
    let [soft, hard] = [*soft_ms, *hard_ms].map(|limit| (limit < i64::MAX).then(|| duration(limit)));
    // SAFETY: it fits, it is aligned, and any bytes are one.
    let iterations: &mut Iterations = unsafe { &mut *ptr::from_mut(opaque).cast() };
    iterations
        .allow_another(&TimeBudget { soft, hard }, duration(elapsed_ms), best_move, score, best_move_percent)
        .into()
}
