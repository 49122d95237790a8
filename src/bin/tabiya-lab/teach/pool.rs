//! The latest positions, from which batches are drawn at random.

use anyhow::{Context, Result};
use fastrand::Rng;

use crate::data::Record;

pub struct Pool {
    records: Vec<Record>,
    capacity: usize,
    oldest: usize,
    random: Rng,
}

impl Pool {
    pub fn new(capacity: usize, random: Rng) -> Result<Pool> {
        let mut records = Vec::new();
        records.try_reserve_exact(capacity).context("--shuffle-buffer")?;
        Ok(Pool { records, capacity, oldest: 0, random })
    }

    pub fn add(&mut self, fresh: &[Record]) {
        let (fitting, rest) = fresh.split_at(fresh.len().min(self.capacity - self.records.len()));
        self.records.extend_from_slice(fitting);
        for &record in rest {
            self.records[self.oldest] = record;
            self.oldest = if self.oldest + 1 == self.capacity { 0 } else { self.oldest + 1 };
        }
    }

    /// The pool must not be empty.
    pub fn draw(&mut self, size: usize, batch: &mut Vec<Record>) {
        batch.clear();
        batch.extend((0..size).map(|_| self.records[self.random.usize(..self.records.len())]));
    }
}
