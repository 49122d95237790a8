//! One thread's share of a batch: the forward pass, the loss and the gradient.

use anyhow::Result;
use bytemuck::Zeroable;
use tabiya::enter;
use tabiya::internals::cpu::Tier;
use tabiya::internals::eval::nnue::FEATURES;
use tabiya::internals::eval::nnue::heads::{FIRST, SECOND, SECOND_INPUTS};
use tabiya::internals::nn::input::Chunk;
use tabiya::internals::nn::sparse::BLOCK;
use tabiya::internals::platform::Block;

use super::forward::{Pass, accumulate};
use super::input_gradient::Pending;
use super::kernels::{GREATEST_SLOPE, SLOPE_GAIN, combine, slopes_at_factors};
use super::model::{FirstWeights, INPUT_ONE, Model, PAIRS, Parts, SmallLayers};
use super::recipe::Recipe;
use super::rounded::Rounded;
use super::sample::Sample;
use super::table::{Row, Table, add};
use crate::data::Record;

/// Samples that go through the input layer together. The first such run of a batch also shows how
/// large its slopes will be.
const RUN: usize = 256;
/// Samples of one head that go back through the hidden layers together.
const TILE: usize = 32;
/// What each product adds to the loss, so that the needless ones become zeros, which cost no time.
const PRODUCT_PENALTY: f32 = 4e-6;
/// Slopes go into bytes on a scale that clips them at this many times their usual size.
const HEADROOM: f32 = 6.0;

/// Summed over the samples.
pub type Gradient = Parts<Block<Row>>;

pub struct Worker {
    pub gradient: Gradient,
    by_pieces: Vec<Record>,
    /// The samples of the run, and their sums.
    samples: Vec<Sample>,
    sums: Block<Chunk>,
    /// The samples of the tile, by their places in the run, and their products.
    tile: Vec<usize>,
    products: Block<i32>,
    /// For each of them, the slopes at the first layer's sums, and the second layer's inputs.
    slopes: [[f32; FIRST]; TILE],
    second_inputs: [[f32; SECOND_INPUTS]; TILE],
    second_slopes: [[f32; SECOND]; TILE],
    /// By slab and pair: what a slope at a product is multiplied by, and what 1 in a byte stands for.
    scales: Vec<[f32; PAIRS]>,
    units: Vec<[f32; PAIRS]>,
    pending: Vec<Pending>,
}

impl Worker {
    pub fn new(model: &Model) -> Result<Worker> {
        let (shape, slabs) = (model.shape, model.tables.slabs.len());
        Ok(Worker {
            gradient: model.tables.try_map(Table::zeroed_gradient)?,
            by_pieces: Vec::new(),
            tile: Vec::new(),
            samples: Vec::new(),
            sums: Block::zeroed(RUN * 2 * slabs)?,
            products: Block::zeroed(TILE * shape.width / BLOCK)?,
            slopes: Zeroable::zeroed(),
            second_inputs: Zeroable::zeroed(),
            second_slopes: Zeroable::zeroed(),
            scales: Vec::new(),
            units: Vec::new(),
            pending: (0..shape.king_buckets())
                .map(|bucket| Pending::new(bucket, slabs))
                .collect::<Result<_>>()?,
        })
    }

