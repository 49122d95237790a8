//! The host's own board, and moves and exchanges on it.

use std::ffi::c_void;

use super::attacks::layout_of;
use crate::chess::PieceKind;
use crate::chess::movegen::Stage;
use crate::ffi::board::{TABIYA_NO_PIECE, color_of, kind_of, square_of};
use crate::ffi::game::tabiya_game;
use crate::ffi::library::tabiya_status;
use crate::ffi::pointers::*;
use crate::parts::{HostBoard, Layout, PlainMove, squares};

/// Stage: every legal move.
pub const TABIYA_STAGE_ALL: u32 = 0;
/// Stage: captures and promotions.
pub const TABIYA_STAGE_NOISY: u32 = 1;
/// Stage: the other moves.
pub const TABIYA_STAGE_QUIET: u32 = 2;

/// What tabiya_bitboards_exchange gives for bad arguments. It is below every real result.
pub const TABIYA_NO_EXCHANGE: i32 = -32768;

/// A position in your own layout.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tabiya_bitboards {
    pub size: u32,
    /// The TABIYA_LAYOUT_ of the boards and squares here, and of the moves that come from them.
    pub layout: u32,
    /// By TABIYA_WHITE and TABIYA_BLACK.
    pub by_color: [u64; 2],
    /// By TABIYA_PAWN to TABIYA_KING, for both sides. The library fills the first, that of
    /// TABIYA_NO_PIECE, with the empty squares, and never reads it.
    pub by_kind: [u64; 7],
    /// The rooks that may still castle, in standard chess or Chess960.
    pub castling_rooks: u64,
    /// TABIYA_WHITE or TABIYA_BLACK.
    pub side_to_move: u32,
    /// The square that a pawn has just passed. Any other, such as 0 or TABIYA_NO_SQUARE, is none.
    pub en_passant: u32,
}

// SAFETY: a size, then integers.
unsafe impl Growable for tabiya_bitboards {}

/// A move in plain fields, on the squares of your layout. This struct never grows.
#[repr(C)]
pub struct tabiya_plain_move {
    pub from_square: u8,
    /// For castling, where the king ends.
    pub to_square: u8,
    /// The kind that moves, from TABIYA_PAWN to TABIYA_KING.
    pub kind: u8,
    /// The kind that is taken, or TABIYA_NO_PIECE.
    pub captured: u8,
    /// The kind that a pawn becomes, or TABIYA_NO_PIECE.
    pub promotion: u8,
    pub is_en_passant: u8,
    pub is_castling: u8,
    /// For castling, where the rook starts; otherwise 0.
    pub rook_square: u8,
}

impl From<PlainMove> for tabiya_plain_move {
    #[inline(always)]
    fn from(PlainMove { from, to, kind, captured, promotion, is_en_passant, rook }: PlainMove) -> Self {
        tabiya_plain_move {
            from_square: from,
            to_square: to,
            kind,
            captured,
            promotion,
            is_en_passant: is_en_passant.into(),
            is_castling: rook.is_some().into(),
            rook_square: rook.unwrap_or(0),
        }
    }
}

#[inline(always)]
pub(super) fn known_layout(number: u32, name: &str) -> Checked<Layout> {
    layout_of(number).ok_or_else(|| invalid(name, format_args!("is {number}, not a TABIYA_LAYOUT_ value")))
}

impl tabiya_bitboards {
    #[inline(always)]
    pub(super) fn of(board: &HostBoard, layout: u32) -> tabiya_bitboards {
        let [pieces @ .., castling_rooks] = board.sets;
        let mut bitboards = tabiya_bitboards {
            size: size_of::<Self>() as u32,
            layout,
            castling_rooks,
            side_to_move: board.side_to_move as u32,
            en_passant: board.en_passant,
            ..Growable::ZERO
        };
        bitboards.set_pieces(pieces);
        bitboards
    }

    #[inline(always)]
    fn set_pieces(&mut self, [pawns, knights, bishops, rooks, queens, kings, white, black]: [u64; 8]) {
        self.by_color = [white, black];
        self.by_kind = [!(white | black), pawns, knights, bishops, rooks, queens, kings];
    }

