//! Bit scans and counts.

use super::attacks::layout_of;
use crate::parts::bits::{Method, NO_BIT};

/// Bit method: the best for the processor. An unknown method counts as this.
#[allow(dead_code, reason = "only C uses it")]
pub const TABIYA_BITS_AUTO: u32 = 0;
/// Bit method: the processor's instructions, and where it lacks one a portable substitute.
pub const TABIYA_BITS_HARDWARE: u32 = 1;
/// Bit method: a multiplication by a De Bruijn number. It counts by a parallel sum.
pub const TABIYA_BITS_DE_BRUIJN: u32 = 2;
/// Bit method: Walter Faxon's 32-bit hash. It counts by a parallel sum, and multiplies nothing.
pub const TABIYA_BITS_FAXON: u32 = 3;
/// Bit method: Tucano's tables of 16-bit words. The first use fills their 576 KiB.
pub const TABIYA_BITS_WORD_TABLES: u32 = 4;

/// The bit that an empty board has, and the square that lies off the board.
pub const TABIYA_NO_SQUARE: u32 = 64;
const _: () = assert!(TABIYA_NO_SQUARE == NO_BIT);

/// Runs `work` by the method of this number. The default stays clear of the others' dispatch.
#[inline(always)]
fn by_method(number: u32, work: impl FnOnce(Method) -> u32) -> u32 {
    #[inline(never)]
    fn by_named_method(number: u32, work: impl FnOnce(Method) -> u32) -> u32 {
        work(match number {
            TABIYA_BITS_HARDWARE => Method::Hardware,
            TABIYA_BITS_DE_BRUIJN => Method::DeBruijn,
            TABIYA_BITS_FAXON => Method::Faxon,
            TABIYA_BITS_WORD_TABLES => Method::WordTables,
            _ => Method::BEST,
        })
    }
    if number == TABIYA_BITS_AUTO { work(Method::BEST) } else { by_named_method(number, work) }
}

/// ======== BITS ========
///
/// From here on come the parts for an engine with its own board. Those that return no status take
/// any values, allocate nothing unless they leave a message, and may be called from any thread.
/// tabiya_inline.h has inline forms of the smallest, which save the call.
///
/// The number of the least significant bit that is set, or TABIYA_NO_SQUARE if none is. `method`
/// is a TABIYA_BITS_ value; all give the same answers.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_first_bit(board: u64, method: u32) -> u32 {
    by_method(method, move |method| method.first(board))
}

/// The number of the most significant bit that is set, or TABIYA_NO_SQUARE if none is.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_last_bit(board: u64, method: u32) -> u32 {
    by_method(method, move |method| method.last(board))
}

/// Clears the least significant bit that is set, and gives its number. An empty board, or NULL,
/// gives TABIYA_NO_SQUARE.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_pop_first_bit(board: Option<&mut u64>, method: u32) -> u32 {
    board.map_or(NO_BIT, |board| by_method(method, move |method| method.pop_first(board)))
}

/// The same for the most significant bit.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_pop_last_bit(board: Option<&mut u64>, method: u32) -> u32 {
    board.map_or(NO_BIT, |board| by_method(method, move |method| method.pop_last(board)))
}

/// How many bits are set.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_count_bits(board: u64, method: u32) -> u32 {
    by_method(method, move |method| method.count(board))
}

/// Writes a board's squares in a TABIYA_LAYOUT_, lowest first, and gives their number. `squares`
/// needs room for that many, and 64 is always enough. NULL or an unknown layout gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_list_squares(board: u64, layout: u32, squares: *mut u8) -> u32 {
    let Some(layout) = layout_of(layout).filter(|_| !squares.is_null()) else { return 0 };
    layout.squares(board).fold(0, |count, square| {
        // SAFETY: the caller has room for every square of the board.
        unsafe { squares.add(count as usize).write(square) };
        count + 1
    })
}