    /// Adds the gradient for `records`, and returns the sum of their losses.
    ///
    /// A sample whose slope is below the mean goes back only with a chance in proportion to it, and
    /// then with the mean slope. That spares much of the backward pass and adds little noise.
    #[inline(always)]
    pub fn learn<T: Tier>(
        &mut self,
        tier: T,
        network: &Rounded,
        recipe: &Recipe,
        records: &[Record],
    ) -> Result<f64> {
        self.begin_run(tier, network, recipe, &records[..records.len().min(RUN)])?;
        let mean = enter!(tier, self.gauge(tier, network));
        let mut by_pieces = std::mem::take(&mut self.by_pieces);
        records.clone_into(&mut by_pieces);
        // Loops of one length in a row are predicted, and they share a head.
        by_pieces.sort_unstable_by_key(Record::piece_count);
        let (mut total_loss, mut credit) = (0.0, mean / 2.0);
        for run in by_pieces.chunks(RUN) {
            self.begin_run(tier, network, recipe, run)?;
            for number in 0..run.len() {
                let head = self.samples[number].head;
                if self.tile.len() == TILE
                    || self.tile.first().is_some_and(|&first| self.samples[first].head != head)
                {
                    self.finish_tile(tier, network);
                }
                let pass = self.forward(tier, network, number);
                let (loss, slope) = pass.loss_and_slope(&self.samples[number]);
                total_loss += f64::from(loss);
                credit += slope.abs().min(mean);
                if credit >= mean {
                    credit -= mean;
                    enter!(
                        tier,
                        self.add_to_tile(network, number, &pass, slope.abs().max(mean).copysign(slope))
                    );
                }
            }
            self.finish_tile(tier, network);
        }
        self.flush(tier, usize::MAX);
        self.by_pieces = by_pieces;
        Ok(total_loss)
    }

    #[inline(always)]
    fn begin_run<T: Tier>(
        &mut self,
        tier: T,
        network: &Rounded,
        recipe: &Recipe,
        run: &[Record],
    ) -> Result<()> {
        self.samples.clear();
        for record in run {
            self.samples.push(Sample::new(record, &network.shape, recipe)?);
        }
        enter!(tier, accumulate(tier, network, &self.samples, &mut self.sums));
        Ok(())
    }

    /// Leaves the sample's products in the tile's next place.
    #[inline(always)]
    fn forward<T: Tier>(&mut self, tier: T, network: &Rounded, number: usize) -> Pass {
        let (chunks, blocks) = (2 * network.slabs.len(), network.shape.width / BLOCK);
        let (head, sums) =
            (&network.heads[self.samples[number].head], &self.sums[number * chunks..][..chunks]);
        enter!(tier, Pass::new(tier, head, sums, &mut self.products[self.tile.len() * blocks..][..blocks]))
    }

    #[inline(always)]
    fn add_to_tile(&mut self, network: &Rounded, number: usize, pass: &Pass, slope: f32) {
        let (head, place) = (self.samples[number].head, self.tile.len());
        (self.slopes[place], self.second_slopes[place]) = pass.backward(&network.heads[head], slope);
        self.second_inputs[place] = pass.first;
        self.tile.push(number);
        let gradient: &mut SmallLayers = &mut bytemuck::cast_slice_mut(&mut self.gradient.small)[head];
        gradient.output = combine(gradient.output, std::slice::from_ref(&pass.second), &[slope]);
        gradient.output_bias += slope;
        add(&mut gradient.second_biases, &self.second_slopes[place]);
        add(&mut gradient.first_biases, &self.slopes[place]);
    }

    /// Sets the scale of each pair's slopes, and returns the mean size of a slope at the output.
    #[inline(always)]
    fn gauge<T: Tier>(&mut self, tier: T, network: &Rounded) -> f32 {
        let (mut mean, mut powers) = (0.0, vec![[0.0; FIRST]; network.heads.len()]);
        let share = (self.samples.len() as f32).recip();
        for number in 0..self.samples.len() {
            let (pass, sample) = (self.forward(tier, network, number), &self.samples[number]);
            let slope = pass.loss_and_slope(sample).1;
            mean += slope.abs() * share;
            for (power, slope) in
                powers[sample.head].iter_mut().zip(pass.backward(&network.heads[sample.head], slope).0)
            {
                *power += slope * slope * share;
            }
        }
        let mut at_products = vec![[PRODUCT_PENALTY * PRODUCT_PENALTY; PAIRS]; network.slabs.len()];
        for (head, powers) in network.heads.iter().zip(&powers) {
            for (index, weights) in head.first.iter().enumerate() {
                let sum = &mut at_products[index % network.slabs.len()];
                for (weights, power) in weights.iter().zip(powers) {
                    for at in 0..PAIRS {
                        sum[at] += weights[at] * weights[at] * power;
                    }
                }
            }
        }
        // Both sides were summed, and about every second sample goes back with twice its share.
        let scale = |power: f32| GREATEST_SLOPE / HEADROOM / power.sqrt();
        self.scales = at_products.iter().map(|powers| powers.map(scale)).collect();
        self.units =
            self.scales.iter().map(|scales| scales.map(|scale| (scale * SLOPE_GAIN).recip())).collect();
        mean
    }

