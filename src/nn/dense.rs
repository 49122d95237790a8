//! A small layer of 16-bit weights over 16-bit inputs.

use super::{Source, Tensor};
use crate::cpu::Tier;
use crate::error::Result;

/// One layer for each head of a network. `INPUTS` is even, and `OUTPUTS` a multiple of 16.
#[derive(Clone)]
pub struct DenseLayer<const INPUTS: usize, const OUTPUTS: usize> {
    /// By head, pair of inputs and output: the weights of the two inputs, the first in the low half.
    pub weights: Tensor<i32>,
    pub biases: Tensor<i32>,
}

impl<const INPUTS: usize, const OUTPUTS: usize> DenseLayer<INPUTS, OUTPUTS> {
    pub fn bytes(heads: usize) -> usize {
        heads * OUTPUTS * (INPUTS * size_of::<i16>() + size_of::<i32>())
    }

    pub fn read(source: &mut Source, heads: usize) -> Result<Self> {
        let weights = source.take(heads * INPUTS / 2 * OUTPUTS)?;
        Ok(DenseLayer { weights, biases: source.take(heads * OUTPUTS)? })
    }

    #[inline(always)]
    pub fn forward<T: Tier>(&self, tier: T, head: usize, inputs: &[i16; INPUTS]) -> [i32; OUTPUTS] {
        let lanes = T::lanes::<i32>();
        let weights = &self.weights.as_chunks::<OUTPUTS>().0[head * INPUTS / 2..][..INPUTS / 2];
        let mut outputs = self.biases.as_chunks::<OUTPUTS>().0[head];
        let mut registers = [tier.splat(0_i32); OUTPUTS];
        let sums = &mut registers[..OUTPUTS / lanes];
        for (&[first, second], weights) in inputs.as_chunks().0.iter().zip(weights) {
            let pair = tier.splat(i32::from(first.cast_unsigned()) | i32::from(second) << i16::BITS);
            for (vector, sum) in sums.iter_mut().enumerate() {
                *sum = tier.add_pair_products(*sum, pair, tier.load(&weights[vector * lanes..]));
            }
        }
        for (vector, &sum) in sums.iter().enumerate() {
            let biases = tier.load(&outputs[vector * lanes..]);
            tier.store(&mut outputs[vector * lanes..], tier.add::<i32>(sum, biases));
        }
        outputs
    }
}
