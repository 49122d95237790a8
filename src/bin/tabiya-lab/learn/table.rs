//! A table of weights with Adam's moments. It has a copy for each king bucket or head, and a factor
//! that is added to them all: what is learnt there, rare buckets need not learn again.

use anyhow::Result;
use tabiya::internals::nn::input::{CHUNK, Chunk};
use tabiya::internals::platform::Block;

use super::kernels::nearest;
use super::rotation::Rotation;

pub type Row = Chunk<f32>;

const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;
/// Squares from bases that have turned since are worth less.
const ROTATED_SQUARE_MEMORY: f32 = 0.99;
const EPSILON: f32 = 1e-8;
/// Keeps the moments of idle weights from decaying into subnormal numbers, which are slow.
const FLOOR: f32 = 1e-30;

/// The constants of one step of AdamW.
#[derive(Clone, Copy)]
pub struct Adam {
    step: u64,
    per_sample: f32,
    rate: f32,
    shrinkage: f32,
}

impl Adam {
    /// `step` counts from when the moments were zero.
    pub fn new(step: u64, rate: f32, decay: f32, batch: usize) -> Adam {
        Adam { step, per_sample: (batch as f32).recip(), rate, shrinkage: 1.0 - rate * decay }
    }

    /// Replaces the `gradient` by what is to be taken off the weights.
    #[inline(always)]
    fn descend(self, square_memory: f32, gradient: &mut [f32], means: &mut [f32], squares: &mut [f32]) {
        let filled = |memory: f32| 1.0 - memory.powf((self.step + 1) as f32);
        let rate = self.rate * filled(square_memory).sqrt() / filled(MEAN_MEMORY);
        for ((value, mean), square) in gradient.iter_mut().zip(means).zip(squares) {
            let slope = *value * self.per_sample;
            *mean = MEAN_MEMORY * *mean + (1.0 - MEAN_MEMORY) * slope + FLOOR;
            *square = square_memory * *square + (1.0 - square_memory) * slope * slope + FLOOR;
            *value = rate * *mean / (square.sqrt() + EPSILON);
        }
    }

    /// Takes a `descent` off the `weights`, and clears it.
    #[inline(always)]
    fn apply(self, descent: &mut Row, weights: &mut Row) {
        for at in 0..CHUNK {
            weights[at] = weights[at] * self.shrinkage - descent[at];
        }
        *descent = [0.0; CHUNK];
    }
}

#[inline(always)]
pub fn add<const COUNT: usize>(sum: &mut [f32; COUNT], other: &[f32; COUNT]) {
    for at in 0..COUNT {
        sum[at] += other[at];
    }
}

pub struct Table {
    pub copies: usize,
    /// In one copy.
    pub rows: usize,
    /// No weight with its factor is further from zero, so that it fits the file.
    limit: f32,
    /// The copies, and then the factor if there are several.
    pub weights: Block<Row>,
    pub means: Block<Row>,
    pub squares: Block<Row>,
    /// With SOAP, one for each tile of the weights. The moments are then in its bases.
    pub rotations: Vec<Rotation>,
}

impl Table {
    pub fn zeroed(copies: usize, rows: usize, limit: f32) -> Result<Table> {
        let zeroed = || Block::zeroed((copies + usize::from(copies > 1)) * rows);
        let (weights, means, squares) = (zeroed()?, zeroed()?, zeroed()?);
        Ok(Table { copies, rows, limit, weights, means, squares, rotations: Vec::new() })
    }

    /// Cuts the weights into matrices of this size for SOAP, unless that has been done.
    pub fn tile(&mut self, [rows, columns]: [usize; 2]) {
        let tiles = self.weights.len() * CHUNK / (rows * columns);
        self.rotations.resize_with(tiles, || Rotation::new([rows, columns]));
    }

    /// The floats that a checkpoint holds.
    pub fn state(&self) -> impl Iterator<Item = &f32> {
        let rows = [&self.weights, &self.means, &self.squares];
        rows.into_iter()
            .flat_map(|rows| rows.as_flattened())
            .chain(self.rotations.iter().flat_map(Rotation::state))
    }

