//! The input layer: an accumulator is the biases plus a row of weights for each input that is on.
//! Rows are made of chunks of a fixed size, so that the inner loops unroll and need no bounds checks.

use super::{Source, Tensor};
use crate::cpu::Tier;
use crate::error::Result;

pub const CHUNK: usize = 128;
const TILE_VECTORS: usize = 8;

pub type Chunk<V = i16> = [V; CHUNK];

#[derive(Clone)]
pub struct InputLayer {
    weights: Tensor<i8>,
    biases: Tensor<i16>,
}

impl InputLayer {
    pub fn bytes(inputs: usize, width: usize) -> usize {
        (inputs + size_of::<i16>()) * width
    }

    /// `width` is a multiple of [`CHUNK`].
    pub fn read(source: &mut Source, inputs: usize, width: usize) -> Result<InputLayer> {
        Ok(InputLayer { weights: source.take(inputs * width)?, biases: source.take(width)? })
    }

    #[inline(always)]
    pub fn rows(&self) -> Rows<'_, i8> {
        Rows { chunks: self.weights.as_chunks().0, chunks_per_row: self.biases().len() }
    }

    #[inline(always)]
    pub fn biases(&self) -> &[Chunk] {
        self.biases.as_chunks().0
    }
}

/// A table of rows of one length.
#[derive(Clone, Copy)]
pub struct Rows<'a, V> {
    pub chunks: &'a [Chunk<V>],
    pub chunks_per_row: usize,
}

impl<'a, V> Rows<'a, V> {
    #[inline(always)]
    pub fn get(self, row: usize) -> &'a [Chunk<V>] {
        &self.chunks[row * self.chunks_per_row..][..self.chunks_per_row]
    }
}

/// Sets `target` to `source` plus some rows and minus others. `visit` gets each new chunk with its index,
/// while that is still in registers.
#[inline(always)]
pub fn update<T: Tier, const ADDED: usize, const REMOVED: usize>(
    tier: T,
    target: &mut [Chunk],
    source: &[Chunk],
    added: [&[Chunk<i8>]; ADDED],
    removed: [&[Chunk<i8>]; REMOVED],
    mut visit: impl FnMut(usize, &Chunk),
) {
    let lanes = T::lanes::<i16>();
    for (index, chunk) in target.iter_mut().enumerate() {
        for vector in 0..CHUNK / lanes {
            let at = vector * lanes;
            let mut sum = tier.load(&source[index][at..]);
            for row in added {
                sum = tier.add::<i16>(sum, tier.load_widened(&row[index][at..]));
            }
            for row in removed {
                sum = tier.sub::<i16>(sum, tier.load_widened(&row[index][at..]));
            }
            tier.store(&mut chunk[at..], sum);
        }
        visit(index, chunk);
    }
}

/// What a row can be made of.
pub trait Weight: Copy {
    /// Loads as many as a vector has `i16` lanes.
    fn load<T: Tier>(tier: T, weights: &[Self]) -> T::Vector;
}

impl Weight for i8 {
    #[inline(always)]
    fn load<T: Tier>(tier: T, weights: &[i8]) -> T::Vector {
        tier.load_widened(weights)
    }
}

impl Weight for i16 {
    #[inline(always)]
    fn load<T: Tier>(tier: T, weights: &[i16]) -> T::Vector {
        tier.load(weights)
    }
}

/// Adds any number of rows to `sums` and takes others away, in tiles that leave half of the registers free.
#[inline(always)]
pub fn update_by_lists<T: Tier, W: Weight>(
    tier: T,
    rows: Rows<W>,
    sums: &mut [Chunk],
    added: &[u16],
    removed: &[u16],
) {
    let lanes = T::lanes::<i16>();
    let tile = CHUNK.min(TILE_VECTORS * lanes);
    let weights = rows.chunks.as_flattened();
    for (index, sums) in sums.as_flattened_mut().chunks_exact_mut(tile).enumerate() {
        let tile_of =
            |row: u16| &weights[usize::from(row) * rows.chunks_per_row * CHUNK + index * tile..][..tile];
        let mut registers = [tier.splat(0_i16); TILE_VECTORS];
        let registers = &mut registers[..tile / lanes];
        for (vector, sum) in registers.iter_mut().enumerate() {
            *sum = tier.load(&sums[vector * lanes..]);
        }
        for &row in added {
            let weights = tile_of(row);
            for (vector, sum) in registers.iter_mut().enumerate() {
                *sum = tier.add::<i16>(*sum, W::load(tier, &weights[vector * lanes..]));
            }
        }
        for &row in removed {
            let weights = tile_of(row);
            for (vector, sum) in registers.iter_mut().enumerate() {
                *sum = tier.sub::<i16>(*sum, W::load(tier, &weights[vector * lanes..]));
            }
        }
        for (vector, &sum) in registers.iter().enumerate() {
            tier.store(&mut sums[vector * lanes..], sum);
        }
    }
}