    /// # Safety
    /// The rule for structs.
    #[inline(always)]
    unsafe fn read(board: *const tabiya_bitboards) -> Checked<tabiya_bitboards> {
        // SAFETY: as above. A struct of this version is copied without a call.
        unsafe {
            if !board.is_null() && board.cast::<u32>().read_unaligned() as usize == size_of::<Self>() {
                Ok(board.read_unaligned())
            } else {
                read_struct(board, "board")
            }
        }
    }

    #[inline(always)]
    fn checked(self) -> Checked<HostBoard> {
        let ([_, pawns, knights, bishops, rooks, queens, kings], [white, black]) =
            (self.by_kind, self.by_color);
        let side = self.side_to_move;
        Ok(HostBoard {
            layout: known_layout(self.layout, "board.layout")?,
            sets: [pawns, knights, bishops, rooks, queens, kings, white, black, self.castling_rooks],
            side_to_move: color_of(side)
                .ok_or_else(|| invalid("board.side_to_move", format_args!("is {side}, not a colour")))?,
            en_passant: self.en_passant,
        })
    }
}

/// # Safety
/// The rule for structs.
#[inline(always)]
pub(super) unsafe fn read_board(board: *const tabiya_bitboards) -> Checked<HostBoard> {
    // SAFETY: as above.
    unsafe { tabiya_bitboards::read(board) }?.checked()
}

/// The value of a call without a status, or else `refusal` and a message.
#[inline(always)]
pub(super) fn value_or(refusal: i32, body: impl FnOnce() -> Checked<i32>) -> i32 {
    let mut value = refusal;
    call(|| body().map(|answer| value = answer));
    value
}

/// The low byte of each square of a mailbox, whose rows start at the indices `rows`.
///
/// # Safety
/// `squares` points to integers of `size` bytes, up to the end of the last row.
unsafe fn low_bytes(squares: *const c_void, size: usize, rows: [usize; 8]) -> Checked<[[u8; 8]; 8]> {
    // SAFETY: as above.
    unsafe {
        let row = |first: usize| squares.byte_add(first * size);
        match size {
            _ if squares.is_null() => Err(null("squares")),
            1 => Ok(rows.map(|first| row(first).cast::<[u8; 8]>().read())),
            2 => Ok(rows.map(|first| row(first).cast::<[u16; 8]>().read_unaligned().map(|code| code as u8))),
            4 => Ok(rows.map(|first| row(first).cast::<[u32; 8]>().read_unaligned().map(|code| code as u8))),
            _ => Err(invalid("square_size", format_args!("is {size}, not 1, 2 or 4"))),
        }
    }
}

/// `index_of` gives the place of a square in the mailbox.
///
/// # Safety
/// The rules for structs and lists.
#[inline(never)]
unsafe fn read_mailbox(
    board: *mut tabiya_bitboards,
    squares: *const c_void,
    square_size: usize,
    codes: *const i32,
    index_of: fn(u32) -> u32,
) -> tabiya_status {
    call(|| {
        let rows = std::array::from_fn(|row| index_of(8 * row as u32) as usize);
        // SAFETY: as above.
        let (mut filled, squares, codes) = unsafe {
            (
                tabiya_bitboards::read(board)?,
                low_bytes(squares, square_size, rows)?,
                array(codes, 12, "codes")?,
            )
        };
        let codes: [u8; 12] = std::array::from_fn(|piece| codes[piece] as u8);
        if let Some(piece) = (1..12).find(|&piece| codes[..piece].iter().any(|&code| code == codes[piece])) {
            return Err(invalid("codes", format_args!("repeats an earlier number at index {piece}")));
        }
        let layout = known_layout(filled.layout, "board.layout")?;
        filled.set_pieces(HostBoard::sets_of_array(layout, &bytemuck::cast(squares), &codes));
        // SAFETY: as above.
        unsafe { put_struct(board, "board", &filled) }
    })
}

/// ======== BITBOARDS ========
///
/// Fills `by_color` and `by_kind` from your array of 64 squares, which is in `board->layout` and
/// has integers of `square_size` bytes: 1, 2 or 4. `codes` are your 12 numbers for White's pawn,
/// knight, bishop, rook, queen and king, and then Black's. Only the low 8 bits of a number count,
/// and any other number is an empty square.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_bitboards_read_squares(
    board: *mut tabiya_bitboards,
    squares: *const c_void,
    square_size: usize,
    codes: *const i32,
) -> tabiya_status {
    // SAFETY: the rules for structs and lists.
    unsafe { read_mailbox(board, squares, square_size, codes, |square| square) }
}

