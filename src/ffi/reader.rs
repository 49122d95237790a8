//! Readers of PGN and EPD.

use std::ffi::{c_char, c_void};
use std::io::Cursor;
use std::mem::MaybeUninit;

use super::library::tabiya_status;
use super::pointers::*;
use crate::notation::Reader;
use crate::platform::memory::growth;

/// A stream of PGN games or of EPD records, in UTF-8, UTF-16 or an older encoding, which it guesses,
/// and with any line ends. It needs memory for one at a time, and for what it was fed.
pub struct tabiya_reader(pub(super) Reader<'static>);

impl tabiya_reader {
    fn hungry(&mut self) -> Checked<&mut Reader<'static>> {
        let is_hungry = self.0.is_hungry();
        is_hungry.then_some(&mut self.0).ok_or_else(|| invalid("reader", "has all of its input already"))
    }
}

/// The name of a game's tag, or of a record's operation, by its number.
pub(super) fn nth_name<'a>(
    mut pairs: impl ExactSizeIterator<Item = (&'a str, &'a str)>,
    index: u32,
) -> Checked<&'a str> {
    let count = pairs.len();
    let missing = || invalid("index", format_args!("is {index}, but there are {count}"));
    pairs.nth(index as usize).map(|(name, _)| name).ok_or_else(missing)
}

/// ======== READERS ========
///
/// Makes a reader of a regular file, for tabiya_reader_next_pgn or tabiya_reader_next_epd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_reader_open(
    path: *const c_char,
    reader: Option<&mut MaybeUninit<Box<tabiya_reader>>>,
) -> tabiya_status {
    // SAFETY: the rule for text.
    call(|| put(need!(reader), Box::new(tabiya_reader(Reader::open(unsafe { utf8(path, "path") }?)?))))
}

/// Makes a reader of a copy of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_reader_from_memory(
    bytes: *const c_void,
    size: usize,
    reader: Option<&mut MaybeUninit<Box<tabiya_reader>>>,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for lists.
        let (place, bytes) = (need!(reader), unsafe { array(bytes.cast::<u8>(), size, "bytes") }?);
        let reader = Reader::new(Cursor::new(growth::copy(bytes)?));
        put(place, Box::new(tabiya_reader(reader)))
    })
}

/// Makes a reader that you feed, as from a socket or a decompressor. After each feed, and after
/// tabiya_reader_finish, take games or records until there is none.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_reader_new(reader: Option<&mut MaybeUninit<Box<tabiya_reader>>>) -> tabiya_status {
    call(|| put(need!(reader), Box::new(tabiya_reader(Reader::fed()))))
}

/// Names the encoding, in place of a guess, by a label of the WHATWG Encoding Standard such as
/// "windows-1251" or "utf-8". Call it before the first read or feed. A byte-order mark overrules it.
/// Bytes that it lacks break their game or record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_reader_set_encoding(
    reader: Option<&mut tabiya_reader>,
    name: *const c_char,
) -> tabiya_status {
    // SAFETY: the rule for text.
    call(|| Ok(need!(reader).0.set_encoding(unsafe { utf8(name, "name") }?)?))
}

/// Gives the next bytes to a reader from tabiya_reader_new. They may end anywhere, even within a
/// character.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_reader_feed(
    reader: Option<&mut tabiya_reader>,
    bytes: *const c_void,
    size: usize,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for lists.
        let (reader, bytes) = (need!(reader), unsafe { array(bytes.cast(), size, "bytes") }?);
        Ok(reader.hungry()?.feed(bytes)?)
    })
}

/// Says that nothing more will be fed, which completes the last game or record.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_reader_finish(reader: Option<&mut tabiya_reader>) -> tabiya_status {
    call(|| need!(reader).hungry().map(Reader::finish))
}

/// The line, from 1, on which the last game or record began; after a broken one, that of the fault.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_reader_line(
    reader: Option<&tabiya_reader>,
    line: Option<&mut MaybeUninit<u64>>,
) -> tabiya_status {
    call(|| put(need!(line), need!(reader).0.line()))
}

/// Writes the last game or record as it stood in the input, even if it was broken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_reader_text(
    reader: Option<&tabiya_reader>,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    // SAFETY: the rule for text.
    call(|| unsafe { put_text(text, capacity, length, need!(reader).0.text()) })
}

/// Writes the lines that the last tabiya_reader_next_pgn passed over: titles and '%' lines before its
/// game or in it, or after the last game if it gave none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_reader_skipped_text(
    reader: Option<&tabiya_reader>,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    // SAFETY: the rule for text.
    call(|| unsafe { put_text(text, capacity, length, need!(reader).0.skipped_text()) })
}

/// Frees a reader, and closes its file. What it gave out lives on.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_reader_free(reader: Option<Box<tabiya_reader>>) {
    drop(reader);
}
