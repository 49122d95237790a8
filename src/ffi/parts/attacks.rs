//! Attacks in the host's layout, and the squares of padded boards.

use super::bits::TABIYA_NO_SQUARE;
use crate::chess::{Bitboard, Square, attacks};
use crate::ffi::board::color_of;
use crate::parts::{Layout, Slide, squares};

/// Layout: a1 is square 0 and h1 is 7, and square n is the bit `1 << n`. It is TABIYA_SQUARE's.
#[allow(dead_code, reason = "only C uses it")]
pub const TABIYA_LAYOUT_A1_LSB: u32 = 0;
/// Layout: a8 is square 0 and h8 is 7, and square n is the bit `1 << n`.
pub const TABIYA_LAYOUT_A8_LSB: u32 = 1;
/// Layout: a1 is square 0 and h1 is 7, and square n is the bit `1 << (63 - n)`.
pub const TABIYA_LAYOUT_A1_MSB: u32 = 2;
/// Layout: a8 is square 0 and h8 is 7, and square n is the bit `1 << (63 - n)`, as in Tucano.
pub const TABIYA_LAYOUT_A8_MSB: u32 = 3;

#[inline(always)]
pub(super) fn layout_of(number: u32) -> Option<Layout> {
    (number <= TABIYA_LAYOUT_A8_MSB)
        .then(|| Layout::new(number & TABIYA_LAYOUT_A8_LSB != 0, number & TABIYA_LAYOUT_A1_MSB != 0))
}

#[inline(always)]
fn look_up<const N: usize>(
    squares: [u32; N],
    layout: u32,
    table: impl FnOnce([Square; N]) -> Bitboard,
) -> u64 {
    let Some(layout) = layout_of(layout) else { return 0 };
    let bits = squares.map(|square| layout.bit(square));
    if bits.contains(&None) { 0 } else { table(bits.map(|bit| bit.unwrap_or(Square::wrapping(0)))).0 }
}

/// ======== ATTACKS ========
///
/// The squares that a pawn of this colour attacks. Here and below, squares and boards are in a
/// TABIYA_LAYOUT_, and a value out of its range gives an empty board.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_pawn_attacks(color: u32, square: u32, layout: u32) -> u64 {
    color_of(color).and_then(|color| layout_of(layout)?.pawn_attacks(color, square)).unwrap_or_default().0
}

/// The squares that a knight attacks.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_knight_attacks(square: u32, layout: u32) -> u64 {
    look_up([square], layout, |[bit]| attacks::knight(bit))
}

/// The squares that a king attacks.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_king_attacks(square: u32, layout: u32) -> u64 {
    look_up([square], layout, |[bit]| attacks::king(bit))
}

/// The squares that a bishop attacks, up to and with the first occupied one in each direction. Its
/// own square may be occupied or not.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_bishop_attacks(square: u32, occupied: u64, layout: u32) -> u64 {
    look_up([square], layout, |[bit]| Slide::<true, false>::attacks(bit, Bitboard(occupied)))
}

/// The same for a rook.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_rook_attacks(square: u32, occupied: u64, layout: u32) -> u64 {
    look_up([square], layout, |[bit]| Slide::<false, true>::attacks(bit, Bitboard(occupied)))
}

/// The same for a queen.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_queen_attacks(square: u32, occupied: u64, layout: u32) -> u64 {
    look_up([square], layout, |[bit]| Slide::<true, true>::attacks(bit, Bitboard(occupied)))
}

/// The squares strictly between two that share a rank, file or diagonal; otherwise none.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_squares_between(square: u32, other: u32, layout: u32) -> u64 {
    attacks::prepare();
    look_up([square, other], layout, |[a, b]| attacks::between(a, b))
}

/// The whole rank, file or diagonal that two different squares share; otherwise no square.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_squares_in_line(square: u32, other: u32, layout: u32) -> u64 {
    attacks::prepare();
    look_up([square, other], layout, |[a, b]| attacks::line(a, b))
}

/// The square at an index of a 0x88 board, or TABIYA_NO_SQUARE if that is off it. Index 0 is
/// square 0, so a board that starts at a8 gives the squares of the A8 layouts.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_square_from_0x88(index: u32) -> u32 {
    squares::from_0x88(index).unwrap_or(TABIYA_NO_SQUARE)
}

/// The reverse. What is not a square gives 0x88, which is off the board.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_square_to_0x88(square: u32) -> u32 {
    squares::to_0x88(square)
}

/// The square at an index of a 10x12 board, or TABIYA_NO_SQUARE. Index 21 is square 0.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_square_from_10x12(index: u32) -> u32 {
    squares::from_10x12(index).unwrap_or(TABIYA_NO_SQUARE)
}

/// The reverse. What is not a square gives 0, which is off the board.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_square_to_10x12(square: u32) -> u32 {
    squares::to_10x12(square)
}
