//! The step that shares a batch among threads, and learns from it.

use anyhow::Result;
use tabiya::internals::cpu::Cpu;
use tabiya::with_tier;

use super::checkpoint::Run;
use super::kernels::{Pairs, round_to_pairs};
use super::model::Model;
use super::rounded::Rounded;
use super::table::{self, Adam, Row, Table};
use super::worker::Worker;
use crate::data::Record;
use crate::fork_join::in_parallel;

pub struct Optimiser {
    cpu: Cpu,
    pub(super) rounded: Rounded,
    workers: Vec<Worker>,
}

/// A table, each worker's gradient for it, and its rounded rows if it is a slab.
type Update<'a> = (&'a mut Table, Vec<&'a mut [Row]>, Option<&'a mut [Pairs]>);

impl Optimiser {
    pub fn new(model: &Model, threads: usize) -> Result<Optimiser> {
        let workers = (0..threads).map(|_| Worker::new(model)).collect::<Result<_>>()?;
        Ok(Optimiser { cpu: Cpu::best(), rounded: Rounded::new(model)?, workers })
    }

    /// Learns from one batch, and returns its mean loss.
    pub fn step(&mut self, model: &mut Model, run: &mut Run, batch: &[Record]) -> Result<f64> {
        let (cpu, threads, recipe) = (self.cpu, self.workers.len(), &run.recipe);
        let shares = self.workers.iter_mut().zip(batch.chunks(batch.len().div_ceil(threads)));
        let losses = in_parallel(shares, |(worker, records)| {
            with_tier!(cpu, |tier| worker.learn(tier, &self.rounded, recipe, records))
        })?;
        let loss = losses.into_iter().sum::<Result<f64>>()?;

        let adam = Adam::new(run.steps_done, run.rate(), recipe.decay, batch.len());
        let mut slabs = self.rounded.slabs.iter_mut().map(|rows| &mut rows[..]);
        let mut updates: Vec<Update> =
            model.tables.iter_mut().map(|table| (table, vec![], slabs.next())).collect();
        for worker in &mut self.workers {
            updates.iter_mut().zip(worker.gradient.iter_mut()).for_each(|(update, rows)| update.1.push(rows));
        }
        let share = updates.len().div_ceil(threads);
        in_parallel(updates.chunks_mut(share), |updates| {
            updates.iter_mut().for_each(|update| with_tier!(cpu, |_tier| apply(adam, update)));
        })?;
        if let Some(pull) = run.pull() {
            with_tier!(cpu, |_tier| model.settle(pull));
        }
        with_tier!(cpu, |_tier| self.rounded.follow(model));
        run.steps_done += 1;
        Ok(loss / batch.len() as f64)
    }
}

#[inline(always)]
fn apply(adam: Adam, (table, gradients, rounded): &mut Update) {
    let Some((total, others)) = gradients.split_first_mut() else { return };
    for other in others {
        for (sum, row) in total.iter_mut().zip(other.iter_mut()) {
            table::add(sum, row);
            row.fill(0.0);
        }
    }
    table.update(
        adam,
        total,
        #[inline(always)]
        |index, row| {
            if let Some(rounded) = rounded {
                rounded[index] = round_to_pairs(row);
            }
        },
    );
}
