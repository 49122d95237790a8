//! The tier that every processor has: vectors of one lane.

use super::{Lane, Tier};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scalar;

#[inline(always)]
fn wrapped<L: Lane>(value: i32) -> i32 {
    L::wrap(value).into()
}

impl Tier for Scalar {
    type Vector = i32;

    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn lanes<L: Lane>() -> usize {
        1
    }

    #[inline(always)]
    fn splat<L: Lane>(self, value: L) -> i32 {
        value.into()
    }

    #[inline(always)]
    fn load<L: Lane>(self, values: &[L]) -> i32 {
        values[0].into()
    }

    #[inline(always)]
    fn load_widened(self, values: &[i8]) -> i32 {
        values[0].into()
    }

    #[inline(always)]
    fn store<L: Lane>(self, values: &mut [L], vector: i32) {
        values[0] = L::wrap(vector);
    }

    #[inline(always)]
    fn add<L: Lane>(self, a: i32, b: i32) -> i32 {
        wrapped::<L>(a.wrapping_add(b))
    }

    #[inline(always)]
    fn sub<L: Lane>(self, a: i32, b: i32) -> i32 {
        wrapped::<L>(a.wrapping_sub(b))
    }

    #[inline(always)]
    fn max<L: Lane>(self, a: i32, b: i32) -> i32 {
        a.max(b)
    }

    #[inline(always)]
    fn min<L: Lane>(self, a: i32, b: i32) -> i32 {
        a.min(b)
    }

    #[inline(always)]
    fn shift_left<L: Lane>(self, vector: i32, bits: u32) -> i32 {
        wrapped::<L>(vector << bits)
    }

    #[inline(always)]
    fn count_greater<L: Lane>(self, counts: i32, a: i32, b: i32) -> i32 {
        counts + i32::from(a > b)
    }

    #[inline(always)]
    fn max_lane<L: Lane>(self, vector: i32) -> L {
        L::wrap(vector)
    }

    #[inline(always)]
    fn add_weighted_squares(self, sums: i32, values: i32, weights: i32) -> i32 {
        sums.wrapping_add(wrapped::<i16>(values * weights) * values)
    }

    #[inline(always)]
    fn sum_lanes(self, vector: i32) -> i32 {
        vector
    }
}

/// Each set bit of `mask`, lowest first, with its number among them.
fn numbered_bits(mask: u64) -> impl Iterator<Item = (usize, u32)> {
    (0..64).filter(move |bit| mask >> bit & 1 != 0).enumerate()
}

pub(super) fn extract_bits(value: u64, mask: u64) -> u64 {
    numbered_bits(mask).map(|(number, bit)| (value >> bit & 1) << number).sum()
}

pub(super) fn deposit_bits(value: u64, mask: u64) -> u64 {
    numbered_bits(mask).map(|(number, bit)| (value >> number & 1) << bit).sum()
}
