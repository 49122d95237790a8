//! Writes a model in the library's format, and measures both on held-out positions.

use std::fmt;

use anyhow::Result;
use tabiya::internals::cpu::Cpu;
use tabiya::internals::eval::nnue::heads::{FIRST, LATER_SUM_BITS, LATER_WEIGHT_BITS, SECOND};
use tabiya::internals::eval::nnue::{Accumulators, Calibration, Header, Kind, Network};
use tabiya::internals::nn::input::CHUNK;
use tabiya::internals::nn::sparse::BLOCK;
use tabiya::with_tier;

use super::checkpoint::Run;
use super::forward::{Pass, accumulate};
use super::kernels::nearest;
use super::model::{FIRST_ONE, PAIRS};
use super::neuron_order::{self, Activity};
use super::optimiser::Optimiser;
use super::rounded::{Head, Rounded};
use super::sample::{Sample, sigmoid};
use crate::data::Record;

/// Positions whose products decide the order of the neurons.
const ORDERING_POSITIONS: usize = 8192;

/// A network file, and how it does on the held-out positions.
pub struct Export {
    pub file: Vec<u8>,
    positions: usize,
    pub loss: f64,
    quantised_loss: f64,
    /// In centipawns, between the trainer's score and the library's.
    mean_error: f64,
    worst_error: f64,
    density: f64,
}

impl Export {
    pub fn new(
        optimiser: &Optimiser,
        run: &Run,
        calibration: Calibration,
        held_out: &[Record],
    ) -> Result<Export> {
        let (network, recipe, cpu) = (&optimiser.rounded, &run.recipe, Cpu::best());
        let (shape, stride) = (network.shape, held_out.len().div_ceil(ORDERING_POSITIONS));
        let (mut sums, mut products) =
            (vec![[0; CHUNK]; 2 * network.slabs.len()], vec![0; shape.width / BLOCK]);
        let mut activity: Vec<Activity> = vec![vec![0; 2 * ORDERING_POSITIONS / 64]; shape.width / 2];
        let (mut trained, mut trials) = (Vec::new(), 0);
        for (number, record) in held_out.iter().enumerate() {
            let sample = Sample::new(record, &shape, recipe)?;
            let pass = with_tier!(cpu, |tier| {
                accumulate(tier, network, &[sample], &mut sums);
                Pass::new(tier, &network.heads[sample.head], &sums, &mut products)
            });
            trained.push((pass.output, sample.target));
            for side in bytemuck::cast_slice::<_, u8>(&products)
                .chunks(activity.len())
                .filter(|_| number % stride == 0)
            {
                for (bits, &product) in activity.iter_mut().zip(side) {
                    bits[trials / 64] |= u64::from(product != 0) << (trials % 64);
                }
                trials += 1;
            }
        }
        let order = neuron_order::by_activity(&activity);
        let (centipawns, schooling) = (recipe.sigmoid_scale as u16, run.schooling());
        let header = Header { kind: Kind::Deep, shape, centipawns, calibration, schooling };
        let file = header.seal(&layers(network, &order));

        let mut accumulators = Accumulators::new(Network::from_bytes(&file)?, 0)?;
        let (density, positions) = (neuron_order::density(&activity, &order, trials), held_out.len());
        let mut export = Export {
            file,
            positions,
            loss: 0.0,
            quantised_loss: 0.0,
            mean_error: 0.0,
            worst_error: 0.0,
            density,
        };
        for (record, (output, target)) in held_out.iter().zip(trained) {
            let position = record.position()?;
            accumulators.reset();
            let score = with_tier!(cpu, |tier| accumulators.evaluate(tier, &position)) as f32;
            let loss = |output: f32| f64::from(sigmoid(output) - target).powi(2) / positions as f64;
            let error = f64::from(score - output * f32::from(centipawns)).abs();
            export.loss += loss(output);
            export.quantised_loss += loss(score / f32::from(centipawns));
            export.mean_error += error / positions as f64;
            export.worst_error = export.worst_error.max(error);
        }
        Ok(export)
    }
}

impl fmt::Display for Export {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "held-out positions: {}", self.positions)?;
        writeln!(formatter, "held-out loss: {:.6}", self.loss)?;
        writeln!(formatter, "quantised loss: {:.6}", self.quantised_loss)?;
        writeln!(formatter, "mean quantisation error: {:.2} cp", self.mean_error)?;
        writeln!(formatter, "worst quantisation error: {:.2} cp", self.worst_error)?;
        write!(formatter, "active blocks: {:.1}%", 100.0 * self.density)
    }
}

/// The layers as docs/network.md lists them, with the pairs in this `order`.
fn layers(network: &Rounded, order: &[usize]) -> Vec<u8> {
    // The slab, the pair and the half of the pair that each neuron of the file comes from.
    let neurons = || {
        let halves = order.chunks(PAIRS).flat_map(|pairs| [(pairs, 0), (pairs, 1)]);
        halves.flat_map(|(pairs, half)| pairs.iter().map(move |pair| (pair / PAIRS, pair % PAIRS, half)))
    };
    let mut bytes = Vec::new();
    for row in 0..network.shape.feature_rows() {
        // Rows of zeros take no room once the file is compressed.
        let is_used = u8::from(network.shape.uses_row(row));
        let weights = |slab: usize, pair: usize| (network.slabs[slab][row][pair] ^ 128).to_le_bytes();
        bytes.extend(neurons().map(|(slab, pair, half)| weights(slab, pair)[half] * is_used));
    }
    bytes.extend(
        neurons().flat_map(|(slab, pair, half)| network.biases[slab][half * PAIRS + pair].to_le_bytes()),
    );

    let weight = |value: f32| nearest(value * (1 << LATER_WEIGHT_BITS) as f32).to_le_bytes();
    let bias = |value: f32| ((value * (1 << LATER_SUM_BITS) as f32).round() as i32).to_le_bytes();
    let inputs: Vec<_> =
        [0, order.len()].iter().flat_map(|side| order.iter().map(move |pair| side + pair)).collect();
    let mut for_each_head =
        |tensor: &dyn Fn(&Head) -> Vec<u8>| bytes.extend(network.heads.iter().flat_map(tensor));
    for_each_head(&|head| {
        let byte = |input: usize, neuron: usize| {
            nearest(head.first[input / PAIRS][neuron][input % PAIRS] * FIRST_ONE) as u8
        };
        let blocks = inputs.as_chunks::<BLOCK>().0.iter();
        blocks
            .flat_map(|block| (0..FIRST).flat_map(move |neuron| block.map(|input| byte(input, neuron))))
            .collect()
    });
    for_each_head(&|head| head.first_biases.map(i32::to_le_bytes).concat());
    for_each_head(&|head| {
        let pairs = head.small.second.as_chunks::<2>().0.iter();
        pairs
            .flat_map(|rows| (0..SECOND).flat_map(|neuron| rows.map(|row| weight(row[neuron]))))
            .flatten()
            .collect()
    });
    for_each_head(&|head| head.small.second_biases.map(bias).concat());
    for_each_head(&|head| head.small.output.map(weight).concat());
    for_each_head(&|head| bias(head.small.output_bias).to_vec());
    bytes
}
