//! Bit scans and counts, by four methods that give the same answers.

use super::word_tables;
use crate::cpu::count_bits_in_hardware;

/// What a scan of an empty board finds.
pub const NO_BIT: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Hardware,
    DeBruijn,
    /// Walter Faxon's, which multiplies nothing.
    Faxon,
    /// As in Alcides Schulz's Tucano.
    WordTables,
}

impl Method {
    pub const ALL: [Method; 4] = [Method::Hardware, Method::DeBruijn, Method::Faxon, Method::WordTables];

    /// Every processor of these families has instructions that scan.
    pub const BEST: Method =
        if cfg!(any(target_arch = "x86_64", target_arch = "x86", target_arch = "aarch64")) {
            Method::Hardware
        } else if cfg!(target_pointer_width = "64") {
            Method::DeBruijn
        } else {
            Method::Faxon
        };

    /// The number of the least significant bit that is set.
    #[inline(always)]
    pub fn first(self, board: u64) -> u32 {
        match self {
            Method::Hardware => board.trailing_zeros(),
            _ if board == 0 => NO_BIT,
            Method::DeBruijn => DE_BRUIJN_BITS[de_bruijn_hash(board & board.wrapping_neg())].into(),
            Method::Faxon => FAXON_BITS[faxon_hash(board ^ (board - 1))].into(),
            Method::WordTables => word_tables::first(board),
        }
    }

    /// The number of the most significant bit that is set.
    #[inline(always)]
    pub fn last(self, board: u64) -> u32 {
        match self {
            _ if board == 0 => NO_BIT,
            Method::Hardware => board.ilog2(),
            Method::DeBruijn => {
                let filled = fill_downward(board);
                DE_BRUIJN_BITS[de_bruijn_hash(filled ^ filled >> 1)].into()
            }
            Method::Faxon => FAXON_BITS[faxon_hash(fill_downward(board))].into(),
            Method::WordTables => word_tables::last(board),
        }
    }

    #[inline(always)]
    pub fn pop_first(self, board: &mut u64) -> u32 {
        let bit = self.first(*board);
        *board &= board.wrapping_sub(1);
        bit
    }

    #[inline(always)]
    pub fn pop_last(self, board: &mut u64) -> u32 {
        let bit = self.last(*board);
        *board &= !(1 << (bit % 64));
        bit
    }

    /// The two hashes cannot count, so they stand for parallel sums with and without a multiplication.
    #[inline(always)]
    pub fn count(self, board: u64) -> u32 {
        match self {
            Method::Hardware => count_bits_in_hardware(board).unwrap_or_else(|| count_by_product(board)),
            Method::DeBruijn => count_by_product(board),
            Method::Faxon => {
                let bytes = counts_by_byte(board);
                let halves = bytes as u32 + (bytes >> 32) as u32;
                let quarters = halves + (halves >> 16);
                (quarters + (quarters >> 8)) & 0xff
            }
            Method::WordTables => word_tables::count(board),
        }
    }
}

/// Of a board with one bit.
#[inline(always)]
const fn de_bruijn_hash(bit: u64) -> usize {
    (bit.wrapping_mul(0x03f7_9d71_b4cb_0a89) >> 58) as usize
}

/// Of a board with one bit and all below it. No such hash is above 153.
#[inline(always)]
const fn faxon_hash(filled: u64) -> usize {
    let folded = filled as u32 ^ (filled >> 32) as u32 ^ 0x01c5_fc81;
    let mixed = folded.wrapping_add(folded >> 16);
    mixed.wrapping_sub((mixed >> 8) + 51) as u8 as usize
}

static DE_BRUIJN_BITS: [u8; 64] = bits_by_hash(Method::DeBruijn);
/// A whole byte's worth of entries spares a bounds check.
static FAXON_BITS: [u8; 256] = bits_by_hash(Method::Faxon);

const fn bits_by_hash<const N: usize>(method: Method) -> [u8; N] {
    let (mut table, mut bit) = ([0; N], 0);
    while bit < 64 {
        let hash = match method {
            Method::Faxon => faxon_hash(fill_downward(1 << bit)),
            _ => de_bruijn_hash(1 << bit),
        };
        table[hash] = bit;
        bit += 1;
    }
    table
}

/// Sets every bit below the most significant one.
#[inline(always)]
const fn fill_downward(mut board: u64) -> u64 {
    let mut distance = 1;
    while distance < 64 {
        board |= board >> distance;
        distance *= 2;
    }
    board
}

#[inline(always)]
fn counts_by_byte(board: u64) -> u64 {
    let pairs = board - (board >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f
}

#[inline(always)]
fn count_by_product(board: u64) -> u32 {
    (counts_by_byte(board).wrapping_mul(0x0101_0101_0101_0101) >> 56) as u32
}
