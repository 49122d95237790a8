//! Positions with their operations.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::game::{rules_of, tabiya_game};
use super::library::tabiya_status;
use super::moves::{put_moves, tabiya_move};
use super::pointers::*;
use super::reader::{nth_name, tabiya_reader};
use crate::notation::Epd;

/// One record of an EPD file: a position and its operations. It never changes.
pub struct tabiya_epd(Epd);

/// ======== EPD ========
///
/// Reads the next EPD record or FEN, with any TABIYA_POSITION_ flags. `epd` receives NULL at the
/// end, or if the reader must first be fed. Blank lines are passed over, as are those that start
/// with '#', ';', '%' or two slashes.
///
/// A broken record gives TABIYA_ERROR_INVALID_DATA and a message with its line; the next call goes
/// on after it.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_reader_next_epd(
    reader: Option<&mut tabiya_reader>,
    flags: u32,
    epd: Option<&mut MaybeUninit<Option<Box<tabiya_epd>>>>,
) -> tabiya_status {
    call(|| {
        let (reader, place) = (need!(reader), need!(epd));
        put(place, reader.0.next_epd(rules_of(flags)?).transpose()?.map(|epd| Box::new(tabiya_epd(epd))))
    })
}

/// Sets `game` to the record's position, with the counters of "hmvc" and "fmvn".
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_epd_game(epd: Option<&tabiya_epd>, game: Option<&mut tabiya_game>) -> tabiya_status {
    call(|| {
        need!(game).0.clone_from(need!(epd).0.game());
        Ok(())
    })
}

/// The number of operations.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_epd_operation_count(
    epd: Option<&tabiya_epd>,
    count: Option<&mut MaybeUninit<u32>>,
) -> tabiya_status {
    call(|| put(need!(count), need!(epd).0.operations().len() as u32))
}

/// Writes the opcode of an operation. They are numbered from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_epd_opcode(
    epd: Option<&tabiya_epd>,
    index: u32,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    // SAFETY: the rule for text.
    call(|| unsafe { put_text(text, capacity, length, nth_name(need!(epd).0.operations(), index)?) })
}

/// Writes what follows an opcode such as "id", without quotes, or empty text if the record lacks it.
/// Several operands are joined by spaces. Opcodes are compared without regard to case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_epd_operand(
    epd: Option<&tabiya_epd>,
    opcode: *const c_char,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    // SAFETY: the rule for text.
    call(|| unsafe {
        put_text(text, capacity, length, need!(epd).0.operand(utf8(opcode, "opcode")?).unwrap_or_default())
    })
}

/// Lists the moves of an operation such as "bm" or "am"; none if the record lacks it. Those of "pv"
/// follow one another, and all others are alternatives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_epd_moves(
    epd: Option<&tabiya_epd>,
    opcode: *const c_char,
    moves: *mut tabiya_move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rules for text and lists.
        let (opcode, moves) =
            unsafe { (utf8(opcode, "opcode")?, Buffer::new(moves, capacity, Some(need!(count)), "moves")?) };
        put_moves(moves, &need!(epd).0.moves(opcode)?)
    })
}

/// The moves to mate, by "dm 3" or "bm #3": negative if the side to move is the one to be mated, and
/// 0 if the record names no mate.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_epd_mate(
    epd: Option<&tabiya_epd>,
    moves: Option<&mut MaybeUninit<i32>>,
) -> tabiya_status {
    call(|| put(need!(moves), need!(epd).0.mate()?.unwrap_or(0)))
}

/// Frees a record.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_epd_free(epd: Option<Box<tabiya_epd>>) {
    drop(epd);
}
