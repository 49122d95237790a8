//! Finds the tiers that the running processor has.

use super::Scalar;
#[cfg(target_arch = "aarch64")]
use super::arm::Neon;
#[cfg(target_feature = "simd128")]
use super::wasm::Simd128;
#[cfg(target_arch = "x86_64")]
use super::x86::{Avx2, Avx512, Sse2, has_fast_pext};

/// A tier chosen at run time. `with_tier!` turns it back into its token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cpu {
    Scalar(Scalar),
    #[cfg(target_arch = "x86_64")]
    Sse2(Sse2),
    #[cfg(target_arch = "x86_64")]
    Avx2WithSlowPext(Avx2<false>),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2<true>),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512<false>),
    #[cfg(target_arch = "x86_64")]
    Avx512WithVnni(Avx512<true>),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(Simd128),
}

impl Cpu {
    /// Every tier that is worth running here, slowest first.
    pub fn available() -> impl Iterator<Item = Cpu> {
        [
            Some(Cpu::Scalar(Scalar)),
            #[cfg(target_arch = "x86_64")]
            Some(Cpu::Sse2(Sse2::detect())),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Cpu::Avx2WithSlowPext),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().filter(|_| has_fast_pext()).map(Cpu::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::<false>::detect().map(Cpu::Avx512),
            #[cfg(target_arch = "x86_64")]
            Avx512::<true>::detect().map(Cpu::Avx512WithVnni),
            #[cfg(target_arch = "aarch64")]
            Some(Cpu::Neon(Neon::detect())),
            #[cfg(target_feature = "simd128")]
            Some(Cpu::Simd128(Simd128::detect())),
        ]
        .into_iter()
        .flatten()
        .filter(|cpu| !cfg!(feature = "dev-one-tier") || cpu.name() == "avx2")
    }

    /// The fastest tier of this processor.
    pub fn best() -> Cpu {
        Self::available().last().unwrap_or(Cpu::Scalar(Scalar))
    }

    /// The tier that the `Cpu` option calls `name`, if this processor has it.
    pub fn named(name: &str) -> Option<Cpu> {
        Self::available().filter(|cpu| cpu.name() == name).last()
    }

    #[inline(always)]
    pub fn at_most_avx2(self) -> Cpu {
        match self {
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(tier) => Cpu::Avx2(tier.narrowed()),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512WithVnni(tier) => Cpu::Avx2(tier.narrowed()),
            _ => self,
        }
    }

    #[inline(always)]
    pub fn without_pext(self) -> Cpu {
        match self.at_most_avx2() {
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(tier) => Cpu::Avx2WithSlowPext(tier.without_pext()),
            other => other,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Cpu::Scalar(_) => "scalar",
            #[cfg(target_arch = "x86_64")]
            Cpu::Sse2(_) => "sse2",
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2WithSlowPext(_) | Cpu::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(_) | Cpu::Avx512WithVnni(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Cpu::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            Cpu::Simd128(_) => "simd128",
        }
    }
}
