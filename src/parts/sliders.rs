//! Slider attacks for a caller that carries no tier, in the layouts that win `benches/parts.rs`:
//! packed PEXT where that is fast, and elsewhere plain dense magics.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::chess::attacks::Slider;
use crate::chess::{Bitboard, Square};
use crate::cpu::{Cpu, Scalar, Tier};
use crate::platform::Memo;

const MAGIC_ROWS: usize = 1 << 17;

/// The tier with a fast PEXT. Without one, `PLAIN_ATTACKS` is filled before this is set.
static PEXT_TIER: Memo<Option<Cpu>> = Memo::new();
/// Zeros until they are needed, so that these 841 KiB take no room in the file.
static PLAIN_ATTACKS: [AtomicU64; MAGIC_ROWS] = [const { AtomicU64::new(0) }; _];

fn pext_tier() -> Option<Cpu> {
    crate::chess::attacks::prepare();
    match Cpu::best().at_most_avx2() {
        #[cfg(target_arch = "x86_64")]
        cpu @ Cpu::Avx2(_) => Some(cpu),
        _ => {
            fill_plain_attacks();
            None
        }
    }
}

fn fill_plain_attacks() {
    for slider in Bitboard::FULL.flat_map(|square| [false, true].map(|is_rook| Slider::of(is_rook, square))) {
        let mut occupied = Bitboard::EMPTY;
        for _ in 0..1 << slider.blockers.count_ones() {
            plain_attacks(slider, occupied).store(slider.attacks(Scalar, occupied).0, Relaxed);
            occupied.0 = occupied.0.wrapping_sub(slider.blockers) & slider.blockers;
        }
    }
}

#[inline(always)]
fn plain_attacks(slider: &Slider, occupied: Bitboard) -> &'static AtomicU64 {
    &PLAIN_ATTACKS[slider.magic_row(occupied) % MAGIC_ROWS]
}

/// The attacks of a piece that moves as a bishop, as a rook, or as both.
pub struct Slide<const BISHOP: bool, const ROOK: bool>;

impl<const BISHOP: bool, const ROOK: bool> Slide<BISHOP, ROOK> {
    /// The arguments stay in registers on every path, which they would not through `with_tier!`.
    #[inline(always)]
    pub fn attacks(square: Square, occupied: Bitboard) -> Bitboard {
        match PEXT_TIER.get() {
            None => Self::on_first_use(square, occupied),
            Some(&tier) => Self::by_tier(tier, square, occupied),
        }
    }

    #[inline(always)]
    fn by_tier(tier: Option<Cpu>, square: Square, occupied: Bitboard) -> Bitboard {
        match tier {
            #[cfg(target_arch = "x86_64")]
            Some(Cpu::Avx2(tier)) => Self::by_pext(tier, square, occupied),
            Some(_) | None => Self::by_magics(square, occupied),
        }
    }

    #[cold]
    #[inline(never)]
    fn on_first_use(square: Square, occupied: Bitboard) -> Bitboard {
        Self::by_tier(PEXT_TIER.get_or_init(pext_tier), square, occupied)
    }

    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only x86-64 has PEXT"))]
    fn by_pext<T: Tier>(tier: T, square: Square, occupied: Bitboard) -> Bitboard {
        tier.enter(
            #[inline(always)]
            move || {
                Self::unite(
                    square,
                    #[inline(always)]
                    |slider| slider.attacks(tier, occupied),
                )
            },
        )
    }

    #[inline(always)]
    fn by_magics(square: Square, occupied: Bitboard) -> Bitboard {
        Self::unite(square, |slider| Bitboard(plain_attacks(slider, occupied).load(Relaxed)))
    }

    #[inline(always)]
    fn unite(square: Square, look_up: impl Fn(&Slider) -> Bitboard) -> Bitboard {
        let diagonal = if BISHOP { look_up(Slider::of(false, square)) } else { Bitboard::EMPTY };
        if ROOK { diagonal | look_up(Slider::of(true, square)) } else { diagonal }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The C tests reach this path only on a processor without a fast PEXT.
    #[test]
    fn plain_magics_give_the_attacks_of_the_search() {
        crate::chess::attacks::prepare();
        fill_plain_attacks();
        let mut random = fastrand::Rng::with_seed(1);
        for square in Bitboard::FULL.cycle().take(100_000) {
            let occupied = Bitboard(random.u64(..) & random.u64(..));
            let expected = crate::chess::attacks::queen(Scalar, square, occupied);
            assert_eq!(Slide::<true, true>::by_magics(square, occupied), expected);
        }
    }
}
