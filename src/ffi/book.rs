//! Opening books.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use super::game::tabiya_game;
use super::library::tabiya_status;
use super::moves::{move_number, tabiya_move};
use super::pointers::*;
use crate::book::{Book, BookMove};

/// A Polyglot opening book, held in memory.
pub struct tabiya_book(pub(super) Book);

/// A move of a book.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tabiya_book_move {
    pub size: u32,
    pub r#move: tabiya_move,
    /// How often to play it, against the other moves of its position. Zero is never.
    pub weight: u32,
}

// SAFETY: a size, then integers.
unsafe impl Growable for tabiya_book_move {}

/// ======== BOOKS ========
///
/// Reads a book and checks it. An engine plays from one by its BookFile and OwnBook options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_book_open(
    path: *const c_char,
    book: Option<&mut MaybeUninit<Box<tabiya_book>>>,
) -> tabiya_status {
    // SAFETY: the rule for text.
    call(|| put(need!(book), Box::new(tabiya_book(Book::open(unsafe { utf8(path, "path") }?.as_ref())?))))
}

/// The same for a copy of `size` bytes, such as a resource of your program.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_book_from_memory(
    bytes: *const c_void,
    size: usize,
    book: Option<&mut MaybeUninit<Box<tabiya_book>>>,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for lists.
        let bytes = unsafe { array(bytes.cast(), size, "bytes") }?;
        put(need!(book), Box::new(tabiya_book(Book::from_bytes(bytes)?)))
    })
}

/// Lists the book's legal moves in the game's current position, each once, the heaviest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_book_moves(
    book: Option<&tabiya_book>,
    game: Option<&tabiya_game>,
    moves: *mut tabiya_book_move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rules for lists and structs.
        let moves = unsafe { Buffer::new(moves, capacity, Some(need!(count)), "moves") }?;
        let convert = |BookMove { mv, weight }| tabiya_book_move {
            size: 0,
            r#move: move_number(mv),
            weight: weight.into(),
        };
        moves.put_structs(need!(book).0.moves(&need!(game).0).into_iter().map(convert))
    })
}

/// Frees a book.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_book_free(book: Option<Box<tabiya_book>>) {
    drop(book);
}
