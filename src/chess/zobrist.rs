//! The random numbers that position keys are made of.

use super::{Piece, Square};

/// Output number `index` of the SplitMix64 generator.
const fn random(index: usize) -> u64 {
    let mut bits = (index as u64 + 0x007a_b17a).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

const CASTLING_ROW: usize = 12;
const EN_PASSANT_ROW: usize = 13;

static KEYS: [[u64; 64]; 14] = {
    let mut keys = [[0; 64]; 14];
    let mut index = 0;
    while index < 14 * 64 {
        keys[index / 64][index % 64] = random(index);
        index += 1;
    }
    keys
};

pub const BLACK_TO_MOVE: u64 = random(14 * 64);

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    KEYS[piece as usize][square.index()]
}

#[inline(always)]
pub fn castling(rook: Square) -> u64 {
    KEYS[CASTLING_ROW][rook.index()]
}

#[inline(always)]
pub fn en_passant(square: Square) -> u64 {
    KEYS[EN_PASSANT_ROW][square.index()]
}
