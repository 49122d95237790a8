//! What orders the host's moves, beside the picker.

use std::slice;

use crate::parts::history;

/// No history score leaves the range of plus or minus this.
pub const TABIYA_HISTORY_LIMIT: i32 = 16384;
const _: () = assert!(TABIYA_HISTORY_LIMIT == history::LIMIT);

/// Whether a slice may be made of it. A count that was a negative `int` must not abort the host.
#[inline(always)]
fn is_array<T>(first: *const T, count: usize) -> bool {
    !first.is_null() && first.is_aligned() && count <= i32::MAX as usize
}

/// ======== ORDERING ========
///
/// The greatest of exactly 64 keys, without a branch: the heart of Gerd Isenberg's picker, for
/// those who want it bare. Make each key `score * 64 + index`, and fill unused and picked places
/// with INT16_MIN. Count your picks, since a score of -512 at index 0 equals that filler. The keys
/// need no special alignment. NULL gives INT16_MIN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_greatest_key(keys: *const i16) -> i16 {
    if keys.is_null() {
        return i16::MIN;
    }
    // SAFETY: the caller has 64 keys. The compiler makes this Isenberg's eight vectors.
    unsafe { keys.cast::<[i16; 64]>().read_unaligned() }.into_iter().fold(i16::MIN, i16::max)
}

/// Teaches a history table about a cutoff at `depth` plies: the score in slot `best` rises, and
/// those of the `tried_count` moves `tried` before it fall. `best` may be among them.
///
/// The table is your own array of `slot_count` scores, which start as zeros and which you read
/// directly. A slot is whatever you index by, such as `from * 64 + to`; one beyond the table is
/// passed over. An array that is NULL, misaligned or too long counts as empty. One thread uses a
/// table at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_history_update(
    history: *mut i16,
    slot_count: usize,
    best: u32,
    tried: *const u32,
    tried_count: usize,
    depth: i32,
) {
    if is_array(history, slot_count) {
        // SAFETY: the rule for lists.
        let (history, tried) = unsafe {
            let tried =
                if is_array(tried, tried_count) { slice::from_raw_parts(tried, tried_count) } else { &[] };
            (slice::from_raw_parts_mut(history, slot_count), tried)
        };
        history::update(history, best, tried, depth);
    }
}

/// One history score after a bonus of your own, which may be negative:
/// `score + bonus - score * abs(bonus) / TABIYA_HISTORY_LIMIT`, with both first held to the limit.
/// The bonus of tabiya_history_update is 128 a ply, from 1 ply up to 16.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_history_adjust(score: i16, bonus: i32) -> i16 {
    history::adjusted(score, bonus)
}
