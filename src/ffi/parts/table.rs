//! The transposition table for the host's own search.

use std::mem::MaybeUninit;

use crate::ffi::library::tabiya_status;
use crate::ffi::pointers::*;
use crate::ffi::report::{TABIYA_BOUND_EXACT, TABIYA_BOUND_LOWER, TABIYA_BOUND_UPPER, bound_number};
use crate::parts::table::{Entry, HostTable};
use crate::search::Bound;

/// A transposition table for your own keys, moves and scores. Any number of threads may use it at
/// once, without locks. It compares the whole key, and never gives a mixture of two entries.
pub struct tabiya_table(HostTable);

/// What a table knows about a position. This struct never grows.
#[repr(C)]
pub struct tabiya_table_entry {
    /// In your own encoding, in which 0 must be no move.
    pub best_move: u32,
    pub score: i32,
    /// In plies. It is stored from -128 to 127, and held to that range.
    pub depth: i32,
    /// A TABIYA_BOUND_ value.
    pub bound: u32,
}

/// # Safety
/// The rule for ownership.
#[inline(always)]
unsafe fn with_table(table: *mut tabiya_table, work: impl FnOnce(&HostTable)) {
    // SAFETY: as above.
    if let Some(table) = unsafe { table.as_ref() } {
        work(&table.0);
    }
}

/// ======== TRANSPOSITION TABLES ========
///
/// Makes an empty table. `megabytes` is at least 1, and each holds 65536 entries.
///
/// A score of `slowest_mate` or more, or of its negative or less, is a mate that counts plies from
/// the root, as in `MATE - ply`; the table adjusts it between the ply where it is stored and the
/// ply where it is found. With 0 no score is adjusted.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_table_new(
    megabytes: u32,
    slowest_mate: i32,
    table: Option<&mut MaybeUninit<Box<tabiya_table>>>,
) -> tabiya_status {
    call(|| {
        let place = need!(table);
        if megabytes == 0 {
            return Err(invalid("megabytes", "is 0, and a table needs at least 1"));
        }
        let slowest_mate = u32::try_from(slowest_mate)
            .map_err(|_| invalid("slowest_mate", format_args!("is {slowest_mate}, below zero")))?;
        put(
            place,
            Box::new(tabiya_table(HostTable::new(megabytes, Some(slowest_mate).filter(|&mate| mate > 0))?)),
        )
    })
}

/// Frees a table.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_table_free(table: Option<Box<tabiya_table>>) {
    drop(table);
}

/// Empties the table, as for a new game. Here and below, a NULL table holds nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_table_clear(table: *mut tabiya_table) {
    // SAFETY: the rule for ownership.
    unsafe { with_table(table, HostTable::clear) }
}

/// Makes every entry one search older, and so readier to be replaced. Call it once for each search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_table_age(table: *mut tabiya_table) {
    // SAFETY: the rule for ownership.
    unsafe { with_table(table, HostTable::begin_search) }
}

/// Starts to fetch a key's entries into the cache. Call it as soon as the key is known.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_table_prefetch(table: Option<&tabiya_table>, key: u64) {
    table.inspect(|table| table.0.prefetch(key));
}

/// Looks up a position that is `ply` plies from the root. It gives 1 and writes `entry`, which may
/// be NULL, or gives 0.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_table_probe(
    table: Option<&tabiya_table>,
    key: u64,
    ply: u32,
    entry: Option<&mut MaybeUninit<tabiya_table_entry>>,
) -> u32 {
    let Some(Entry { best_move, score, depth, bound }) = table.and_then(|table| table.0.probe(key, ply))
    else {
        return 0;
    };
    if let Some(place) = entry {
        place.write(tabiya_table_entry { best_move, score, depth, bound: bound_number(bound) });
    }
    1
}

/// Stores what a search found `ply` plies from the root, in place of a shallow or old entry.
///
/// Where the key has an entry already, a `best_move` of 0 keeps its move; and it stays as it is if
/// it is from this search and 4 or more plies deeper, unless the new score is exact. An entry that
/// is NULL, or whose bound is unknown, is passed over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_table_store(
    table: *mut tabiya_table,
    key: u64,
    ply: u32,
    entry: Option<&tabiya_table_entry>,
) {
    let Some(&tabiya_table_entry { best_move, score, depth, bound }) = entry else { return };
    let bound = match bound {
        TABIYA_BOUND_EXACT => Bound::Exact,
        TABIYA_BOUND_LOWER => Bound::Lower,
        TABIYA_BOUND_UPPER => Bound::Upper,
        _ => return,
    };
    // SAFETY: the rule for ownership.
    unsafe { with_table(table, |table| table.store(key, ply, Entry { best_move, score, depth, bound })) }
}

/// How many entries in a thousand were stored since the table last aged, as UCI's `hashfull`.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_table_used(table: Option<&tabiya_table>) -> u32 {
    table.map_or(0, |table| table.0.thousandths_used())
}
