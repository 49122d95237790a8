//! The SSE2, AVX2 and AVX-512 tiers.

use std::arch::x86_64::*;

use super::places::list_by_table;
use super::{Lane, MOST_PLACES, Places, Tier};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sse2(());

/// AVX2 with BMI2. `PEXT` says whether slider attacks should use that instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2<const PEXT: bool>(());

/// `VNNI` says whether it has that extension and VBMI2, as Ice Lake and Zen 4 do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512<const VNNI: bool>(());

/// AMD and Hygon ran PEXT in microcode, at hundreds of cycles, until Zen 3 (family 0x19).
pub fn has_fast_pext() -> bool {
    #[allow(unused_unsafe, reason = "the intrinsic is safe only from Rust 1.94")]
    // SAFETY: every x86-64 processor has CPUID and these two leaves.
    let (vendor, signature) = unsafe { (__cpuid(0).ebx, __cpuid(1).eax) };
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    !matches!(&vendor.to_le_bytes(), b"Auth" | b"Hygo") || family >= 0x19
}

/// Names a tier's features once, for both its detection and its entry.
macro_rules! features {
    ($token:ty, [$($generics:tt)*], $($feature:tt),+) => {
        impl<$($generics)*> $token {
            pub(super) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }

            #[inline(never)]
            $(#[target_feature(enable = $feature)])+
            fn call<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
        }
    };
}

features!(Avx2<PEXT>, [const PEXT: bool], "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt");
features! {
    Avx512<false>, [],
    "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt", "avx512f", "avx512bw", "avx512dq", "avx512vl"
}
features! {
    Avx512<true>, [],
    "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt", "avx512f", "avx512bw", "avx512dq", "avx512vl",
    "avx512vnni", "avx512vbmi2"
}

impl<const VNNI: bool> Avx512<VNNI> {
    /// Its detection covers all the features of AVX2, and no processor with AVX-512 has a slow PEXT.
    #[inline(always)]
    pub(super) fn narrowed(self) -> Avx2<true> {
        Avx2(())
    }
}

impl Avx2<true> {
    #[inline(always)]
    pub(super) fn without_pext(self) -> Avx2<false> {
        Avx2(())
    }
}

impl Sse2 {
    /// SSE2 is part of x86-64.
    pub(super) fn detect() -> Self {
        Self(())
    }
}

/// Defines lane-wise methods of [`Tier`] from their 16-bit and 32-bit intrinsics.
macro_rules! lanewise {
    ($($name:ident: $narrow:ident, $wide:ident;)+) => {
        intrinsics! {$(
            fn $name<L: Lane>(a: Self::Vector, b: Self::Vector) -> Self::Vector {
                if L::WIDE { $wide(a, b) } else { $narrow(a, b) }
            }
        )+}
    };
}

macro_rules! bmi2 {
    () => {
        intrinsics! {
            fn extract_bits(value: u64, mask: u64) -> u64 { _pext_u64(value, mask) }
            fn deposit_bits(value: u64, mask: u64) -> u64 { _pdep_u64(value, mask) }
        }
    };
}

/// `a` with `b` in the lanes of `mask`; SSE2 has no blend, and no 32-bit maximum or minimum.
#[target_feature(enable = "sse2")]
#[inline]
fn blend(a: __m128i, b: __m128i, mask: __m128i) -> __m128i {
    _mm_or_si128(_mm_andnot_si128(mask, a), _mm_and_si128(mask, b))
}

impl Tier for Sse2 {
    const SLOW_BYTE_PRODUCTS: bool = true;

    type Vector = __m128i;

    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    lanewise! {
        add: _mm_add_epi16, _mm_add_epi32;
        sub: _mm_sub_epi16, _mm_sub_epi32;
    }

