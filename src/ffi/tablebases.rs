//! Endgame tablebases.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::sync::Arc;

use super::engine::tabiya_engine;
use super::game::tabiya_game;
use super::library::tabiya_status;
use super::moves::{move_number, tabiya_move};
use super::pointers::*;
use crate::syzygy::{Probe, Tablebases, Wdl};

/// A set of Syzygy tables. Their files must not change while it lives.
pub struct tabiya_tablebases(pub(super) Arc<Tablebases>);

/// Tablebase result: a loss.
pub const TABIYA_WDL_LOSS: i32 = -2;
/// Tablebase result: a draw that would be a loss if no draw could be claimed.
pub const TABIYA_WDL_BLESSED_LOSS: i32 = -1;
/// Tablebase result: a draw.
pub const TABIYA_WDL_DRAW: i32 = 0;
/// Tablebase result: a draw that would be a win if no draw could be claimed.
pub const TABIYA_WDL_CURSED_WIN: i32 = 1;
/// Tablebase result: a win.
pub const TABIYA_WDL_WIN: i32 = 2;

/// What the tablebases say of a game's current position.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tabiya_probe {
    pub size: u32,
    /// The TABIYA_WDL_ result for the side to move. With a DTZ table it allows for this game's
    /// fifty-move counter and repetitions.
    pub wdl: i32,
    /// Whether the ending has a DTZ table.
    pub has_dtz: u32,
    /// If so, the plies to the next capture, pawn move or mate with best play, as if the counter
    /// were zero: positive for a win, negative for a loss, 0 for a draw. It may be one too few.
    pub dtz: i32,
    /// A best move, which with a DTZ table converts a win; TABIYA_NO_MOVE if none is legal.
    pub best_move: tabiya_move,
}

// SAFETY: a size, then integers.
unsafe impl Growable for tabiya_probe {}

impl From<Probe> for tabiya_probe {
    fn from(found: Probe) -> tabiya_probe {
        tabiya_probe {
            size: 0,
            wdl: wdl_number(found.wdl),
            has_dtz: found.dtz.is_some().into(),
            dtz: found.dtz.unwrap_or_default(),
            best_move: move_number(found.best_move),
        }
    }
}

pub(super) fn wdl_number(wdl: Wdl) -> i32 {
    match wdl {
        Wdl::Loss => TABIYA_WDL_LOSS,
        Wdl::BlessedLoss => TABIYA_WDL_BLESSED_LOSS,
        Wdl::Draw => TABIYA_WDL_DRAW,
        Wdl::CursedWin => TABIYA_WDL_CURSED_WIN,
        Wdl::Win => TABIYA_WDL_WIN,
    }
}

/// ======== TABLEBASES ========
///
/// Finds the tables in directories that are separated as in the PATH variable. Each is loaded when
/// first needed. tabiya_engine_set_tablebases has an engine search with them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_tablebases_open(
    directories: *const c_char,
    tablebases: Option<&mut MaybeUninit<Box<tabiya_tablebases>>>,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for text.
        let directories = unsafe { utf8(directories, "directories") }?;
        put(need!(tablebases), Box::new(tabiya_tablebases(Tablebases::open(directories)?.into())))
    })
}

/// The same for copies of `count` tables, such as resources of your program, which are checked at once.
/// Table i has `sizes[i]` bytes at `tables[i]`, and `names[i]` is the name of its file, such as "KRvK.rtbw".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_tablebases_from_memory(
    names: *const *const c_char,
    tables: *const *const c_void,
    sizes: *const usize,
    count: usize,
    tablebases: Option<&mut MaybeUninit<Box<tabiya_tablebases>>>,
) -> tabiya_status {
    call(|| {
        let place = need!(tablebases);
        // SAFETY: the rules for lists and text.
        let named = unsafe {
            let (names, tables, sizes) = (
                array(names, count, "names")?,
                array(tables, count, "tables")?,
                array(sizes, count, "sizes")?,
            );
            let table =
                |i: usize| Ok((utf8(names[i], "names")?, array(tables[i].cast(), sizes[i], "tables")?));
            (0..count).map(table).collect::<Checked<Vec<_>>>()?
        };
        put(place, Box::new(tabiya_tablebases(Tablebases::from_bytes(named)?.into())))
    })
}

/// Has an idle engine search with these tables, in place of its SyzygyPath, or with none for NULL.
/// Engines share the tables, and you may free them at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_engine_set_tablebases(
    engine: *mut tabiya_engine,
    tablebases: Option<&tabiya_tablebases>,
) -> tabiya_status {
    let tablebases = tablebases.map(|tablebases| tablebases.0.clone());
    // SAFETY: the rule for ownership.
    call(|| Ok(unsafe { shared(engine, "engine") }?.engine.set_tablebases(tablebases)?))
}

/// The pieces, kings and pawns included, of the largest ending that has a table.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_tablebases_max_pieces(
    tablebases: Option<&tabiya_tablebases>,
    pieces: Option<&mut MaybeUninit<u32>>,
) -> tabiya_status {
    call(|| put(need!(pieces), need!(tablebases).0.max_pieces() as u32))
}

/// Looks up the game's current position. With castling rights or more than seven pieces, that is
/// TABIYA_ERROR_INVALID_ARGUMENT. A missing table is TABIYA_ERROR_IO, and a damaged one
/// TABIYA_ERROR_INVALID_DATA.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_tablebases_probe(
    tablebases: Option<&tabiya_tablebases>,
    game: Option<&tabiya_game>,
    probe: *mut tabiya_probe,
) -> tabiya_status {
    call(|| {
        let found = need!(tablebases).0.probe(&need!(game).0)?;
        // SAFETY: the rule for structs.
        unsafe { put_struct(probe, "probe", &found.into()) }
    })
}

/// Frees the tables.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_tablebases_free(tablebases: Option<Box<tabiya_tablebases>>) {
    drop(tablebases);
}