    pub fn state_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let rows = [&mut self.weights, &mut self.means, &mut self.squares];
        let rotations = self.rotations.iter_mut().flat_map(Rotation::state_mut);
        rows.into_iter().flat_map(|rows| rows.as_flattened_mut()).chain(rotations)
    }

    pub fn zeroed_gradient(&self) -> Result<Block<Row>> {
        Ok(Block::zeroed(self.weights.len())?)
    }

    /// The rows that hold for every copy: the factor, or the only copy.
    pub fn shared(&mut self) -> &mut [Row] {
        let first = self.weights.len() - self.rows;
        &mut self.weights[first..]
    }

    /// A row of the copies, with its factor and within the limit.
    #[inline(always)]
    pub fn whole_row(&self, index: usize) -> Row {
        let mut whole = self.weights[index];
        if let Some(factor) = self.weights.get(self.copies * self.rows + index % self.rows) {
            add(&mut whole, factor);
        }
        for weight in &mut whole {
            *weight = weight.clamp(-self.limit, self.limit);
        }
        whole
    }

    /// Moves each weight by the share `pull` towards the value that it is rounded to, in steps of 1 / `one`.
    ///
    /// A weight whose best value lies between two steps is pushed back from either, so it flickers
    /// however low the rate is. A growing pull traps it first at the step where the push is weaker.
    #[inline(always)]
    pub fn settle(&mut self, one: f32, pull: f32) {
        for index in 0..self.copies * self.rows {
            let mut moves = self.whole_row(index);
            for weight in &mut moves {
                *weight = pull * (f32::from(nearest(*weight * one)) / one - *weight);
            }
            add(&mut self.weights[index], &moves);
        }
    }

    /// Moves into the factor the mean of the copies that `counts` for a row, and sets the others to it.
    pub fn factorise(&mut self, counts: impl Fn(usize, usize) -> bool) {
        for row in (0..self.rows).filter(|_| self.copies > 1) {
            let (counted, mut mean) = ((0..self.copies).filter(|&copy| counts(copy, row)), [0.0; CHUNK]);
            let share = (counted.clone().count() as f32).recip();
            counted.for_each(|copy| {
                add(&mut mean, &self.weights[copy * self.rows + row].map(|weight| weight * share))
            });
            for copy in 0..self.copies {
                let own = &mut self.weights[copy * self.rows + row];
                *own = std::array::from_fn(|at| if counts(copy, row) { own[at] - mean[at] } else { 0.0 });
            }
            add(&mut self.weights[self.copies * self.rows + row], &mean);
        }
    }

    /// Learns from `gradient` and clears it. `changed` gets each row of the copies, as `whole_row` would give it.
    #[inline(always)]
    pub fn update(&mut self, adam: Adam, gradient: &mut [Row], mut changed: impl FnMut(usize, &Row)) {
        let (limit, factor_start) = (self.limit, self.copies * self.rows);
        let (of_copies, of_factor) = gradient.split_at_mut(factor_start);
        for copy in of_copies.chunks(self.rows) {
            for (total, row) in of_factor.iter_mut().zip(copy) {
                add(total, row);
            }
        }
        self.find_descent(adam, gradient.as_flattened_mut());
        for row in 0..self.rows {
            let mut factor = [0.0; CHUNK];
            if self.copies > 1 {
                adam.apply(&mut gradient[factor_start + row], &mut self.weights[factor_start + row]);
                factor = self.weights[factor_start + row];
            }
            for at in (row..factor_start).step_by(self.rows) {
                let (own, mut whole) = (&mut self.weights[at], [0.0; CHUNK]);
                adam.apply(&mut gradient[at], own);
                for place in 0..CHUNK {
                    let sum = own[place] + factor[place];
                    whole[place] = sum.max(-limit).min(limit);
                    own[place] += whole[place] - sum;
                }
                changed(at, &whole);
            }
        }
    }

    #[inline(always)]
    fn find_descent(&mut self, adam: Adam, gradient: &mut [f32]) {
        let (means, squares) = (self.means.as_flattened_mut(), self.squares.as_flattened_mut());
        let Some(size) = gradient.len().checked_div(self.rotations.len()) else {
            return adam.descend(SQUARE_MEMORY, gradient, means, squares);
        };
        let tiles = gradient.chunks_mut(size).zip(means.chunks_mut(size)).zip(squares.chunks_mut(size));
        for (((tile, means), squares), rotation) in tiles.zip(&mut self.rotations) {
            rotation.follow(adam.step, tile, means, squares);
            rotation.apply(tile);
            adam.descend(ROTATED_SQUARE_MEMORY, tile, means, squares);
            rotation.undo(tile);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Learns through the rounding that all weights should be 3.3 steps, and counts those that end at 3.
    fn weights_at_the_nearest_step(last_pull: f32) -> usize {
        const ONE: f32 = 128.0;
        const STEPS: u64 = 2000;
        let (mut table, mut random) = (Table::zeroed(1, 1, 1.0).unwrap(), fastrand::Rng::with_seed(1));
        let rounded = |table: &Table| table.whole_row(0).map(|weight| f32::from(nearest(weight * ONE)));
        for step in 0..STEPS {
            let done = step as f32 / STEPS as f32;
            let mut gradient = [rounded(&table).map(|weight| weight - 3.3 + 4.0 * (random.f32() - 0.5))];
            table.update(Adam::new(step, 2e-4, 0.0, 1), &mut gradient, |_, _| {});
            table.settle(ONE, last_pull * done);
        }
        rounded(&table).iter().filter(|&&weight| weight == 3.0).count()
    }

    #[test]
    fn weights_that_flicker_between_two_steps_settle_at_the_better_one() {
        assert!(weights_at_the_nearest_step(0.0) < CHUNK * 4 / 5);
        assert!(weights_at_the_nearest_step(0.03) > CHUNK * 19 / 20);
    }
}
