//! A layer of 16-bit weights with a single output.

use super::{Source, Tensor};
use crate::cpu::Tier;
use crate::error::Result;

/// One layer for each head of a network. `INPUTS` is a multiple of 32.
#[derive(Clone)]
pub struct OutputLayer<const INPUTS: usize> {
    pub weights: Tensor<i16>,
    pub biases: Tensor<i32>,
}

impl<const INPUTS: usize> OutputLayer<INPUTS> {
    pub fn bytes(heads: usize) -> usize {
        heads * (INPUTS * size_of::<i16>() + size_of::<i32>())
    }

    pub fn read(source: &mut Source, heads: usize) -> Result<Self> {
        Ok(OutputLayer { weights: source.take(heads * INPUTS)?, biases: source.take(heads)? })
    }

    #[inline(always)]
    pub fn forward<T: Tier>(&self, tier: T, head: usize, inputs: &[i16; INPUTS]) -> i32 {
        let (lanes, weights) = (T::lanes::<i16>(), &self.weights.as_chunks::<INPUTS>().0[head]);
        let mut sums = tier.splat(0_i32);
        for vector in 0..INPUTS / lanes {
            let at = vector * lanes;
            sums = tier.add_products(sums, tier.load(&inputs[at..]), tier.load(&weights[at..]));
        }
        tier.sum_lanes(sums).wrapping_add(self.biases[head])
    }
}
