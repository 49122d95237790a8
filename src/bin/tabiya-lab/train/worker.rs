//! One thread's share of a batch: the forward pass, the loss and the gradient.

use anyhow::Result;
use tabiya::enter;
use tabiya::internals::cpu::Tier;

use super::kernels::{self, PartialSum};
use super::model::{Layout, Model, NEURONS, Row, Slab};
use super::recipe::Recipe;
use super::sample::{Sample, sigmoid};
use crate::data::Record;

/// Samples that go through a slab together. Their rows, two each, stay in the cache for all slabs.
const TILE: usize = 256;

pub struct Worker {
    /// For each slab, summed over the samples.
    pub gradients: Vec<Vec<Row>>,
    samples: Vec<Sample>,
    /// For each slab, a row for each side of each sample: first its clipped sums, then their slopes.
    activity: Vec<Vec<Row<i16>>>,
    outputs: Vec<PartialSum>,
    slopes: Vec<f32>,
    /// The samples that go through the backward pass, by number, each with its slope.
    learners: Vec<(usize, f32)>,
    /// For each hidden row, the rows of `activity` that it went into. With these a row's gradient is
    /// summed in registers and written once for a tile.
    users: Vec<Vec<u16>>,
}

impl Worker {
    pub fn new(layout: &Layout) -> Worker {
        Worker {
            gradients: vec![layout.zeroed_rows(); layout.slabs()],
            samples: Vec::new(),
            activity: vec![vec![Row([0; NEURONS]); 2 * TILE]; layout.slabs()],
            outputs: vec![PartialSum::default(); TILE],
            slopes: vec![0.0; TILE],
            learners: Vec::new(),
            users: vec![Vec::new(); layout.hidden().len()],
        }
    }

    /// Finds the gradient for `records`, and returns the sum of their losses.
    #[inline(always)]
    pub fn learn<T: Tier>(
        &mut self,
        tier: T,
        model: &Model,
        recipe: &Recipe,
        records: &[Record],
    ) -> Result<f64> {
        let (layout, mut loss) = (&model.layout, 0.0);
        self.gradients.iter_mut().for_each(|rows| rows[..layout.factor().start].fill(Row::ZERO));
        for tile in records.chunks(TILE) {
            enter!(tier, self.decode(layout, recipe, tile))?;
            self.outputs.fill(PartialSum::default());
            for (index, slab) in model.slabs.iter().enumerate() {
                enter!(tier, self.forward(tier, layout, slab, index));
            }
            loss += f64::from(self.find_slopes(model));
            self.choose_learners(tile.len());
            self.list_users();
            for (index, slab) in model.slabs.iter().enumerate() {
                enter!(tier, self.output_gradient(layout, slab, index));
                enter!(tier, self.hidden_gradient(index));
            }
        }
        Ok(loss)
    }

    #[inline(always)]
    fn decode(&mut self, layout: &Layout, recipe: &Recipe, tile: &[Record]) -> Result<()> {
        self.samples.clear();
        for record in tile {
            self.samples.push(Sample::new(record, layout, recipe)?);
        }
        // Loops of one length in a row are predicted, and they share an output bucket.
        self.samples.sort_unstable_by_key(|sample| sample.pieces);
        Ok(())
    }

    #[inline(always)]
    fn forward<T: Tier>(&mut self, tier: T, layout: &Layout, slab: &Slab, index: usize) {
        let activity = self.activity[index].as_chunks_mut::<2>().0;
        for ((sample, sides), output) in self.samples.iter().zip(activity).zip(&mut self.outputs) {
            for (side, clipped) in sides.iter_mut().enumerate() {
                kernels::accumulate(tier, &slab.rounded, sample.rows(side), clipped);
                let weights = &slab.weights[layout.output(sample.output_bucket.into(), side)];
                output.add_weighted_squares(clipped, weights);
            }
        }
    }

    /// The loss is the squared error of the output's sigmoid.
    fn find_slopes(&mut self, model: &Model) -> f32 {
        let mut loss = 0.0;
        for ((sample, output), slope) in self.samples.iter().zip(&self.outputs).zip(&mut self.slopes) {
            let expected = sigmoid(output.total() + model.output_bias(sample.output_bucket.into()));
            let error = expected - sample.target;
            *slope = 2.0 * error * expected * (1.0 - expected);
            loss += error * error;
        }
        loss
    }

    /// A sample whose slope is below the mean goes back only with a chance in proportion to it, and
    /// then with the mean slope. That spares much of the backward pass and adds little noise.
    fn choose_learners(&mut self, count: usize) {
        let slopes = &self.slopes[..count];
        let mean = slopes.iter().map(|slope| slope.abs()).sum::<f32>() / count as f32;
        let (mut credit, mut chosen) = (mean / 2.0, 0);
        self.learners.resize(count, (0, 0.0));
        for (number, &slope) in slopes.iter().enumerate() {
            // Without a branch, which could not be predicted.
            credit += slope.abs().min(mean);
            let learns = credit >= mean;
            credit -= mean * f32::from(learns);
            self.learners[chosen] = (number, slope.abs().max(mean).copysign(slope));
            chosen += usize::from(learns);
        }
        self.learners.truncate(chosen);
    }

    fn list_users(&mut self) {
        self.users.iter_mut().for_each(Vec::clear);
        for &(number, _) in &self.learners {
            for side in 0..2 {
                for &row in self.samples[number].rows(side) {
                    self.users[usize::from(row)].push((2 * number + side) as u16);
                }
            }
        }
    }

    #[inline(always)]
    fn output_gradient(&mut self, layout: &Layout, slab: &Slab, index: usize) {
        let (activity, gradient) = (self.activity[index].as_chunks_mut::<2>().0, &mut self.gradients[index]);
        for &(number, slope) in &self.learners {
            let bucket = usize::from(self.samples[number].output_bucket);
            gradient[layout.output_biases()].0[bucket] += slope;
            for (side, row) in activity[number].iter_mut().enumerate() {
                let at = layout.output(bucket, side);
                kernels::propagate(slope, row, &slab.weights[at], &mut gradient[at]);
            }
        }
    }

    #[inline(always)]
    fn hidden_gradient(&mut self, index: usize) {
        for (users, gradient) in self.users.iter().zip(&mut self.gradients[index]) {
            if !users.is_empty() {
                kernels::gather(&self.activity[index], users, gradient);
            }
        }
    }
}