/// The same for a 0x88 array of 128 squares, whose index 0 is square 0 of the layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_bitboards_read_0x88(
    board: *mut tabiya_bitboards,
    squares: *const c_void,
    square_size: usize,
    codes: *const i32,
) -> tabiya_status {
    // SAFETY: the rules for structs and lists.
    unsafe { read_mailbox(board, squares, square_size, codes, squares::to_0x88) }
}

/// The same for a 10x12 array of 120 squares, whose index 21 is square 0 of the layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_bitboards_read_10x12(
    board: *mut tabiya_bitboards,
    squares: *const c_void,
    square_size: usize,
    codes: *const i32,
) -> tabiya_status {
    // SAFETY: the rules for structs and lists.
    unsafe { read_mailbox(board, squares, square_size, codes, squares::to_10x12) }
}

/// Gives a game's current position in a TABIYA_LAYOUT_.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_game_get_bitboards(
    game: Option<&tabiya_game>,
    layout: u32,
    board: *mut tabiya_bitboards,
) -> tabiya_status {
    call(|| {
        let sets = HostBoard::of(need!(game).0.position(), known_layout(layout, "layout")?);
        // SAFETY: the rule for structs.
        unsafe { put_struct(board, "board", &tabiya_bitboards::of(&sets, layout)) }
    })
}

/// Lists the legal moves of a TABIYA_STAGE_, and gives their number. Only the first `room` are
/// written, so a room of 0 counts them; TABIYA_MOVES_CAPACITY is always enough. Their order may
/// differ between versions. A castling rook that does not share the first rank with its king is
/// passed over.
///
/// It gives -1, and tabiya_last_error() the reason, for a bad argument, for bitboards that
/// contradict each other, and for a position that tabiya_game_set_fen would refuse.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_bitboards_moves(
    board: *const tabiya_bitboards,
    stage: u32,
    moves: *mut tabiya_plain_move,
    room: usize,
) -> i32 {
    value_or(-1, || {
        // SAFETY: the rule for structs.
        let board = unsafe { read_board(board) }?;
        let stage = match stage {
            _ if moves.is_null() && room > 0 => return Err(null("moves")),
            TABIYA_STAGE_ALL => Stage::All,
            TABIYA_STAGE_NOISY => Stage::Noisy,
            TABIYA_STAGE_QUIET => Stage::Quiet,
            _ => return Err(invalid("stage", format_args!("is {stage}, not a TABIYA_STAGE_ value"))),
        };
        let mut count = 0;
        board.generate(stage, |plain| {
            if count < room {
                // SAFETY: the place is within the caller's room.
                unsafe { moves.add(count).write(plain.into()) };
            }
            count += 1;
        })?;
        Ok(count as i32)
    })
}

/// Static exchange evaluation: what the piece on `from_square`, of either side, wins by its move
/// if both sides then capture on `to_square`, cheapest piece first, for as long as that pays. A
/// pawn counts 100, a knight or bishop 300, a rook 500 and a queen 900. Pins are ignored, so the
/// move need only be pseudo-legal. Castling gives 0. `promotion` is the kind that a pawn becomes
/// if it reaches the last rank; TABIYA_NO_PIECE counts as a queen.
///
/// It gives TABIYA_NO_EXCHANGE, and tabiya_last_error() the reason, for a bad argument, for
/// bitboards that contradict each other, and if `from_square` is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_bitboards_exchange(
    board: *const tabiya_bitboards,
    from_square: u32,
    to_square: u32,
    promotion: u32,
) -> i32 {
    value_or(TABIYA_NO_EXCHANGE, || {
        // SAFETY: the rule for structs.
        let board = unsafe { read_board(board) }?;
        let square =
            |number, name| board.layout.our_square(number).map_or_else(|| square_of(number, name), Ok);
        let promotion = match kind_of(promotion) {
            _ if promotion == TABIYA_NO_PIECE => PieceKind::Queen,
            None | Some(PieceKind::Pawn | PieceKind::King) => {
                return Err(invalid(
                    "promotion",
                    format_args!("is {promotion}, not a kind that a pawn becomes"),
                ));
            }
            Some(kind) => kind,
        };
        Ok(board.exchange(square(from_square, "from_square")?, square(to_square, "to_square")?, promotion)?)
    })
}
