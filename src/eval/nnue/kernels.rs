//! The vector loops, written once for every tier. Rows are made of chunks of a fixed size, so that
//! the inner loops unroll and need no bounds checks.

use super::Shape;
use crate::cpu::Tier;

const CHUNK: usize = Shape::WIDTH_STEP;

pub(super) type Chunk<V = i16> = [V; CHUNK];

/// A table of rows of one length.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a, V> {
    pub chunks: &'a [Chunk<V>],
    pub chunks_per_row: usize,
}

impl<'a, V> Rows<'a, V> {
    #[inline(always)]
    pub fn get(self, row: usize) -> &'a [Chunk<V>] {
        &self.chunks[row * self.chunks_per_row..][..self.chunks_per_row]
    }
}

/// Sets `target` to `source`, or to itself if there is none, plus some rows and minus others.
#[inline(always)]
pub(super) fn update<T: Tier, const ADDED: usize, const REMOVED: usize>(
    tier: T,
    target: &mut [Chunk],
    source: Option<&[Chunk]>,
    added: [&[Chunk<i8>]; ADDED],
    removed: [&[Chunk<i8>]; REMOVED],
) {
    let lanes = T::lanes::<i16>();
    for (index, chunk) in target.iter_mut().enumerate() {
        for vector in 0..CHUNK / lanes {
            let at = vector * lanes;
            let mut sum = tier.load(&source.map_or(&*chunk, |source| &source[index])[at..]);
            for row in added {
                sum = tier.add::<i16>(sum, tier.load_widened(&row[index][at..]));
            }
            for row in removed {
                sum = tier.sub::<i16>(sum, tier.load_widened(&row[index][at..]));
            }
            tier.store(&mut chunk[at..], sum);
        }
    }
}

/// The sum over both sides of each weight times the square of its value clipped to `0..=limit`.
#[inline(always)]
pub(super) fn output<T: Tier>(tier: T, values: [&[Chunk]; 2], weights: [&[Chunk]; 2], limit: i16) -> i32 {
    let (lanes, zero, limit) = (T::lanes::<i16>(), tier.splat(0_i16), tier.splat(limit));
    // Independent sums, for each side and for even and odd vectors, keep the multipliers busy.
    let mut sums = [[zero; 2]; 2];
    for index in 0..values[0].len() {
        for pair in 0..CHUNK / lanes / 2 {
            for (side, sums) in sums.iter_mut().enumerate() {
                for (parity, sum) in sums.iter_mut().enumerate() {
                    let at = (2 * pair + parity) * lanes;
                    let value = tier.load(&values[side][index][at..]);
                    let clipped = tier.min::<i16>(tier.max::<i16>(value, zero), limit);
                    *sum = tier.add_weighted_squares(*sum, clipped, tier.load(&weights[side][index][at..]));
                }
            }
        }
    }
    let [[a, b], [c, d]] = sums;
    tier.sum_lanes(tier.add::<i32>(tier.add::<i32>(a, b), tier.add::<i32>(c, d)))
}
