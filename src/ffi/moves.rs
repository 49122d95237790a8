//! Moves: listing, making, and reading and writing them.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::board::{kind_number, kind_of, piece_number, square_of};
use super::game::tabiya_game;
use super::library::tabiya_status;
use super::pointers::*;
use crate::chess::{Castling, Game, MAX_MOVES, Move, Square};
use crate::error::{Error, ErrorKind, Result};
use crate::notation::move_list::in_line;
use crate::notation::{Notation, coordinate};
use crate::platform::memory::growth;

/// A move of some position. Compare moves with `==`, but store them as text: the bits are private
/// and may differ between versions.
pub type tabiya_move = u32;

/// No move.
pub const TABIYA_NO_MOVE: u32 = 0;
/// A capacity that holds the moves of any position.
pub const TABIYA_MOVES_CAPACITY: usize = 320;
const _: () = assert!(MAX_MOVES <= TABIYA_MOVES_CAPACITY);

/// Notation: coordinates, as in "g1f3 e7e8q".
pub const TABIYA_NOTATION_UCI: u32 = 0;
/// Notation: standard algebraic, as in "Nf3 e8=Q+".
pub const TABIYA_NOTATION_SAN: u32 = 1;
/// Notation: standard algebraic with move numbers, as in "12... Nf6 13. e5".
pub const TABIYA_NOTATION_NUMBERED_SAN: u32 = 2;
/// A capacity that holds one move in any notation; n times this holds a line of n moves.
#[allow(dead_code, reason = "only C uses it")]
pub const TABIYA_MOVE_TEXT_CAPACITY: usize = 24;

/// What a move does on the board.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tabiya_move_info {
    pub size: u32,
    /// The squares as UCI has them. Castling goes from the king to its new square, or in Chess960
    /// to its rook.
    pub from_square: u32,
    pub to_square: u32,
    /// The TABIYA_PIECE that moves.
    pub piece: u32,
    /// The kind that a pawn becomes, or TABIYA_NO_PIECE.
    pub promotion: u32,
    /// The TABIYA_PIECE that is taken, or TABIYA_NO_PIECE.
    pub captured: u32,
    /// Where that piece stood, if there is one: `to_square`, except en passant.
    pub captured_square: u32,
    pub is_en_passant: u32,
    pub gives_check: u32,
    pub is_castling: u32,
    /// For castling, where the king ends, and where the rook starts and ends.
    pub king_to_square: u32,
    pub rook_from_square: u32,
    pub rook_to_square: u32,
}

// SAFETY: a size, then integers.
unsafe impl Growable for tabiya_move_info {}

pub(super) fn move_number(mv: impl Into<Option<Move>>) -> tabiya_move {
    mv.into().map_or(TABIYA_NO_MOVE, |mv| mv.bits().into())
}

/// The move with this number, which may still be illegal.
pub(super) fn move_of(number: tabiya_move) -> Result<Move> {
    let mv = number.try_into().ok().and_then(Move::from_bits);
    mv.ok_or_else(|| Error::new(ErrorKind::IllegalMove, format!("the value {number} is not a move")))
}

pub(super) fn put_moves(buffer: Buffer<tabiya_move>, moves: &[Move]) -> Checked<()> {
    buffer.put_list(moves.iter().copied().map(move_number))
}

fn describe(game: &Game, mv: Move) -> Result<tabiya_move_info> {
    game.require_legal(mv)?;
    let number = |square: Square| square.index() as u32;
    let mut info = tabiya_move_info {
        from_square: number(mv.from()),
        to_square: number(coordinate::destination(mv, game.is_chess960())),
        piece: piece_number(game.piece_on(mv.from())),
        promotion: kind_number(mv.promotion()),
        is_en_passant: mv.is_en_passant().into(),
        gives_check: game.position().after(mv).in_check().into(),
        is_castling: mv.is_castling().into(),
        ..Growable::ZERO
    };
    let target = if mv.is_en_passant() { mv.en_passant_victim() } else { mv.to() };
    if mv.is_castling() {
        let Castling { king_to, rook_from, rook_to, .. } = Castling::of(mv);
        [info.king_to_square, info.rook_from_square, info.rook_to_square] =
            [king_to, rook_from, rook_to].map(number);
    } else if let victim @ Some(_) = game.piece_on(target) {
        (info.captured, info.captured_square) = (piece_number(victim), number(target));
    }
    Ok(info)
}

fn notation_of(number: u32) -> Checked<Notation> {
    match number {
        TABIYA_NOTATION_UCI => Ok(Notation::Uci),
        TABIYA_NOTATION_SAN => Ok(Notation::San),
        TABIYA_NOTATION_NUMBERED_SAN => Ok(Notation::NumberedSan),
        _ => Err(invalid("notation", format_args!("is {number}, not a TABIYA_NOTATION_ value"))),
    }
}

