//! A table of weights with Adam's moments. It has a copy for each king bucket or head, and a factor
//! that is added to them all: what is learnt there, rare buckets need not learn again.

use anyhow::Result;
use tabiya::internals::nn::input::{CHUNK, Chunk};
use tabiya::internals::platform::Block;

pub type Row = Chunk<f32>;

const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Keeps the moments of idle weights from decaying into subnormal numbers, which are slow.
const FLOOR: f32 = 1e-30;

/// The constants of one step of AdamW.
#[derive(Clone, Copy)]
pub struct Adam {
    per_sample: f32,
    rate: f32,
    shrinkage: f32,
}

impl Adam {
    /// `step` counts from when the moments were zero.
    pub fn new(step: u64, rate: f32, decay: f32, batch: usize) -> Adam {
        let filled = |memory: f32| 1.0 - memory.powf((step + 1) as f32);
        Adam {
            per_sample: (batch as f32).recip(),
            rate: rate * filled(SQUARE_MEMORY).sqrt() / filled(MEAN_MEMORY),
            shrinkage: 1.0 - rate * decay,
        }
    }

    #[inline(always)]
    fn update(self, gradient: &Row, weights: &mut Row, means: &mut Row, squares: &mut Row) {
        for at in 0..CHUNK {
            let slope = gradient[at] * self.per_sample;
            means[at] = MEAN_MEMORY * means[at] + (1.0 - MEAN_MEMORY) * slope + FLOOR;
            squares[at] = SQUARE_MEMORY * squares[at] + (1.0 - SQUARE_MEMORY) * slope * slope + FLOOR;
            weights[at] =
                weights[at] * self.shrinkage - self.rate * means[at] / (squares[at].sqrt() + EPSILON);
        }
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
}

impl Table {
    pub fn zeroed(copies: usize, rows: usize, limit: f32) -> Result<Table> {
        let zeroed = || Block::zeroed((copies + usize::from(copies > 1)) * rows);
        Ok(Table { copies, rows, limit, weights: zeroed()?, means: zeroed()?, squares: zeroed()? })
    }

    pub fn zeroed_gradient(&self) -> Result<Block<Row>> {
        Ok(Block::zeroed(self.copies * self.rows)?)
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
        let limit = self.limit;
        for row in 0..self.rows {
            let mut factor = [0.0; CHUNK];
            if self.copies > 1 {
                let (mut total, at) = ([0.0; CHUNK], self.copies * self.rows + row);
                for copy in 0..self.copies {
                    add(&mut total, &gradient[copy * self.rows + row]);
                }
                adam.update(&total, &mut self.weights[at], &mut self.means[at], &mut self.squares[at]);
                factor = self.weights[at];
            }
            for at in (row..self.copies * self.rows).step_by(self.rows) {
                let (own, mut whole) = (&mut self.weights[at], [0.0; CHUNK]);
                adam.update(&gradient[at], own, &mut self.means[at], &mut self.squares[at]);
                gradient[at] = [0.0; CHUNK];
                for place in 0..CHUNK {
                    let sum = own[place] + factor[place];
                    whole[place] = sum.max(-limit).min(limit);
                    own[place] += whole[place] - sum;
                }
                changed(at, &whole);
            }
        }
    }
}
