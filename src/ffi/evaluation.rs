//! The classical evaluation, which needs no engine.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::game::tabiya_game;
use super::library::tabiya_status;
use super::pointers::*;
use crate::eval::classical::{Term, evaluate_once, terms as terms_of};

/// What one part of the classical evaluation gives each side, in centipawns.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tabiya_term {
    pub size: u32,
    pub white: i32,
    pub black: i32,
    /// Such as "mobility".
    pub name: [c_char; 32],
}

// SAFETY: a size, then integers.
unsafe impl Growable for tabiya_term {}

/// ======== EVALUATION ========
///
/// The classical evaluation for the side to move, in its own centipawns, without any search.
/// tabiya_engine_evaluate gives an engine's evaluation on the scale of its scores.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_game_evaluate(
    game: Option<&tabiya_game>,
    centipawns: Option<&mut MaybeUninit<i32>>,
) -> tabiya_status {
    call(|| put(need!(centipawns), evaluate_once(need!(game).0.position())))
}

/// Lists the terms of that evaluation. The sum of `white - black` is its value for White. Every
/// position has the same terms, but another version may have others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_game_evaluation_terms(
    game: Option<&tabiya_game>,
    terms: *mut tabiya_term,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rules for lists and structs.
        let terms = unsafe { Buffer::new(terms, capacity, Some(need!(count)), "terms") }?;
        let convert =
            |Term { name, white, black }| tabiya_term { size: 0, white, black, name: fixed_text(name) };
        terms.put_structs(terms_of(need!(game).0.position()).into_iter().map(convert))
    })
}
