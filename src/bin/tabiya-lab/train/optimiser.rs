//! AdamW, and the step that shares a batch among threads.

use anyhow::Result;
use tabiya::internals::cpu::Cpu;
use tabiya::with_tier;

use super::kernels;
use super::model::{Layout, Model, NEURONS, Row, Slab, WEIGHT_LIMIT};
use super::recipe::Recipe;
use super::worker::Worker;
use crate::data::Record;

const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Keeps the moments of idle weights from decaying into subnormal numbers, which are slow.
const FLOOR: f32 = 1e-30;

/// The constants of one step.
#[derive(Clone, Copy)]
struct Adam {
    per_sample: f32,
    rate: f32,
    shrinkage: f32,
}

impl Adam {
    fn at(step: u64, recipe: &Recipe) -> Adam {
        let filled = |memory: f32| 1.0 - memory.powf((step + 1) as f32);
        let rate = recipe.rate_at(step);
        Adam {
            per_sample: (recipe.batch as f32).recip(),
            rate: rate * filled(SQUARE_MEMORY).sqrt() / filled(MEAN_MEMORY),
            shrinkage: 1.0 - rate * recipe.decay,
        }
    }

    #[inline(always)]
    fn update_row(self, gradient: &Row, weights: &mut Row, means: &mut Row, squares: &mut Row) {
        for at in 0..NEURONS {
            let slope = gradient.0[at] * self.per_sample;
            means.0[at] = MEAN_MEMORY * means.0[at] + (1.0 - MEAN_MEMORY) * slope + FLOOR;
            squares.0[at] = SQUARE_MEMORY * squares.0[at] + (1.0 - SQUARE_MEMORY) * slope * slope + FLOOR;
            let change = self.rate * means.0[at] / (squares.0[at].sqrt() + EPSILON);
            weights.0[at] = (weights.0[at] * self.shrinkage - change).clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
        }
    }

    /// One pass, from the last row: the factor is then ready when the hidden rows are rounded.
    #[inline(always)]
    fn update_slab(self, layout: &Layout, slab: &mut Slab, gradients: &[&[Row]]) {
        for row in (0..slab.weights.len()).rev() {
            let mut total = Row::ZERO;
            for gradient in gradients {
                if layout.factor().contains(&row) {
                    for sharer in layout.sharers_of(row) {
                        total.add(&gradient[sharer]);
                    }
                } else {
                    total.add(&gradient[row]);
                }
            }
            self.update_row(&total, &mut slab.weights[row], &mut slab.means[row], &mut slab.squares[row]);
            if layout.hidden().contains(&row) {
                round_row(layout, slab, row);
            }
        }
    }
}

#[inline(always)]
fn round_row(layout: &Layout, slab: &mut Slab, row: usize) {
    kernels::round(&slab.whole_row(layout, row), &mut slab.rounded[row]);
}

/// Does the first job on this thread, and each other on a thread of its own.
fn in_parallel<Job: Send, Done: Send>(
    mut jobs: impl Iterator<Item = Job>,
    work: impl Fn(Job) -> Done + Sync,
) -> Result<Vec<Done>> {
    std::thread::scope(|scope| {
        let first = jobs.next();
        let spawn = |job| std::thread::Builder::new().spawn_scoped(scope, || work(job));
        let others = jobs.map(spawn).collect::<Result<Vec<_>, _>>()?;
        let joined = others.into_iter().map(|thread| thread.join().expect("workers do not panic"));
        Ok(first.map(&work).into_iter().chain(joined).collect())
    })
}

pub struct Optimiser {
    cpu: Cpu,
    workers: Vec<Worker>,
}

impl Optimiser {
    pub fn new(model: &mut Model, threads: usize) -> Optimiser {
        let layout = model.layout;
        for slab in &mut model.slabs {
            layout.hidden().for_each(|row| round_row(&layout, slab, row));
        }
        Optimiser { cpu: Cpu::best(), workers: (0..threads).map(|_| Worker::new(&layout)).collect() }
    }

    /// Learns from one batch, and returns its mean loss.
    pub fn step(&mut self, model: &mut Model, recipe: &Recipe, step: u64, batch: &[Record]) -> Result<f64> {
        let (cpu, layout, threads) = (self.cpu, model.layout, self.workers.len());
        let shares = self.workers.iter_mut().zip(batch.chunks(batch.len().div_ceil(threads)));
        let losses = in_parallel(shares, |(worker, records)| {
            with_tier!(cpu, |tier| worker.learn(tier, model, recipe, records))
        })?;
        let loss = losses.into_iter().sum::<Result<f64>>()?;

        let (adam, workers) = (Adam::at(step, recipe), &self.workers);
        let mut slabs: Vec<_> = model.slabs.iter_mut().enumerate().collect();
        in_parallel(slabs.chunks_mut(layout.slabs().div_ceil(threads)), |slabs| {
            for (index, slab) in slabs {
                let gradients: Vec<_> = workers.iter().map(|worker| &worker.gradients[*index][..]).collect();
                with_tier!(cpu, |_tier| adam.update_slab(&layout, slab, &gradients));
            }
        })?;
        Ok(loss / batch.len() as f64)
    }
}
