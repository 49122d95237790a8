//! The input layer's gradient. Slopes are collected for each king bucket, and each row then sums
//! those of the samples that used it: in registers, with one write for hundreds of samples.

use anyhow::Result;
use tabiya::internals::cpu::Tier;
use tabiya::internals::eval::nnue::{FEATURES, Feature};
use tabiya::internals::nn::input::CHUNK;
use tabiya::internals::platform::Block;

use super::kernels::{MOST_SUMMED, Pairs, add_in_units, sum_rows};
use super::model::PAIRS;
use super::worker::Gradient;

/// One slab's slopes for this many sides stay in a core's cache.
const CAPACITY: usize = 1024;

/// The slopes of one king bucket that are not in the gradient yet.
pub struct Pending {
    bucket: usize,
    slopes: Block<[Pairs; CAPACITY]>,
    len: usize,
    /// For each feature, the places in `slopes` of the sides that have it.
    users: Vec<Vec<u16>>,
}

impl Pending {
    pub fn new(bucket: usize, slabs: usize) -> Result<Pending> {
        Ok(Pending { bucket, slopes: Block::zeroed(slabs)?, len: 0, users: vec![Vec::new(); FEATURES] })
    }

    pub fn room(&self) -> usize {
        CAPACITY - self.len
    }

    /// Returns the place for the slopes of a side with these rows.
    #[inline(always)]
    pub fn admit(&mut self, rows: &[u16]) -> usize {
        for &row in rows {
            self.users[usize::from(row) - self.bucket * FEATURES].push(self.len as u16);
        }
        self.len += 1;
        self.len - 1
    }

    #[inline(always)]
    pub fn slopes(&mut self, slab: usize, place: usize) -> &mut Pairs {
        &mut self.slopes[slab][place]
    }

    /// `units` are what a slope of 1 stands for, by slab and pair.
    #[inline(always)]
    pub fn flush<T: Tier>(&mut self, tier: T, units: &[[f32; PAIRS]], gradient: &mut Gradient) {
        let mut sums = [0; CHUNK];
        for (slab, (slopes, units)) in self.slopes.iter().zip(units).enumerate() {
            let rows = &mut gradient.slabs[slab][self.bucket * FEATURES..][..FEATURES];
            for (feature, (users, row)) in self.users.iter().zip(rows).enumerate() {
                for users in users.chunks(MOST_SUMMED) {
                    sum_rows(tier, slopes, users, &[0; CHUNK], &mut sums);
                    add_in_units(row, &sums, units);
                    // Every side has one king, so these rows together have the gradient of the biases.
                    if Feature::OWN_KING.contains(&feature) {
                        add_in_units(&mut gradient.biases[slab], &sums, units);
                    }
                }
            }
        }
        self.users.iter_mut().for_each(Vec::clear);
        self.len = 0;
    }
}
