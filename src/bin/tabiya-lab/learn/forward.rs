//! One sample's way through the rounded network, and back through its small layers.

use tabiya::internals::cpu::Tier;
use tabiya::internals::eval::nnue::heads::{FIRST, SECOND, SECOND_INPUTS, SKIP};
use tabiya::internals::nn::input::Chunk;
use tabiya::internals::nn::{pairwise, sparse};

use super::kernels::{combine, sum_rows};
use super::model::{FIRST_ONE, INPUT_ONE};
use super::rounded::{Head, Rounded};
use super::sample::{Sample, sigmoid};

/// Finds the sums of each sample, side and slab. It goes by slabs, because one slab's rows stay in a
/// core's cache where all of them would not.
#[inline(always)]
pub fn accumulate<T: Tier>(tier: T, network: &Rounded, samples: &[Sample], sums: &mut [Chunk]) {
    let slabs = network.slabs.len();
    for (slab, (rows, biases)) in network.slabs.iter().zip(network.biases.iter()).enumerate() {
        for (number, sample) in samples.iter().enumerate() {
            for side in 0..2 {
                sum_rows(
                    tier,
                    rows,
                    sample.rows(side),
                    biases,
                    &mut sums[(2 * number + side) * slabs + slab],
                );
            }
        }
    }
}

/// What the small layers made of a sample.
pub struct Pass {
    pub first: [f32; SECOND_INPUTS],
    pub second: [f32; SECOND],
    pub output: f32,
}

#[inline(always)]
fn unless_clipped(activation: f32, slope: f32) -> f32 {
    std::hint::select_unpredictable((activation > 0.0) & (activation < 1.0), slope, 0.0)
}

impl Pass {
    /// Goes on from the `sums` that [`accumulate`] gave, and leaves their `products` behind.
    #[inline(always)]
    pub fn new<T: Tier>(tier: T, head: &Head, sums: &[Chunk], products: &mut [i32]) -> Pass {
        for (sums, bytes) in sums.iter().zip(bytemuck::cast_slice_mut(products).as_chunks_mut().0) {
            pairwise::multiply(tier, sums, bytes);
        }
        let first_sums = sparse::forward(tier, products, &head.first_blocks, &head.first_biases);
        let (mut first, unit) = ([0.0; SECOND_INPUTS], (INPUT_ONE * FIRST_ONE).recip());
        for at in 0..FIRST {
            let clipped = (first_sums[at] as f32 * unit).clamp(0.0, 1.0);
            (first[at], first[FIRST + at]) = (clipped, clipped * clipped);
        }
        let mut second = combine(head.small.second_biases, &head.small.second, &first);
        let mut terms = [0.0; 8];
        for (values, weights) in
            second.as_chunks_mut::<8>().0.iter_mut().zip(head.small.output.as_chunks::<8>().0)
        {
            for at in 0..8 {
                values[at] = values[at].clamp(0.0, 1.0);
                terms[at] += values[at] * weights[at];
            }
        }
        let output = terms.iter().sum::<f32>() + head.small.output_bias + first_sums[SKIP] as f32 * unit;
        Pass { first, second, output }
    }

    /// The loss, which is the squared error of the output's sigmoid, and its slope at the output.
    #[inline(always)]
    pub fn loss_and_slope(&self, sample: &Sample) -> (f32, f32) {
        let expected = sigmoid(self.output);
        let error = expected - sample.target;
        (error * error, 2.0 * error * expected * (1.0 - expected))
    }

    /// Takes the `slope` at the output back to the sums of the two hidden layers.
    #[inline(always)]
    pub fn backward(&self, head: &Head, slope: f32) -> ([f32; FIRST], [f32; SECOND]) {
        let mut at_second = [0.0; SECOND];
        for (at, at_second) in at_second.iter_mut().enumerate() {
            *at_second = unless_clipped(self.second[at], slope * head.small.output[at]);
        }
        let at_inputs = combine([0.0; SECOND_INPUTS], &head.second_transposed, &at_second);
        let mut at_first = [0.0; FIRST];
        for at in 0..FIRST {
            let through_both = at_inputs[at] + 2.0 * self.first[at] * at_inputs[FIRST + at];
            at_first[at] = unless_clipped(self.first[at], through_both);
        }
        at_first[SKIP] += slope;
        (at_first, at_second)
    }
}
