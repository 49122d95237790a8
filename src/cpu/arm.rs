//! The NEON tier.

use std::arch::aarch64::*;

use super::{Lane, Tier};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon(());

impl Neon {
    /// NEON is part of 64-bit Arm.
    pub(super) fn detect() -> Self {
        Self(())
    }
}

/// Calls a 32-bit intrinsic on the 16-bit vector type that stands for both. The casts cost nothing.
macro_rules! wide {
    ($intrinsic:ident($($vector:expr),+)) => {
        vreinterpretq_s16_s32($intrinsic($(vreinterpretq_s32_s16($vector)),+))
    };
}

impl Tier for Neon {
    type Vector = int16x8_t;

    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    intrinsics! {
        fn splat<L: Lane>(value: L) -> int16x8_t {
            if L::WIDE { vreinterpretq_s16_s32(vdupq_n_s32(value.into())) } else { vdupq_n_s16(value.into() as i16) }
        }
        fn load<L: Lane>(values: &[L]) -> int16x8_t {
            vld1q_s16(values[..Self::lanes::<L>()].as_ptr().cast())
        }
        fn load_widened(values: &[i8]) -> int16x8_t {
            vmovl_s8(vld1_s8(values[..Self::lanes::<i16>()].as_ptr()))
        }
        fn store<L: Lane>(values: &mut [L], vector: int16x8_t) -> () {
            vst1q_s16(values[..Self::lanes::<L>()].as_mut_ptr().cast(), vector)
        }
        fn add<L: Lane>(a: int16x8_t, b: int16x8_t) -> int16x8_t {
            if L::WIDE { wide!(vaddq_s32(a, b)) } else { vaddq_s16(a, b) }
        }
        fn sub<L: Lane>(a: int16x8_t, b: int16x8_t) -> int16x8_t {
            if L::WIDE { wide!(vsubq_s32(a, b)) } else { vsubq_s16(a, b) }
        }
        fn max<L: Lane>(a: int16x8_t, b: int16x8_t) -> int16x8_t {
            if L::WIDE { wide!(vmaxq_s32(a, b)) } else { vmaxq_s16(a, b) }
        }
        fn min<L: Lane>(a: int16x8_t, b: int16x8_t) -> int16x8_t {
            if L::WIDE { wide!(vminq_s32(a, b)) } else { vminq_s16(a, b) }
        }
        fn shift_left<L: Lane>(vector: int16x8_t, bits: u32) -> int16x8_t {
            let bits = Self(()).splat(L::wrap(bits as i32));
            if L::WIDE { wide!(vshlq_s32(vector, bits)) } else { vshlq_s16(vector, bits) }
        }
        fn count_greater<L: Lane>(counts: int16x8_t, a: int16x8_t, b: int16x8_t) -> int16x8_t {
            let minus_ones = if L::WIDE {
                vreinterpretq_s16_u32(vcgtq_s32(vreinterpretq_s32_s16(a), vreinterpretq_s32_s16(b)))
            } else {
                vreinterpretq_s16_u16(vcgtq_s16(a, b))
            };
            Self(()).sub::<L>(counts, minus_ones)
        }
        fn max_lane<L: Lane>(vector: int16x8_t) -> L {
            L::wrap(if L::WIDE { vmaxvq_s32(vreinterpretq_s32_s16(vector)) } else { vmaxvq_s16(vector).into() })
        }
        fn shift_right<L: Lane>(vector: int16x8_t, bits: u32) -> int16x8_t {
            let bits = Self(()).splat(L::wrap(-(bits as i32)));
            if L::WIDE { wide!(vshlq_s32(vector, bits)) } else { vshlq_s16(vector, bits) }
        }
        fn multiply(a: int16x8_t, b: int16x8_t) -> int16x8_t { vmulq_s16(a, b) }
        fn store_bytes(bytes: &mut [u8], first: int16x8_t, second: int16x8_t) -> () {
            vst1q_u8(bytes[..16].as_mut_ptr(), vqmovun_high_s16(vqmovun_s16(first), second))
        }
        fn positive_lanes(vector: int16x8_t) -> u32 {
            vaddvq_u32(vandq_u32(vcgtzq_s32(vreinterpretq_s32_s16(vector)), vld1q_u32([1, 2, 4, 8].as_ptr())))
        }
        fn add_byte_products(sums: int16x8_t, values: int16x8_t, weights: int16x8_t) -> int16x8_t {
            let (values, weights) = (vreinterpretq_s8_s16(values), vreinterpretq_s8_s16(weights));
            let pairs = vpaddq_s16(vmull_s8(vget_low_s8(values), vget_low_s8(weights)), vmull_high_s8(values, weights));
            vreinterpretq_s16_s32(vpadalq_s16(vreinterpretq_s32_s16(sums), pairs))
        }
        fn add_pair_products(sums: int16x8_t, values: int16x8_t, weights: int16x8_t) -> int16x8_t {
            let pairs = vpaddq_s32(vmull_s16(vget_low_s16(values), vget_low_s16(weights)), vmull_high_s16(values, weights));
            vreinterpretq_s16_s32(vaddq_s32(vreinterpretq_s32_s16(sums), pairs))
        }
        fn sum_lanes(vector: int16x8_t) -> i32 { vaddvq_s32(vreinterpretq_s32_s16(vector)) }
    }
}
