//! A layer of 8-bit weights over inputs that are mostly zero. Inputs go in blocks of four, and a
//! block of zeros is skipped. A tier that multiplies no bytes is faster with 16-bit inputs in pairs.

use std::sync::Arc;

use super::{Source, Tensor};
use crate::cpu::{MOST_PLACES, Places, Tier};
use crate::error::Result;
use crate::platform::memory::Block;

/// The inputs in one `i32`, each from 0 to 127.
pub const BLOCK: usize = 4;
/// The same for 16-bit inputs.
pub const PAIR: usize = 2;
/// The number of inputs is a multiple of this, and that of outputs a multiple of 16.
pub const INPUT_STEP: usize = 64;
/// The blocks that are listed at a time.
const RUN: usize = MOST_PLACES;
/// Sums that are made side by side, where one alone would keep the multiplier waiting.
const CHAINS: usize = 4;

/// One layer for each head of a network.
#[derive(Clone)]
pub struct SparseLayer<const OUTPUTS: usize> {
    /// By head, block and output: the weights of a block's inputs, from the lowest byte up.
    pub weights: Tensor<i32>,
    pub biases: Tensor<i32>,
}

impl<const OUTPUTS: usize> SparseLayer<OUTPUTS> {
    pub fn bytes(heads: usize, inputs: usize) -> usize {
        heads * OUTPUTS * (inputs + size_of::<i32>())
    }

    pub fn read(source: &mut Source, heads: usize, inputs: usize) -> Result<Self> {
        let weights = source.take(heads * inputs / BLOCK * OUTPUTS)?;
        Ok(SparseLayer { weights, biases: source.take(heads * OUTPUTS)? })
    }

    #[inline(always)]
    pub fn forward<T: Tier>(&self, tier: T, head: usize, blocks: &[i32]) -> [i32; OUTPUTS] {
        let weights = &self.weights.as_chunks().0[head * blocks.len()..][..blocks.len()];
        forward(tier, blocks, weights, &self.biases.as_chunks().0[head])
    }
}

/// The same layer with its weights widened to 16 bits.
#[derive(Clone)]
pub struct PairedLayer<const OUTPUTS: usize> {
    /// By head, pair of inputs and output: the weights of the two inputs, the first in the low half.
    weights: Arc<Block<[i32; OUTPUTS]>>,
    biases: Tensor<i32>,
}

impl<const OUTPUTS: usize> PairedLayer<OUTPUTS> {
    pub fn of(layer: &SparseLayer<OUTPUTS>) -> Result<Self> {
        let blocks = layer.weights.as_chunks::<OUTPUTS>().0;
        let mut weights = Block::<[i32; OUTPUTS]>::zeroed(blocks.len() * BLOCK / PAIR)?;
        let widened = |bytes: i32| i32::from(bytes as i8 as u16) | i32::from((bytes >> 8) as i8) << 16;
        for (pairs, block) in weights.as_chunks_mut().0.iter_mut().zip(blocks) {
            *pairs = [block.map(widened), block.map(|bytes| widened(bytes >> 16))];
        }
        Ok(PairedLayer { weights: Arc::new(weights), biases: layer.biases.clone() })
    }

    #[inline(always)]
    pub fn forward<T: Tier>(&self, tier: T, head: usize, pairs: &[i32]) -> [i32; OUTPUTS] {
        let weights = &self.weights[head * pairs.len()..][..pairs.len()];
        forward_in_blocks::<T, PAIR, OUTPUTS>(tier, pairs, weights, &self.biases.as_chunks().0[head])
    }
}

#[inline(always)]
pub fn forward<T: Tier, const OUTPUTS: usize>(
    tier: T,
    blocks: &[i32],
    weights: &[[i32; OUTPUTS]],
    biases: &[i32; OUTPUTS],
) -> [i32; OUTPUTS] {
    forward_in_blocks::<T, BLOCK, OUTPUTS>(tier, blocks, weights, biases)
}

