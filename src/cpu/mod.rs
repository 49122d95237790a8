//! Processor tiers: their detection, a token type for each, and every intrinsic.
//!
//! A token is proof that the processor has the tier's instructions, because only detection makes
//! one. Hot code is generic over [`Tier`] and marked `#[inline(always)]`, so that it is compiled
//! into the `#[target_feature]` function behind [`Tier::enter`]. A function that is not inlined, as
//! a recursive one cannot be, loses those features and has to call `enter` again.

/// Defines methods of [`Tier`] whose bodies are intrinsics of that tier.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! intrinsics {
    ($(fn $name:ident $(<$generic:ident $(: $bound:ident)?>)? ($($argument:ident: $type:ty),*) -> $result:ty $body:block)+) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "most intrinsics of WebAssembly are safe")]
        fn $name $(<$generic $(: $bound)?>)? (self, $($argument: $type),*) -> $result {
            // SAFETY: `self` proves that the processor has the instructions. Each load and store
            // goes through a slice that was first cut, or is masked, to the length that it touches.
            unsafe { $body }
        }
    )+};
}

#[cfg(target_arch = "aarch64")]
mod arm;
mod count;
mod detect;
mod places;
mod scalar;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use count::count_bits_in_hardware;
pub use detect::Cpu;
pub use places::{MOST_PLACES, Places};
pub use scalar::Scalar;

/// An integer that vectors are made of: `i16` or `i32`.
pub trait Lane: Copy + Ord + Default + Into<i32> + 'static {
    /// Whether this is `i32`.
    const WIDE: bool;
    /// Keeps the low bits.
    fn wrap(value: i32) -> Self;
}

impl Lane for i16 {
    const WIDE: bool = false;

    #[inline(always)]
    fn wrap(value: i32) -> Self {
        value as i16
    }
}

impl Lane for i32 {
    const WIDE: bool = true;

    #[inline(always)]
    fn wrap(value: i32) -> Self {
        value
    }
}

