//! Pairwise products: the two halves of each chunk are clipped and multiplied, which halves the
//! number of values and makes most of them zero.

use bytemuck::Pod;

use super::input::{CHUNK, Chunk};
use super::sparse::{BLOCK, PAIR};
use crate::cpu::Tier;
use crate::error::Result;
use crate::platform::memory::Block;

pub const PRODUCTS_PER_CHUNK: usize = CHUNK / 2;
/// 1.0 is `1 << BITS` in a factor and in a product.
pub const BITS: u32 = i8::BITS - 1;
/// The greatest factor.
pub const LIMIT: i16 = (1 << BITS) - 1;

/// The products of some chunks, as a tier's sparse layer takes them: bytes, or 16 bits where it multiplies
/// no bytes.
pub struct Products(Block<i32>);

impl Products {
    pub fn new(chunks: usize) -> Result<Products> {
        Block::zeroed(chunks * PRODUCTS_PER_CHUNK / PAIR).map(Products)
    }

    /// Multiplies `chunks`, which have the indices from `first` on.
    #[inline(always)]
    pub fn set<T: Tier>(&mut self, tier: T, first: usize, chunks: &[Chunk]) {
        if T::SLOW_BYTE_PRODUCTS {
            for (chunk, products) in chunks.iter().zip(self.room(first)) {
                multiply_wide(tier, chunk, products);
            }
        } else {
            for (chunk, products) in chunks.iter().zip(self.room(first)) {
                multiply(tier, chunk, products);
            }
        }
    }

    /// Where the products of the chunks from `first` on belong.
    #[inline(always)]
    pub fn room<V: Pod>(&mut self, first: usize) -> &mut [[V; PRODUCTS_PER_CHUNK]] {
        &mut bytemuck::cast_slice_mut(&mut self.0).as_chunks_mut().0[first..]
    }

    #[inline(always)]
    pub fn as_pairs(&self) -> &[i32] {
        &self.0
    }

    #[inline(always)]
    pub fn as_blocks(&self) -> &[i32] {
        &self.0[..self.0.len() * PAIR / BLOCK]
    }
}

#[inline(always)]
pub fn multiply<T: Tier>(tier: T, chunk: &Chunk, products: &mut [u8; PRODUCTS_PER_CHUNK]) {
    let lanes = T::lanes::<i16>();
    for pair in 0..PRODUCTS_PER_CHUNK / lanes / 2 {
        let at = 2 * pair * lanes;
        let ((a, b), (next_a, next_b)) = (factors(tier, chunk, at), factors(tier, chunk, at + lanes));
        tier.store_clipped_products(&mut products[at..], [a, next_a], [b, next_b]);
    }
}

#[inline(always)]
fn multiply_wide<T: Tier>(tier: T, chunk: &Chunk, products: &mut [i16; PRODUCTS_PER_CHUNK]) {
    let lanes = T::lanes::<i16>();
    for index in 0..PRODUCTS_PER_CHUNK / lanes {
        let (a, b) = factors(tier, chunk, index * lanes);
        tier.store(&mut products[index * lanes..], tier.multiply_clipped(a, b));
    }
}

#[inline(always)]
fn factors<T: Tier>(tier: T, chunk: &Chunk, at: usize) -> (T::Vector, T::Vector) {
    (tier.load(&chunk[at..]), tier.load(&chunk[PRODUCTS_PER_CHUNK + at..]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Cpu;
    use crate::with_tier;

    #[test]
    fn every_tier_gives_the_product_of_any_two_clipped_values_in_its_place() {
        let values: Vec<i16> = (-130..=260).chain([i16::MIN, -256, 511, i16::MAX]).collect();
        let pairs: Vec<[i16; 2]> = values.iter().flat_map(|&a| values.iter().map(move |&b| [a, b])).collect();
        for pairs in pairs.windows(PRODUCTS_PER_CHUNK).step_by(PRODUCTS_PER_CHUNK / 2 - 1) {
            let chunk: Chunk = std::array::from_fn(|at| pairs[at % pairs.len()][at / pairs.len()]);
            let expected: [u8; PRODUCTS_PER_CHUNK] = std::array::from_fn(|at| {
                (pairs[at][0].clamp(0, 127) * pairs[at][1].clamp(0, 127) / 128) as u8
            });
            for cpu in Cpu::available() {
                let mut products = [0; PRODUCTS_PER_CHUNK];
                with_tier!(cpu, |tier| multiply(tier, &chunk, &mut products));
                assert_eq!(products, expected, "{cpu:?}");
            }
        }
    }
}