    #[inline(always)]
    fn finish_tile<T: Tier>(&mut self, tier: T, network: &Rounded) {
        let Some(head) = self.tile.first().map(|&first| self.samples[first].head) else { return };
        enter!(tier, self.second_layer_gradient(head));
        enter!(tier, self.first_layer_gradient(head, 2 * network.slabs.len()));
        enter!(tier, self.slopes_at_inputs(&network.heads[head].first));
        self.tile.clear();
        self.flush(tier, 2 * TILE);
    }

    #[inline(always)]
    fn second_layer_gradient(&mut self, head: usize) {
        let gradient: &mut SmallLayers = &mut bytemuck::cast_slice_mut(&mut self.gradient.small)[head];
        let slopes = &self.second_slopes[..self.tile.len()];
        for (input, row) in gradient.second.iter_mut().enumerate() {
            *row = combine(*row, slopes, self.second_inputs.iter().map(|inputs| &inputs[input]));
        }
    }

    #[inline(always)]
    fn first_layer_gradient(&mut self, head: usize, chunks: usize) {
        let gradient =
            &mut bytemuck::cast_slice_mut::<_, FirstWeights>(&mut self.gradient.first)[head * chunks..];
        let products: &[[u8; PAIRS]] = bytemuck::cast_slice(&self.products);
        let mut inputs = [[0.0; PAIRS]; TILE];
        let inputs = &mut inputs[..self.tile.len()];
        for (chunk, gradient) in gradient[..chunks].iter_mut().enumerate() {
            for (number, inputs) in inputs.iter_mut().enumerate() {
                let products = &products[number * chunks + chunk];
                for at in 0..PAIRS {
                    inputs[at] = f32::from(products[at]) / INPUT_ONE;
                }
            }
            for (neuron, row) in gradient.iter_mut().enumerate() {
                *row = combine(*row, inputs, self.slopes.iter().map(|slopes| &slopes[neuron]));
            }
        }
    }

    #[inline(always)]
    fn slopes_at_inputs(&mut self, weights: &[FirstWeights]) {
        let slabs = self.scales.len();
        for (side, weights) in weights.chunks(slabs).enumerate() {
            let mut places = [(0, 0); TILE];
            for (place, &number) in places.iter_mut().zip(&self.tile) {
                let sample = &self.samples[number];
                let bucket = usize::from(sample.rows(side)[0]) / FEATURES;
                *place = (bucket, self.pending[bucket].admit(sample.rows(side)));
            }
            for (slab, (weights, scales)) in weights.iter().zip(&self.scales).enumerate() {
                for ((&number, slopes), (bucket, place)) in
                    self.tile.iter().zip(&self.slopes).zip(places.iter().copied())
                {
                    let at_products = combine([PRODUCT_PENALTY; PAIRS], weights, slopes);
                    let sums = &self.sums[(2 * number + side) * slabs + slab];
                    slopes_at_factors(&at_products, scales, sums, self.pending[bucket].slopes(slab, place));
                }
            }
        }
    }

    /// Empties the buckets that have less `room`.
    #[inline(always)]
    fn flush<T: Tier>(&mut self, tier: T, room: usize) {
        for pending in self.pending.iter_mut().filter(|pending| pending.room() < room) {
            enter!(tier, pending.flush(tier, &self.units, &mut self.gradient));
        }
    }
}
