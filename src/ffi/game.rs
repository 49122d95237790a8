//! Games: their life, their FEN and their state.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::library::tabiya_status;
use super::pointers::*;
use crate::chess::{Game, Outcome, Rules};

/// A start position and the moves made from it, of any length.
pub struct tabiya_game(pub(super) Game);

/// Position flag: castle from any starting squares, and write that as the king taking its rook.
pub const TABIYA_POSITION_CHESS960: u32 = 1;
/// Position flag: refuse unreachable material, and castling or en passant that cannot apply.
pub const TABIYA_POSITION_STRICT: u32 = 2;

/// FEN flag: write castling rights as the rooks' files.
pub const TABIYA_FEN_SHREDDER: u32 = 1;
/// A capacity that holds any FEN.
#[allow(dead_code, reason = "only C uses it")]
pub const TABIYA_FEN_CAPACITY: usize = 128;

/// Outcome: the game goes on.
pub const TABIYA_OUTCOME_NONE: u32 = 0;
/// Outcome: the side to move is mated. This comes before any draw.
pub const TABIYA_OUTCOME_CHECKMATE: u32 = 1;
/// Outcome: the side to move has no move and is not in check.
pub const TABIYA_OUTCOME_STALEMATE: u32 = 2;
/// Outcome: neither side has the pieces to mate.
pub const TABIYA_OUTCOME_INSUFFICIENT_MATERIAL: u32 = 3;
/// Outcome: a draw may be claimed by the fifty-move rule.
pub const TABIYA_OUTCOME_FIFTY_MOVES: u32 = 4;
/// Outcome: a draw may be claimed, as the position stands for the third time.
pub const TABIYA_OUTCOME_REPETITION: u32 = 5;

/// How a game stands.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tabiya_state {
    pub size: u32,
    /// TABIYA_WHITE or TABIYA_BLACK.
    pub side_to_move: u32,
    pub in_check: u32,
    /// A TABIYA_OUTCOME_ value. Moves that are legal can be made whatever it is.
    pub outcome: u32,
    pub is_chess960: u32,
    /// The moves, of either side, that can be taken back.
    pub plies: u32,
}

// SAFETY: a size, then integers.
unsafe impl Growable for tabiya_state {}

pub(super) fn outcome_number(outcome: Option<Outcome>) -> u32 {
    match outcome {
        None => TABIYA_OUTCOME_NONE,
        Some(Outcome::Checkmate) => TABIYA_OUTCOME_CHECKMATE,
        Some(Outcome::Stalemate) => TABIYA_OUTCOME_STALEMATE,
        Some(Outcome::InsufficientMaterial) => TABIYA_OUTCOME_INSUFFICIENT_MATERIAL,
        Some(Outcome::FiftyMoves) => TABIYA_OUTCOME_FIFTY_MOVES,
        Some(Outcome::Repetition) => TABIYA_OUTCOME_REPETITION,
    }
}

pub(super) fn rules_of(flags: u32) -> Checked<Rules> {
    known_flags(flags, TABIYA_POSITION_CHESS960 | TABIYA_POSITION_STRICT, "flags")?;
    let rules = if flags & TABIYA_POSITION_CHESS960 != 0 { Rules::CHESS960 } else { Rules::STANDARD };
    Ok(if flags & TABIYA_POSITION_STRICT != 0 { rules.strict() } else { rules })
}

/// ======== GAMES ========
///
/// Makes a game at the start of standard chess.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_game_new(game: Option<&mut MaybeUninit<Box<tabiya_game>>>) -> tabiya_status {
    call(|| put(need!(game), Box::new(tabiya_game(Game::new()))))
}

/// Makes a copy of a game, with its history.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_game_clone(
    game: Option<&tabiya_game>,
    copy: Option<&mut MaybeUninit<Box<tabiya_game>>>,
) -> tabiya_status {
    call(|| put(need!(copy), Box::new(tabiya_game(need!(game).0.try_clone()?))))
}

/// Frees a game. A search that was started from it goes on.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_game_free(game: Option<Box<tabiya_game>>) {
    drop(game);
}

/// Starts the game anew from a FEN, X-FEN or Shredder-FEN, with any TABIYA_POSITION_ flags.
///
/// Fields after the board may be missing, and EPD operations after them are passed over, in any
/// encoding. Rights that name files make it a game of Chess960 if they need to. Any position is
/// taken that has one king a side, no pawn on the first or last rank, and no check on the side not
/// to move. Castling rights and en passant squares that cannot apply are dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_game_set_fen(
    game: Option<&mut tabiya_game>,
    fen: *const c_char,
    flags: u32,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for text.
        let (game, fen) = (need!(game), unsafe { lossy_text(fen, "fen") }?);
        game.0 = Game::from_fen(&fen, rules_of(flags)?)?;
        Ok(())
    })
}

/// Starts the game anew as Chess960, from the start with this number: 0 to 959, where 518 is that of
/// standard chess.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_game_set_chess960_start(
    game: Option<&mut tabiya_game>,
    number: u32,
) -> tabiya_status {
    call(|| {
        need!(game).0 = Game::chess960_start(number)?;
        Ok(())
    })
}

/// Writes the current position as FEN; in Chess960, as X-FEN. `flags` is 0 or TABIYA_FEN_SHREDDER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_game_get_fen(
    game: Option<&tabiya_game>,
    flags: u32,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    call(|| {
        let game = &need!(game).0;
        known_flags(flags, TABIYA_FEN_SHREDDER, "flags")?;
        let fen = if flags & TABIYA_FEN_SHREDDER != 0 { game.shredder_fen() } else { game.fen() };
        // SAFETY: the rule for text.
        unsafe { put_text(text, capacity, length, &fen) }
    })
}

/// Tells whose turn it is, and about check and the outcome.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_game_state(
    game: Option<&tabiya_game>,
    state: *mut tabiya_state,
) -> tabiya_status {
    call(|| {
        let game = &need!(game).0;
        let value = tabiya_state {
            size: 0,
            side_to_move: game.side_to_move() as u32,
            in_check: game.in_check().into(),
            outcome: outcome_number(game.outcome()),
            is_chess960: game.is_chess960().into(),
            plies: game.moves().len() as u32,
        };
        // SAFETY: the rule for structs.
        unsafe { put_struct(state, "state", &value) }
    })
}

/// A key of the current position without its counters, as for a cache of your analysis. It is that
/// of Polyglot books, and so the same in every version.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_game_key(
    game: Option<&tabiya_game>,
    key: Option<&mut MaybeUninit<u64>>,
) -> tabiya_status {
    call(|| put(need!(key), need!(game).0.key()))
}

/// Counts the legal move sequences of `depth` plies, at most 32. It cannot be interrupted.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_game_perft(
    game: Option<&tabiya_game>,
    depth: u32,
    nodes: Option<&mut MaybeUninit<u64>>,
) -> tabiya_status {
    call(|| put(need!(nodes), need!(game).0.perft(depth)?))
}