    intrinsics! {
        fn splat<L: Lane>(value: L) -> __m128i {
            if L::WIDE { _mm_set1_epi32(value.into()) } else { _mm_set1_epi16(value.into() as i16) }
        }
        fn load<L: Lane>(values: &[L]) -> __m128i {
            _mm_loadu_si128(values[..Self::lanes::<L>()].as_ptr().cast())
        }
        fn load_widened(values: &[i8]) -> __m128i {
            let bytes = _mm_loadl_epi64(values[..Self::lanes::<i16>()].as_ptr().cast());
            _mm_srai_epi16::<8>(_mm_unpacklo_epi8(bytes, bytes))
        }
        fn store<L: Lane>(values: &mut [L], vector: __m128i) -> () {
            _mm_storeu_si128(values[..Self::lanes::<L>()].as_mut_ptr().cast(), vector)
        }
        fn max<L: Lane>(a: __m128i, b: __m128i) -> __m128i {
            if L::WIDE { blend(a, b, _mm_cmpgt_epi32(b, a)) } else { _mm_max_epi16(a, b) }
        }
        fn min<L: Lane>(a: __m128i, b: __m128i) -> __m128i {
            if L::WIDE { blend(a, b, _mm_cmpgt_epi32(a, b)) } else { _mm_min_epi16(a, b) }
        }
        fn shift_left<L: Lane>(vector: __m128i, bits: u32) -> __m128i {
            let bits = _mm_cvtsi32_si128(bits as i32);
            if L::WIDE { _mm_sll_epi32(vector, bits) } else { _mm_sll_epi16(vector, bits) }
        }
        fn count_greater<L: Lane>(counts: __m128i, a: __m128i, b: __m128i) -> __m128i {
            Self(()).sub::<L>(counts, if L::WIDE { _mm_cmpgt_epi32(a, b) } else { _mm_cmpgt_epi16(a, b) })
        }
        fn max_lane<L: Lane>(vector: __m128i) -> L {
            let half = Self(()).max::<L>(vector, _mm_shuffle_epi32::<0b1110>(vector));
            let quarter = Self(()).max::<L>(half, _mm_shuffle_epi32::<1>(half));
            let lane = if L::WIDE { quarter } else { _mm_max_epi16(quarter, _mm_srli_epi32::<16>(quarter)) };
            L::wrap(_mm_cvtsi128_si32(lane))
        }
        fn shift_right<L: Lane>(vector: __m128i, bits: u32) -> __m128i {
            let bits = _mm_cvtsi32_si128(bits as i32);
            if L::WIDE { _mm_sra_epi32(vector, bits) } else { _mm_sra_epi16(vector, bits) }
        }
        fn multiply(a: __m128i, b: __m128i) -> __m128i { _mm_mullo_epi16(a, b) }
        fn store_bytes(bytes: &mut [u8], first: __m128i, second: __m128i) -> () {
            _mm_storeu_si128(bytes[..16].as_mut_ptr().cast(), _mm_packus_epi16(first, second))
        }
        fn positive_lanes(vector: __m128i) -> u32 {
            _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpgt_epi32(vector, _mm_setzero_si128()))) as u32
        }
        fn positive_values(values: &[i32; 16]) -> u32 {
            let half = |at: usize| _mm_packs_epi32(Self(()).load(&values[at..]), Self(()).load(&values[at + 4..]));
            _mm_movemask_epi8(_mm_cmpgt_epi8(_mm_packs_epi16(half(0), half(8)), _mm_setzero_si128())) as u32
        }
        fn add_byte_products(sums: __m128i, values: __m128i, weights: __m128i) -> __m128i {
            let even_weights = _mm_srai_epi16::<8>(_mm_slli_epi16::<8>(weights));
            let even = _mm_madd_epi16(_mm_and_si128(values, _mm_set1_epi16(0xff)), even_weights);
            let odd = _mm_madd_epi16(_mm_srli_epi16::<8>(values), _mm_srai_epi16::<8>(weights));
            _mm_add_epi32(sums, _mm_add_epi32(even, odd))
        }
        fn add_pair_products(sums: __m128i, values: __m128i, weights: __m128i) -> __m128i {
            _mm_add_epi32(sums, _mm_madd_epi16(values, weights))
        }
        fn sum_lanes(vector: __m128i) -> i32 {
            let half = _mm_add_epi32(vector, _mm_shuffle_epi32::<0b1110>(vector));
            _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32::<1>(half)))
        }
    }
}

impl<const PEXT: bool> Tier for Avx2<PEXT> {
    const FAST_PEXT: bool = PEXT;

