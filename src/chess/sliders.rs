//! Bishop and rook attacks, from tables that the build script writes.
//!
//! Both lookups are dense and compressed, for the sake of the cache and the file's size: 0.4 MB in
//! all, where two plain tables of bitboards take 1.7 MB.

use super::{Bitboard, Square};
use crate::cpu::Tier;

#[repr(align(32))]
pub struct Slider {
    /// The squares whose occupancy matters.
    pub blockers: u64,
    /// The attacks on an empty board.
    rays: u64,
    magic: u64,
    first_row: u32,
    first_set: u16,
    shift: u8,
}

include!(concat!(env!("OUT_DIR"), "/sliders.rs"));

#[repr(align(64))]
struct Table<const BYTES: usize>([u8; BYTES]);

static PACKED_ATTACKS: Table<{ 1 << 18 }> =
    Table(*include_bytes!(concat!(env!("OUT_DIR"), "/packed_attacks")));
static SET_NUMBERS: Table<{ 1 << 17 }> = Table(*include_bytes!(concat!(env!("OUT_DIR"), "/set_numbers")));
static ATTACK_SETS: Table<{ 1 << 16 }> = Table(*include_bytes!(concat!(env!("OUT_DIR"), "/attack_sets")));

impl<const BYTES: usize> Table<BYTES> {
    #[inline(always)]
    fn entry<const WIDTH: usize>(&self, index: usize) -> [u8; WIDTH] {
        self.0.as_chunks().0[index % (BYTES / WIDTH)]
    }
}

impl Slider {
    #[inline(always)]
    pub fn of(is_rook: bool, square: Square) -> &'static Slider {
        if is_rook { &ROOKS[square.index()] } else { &BISHOPS[square.index()] }
    }

    /// Below 2^17, and shared only by boards on which this slider attacks the same squares.
    #[inline(always)]
    pub fn magic_row(&self, occupied: Bitboard) -> usize {
        self.first_row as usize
            + ((occupied.0 & self.blockers).wrapping_mul(self.magic) >> self.shift) as usize
    }

    #[inline(always)]
    pub fn attacks<T: Tier>(&self, tier: T, occupied: Bitboard) -> Bitboard {
        if T::FAST_PEXT {
            let row = self.first_row as usize + tier.extract_bits(occupied.0, self.blockers) as usize;
            Bitboard(tier.deposit_bits(u16::from_le_bytes(PACKED_ATTACKS.entry(row)).into(), self.rays))
        } else {
            let [number] = SET_NUMBERS.entry(self.magic_row(occupied));
            Bitboard(u64::from_le_bytes(ATTACK_SETS.entry(usize::from(self.first_set) + usize::from(number))))
        }
    }
}

#[inline(always)]
pub fn bishop<T: Tier>(tier: T, square: Square, occupied: Bitboard) -> Bitboard {
    BISHOPS[square.index()].attacks(tier, occupied)
}

#[inline(always)]
pub fn rook<T: Tier>(tier: T, square: Square, occupied: Bitboard) -> Bitboard {
    ROOKS[square.index()].attacks(tier, occupied)
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub fn bishop_rays(square: Square) -> Bitboard {
    Bitboard(BISHOPS[square.index()].rays)
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub fn rook_rays(square: Square) -> Bitboard {
    Bitboard(ROOKS[square.index()].rays)
}
