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
    fn shift_right<L: Lane>(self, vector: i32, bits: u32) -> i32 {
        vector >> bits
    }

    #[inline(always)]
    fn multiply(self, a: i32, b: i32) -> i32 {
        wrapped::<i16>(a * b)
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8], first: i32, second: i32) {
        bytes[..2].copy_from_slice(&[first, second].map(|lane| lane.clamp(0, u8::MAX.into()) as u8));
    }

    #[inline(always)]
    fn positive_lanes(self, vector: i32) -> u32 {
        (vector > 0).into()
    }

    #[inline(always)]
    fn add_byte_products(self, sums: i32, values: i32, weights: i32) -> i32 {
        let product = |bits: u32| i32::from((values >> bits) as u8) * i32::from((weights >> bits) as i8);
        sums.wrapping_add(product(0) + product(8) + product(16) + product(24))
    }

    #[inline(always)]
    fn add_pair_products(self, sums: i32, values: i32, weights: i32) -> i32 {
        let low = wrapped::<i16>(values) * wrapped::<i16>(weights);
        sums.wrapping_add(low).wrapping_add((values >> 16) * (weights >> 16))
    }

    #[inline(always)]
    fn add_products(self, sums: i32, a: i32, b: i32) -> i32 {
        sums.wrapping_add(a * b)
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