/// ======== MOVES ========
///
/// Lists the legal moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_game_legal_moves(
    game: Option<&tabiya_game>,
    moves: *mut tabiya_move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for lists.
        let moves = unsafe { Buffer::new(moves, capacity, Some(need!(count)), "moves") }?;
        put_moves(moves, &need!(game).0.position().legal_moves())
    })
}

/// Makes a move, if it is legal.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_game_play(game: Option<&mut tabiya_game>, r#move: tabiya_move) -> tabiya_status {
    call(|| Ok(need!(game).0.play(move_of(r#move)?)?))
}

/// Makes a list of moves in any notation, such as "e2e4 c7c5" or "1. e4 c5 2. Nf3": all of them,
/// or after an error none. The message names the bad move and its number in the list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_game_play_text(
    game: Option<&mut tabiya_game>,
    text: *const c_char,
) -> tabiya_status {
    // SAFETY: the rule for text.
    call(|| Ok(need!(game).0.play_moves(unsafe { utf8(text, "text") }?)?))
}

/// Takes back the last `plies` moves of either side, or none if there are not that many.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_game_take_back(game: Option<&mut tabiya_game>, plies: u32) -> tabiya_status {
    call(|| {
        let game = &mut need!(game).0;
        if plies as usize > game.moves().len() {
            return Err(invalid(
                "plies",
                format_args!("is {plies}, but the game has {}", game.moves().len()),
            ));
        }
        for _ in 0..plies {
            game.take_back();
        }
        Ok(())
    })
}

/// Lists the moves made since the game's start position. To write them as text, take them all back
/// in a clone, and give that to tabiya_game_format_line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_game_history(
    game: Option<&tabiya_game>,
    moves: *mut tabiya_move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for lists.
        let moves = unsafe { Buffer::new(moves, capacity, Some(need!(count)), "moves") }?;
        put_moves(moves, need!(game).0.moves())
    })
}

/// Reads one legal move in coordinates or in SAN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_game_parse_move(
    game: Option<&tabiya_game>,
    text: *const c_char,
    r#move: Option<&mut MaybeUninit<tabiya_move>>,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for text.
        let (game, text) = (&need!(game).0, unsafe { utf8(text, "text") }?);
        put(r#move.ok_or_else(|| null("move"))?, move_number(game.parse_move(text)?))
    })
}

/// Finds the legal move between two squares, as when a user drags a piece. `promotion` is the kind
/// that a pawn becomes, and otherwise TABIYA_NO_PIECE. A king castles by moving onto its rook or,
/// from the squares of standard chess, by two files. To learn whether a drag needs the user's choice
/// of a piece, see whether it is found with TABIYA_QUEEN.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_game_find_move(
    game: Option<&tabiya_game>,
    from_square: u32,
    to_square: u32,
    promotion: u32,
    r#move: Option<&mut MaybeUninit<tabiya_move>>,
) -> tabiya_status {
    call(|| {
        let (game, place) = (&need!(game).0, r#move.ok_or_else(|| null("move"))?);
        let (from, to) = (square_of(from_square, "from_square")?, square_of(to_square, "to_square")?);
        let kind = kind_of(promotion);
        if kind_number(kind) != promotion {
            return Err(invalid("promotion", format_args!("is {promotion}, not a kind of piece")));
        }
        put(place, move_number(game.find_move(from, to, kind)?))
    })
}

/// Tells what a legal move would do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_game_describe_move(
    game: Option<&tabiya_game>,
    r#move: tabiya_move,
    info: *mut tabiya_move_info,
) -> tabiya_status {
    // SAFETY: the rule for structs.
    call(|| unsafe { put_struct(info, "info", &describe(&need!(game).0, move_of(r#move)?)?) })
}

/// Writes a legal move in a TABIYA_NOTATION_.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_game_format_move(
    game: Option<&tabiya_game>,
    r#move: tabiya_move,
    notation: u32,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    call(|| {
        let written = need!(game).0.format_move(move_of(r#move)?, notation_of(notation)?, true)?;
        // SAFETY: the rule for text.
        unsafe { put_text(text, capacity, length, &written) }
    })
}

/// Writes a line of moves that starts in the current position, with spaces between them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_game_format_line(
    game: Option<&tabiya_game>,
    moves: *const tabiya_move,
    count: usize,
    notation: u32,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for lists.
        let (game, numbers) = (&need!(game).0, unsafe { array(moves, count, "moves") }?);
        let notation = notation_of(notation)?;
        let convert = |(index, &number)| move_of(number).map_err(|error| in_line(error, index));
        let mut moves = Vec::new();
        numbers.iter().enumerate().try_for_each(|numbered| growth::push(&mut moves, convert(numbered)?))?;
        // SAFETY: the rule for text.
        unsafe { put_text(text, capacity, length, &game.format_line(&moves, notation)?) }
    })
}
