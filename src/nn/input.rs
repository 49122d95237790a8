//! The input layer: an accumulator is the biases plus a row of weights for each input that is on.
//! Rows are made of chunks of a fixed size, so that the inner loops unroll and need no bounds checks.

use super::{Source, Tensor};
use crate::cpu::Tier;
use crate::error::Result;

pub const CHUNK: usize = 128;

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

/// Sets `target` to `source`, or to itself if there is none, plus some rows and minus others.
#[inline(always)]
pub fn update<T: Tier, const ADDED: usize, const REMOVED: usize>(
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
