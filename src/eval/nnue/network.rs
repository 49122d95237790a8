//! A loaded network: the embedded one, or a user's.

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::format::{HEADER_BYTES, Header};
use super::kernels::{Chunk, Rows};
use super::{Scales, Shape};
use crate::error::Result;
use crate::file::{self, io_error};
use crate::memory::{self, Block, Zeroable};

#[cfg(feature = "network")]
const EMBEDDED: Option<&[u8]> = {
    #[repr(C, align(64))]
    struct Aligned<Bytes: ?Sized>(Bytes);
    static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../networks/default.nnue"));
    Some(&FILE.0)
};
#[cfg(not(feature = "network"))]
const EMBEDDED: Option<&[u8]> = None;

#[derive(Clone)]
enum Storage<V: Zeroable + 'static> {
    Embedded(&'static [Chunk<V>]),
    Loaded(Arc<Block<Chunk<V>>>),
}

impl<V: Zeroable> Storage<V> {
    fn load<const BYTES: usize>(stored: &[u8], decode: fn([u8; BYTES]) -> V) -> Result<Storage<V>> {
        let mut chunks = Block::<Chunk<V>>::zeroed(stored.len() / size_of::<Chunk<V>>())?;
        for (weight, bytes) in chunks.as_flattened_mut().iter_mut().zip(stored.as_chunks().0) {
            *weight = decode(*bytes);
        }
        Ok(Storage::Loaded(Arc::new(chunks)))
    }

    #[inline(always)]
    fn rows(&self, chunks_per_row: usize) -> Rows<'_, V> {
        let chunks: &[Chunk<V>] = match self {
            Storage::Embedded(chunks) => chunks,
            Storage::Loaded(block) => block,
        };
        Rows { chunks, chunks_per_row }
    }
}

/// Clones share the weights.
#[derive(Clone)]
pub struct Network {
    shape: Shape,
    features: Storage<i8>,
    /// The hidden biases, then the output weights.
    wide_rows: Storage<i16>,
    chunks_per_row: usize,
    activation_limit: i16,
    output_biases: [i32; Shape::MAX_BUCKETS],
    centipawns_per_unit: f64,
}

impl Network {
    /// The network inside the library, used in place. A test checks its checksum, so that a new
    /// process need not touch every page of it.
    pub fn embedded() -> Option<Network> {
        let file = EMBEDDED?;
        if cfg!(target_endian = "big") {
            return Network::from_bytes(file).ok();
        }
        let header = Header::parse(file, file.len() as u64).ok()?;
        let features = bytemuck::try_cast_slice(&file[header.narrow_rows()]).ok()?;
        let wide_rows = bytemuck::try_cast_slice(&file[header.wide_rows()]).ok()?;
        Some(Network::assemble(&header, file, Storage::Embedded(features), Storage::Embedded(wide_rows)))
    }

    /// Checks and copies the bytes of a network file.
    pub fn from_bytes(file: &[u8]) -> Result<Network> {
        let header = Header::parse(file, file.len() as u64)?;
        header.verify(file)?;
        let features = Storage::load(&file[header.narrow_rows()], i8::from_le_bytes)?;
        let wide_rows = Storage::load(&file[header.wide_rows()], i16::from_le_bytes)?;
        Ok(Network::assemble(&header, file, features, wide_rows))
    }

    pub fn from_file(path: &Path) -> Result<Network> {
        read_file(path)
            .and_then(|file| Network::from_bytes(&file))
            .map_err(|error| file::blame(error, "the network", path))
    }

    fn assemble(header: &Header, file: &[u8], features: Storage<i8>, wide_rows: Storage<i16>) -> Network {
        let (shape, Scales { hidden, output, centipawns }) = (header.shape, header.scales);
        let biases = file[header.wide_rows().end..].as_chunks().0;
        Network {
            shape,
            features,
            wide_rows,
            chunks_per_row: shape.width / Shape::WIDTH_STEP,
            activation_limit: hidden as i16,
            output_biases: std::array::from_fn(|at| biases.get(at).copied().map_or(0, i32::from_le_bytes)),
            centipawns_per_unit: f64::from(centipawns) / (f64::from(hidden * hidden) * f64::from(output)),
        }
    }

    #[inline(always)]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> Rows<'_, i8> {
        self.features.rows(self.chunks_per_row)
    }

    pub(super) fn hidden_biases(&self) -> &[Chunk] {
        self.wide_rows.rows(self.chunks_per_row).get(0)
    }

    /// The rows for the side to move and for the other.
    #[inline(always)]
    pub(super) fn output_weights(&self, bucket: usize) -> [&[Chunk]; 2] {
        let (rows, first) = (self.wide_rows.rows(self.chunks_per_row), 1 + 2 * bucket);
        [rows.get(first), rows.get(first + 1)]
    }

    #[inline(always)]
    pub(super) fn activation_limit(&self) -> i16 {
        self.activation_limit
    }

    /// Turns the output layer's sum into centipawns. One IEEE product is the same on every processor.
    #[inline(always)]
    pub(super) fn centipawns(&self, bucket: usize, sum: i32) -> f64 {
        f64::from(sum.wrapping_add(self.output_biases[bucket])) * self.centipawns_per_unit
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Network").field("shape", &self.shape).finish_non_exhaustive()
    }
}

/// Reads no more than the header of a file that is foreign or has the wrong length.
fn read_file(path: &Path) -> Result<Vec<u8>> {
    let (mut file, length) = file::open(path)?;
    let mut start = Vec::new();
    file.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut start).map_err(io_error)?;
    let mut bytes = memory::filled(0, Header::parse(&start, length)?.file_bytes())?;
    start.as_slice().chain(file).read_exact(&mut bytes).map_err(io_error)?;
    Ok(bytes)
}
