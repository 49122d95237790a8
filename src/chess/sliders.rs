//! Bishop and rook attacks, from tables that [`attacks::prepare`](super::attacks::prepare) fills.
//!
//! Both lookups are dense and compressed, for the sake of the cache: 0.4 MB in all, where two plain
//! tables of bitboards take 1.7 MB.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU64};

use super::attacks::{Step, ray};
use super::{Bitboard, Square, magics};
use crate::cpu::{Cpu, Scalar, Tier, with_search_tier};

const DIAGONAL: [Step; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const STRAIGHT: [Step; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

#[derive(Clone, Copy)]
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

/// The bishop of each square, and then the rook.
static SLIDERS: [[Slider; 64]; 2] = sliders();

/// By PEXT index: the attacks, compressed to the squares of the empty-board rays.
static COMPRESSED_ATTACKS: Table<AtomicU16, { 1 << 17 }> = Table([const { AtomicU16::new(0) }; _]);
/// By magic index: which of the square's distinct attack sets applies.
static SET_NUMBERS: Table<AtomicU8, { 1 << 17 }> = Table([const { AtomicU8::new(0) }; _]);
static ATTACK_SETS: Table<AtomicU64, { 1 << 13 }> = Table([const { AtomicU64::new(0) }; _]);

#[repr(align(64))]
struct Table<T, const LENGTH: usize>([T; LENGTH]);

impl<T, const LENGTH: usize> Table<T, LENGTH> {
    /// A power-of-two length turns the bounds check into a mask.
    #[inline(always)]
    fn entry(&self, index: usize) -> &T {
        &self.0[index % LENGTH]
    }
}

const fn sliders() -> [[Slider; 64]; 2] {
    let blank = Slider { blockers: 0, rays: 0, magic: 0, first_row: 0, first_set: 0, shift: 0 };
    let mut sliders = [[blank; 64]; 2];
    let (mut index, mut first_row, mut first_set) = (0, 0, 0);
    while index < 2 * 64 {
        let (kind, square) = (index / 64, index % 64);
        let (mut rays, mut blockers, mut sets, mut direction) = (0, 0, 1, 0);
        while direction < 4 {
            let step = [DIAGONAL, STRAIGHT][kind][direction];
            let length = ray(square, step, 7).count_ones() as i8;
            rays |= ray(square, step, length);
            blockers |= ray(square, step, length - 1);
            sets *= if length > 0 { length as u16 } else { 1 };
            direction += 1;
        }
        let magic = if kind == 0 { magics::BISHOP[square] } else { magics::ROOK[square] };
        let shift = blockers.count_zeros() as u8;
        sliders[kind][square] = Slider { blockers, rays, magic, first_row, first_set, shift };
        first_row += 1 << blockers.count_ones();
        first_set += sets;
        index += 1;
    }
    sliders
}

/// Any code may use the scalar tier, and so the magics. Only a fast PEXT needs the other table.
pub(super) fn fill() {
    for (sliders, steps) in SLIDERS.iter().zip([DIAGONAL, STRAIGHT]) {
        for (square, slider) in sliders.iter().enumerate() {
            slider.fill_magic_rows(square, &steps, 0, 0, &mut 0);
        }
    }
    with_search_tier!(Cpu::best(), |tier| fill_pext_rows(tier));
}

#[inline(always)]
fn fill_pext_rows<T: Tier>(tier: T) {
    if T::FAST_PEXT {
        for &slider in SLIDERS.as_flattened() {
            for (row, occupied) in (slider.first_row as usize..).zip(subsets(slider.blockers)) {
                let attacks = tier.extract_bits(slider.attacks(Scalar, occupied).0, slider.rays);
                COMPRESSED_ATTACKS.entry(row).store(attacks as u16, Relaxed);
            }
        }
    }
}

/// Every subset of `squares`, in the order of their PEXT indices.
#[inline(always)]
fn subsets(squares: u64) -> impl Iterator<Item = Bitboard> {
    let mut next = 0u64;
    (0..1u32 << squares.count_ones()).map(move |_| {
        let subset = next;
        next = next.wrapping_sub(squares) & squares;
        Bitboard(subset)
    })
}

impl Slider {
    #[inline(always)]
    pub fn of(is_rook: bool, square: Square) -> &'static Slider {
        &SLIDERS[usize::from(is_rook)][square.index()]
    }

    /// Below 2^17, and shared only by boards on which this slider attacks the same squares.
    #[inline(always)]
    pub fn magic_row(&self, occupied: Bitboard) -> usize {
        self.first_row as usize
            + ((occupied.0 & self.blockers).wrapping_mul(self.magic) >> self.shift) as usize
    }

    #[inline(always)]
    pub fn attacks<T: Tier>(&self, tier: T, occupied: Bitboard) -> Bitboard {
        let attacks = if T::FAST_PEXT {
            let row = self.first_row as usize + tier.extract_bits(occupied.0, self.blockers) as usize;
            tier.deposit_bits(COMPRESSED_ATTACKS.entry(row).load(Relaxed).into(), self.rays)
        } else {
            self.attack_set(SET_NUMBERS.entry(self.magic_row(occupied)).load(Relaxed)).load(Relaxed)
        };
        debug_assert!(attacks != 0, "attacks::prepare has not been called");
        Bitboard(attacks)
    }

    #[inline(always)]
    fn attack_set(&self, number: u8) -> &'static AtomicU64 {
        ATTACK_SETS.entry(usize::from(self.first_set) + usize::from(number))
    }

    /// Ends each ray of `steps` on each of its squares in turn. That gives every attack set once, and
    /// its rows are those of the boards that differ only behind the `ends`.
    fn fill_magic_rows(self, square: usize, steps: &[Step], attacks: u64, ends: u64, number: &mut u8) {
        let [step, others @ ..] = steps else {
            self.attack_set(*number).store(attacks, Relaxed);
            for behind in subsets(self.blockers & !attacks) {
                SET_NUMBERS.entry(self.magic_row(Bitboard(ends) | behind)).store(*number, Relaxed);
            }
            *number += 1;
            return;
        };
        let (mut reached, mut end) = (0, ray(square, *step, 1));
        loop {
            reached |= end;
            self.fill_magic_rows(square, others, attacks | reached, ends | end, number);
            if end & self.blockers == 0 {
                return;
            }
            end = ray(end.trailing_zeros() as usize, *step, 1);
        }
    }
}

