//! Positions square by square, and the numbers of squares and pieces.

use super::game::{rules_of, tabiya_game};
use super::library::tabiya_status;
use super::pointers::*;
use crate::chess::{Color, Game, Piece, PieceKind, Setup, Square};

/// Colour: White.
pub const TABIYA_WHITE: u32 = 0;
/// Colour: Black.
pub const TABIYA_BLACK: u32 = 1;

/// An empty square, or no kind of piece.
pub const TABIYA_NO_PIECE: u32 = 0;
/// Kind of piece: pawn. TABIYA_PIECE adds a colour to a kind.
pub const TABIYA_PAWN: u32 = 1;
/// Kind of piece: knight.
pub const TABIYA_KNIGHT: u32 = 2;
/// Kind of piece: bishop.
pub const TABIYA_BISHOP: u32 = 3;
/// Kind of piece: rook.
pub const TABIYA_ROOK: u32 = 4;
/// Kind of piece: queen.
pub const TABIYA_QUEEN: u32 = 5;
/// Kind of piece: king.
pub const TABIYA_KING: u32 = 6;

/// Castling right: with the rook on the a-file.
#[allow(dead_code, reason = "only C uses it")]
pub const TABIYA_CASTLE_QUEENSIDE: u32 = 1;
/// Castling right: with the rook on the h-file.
#[allow(dead_code, reason = "only C uses it")]
pub const TABIYA_CASTLE_KINGSIDE: u32 = 128;

/// The numbers of kinds, in the order of [`PieceKind::ALL`].
const KINDS: [u32; 6] = [TABIYA_PAWN, TABIYA_KNIGHT, TABIYA_BISHOP, TABIYA_ROOK, TABIYA_QUEEN, TABIYA_KING];
/// What TABIYA_PIECE multiplies the colour by.
const COLOR_STEP: u32 = 8;

/// A position as a board editor holds it. After TABIYA_INIT it is empty, with White to move.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tabiya_board {
    pub size: u32,
    /// TABIYA_WHITE or TABIYA_BLACK.
    pub side_to_move: u32,
    /// By TABIYA_SQUARE: a TABIYA_PIECE, or TABIYA_NO_PIECE.
    pub squares: [u8; 64],
    /// By colour: the bit `1 << file` of each rook that may castle, as in TABIYA_CASTLE_KINGSIDE.
    pub castling: [u32; 2],
    /// The square that a pawn has just passed, or 0. It is kept only if the capture is legal.
    pub en_passant: u32,
    /// Plies since the last capture or pawn move, at most 65535.
    pub halfmove_clock: u32,
    /// The number of the move, at most 65535; 0 counts as 1.
    pub fullmove_number: u32,
}

// SAFETY: a size, then integers.
unsafe impl Growable for tabiya_board {}

pub(super) fn kind_number(kind: Option<PieceKind>) -> u32 {
    kind.map_or(TABIYA_NO_PIECE, |kind| KINDS[kind as usize])
}

pub(super) fn piece_number(piece: Option<Piece>) -> u32 {
    kind_number(piece.map(Piece::kind)) + COLOR_STEP * piece.map_or(0, |piece| piece.color() as u32)
}

pub(super) fn kind_of(number: u32) -> Option<PieceKind> {
    PieceKind::ALL.into_iter().find(|&kind| KINDS[kind as usize] == number)
}

pub(super) fn color_of(number: u32) -> Option<Color> {
    match number {
        TABIYA_WHITE => Some(Color::White),
        TABIYA_BLACK => Some(Color::Black),
        _ => None,
    }
}

pub(super) fn square_of(number: u32, name: &str) -> Checked<Square> {
    Square::from_index(number as usize)
        .ok_or_else(|| invalid(name, format_args!("is {number}, not a square")))
}

fn counter_of(number: u32, name: &str) -> Checked<u16> {
    number.try_into().map_err(|_| invalid(name, format_args!("is {number}, above the limit of {}", u16::MAX)))
}

fn home_square(color: Color, file: usize) -> Square {
    Square::wrapping(file).relative_to(color)
}

impl tabiya_board {
    fn of(setup: &Setup) -> tabiya_board {
        let rights = |color| {
            let may_castle = |&file: &usize| setup.castling_rooks.contains(&home_square(color, file));
            (0..8).filter(may_castle).map(|file| 1 << file).sum()
        };
        tabiya_board {
            size: 0,
            side_to_move: setup.side_to_move as u32,
            squares: setup.board.map(|piece| piece_number(piece) as u8),
            castling: Color::ALL.map(rights),
            en_passant: setup.en_passant.map_or(0, |square| square.index() as u32),
            halfmove_clock: setup.halfmove_clock.into(),
            fullmove_number: setup.fullmove_number.into(),
        }
    }

    fn piece_on(&self, square: Square) -> Checked<Option<Piece>> {
        let number = u32::from(self.squares[square.index()]);
        match (color_of(number / COLOR_STEP), kind_of(number % COLOR_STEP)) {
            (Some(color), Some(kind)) => Ok(Some(Piece::new(color, kind))),
            _ if number == TABIYA_NO_PIECE => Ok(None),
            _ => Err(invalid("board.squares", format_args!("has {number} on {square}, which is no piece"))),
        }
    }

    fn to_setup(self) -> Checked<Setup> {
        let no_color =
            || invalid("board.side_to_move", format_args!("is {}, not a colour", self.side_to_move));
        let en_passant = (self.en_passant != 0).then(|| square_of(self.en_passant, "board.en_passant"));
        let mut setup = Setup {
            side_to_move: color_of(self.side_to_move).ok_or_else(no_color)?,
            en_passant: en_passant.transpose()?,
            halfmove_clock: counter_of(self.halfmove_clock, "board.halfmove_clock")?,
            fullmove_number: counter_of(self.fullmove_number, "board.fullmove_number")?,
            ..Setup::default()
        };
        for (index, piece) in setup.board.iter_mut().enumerate() {
            *piece = self.piece_on(Square::wrapping(index))?;
        }
        for (color, rights) in Color::ALL.into_iter().zip(self.castling) {
            known_flags(rights, u8::MAX.into(), "board.castling")?;
            let files = (0..8).filter(|file| rights >> file & 1 != 0);
            setup.castling_rooks.extend(files.map(|file| home_square(color, file)));
        }
        Ok(setup)
    }
}

/// ======== BOARDS ========
///
/// Starts the game anew from a board, with the flags and checks of tabiya_game_set_fen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_game_set_board(
    game: Option<&mut tabiya_game>,
    board: *const tabiya_board,
    flags: u32,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for structs.
        let (game, board) = (need!(game), unsafe { read_struct(board, "board") }?);
        game.0 = Game::from_setup(&board.to_setup()?, rules_of(flags)?)?;
        Ok(())
    })
}

/// Writes the current position square by square.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_game_get_board(
    game: Option<&tabiya_game>,
    board: *mut tabiya_board,
) -> tabiya_status {
    // SAFETY: the rule for structs.
    call(|| unsafe { put_struct(board, "board", &tabiya_board::of(&need!(game).0.to_setup())) })
}
