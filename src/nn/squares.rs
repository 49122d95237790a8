//! A single output straight from accumulators: a weighted sum of their clipped squares.

use super::input::{CHUNK, Chunk, Rows};
use super::{Source, Tensor};
use crate::cpu::Tier;
use crate::error::Result;

/// One layer for each head of a network, over two accumulators.
#[derive(Clone)]
pub struct SquaresLayer {
    pub weights: Tensor<i16>,
    pub biases: Tensor<i32>,
}

impl SquaresLayer {
    pub fn bytes(heads: usize, width: usize) -> usize {
        heads * (2 * width * size_of::<i16>() + size_of::<i32>())
    }

    pub fn read(source: &mut Source, heads: usize, width: usize) -> Result<SquaresLayer> {
        Ok(SquaresLayer { weights: source.take(heads * 2 * width)?, biases: source.take(heads)? })
    }

    /// Values are clipped to `0..=limit`. A value times its weight wraps at 16 bits.
    #[inline(always)]
    pub fn forward<T: Tier>(&self, tier: T, head: usize, sides: [&[Chunk]; 2], limit: i16) -> i32 {
        let (lanes, zero, limit) = (T::lanes::<i16>(), tier.splat(0_i16), tier.splat(limit));
        let rows = Rows { chunks: self.weights.as_chunks().0, chunks_per_row: sides[0].len() };
        let (weights, mut sums) = ([rows.get(2 * head), rows.get(2 * head + 1)], [zero; 2]);
        for index in 0..sides[0].len() {
            for vector in 0..CHUNK / lanes {
                for (side, sum) in sums.iter_mut().enumerate() {
                    let value = tier.load(&sides[side][index][vector * lanes..]);
                    let clipped = tier.min::<i16>(tier.max::<i16>(value, zero), limit);
                    let weighted = tier.multiply(clipped, tier.load(&weights[side][index][vector * lanes..]));
                    *sum = tier.add_products(*sum, weighted, clipped);
                }
            }
        }
        tier.sum_lanes(tier.add::<i32>(sums[0], sums[1])).wrapping_add(self.biases[head])
    }
}
