//! How a host numbers its squares and bits.
//!
//! Every layout is a reflection of ours, and only pawns move differently in a mirror. So attacks
//! need no converted boards: a host's bit is looked up as if it were our square of that number.

use crate::chess::{Bitboard, Color, Square, attacks};

const OTHER_RANK: u8 = 56;
const OTHER_END: u8 = 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Xored with our square, this gives the host's.
    square_flip: u8,
    /// Xored with the host's square, this gives its bit.
    bit_flip: u8,
}

impl Layout {
    #[inline(always)]
    pub fn new(starts_at_a8: bool, starts_at_high_bit: bool) -> Layout {
        Layout {
            square_flip: OTHER_RANK * u8::from(starts_at_a8),
            bit_flip: OTHER_END * u8::from(starts_at_high_bit),
        }
    }

    #[inline(always)]
    pub fn host_square(self, square: Square) -> u8 {
        square.index() as u8 ^ self.square_flip
    }

    #[inline(always)]
    pub fn our_square(self, square: u32) -> Option<Square> {
        Square::from_index((square ^ u32::from(self.square_flip)) as usize)
    }

    /// The bit of a host's square, as the square to look attacks up by.
    #[inline(always)]
    pub fn bit(self, square: u32) -> Option<Square> {
        Square::from_index((square ^ u32::from(self.bit_flip)) as usize)
    }

    #[inline(always)]
    pub fn pawn_attacks(self, color: Color, square: u32) -> Option<Bitboard> {
        let is_upside_down = (self.square_flip ^ self.bit_flip) & OTHER_RANK != 0;
        Some(attacks::pawn(if is_upside_down { !color } else { color }, self.bit(square)?))
    }

    /// Turns the host's boards into ours, or ours into the host's.
    #[inline(always)]
    pub fn convert<const N: usize>(self, boards: &mut [u64; N]) {
        let flip = self.square_flip ^ self.bit_flip;
        if flip & !OTHER_RANK != 0 {
            boards.iter_mut().for_each(|board| *board = mirror_files(*board));
        }
        if flip & OTHER_RANK != 0 {
            boards.iter_mut().for_each(|board| *board = board.swap_bytes());
        }
    }

    /// The host's squares on one of its boards, lowest first.
    #[inline(always)]
    pub fn squares(self, board: u64) -> impl Iterator<Item = u8> {
        Bitboard(if self.bit_flip == 0 { board } else { board.reverse_bits() }).map(|bit| bit.index() as u8)
    }
}

#[inline(always)]
fn mirror_files(board: u64) -> u64 {
    let exchange =
        |board: u64, mask: u64, distance: u32| (board >> distance & mask) | (board & mask) << distance;
    let pairs = exchange(board, 0x5555_5555_5555_5555, 1);
    exchange(exchange(pairs, 0x3333_3333_3333_3333, 2), 0x0f0f_0f0f_0f0f_0f0f, 4)
}