#[inline(always)]
fn forward_in_blocks<T: Tier, const SIZE: usize, const OUTPUTS: usize>(
    tier: T,
    blocks: &[i32],
    weights: &[[i32; OUTPUTS]],
    biases: &[i32; OUTPUTS],
) -> [i32; OUTPUTS] {
    let lanes = T::lanes::<i32>();
    let mut registers = [tier.splat(0_i32); OUTPUTS];
    let sums = &mut registers[..OUTPUTS / lanes];
    for (vector, sum) in sums.iter_mut().enumerate() {
        *sum = tier.load(&biases[vector * lanes..]);
    }
    // In a whole run the compiler knows that any byte stands for a block, and checks no index.
    let ((runs, rest), (weight_runs, other_weights)) =
        (blocks.as_chunks::<RUN>(), weights.as_chunks::<RUN>());
    let mut room: Places = [0; _];
    for (blocks, weights) in runs.iter().zip(weight_runs) {
        add_blocks::<T, SIZE, OUTPUTS>(tier, sums, active_blocks(tier, blocks, &mut room), blocks, weights);
    }
    add_blocks::<T, SIZE, OUTPUTS>(tier, sums, active_blocks(tier, rest, &mut room), rest, other_weights);
    let mut outputs = [0; OUTPUTS];
    for (vector, &sum) in sums.iter().enumerate() {
        tier.store(&mut outputs[vector * lanes..], sum);
    }
    outputs
}

#[inline(always)]
fn add_blocks<T: Tier, const SIZE: usize, const OUTPUTS: usize>(
    tier: T,
    sums: &mut [T::Vector],
    mut active: &[u8],
    blocks: &[i32],
    weights: &[[i32; OUTPUTS]],
) {
    if T::FUSED_BYTE_PRODUCTS && SIZE == BLOCK {
        let turns;
        (turns, active) = active.as_chunks::<CHAINS>();
        let mut chains = [[tier.splat(0_i32); OUTPUTS]; CHAINS];
        for turn in turns {
            for (chain, block) in chains.iter_mut().zip(turn.map(usize::from)) {
                add_block::<T, SIZE>(tier, &mut chain[..sums.len()], blocks[block], &weights[block]);
            }
        }
        for chain in chains {
            for (sum, part) in sums.iter_mut().zip(chain) {
                *sum = tier.add::<i32>(*sum, part);
            }
        }
    }
    // In WebAssembly a `for` loop here tests for its end twice, which costs several per cent of the search.
    while let [block, rest @ ..] = active {
        let block = usize::from(*block);
        active = rest;
        add_block::<T, SIZE>(tier, sums, blocks[block], &weights[block]);
    }
}

#[inline(always)]
fn add_block<T: Tier, const SIZE: usize>(tier: T, sums: &mut [T::Vector], block: i32, weights: &[i32]) {
    let values = tier.splat(i32::from_le(block));
    for (vector, sum) in sums.iter_mut().enumerate() {
        let weights = tier.load(&weights[vector * T::lanes::<i32>()..]);
        *sum = match SIZE {
            PAIR => tier.add_pair_products(*sum, values, weights),
            _ => tier.add_byte_products(*sum, values, weights),
        };
    }
}

/// The blocks of a run that are not all zeros. One list costs fewer mispredicted branches than a loop
/// over the bits of each word.
#[inline(always)]
fn active_blocks<'r, T: Tier>(tier: T, blocks: &[i32], room: &'r mut Places) -> &'r [u8] {
    let count = tier.list_positive(blocks.as_chunks().0, room);
    &room[..count]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Cpu;
    use crate::with_tier;

    #[test]
    fn runs_that_are_empty_full_or_cut_short_give_the_plain_sums_on_every_tier() {
        for (length, stride) in [(16, 1), (RUN, 1), (RUN, RUN + 1), (RUN + 16, 3), (3 * RUN - 16, 1)] {
            let inputs: Vec<u8> = (0..length * BLOCK)
                .map(|at| if (at / BLOCK + 1).is_multiple_of(stride) { (at % 128) as u8 } else { 0 })
                .collect();
            let weight = |input: usize, output: usize| (input * 37 % 251 + output * 11) as i8;
            let word = |byte: &dyn Fn(usize) -> u8| i32::from_le_bytes(std::array::from_fn(byte));
            let blocks: Vec<i32> = (0..length).map(|block| word(&|at| inputs[block * BLOCK + at])).collect();
            let weights: Vec<[i32; 16]> = (0..length)
                .map(|block| {
                    std::array::from_fn(|output| word(&|at| weight(block * BLOCK + at, output) as u8))
                })
                .collect();
            let expected: [i32; 16] = std::array::from_fn(|output| {
                (0..inputs.len()).map(|at| i32::from(inputs[at]) * i32::from(weight(at, output))).sum()
            });
            for cpu in Cpu::available() {
                assert_eq!(with_tier!(cpu, |tier| forward(tier, &blocks, &weights, &[0; 16])), expected);
            }
        }
    }
}