#[inline(always)]
pub fn bishop<T: Tier>(tier: T, square: Square, occupied: Bitboard) -> Bitboard {
    Slider::of(false, square).attacks(tier, occupied)
}

#[inline(always)]
pub fn rook<T: Tier>(tier: T, square: Square, occupied: Bitboard) -> Bitboard {
    Slider::of(true, square).attacks(tier, occupied)
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub fn bishop_rays(square: Square) -> Bitboard {
    Bitboard(Slider::of(false, square).rays)
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub fn rook_rays(square: Square) -> Bitboard {
    Bitboard(Slider::of(true, square).rays)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walked(square: usize, steps: [Step; 4], occupied: u64) -> u64 {
        let to_first_blocker = |step| {
            let blocked = (1..7).map(|count| ray(square, step, count)).find(|ray| ray & occupied != 0);
            blocked.unwrap_or(ray(square, step, 7))
        };
        steps.into_iter().map(to_first_blocker).sum()
    }

    /// It also proves that no magic collides.
    #[test]
    fn every_row_has_the_attacks_of_a_walk_along_the_rays_on_every_tier() {
        crate::chess::attacks::prepare();
        let cpus: Vec<Cpu> = Cpu::available().collect();
        for (sliders, steps) in SLIDERS.iter().zip([DIAGONAL, STRAIGHT]) {
            for (square, slider) in sliders.iter().enumerate() {
                for blockers in subsets(slider.blockers) {
                    let occupied = Bitboard(blockers.0 | !slider.blockers);
                    let expected = walked(square, steps, occupied.0 & !(1 << square));
                    for &cpu in &cpus {
                        assert_eq!(with_search_tier!(cpu, |tier| slider.attacks(tier, occupied)).0, expected);
                    }
                }
            }
        }
    }
}
