//! The names of openings.

use std::ffi::c_char;

use crate::ffi::game::tabiya_game;
use crate::ffi::library::tabiya_status;
use crate::ffi::pointers::*;
use crate::openings::Opening;

/// A named opening. The names are those of lichess-org/chess-openings.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tabiya_opening {
    pub size: u32,
    /// How many of the game's moves led to the position with this name.
    pub plies: u32,
    /// How many led to its last position on any named line. The move after those left the book.
    pub book_plies: u32,
    /// Such as "B90". It is empty, and so is the name, if no position of the game has one.
    pub eco: [c_char; 4],
    /// Such as "Sicilian Defense: Najdorf Variation".
    pub name: [c_char; 256],
}

// SAFETY: a size, then integers.
unsafe impl Growable for tabiya_opening {}

impl tabiya_opening {
    pub(super) fn of(opening: Option<&Opening>) -> tabiya_opening {
        opening.map_or(Growable::ZERO, |opening| tabiya_opening {
            size: 0,
            plies: opening.plies as u32,
            book_plies: opening.book_plies as u32,
            eco: fixed_text(&opening.eco),
            name: fixed_text(&opening.name),
        })
    }
}

/// ======== OPENINGS AND MOTIFS ========
///
/// Writes the name of the last position in the game that has one, by whatever moves it was reached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_game_opening(
    game: Option<&tabiya_game>,
    opening: *mut tabiya_opening,
) -> tabiya_status {
    // SAFETY: the rule for structs.
    call(|| unsafe { put_struct(opening, "opening", &tabiya_opening::of(need!(game).0.opening().as_ref())) })
}