/// The instructions of one tier. All arithmetic wraps, and gives the same results on every tier.
pub trait Tier: Copy + Send + Sync + 'static {
    /// Whether [`Tier::extract_bits`] and [`Tier::deposit_bits`] are single, fast instructions.
    const FAST_PEXT: bool = false;
    /// Whether [`Tier::load_partial`] costs no more than [`Tier::load`].
    const MASKED_LOADS: bool = false;
    /// Whether [`Tier::add_byte_products`] has to take the bytes apart first.
    const SLOW_BYTE_PRODUCTS: bool = false;
    /// Whether it is a single instruction, whose sum takes several cycles to be ready for the next.
    const FUSED_BYTE_PRODUCTS: bool = false;

    type Vector: Copy;

    /// Calls `work` in a function of its own that may use the tier's instructions. Mark the closure
    /// `#[inline(always)]`, or it is compiled without them.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// PEXT.
    #[inline(always)]
    fn extract_bits(self, value: u64, mask: u64) -> u64 {
        scalar::extract_bits(value, mask)
    }

    /// PDEP.
    #[inline(always)]
    fn deposit_bits(self, value: u64, mask: u64) -> u64 {
        scalar::deposit_bits(value, mask)
    }

    /// How many `L` one vector holds.
    #[inline(always)]
    fn lanes<L: Lane>() -> usize {
        size_of::<Self::Vector>() / size_of::<L>()
    }

    fn splat<L: Lane>(self, value: L) -> Self::Vector;

    /// Loads the first vector of `values`, and panics if there is none.
    fn load<L: Lane>(self, values: &[L]) -> Self::Vector;

    /// Loads as many of `values` as a vector has `i16` lanes, and panics if there are fewer.
    fn load_widened(self, values: &[i8]) -> Self::Vector;

    /// Loads fewer values than a vector holds, with `fill` in the other lanes.
    #[inline(always)]
    fn load_partial<L: Lane>(self, values: &[L], fill: L) -> Self::Vector {
        let mut padded = [fill; MOST_LANES];
        padded[..values.len()].copy_from_slice(values);
        self.load(&padded)
    }

    /// Overwrites the first vector of `values`, and panics if there is none.
    fn store<L: Lane>(self, values: &mut [L], vector: Self::Vector);

    fn add<L: Lane>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub<L: Lane>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max<L: Lane>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min<L: Lane>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shift_left<L: Lane>(self, vector: Self::Vector, bits: u32) -> Self::Vector;

    /// Keeps the sign.
    fn shift_right<L: Lane>(self, vector: Self::Vector, bits: u32) -> Self::Vector;

    /// The low half of the product of each `i16` lane.
    fn multiply(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Overwrites the start of `bytes` with the `i16` lanes of `first` and then of `second`, each
    /// clipped to `0..=255`. Panics if there is no room.
    fn store_bytes(self, bytes: &mut [u8], first: Self::Vector, second: Self::Vector);

    /// The product of each `i16` lane over 128, with both factors clipped to `0..=127`.
    #[inline(always)]
    fn multiply_clipped(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let (zero, limit) = (self.splat(0_i16), self.splat(i16::from(i8::MAX)));
        let a = self.min::<i16>(self.max::<i16>(a, zero), limit);
        let b = self.min::<i16>(self.max::<i16>(b, zero), limit);
        self.shift_right::<i16>(self.multiply(a, b), i8::BITS - 1)
    }

    /// [`Tier::store_bytes`] of two such products.
    #[inline(always)]
    fn store_clipped_products(self, bytes: &mut [u8], a: [Self::Vector; 2], b: [Self::Vector; 2]) {
        self.store_bytes(bytes, self.multiply_clipped(a[0], b[0]), self.multiply_clipped(a[1], b[1]));
    }

    /// A bit for each `i32` lane that is above zero, from the lowest bit up.
    fn positive_lanes(self, vector: Self::Vector) -> u32;

    /// The same for 16 values.
    #[inline(always)]
    fn positive_values(self, values: &[i32; 16]) -> u32 {
        let (lanes, mut bits) = (Self::lanes::<i32>(), 0);
        for vector in (0..values.len() / lanes).rev() {
            bits = bits << lanes | self.positive_lanes(self.load(&values[vector * lanes..]));
        }
        bits
    }

    /// Writes the places of the values that are above zero to the start of `places`, and returns their
    /// number. There are at most [`MOST_PLACES`] values.
    #[inline(always)]
    fn list_positive(self, values: &[[i32; 16]], places: &mut Places) -> usize {
        places::list_by_table(self, values, places)
    }

    /// Adds to each `i32` lane of `sums` the four products of that lane's bytes in `values` and in
    /// `weights`. Values are from 0 to 127, and weights are signed.
    fn add_byte_products(
        self,
        sums: Self::Vector,
        values: Self::Vector,
        weights: Self::Vector,
    ) -> Self::Vector;

    /// Adds to each `i32` lane of `sums` the two products of that lane's `i16` halves in `values`
    /// and in `weights`.
    fn add_pair_products(
        self,
        sums: Self::Vector,
        values: Self::Vector,
        weights: Self::Vector,
    ) -> Self::Vector;

    /// Adds one to `counts` in each lane where `a > b`.
    fn count_greater<L: Lane>(self, counts: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// The greatest of a vector's lanes.
    fn max_lane<L: Lane>(self, vector: Self::Vector) -> L;

    /// Adds the product of each `i16` lane of `a` and `b` to some `i32` lane of `sums`.
    #[inline(always)]
    fn add_products(self, sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        self.add_pair_products(sums, a, b)
    }

    /// The sum of a vector's `i32` lanes.
    fn sum_lanes(self, vector: Self::Vector) -> i32;
}

/// The lanes of the widest vector of any tier.
pub const MOST_LANES: usize = 32;

/// Evaluates `$body` with `$tier` bound to the token of a [`Cpu`], inside [`Tier::enter`].
#[doc(hidden)]
#[macro_export]
macro_rules! with_tier {
    ($cpu:expr, |$tier:ident| $body:expr) => {{
        use $crate::internals::cpu::Cpu;
        match $cpu {
            #[cfg(not(feature = "dev-one-tier"))]
            Cpu::Scalar($tier) => $crate::enter!($tier, $body),
            #[cfg(all(target_arch = "x86_64", not(feature = "dev-one-tier")))]
            Cpu::Sse2($tier) => $crate::enter!($tier, $body),
            #[cfg(all(target_arch = "x86_64", not(feature = "dev-one-tier")))]
            Cpu::Avx2WithSlowPext($tier) => $crate::enter!($tier, $body),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2($tier) => $crate::enter!($tier, $body),
            #[cfg(all(target_arch = "x86_64", not(feature = "dev-one-tier")))]
            Cpu::Avx512($tier) => $crate::enter!($tier, $body),
            #[cfg(all(target_arch = "x86_64", not(feature = "dev-one-tier")))]
            Cpu::Avx512WithVnni($tier) => $crate::enter!($tier, $body),
            #[cfg(all(target_arch = "aarch64", not(feature = "dev-one-tier")))]
            Cpu::Neon($tier) => $crate::enter!($tier, $body),
            #[cfg(target_feature = "simd128")]
            Cpu::Simd128($tier) => $crate::enter!($tier, $body),
            #[cfg(feature = "dev-one-tier")]
            _ => panic!("a dev-one-tier build runs on AVX2 alone"),
        }
    }};
}

/// The same for the large code of the search, which has fewer copies: the network is where wide vectors
/// pay, and that gets the whole tier. So AVX-512 runs the AVX2 copy, and `scalar` that of the baseline.
macro_rules! with_search_tier {
    ($cpu:expr, |$tier:ident| $body:expr) => {
        match $crate::cpu::Cpu::at_most_avx2($cpu) {
            #[cfg(all(target_arch = "x86_64", not(feature = "dev-one-tier")))]
            $crate::cpu::Cpu::Avx2WithSlowPext($tier) => $crate::enter!($tier, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Cpu::Avx2($tier) => $crate::enter!($tier, $body),
            _ => {
                let $tier = $crate::cpu::baseline();
                $crate::enter!($tier, $body)
            }
        }
    };
}

/// The same with two copies, for code without vectors that is not worth a third for PEXT.
macro_rules! with_bitboard_tier {
    ($cpu:expr, |$tier:ident| $body:expr) => {
        match $crate::cpu::Cpu::without_pext($cpu) {
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Cpu::Avx2WithSlowPext($tier) => $crate::enter!($tier, $body),
            _ => {
                let $tier = $crate::cpu::Scalar;
                $crate::enter!($tier, $body)
            }
        }
    };
}
pub(crate) use {with_bitboard_tier, with_search_tier};

/// The best tier that every processor of the target has.
#[inline(always)]
pub fn baseline() -> impl Tier {
    #[cfg(target_arch = "x86_64")]
    return x86::Sse2::detect();
    #[cfg(target_arch = "aarch64")]
    return arm::Neon::detect();
    #[cfg(target_feature = "simd128")]
    return wasm::Simd128::detect();
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
    Scalar
}

/// Evaluates `$body` in a function of its own that may use the instructions of `$tier`.
#[doc(hidden)]
#[macro_export]
macro_rules! enter {
    ($tier:expr, $body:expr) => {
        $crate::internals::cpu::Tier::enter(
            $tier,
            #[inline(always)]
            || $body,
        )
    };
}

/// Asks for the cache line of `place` ahead of its use.
#[inline(always)]
pub fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it cannot fault.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: the instruction is a hint, which changes nothing and cannot fault. Its intrinsic is unstable.
    unsafe {
        let address = std::ptr::from_ref(place);
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = place;
}

/// The same for a place that is about to be read. WebAssembly has no hint, so there it is read early, and
/// that wait overlaps with the next few hundred instructions.
#[inline(always)]
pub fn preload<T>(place: &T) {
    prefetch(place);
    #[cfg(target_family = "wasm")]
    // SAFETY: the first byte of a reference's target is readable, and may be anything. There is one thread.
    unsafe {
        const { assert!(size_of::<T>() > 0) };
        std::ptr::from_ref(place).cast::<std::mem::MaybeUninit<u8>>().read_volatile();
    }
}