    type Vector = __m256i;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` comes from `detect`, which found the features that `call` enables.
        unsafe { Self::call(work) }
    }

    bmi2!();

    lanewise! {
        add: _mm256_add_epi16, _mm256_add_epi32;
        sub: _mm256_sub_epi16, _mm256_sub_epi32;
        max: _mm256_max_epi16, _mm256_max_epi32;
        min: _mm256_min_epi16, _mm256_min_epi32;
    }

    intrinsics! {
        fn splat<L: Lane>(value: L) -> __m256i {
            if L::WIDE { _mm256_set1_epi32(value.into()) } else { _mm256_set1_epi16(value.into() as i16) }
        }
        fn load<L: Lane>(values: &[L]) -> __m256i {
            _mm256_loadu_si256(values[..Self::lanes::<L>()].as_ptr().cast())
        }
        fn load_widened(values: &[i8]) -> __m256i {
            _mm256_cvtepi8_epi16(_mm_loadu_si128(values[..Self::lanes::<i16>()].as_ptr().cast()))
        }
        fn store<L: Lane>(values: &mut [L], vector: __m256i) -> () {
            _mm256_storeu_si256(values[..Self::lanes::<L>()].as_mut_ptr().cast(), vector)
        }
        fn shift_left<L: Lane>(vector: __m256i, bits: u32) -> __m256i {
            let bits = _mm_cvtsi32_si128(bits as i32);
            if L::WIDE { _mm256_sll_epi32(vector, bits) } else { _mm256_sll_epi16(vector, bits) }
        }
        fn count_greater<L: Lane>(counts: __m256i, a: __m256i, b: __m256i) -> __m256i {
            Self(()).sub::<L>(counts, if L::WIDE { _mm256_cmpgt_epi32(a, b) } else { _mm256_cmpgt_epi16(a, b) })
        }
        fn max_lane<L: Lane>(vector: __m256i) -> L {
            let (low, high) = (_mm256_castsi256_si128(vector), _mm256_extracti128_si256::<1>(vector));
            if L::WIDE {
                let half = _mm_max_epi32(low, high);
                let quarter = _mm_max_epi32(half, _mm_shuffle_epi32::<0b1110>(half));
                L::wrap(_mm_cvtsi128_si32(_mm_max_epi32(quarter, _mm_shuffle_epi32::<1>(quarter))))
            } else {
                // Flipping the low 15 bits makes the greatest signed lane the least unsigned one,
                // which a single instruction finds.
                let flipped = _mm_xor_si128(_mm_max_epi16(low, high), _mm_set1_epi16(i16::MAX));
                L::wrap(_mm_cvtsi128_si32(_mm_minpos_epu16(flipped)) ^ i32::from(i16::MAX))
            }
        }
        fn shift_right<L: Lane>(vector: __m256i, bits: u32) -> __m256i {
            let bits = _mm_cvtsi32_si128(bits as i32);
            if L::WIDE { _mm256_sra_epi32(vector, bits) } else { _mm256_sra_epi16(vector, bits) }
        }
        fn multiply(a: __m256i, b: __m256i) -> __m256i { _mm256_mullo_epi16(a, b) }
        fn store_bytes(bytes: &mut [u8], first: __m256i, second: __m256i) -> () {
            let in_order = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(first, second));
            _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), in_order)
        }
        fn positive_lanes(vector: __m256i) -> u32 {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(vector, _mm256_setzero_si256()))) as u32
        }
        fn add_byte_products(sums: __m256i, values: __m256i, weights: __m256i) -> __m256i {
            _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_maddubs_epi16(values, weights), _mm256_set1_epi16(1)))
        }
        fn add_pair_products(sums: __m256i, values: __m256i, weights: __m256i) -> __m256i {
            _mm256_add_epi32(sums, _mm256_madd_epi16(values, weights))
        }
        fn sum_lanes(vector: __m256i) -> i32 {
            Sse2(()).sum_lanes(_mm_add_epi32(_mm256_castsi256_si128(vector), _mm256_extracti128_si256::<1>(vector)))
        }
    }
}

impl<const VNNI: bool> Tier for Avx512<VNNI> {
    const FAST_PEXT: bool = true;
    const MASKED_LOADS: bool = true;
    const FUSED_BYTE_PRODUCTS: bool = VNNI;

    type Vector = __m512i;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` comes from `detect`, which found the features that `call` enables.
        unsafe { if VNNI { Avx512::<true>::call(work) } else { Avx512::<false>::call(work) } }
    }

    bmi2!();

    lanewise! {
        add: _mm512_add_epi16, _mm512_add_epi32;
        sub: _mm512_sub_epi16, _mm512_sub_epi32;
        max: _mm512_max_epi16, _mm512_max_epi32;
        min: _mm512_min_epi16, _mm512_min_epi32;
    }

    intrinsics! {
        fn splat<L: Lane>(value: L) -> __m512i {
            if L::WIDE { _mm512_set1_epi32(value.into()) } else { _mm512_set1_epi16(value.into() as i16) }
        }
        fn load<L: Lane>(values: &[L]) -> __m512i {
            _mm512_loadu_si512(values[..Self::lanes::<L>()].as_ptr().cast())
        }
        fn load_widened(values: &[i8]) -> __m512i {
            _mm512_cvtepi8_epi16(_mm256_loadu_si256(values[..Self::lanes::<i16>()].as_ptr().cast()))
        }
        fn load_partial<L: Lane>(values: &[L], fill: L) -> __m512i {
            let (fill, mask) = (Self(()).splat(fill), _bzhi_u32(u32::MAX, values.len().min(32) as u32));
            if L::WIDE {
                _mm512_mask_loadu_epi32(fill, mask as u16, values.as_ptr().cast())
            } else {
                _mm512_mask_loadu_epi16(fill, mask, values.as_ptr().cast())
            }
        }
        fn store<L: Lane>(values: &mut [L], vector: __m512i) -> () {
            _mm512_storeu_si512(values[..Self::lanes::<L>()].as_mut_ptr().cast(), vector)
        }
        fn shift_left<L: Lane>(vector: __m512i, bits: u32) -> __m512i {
            let bits = _mm_cvtsi32_si128(bits as i32);
            if L::WIDE { _mm512_sll_epi32(vector, bits) } else { _mm512_sll_epi16(vector, bits) }
        }
        fn count_greater<L: Lane>(counts: __m512i, a: __m512i, b: __m512i) -> __m512i {
            // If the compiler saw a one, it would make two instructions of the masked addition.
            let mut one = 1;
            std::arch::asm!("/* {0:e} */", inout(reg) one, options(pure, nomem, nostack, preserves_flags));
            if L::WIDE {
                _mm512_mask_add_epi32(counts, _mm512_cmpgt_epi32_mask(a, b), counts, _mm512_set1_epi32(one))
            } else {
                _mm512_mask_add_epi16(counts, _mm512_cmpgt_epi16_mask(a, b), counts, _mm512_set1_epi16(one as i16))
            }
        }
        fn max_lane<L: Lane>(vector: __m512i) -> L {
            let (low, high) = (_mm512_castsi512_si256(vector), _mm512_extracti64x4_epi64::<1>(vector));
            let avx2 = Avx2::<true>(());
            avx2.max_lane(avx2.max::<L>(low, high))
        }
        fn shift_right<L: Lane>(vector: __m512i, bits: u32) -> __m512i {
            let bits = _mm_cvtsi32_si128(bits as i32);
            if L::WIDE { _mm512_sra_epi32(vector, bits) } else { _mm512_sra_epi16(vector, bits) }
        }
        fn multiply(a: __m512i, b: __m512i) -> __m512i { _mm512_mullo_epi16(a, b) }
        fn store_bytes(bytes: &mut [u8], first: __m512i, second: __m512i) -> () {
            let order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
            let in_order = _mm512_permutexvar_epi64(order, _mm512_packus_epi16(first, second));
            _mm512_storeu_si512(bytes[..64].as_mut_ptr().cast(), in_order)
        }
        fn store_clipped_products(bytes: &mut [u8], a: [__m512i; 2], b: [__m512i; 2]) -> () {
            // Packing clips from above, and leaves half as many vectors to clip from below.
            let (zero, odd) = (_mm512_setzero_si512(), _mm512_set1_epi16(!0xff));
            let a = _mm512_max_epi8(_mm512_packs_epi16(a[0], a[1]), zero);
            let b = _mm512_max_epi8(_mm512_packs_epi16(b[0], b[1]), zero);
            // With one factor doubled, the wanted bits of a product are its high byte.
            let doubled = _mm512_add_epi8(a, a);
            let evens = _mm512_srli_epi16::<8>(_mm512_maddubs_epi16(doubled, _mm512_andnot_si512(odd, b)));
            let odds = _mm512_and_si512(odd, _mm512_maddubs_epi16(doubled, _mm512_and_si512(odd, b)));
            let order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
            let in_order = _mm512_permutexvar_epi64(order, _mm512_or_si512(evens, odds));
            _mm512_storeu_si512(bytes[..64].as_mut_ptr().cast(), in_order)
        }
        fn list_positive(values: &[[i32; 16]], places: &mut Places) -> usize {
            if !VNNI {
                return list_by_table(Self(()), values, places);
            }
            let (mut count, mut numbers) = (0, _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
            for step in values {
                let bits = Self(()).positive_values(step) as u16;
                let room = &mut places[count % MOST_PLACES..][..16];
                _mm_storeu_si128(room.as_mut_ptr().cast(), _mm_mask_compress_epi8(numbers, bits, numbers));
                (count, numbers) = (count + bits.count_ones() as usize, _mm_add_epi8(numbers, _mm_set1_epi8(16)));
            }
            count
        }
        fn positive_lanes(vector: __m512i) -> u32 {
            _mm512_cmpgt_epi32_mask(vector, _mm512_setzero_si512()).into()
        }
        fn add_byte_products(sums: __m512i, values: __m512i, weights: __m512i) -> __m512i {
            if VNNI {
                return _mm512_dpbusd_epi32(sums, values, weights);
            }
            _mm512_add_epi32(sums, _mm512_madd_epi16(_mm512_maddubs_epi16(values, weights), _mm512_set1_epi16(1)))
        }
        fn add_pair_products(sums: __m512i, values: __m512i, weights: __m512i) -> __m512i {
            _mm512_add_epi32(sums, _mm512_madd_epi16(values, weights))
        }
        fn sum_lanes(vector: __m512i) -> i32 { _mm512_reduce_add_epi32(vector) }
    }
}
