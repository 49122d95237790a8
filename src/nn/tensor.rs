//! The weights of a layer, and the reading of them from a file.

use std::ops::Deref;
use std::sync::Arc;

use bytemuck::Pod;

use super::file::require;
use crate::error::Result;
use crate::platform::memory::Block;

/// Clones share the numbers.
#[derive(Clone)]
pub enum Tensor<V: Pod> {
    Embedded(&'static [V]),
    Loaded(Arc<Block<V>>),
}

impl<V: Pod> Deref for Tensor<V> {
    type Target = [V];

    #[inline(always)]
    fn deref(&self) -> &[V] {
        match self {
            Tensor::Embedded(values) => values,
            Tensor::Loaded(block) => block,
        }
    }
}

/// The little-endian numbers of a file that have yet to be read.
pub enum Source<'a> {
    /// Part of the library, which is used in place where the processor allows.
    Embedded(&'static [u8]),
    Borrowed(&'a [u8]),
}

impl Source<'_> {
    /// The next `count` integers.
    pub fn take<V: Pod>(&mut self, count: usize) -> Result<Tensor<V>> {
        let (Source::Embedded(rest) | Source::Borrowed(rest)) = *self;
        let length = count.saturating_mul(size_of::<V>());
        require(length <= rest.len(), || "the network is truncated".into())?;
        let in_place = match self {
            Source::Embedded(rest) => rest.split_off(..length).filter(|_| cfg!(target_endian = "little")),
            Source::Borrowed(rest) => rest.split_off(..length).and(None),
        };
        if let Some(values) = in_place.and_then(|bytes| bytemuck::try_cast_slice(bytes).ok()) {
            return Ok(Tensor::Embedded(values));
        }
        let mut block = Block::<V>::zeroed(count)?;
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut block);
        bytes.copy_from_slice(&rest[..length]);
        if cfg!(target_endian = "big") {
            bytes.chunks_exact_mut(size_of::<V>()).for_each(<[u8]>::reverse);
        }
        Ok(Tensor::Loaded(Arc::new(block)))
    }
}
