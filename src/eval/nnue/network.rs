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
use crate::memory::{self, Block};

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
enum Storage {
    Embedded(&'static [Chunk]),
    Loaded(Arc<Block<Chunk>>),
}

/// Clones share the weights.
#[derive(Clone)]
pub struct Network {
    shape: Shape,
    storage: Storage,
    chunks_per_row: usize,
    bias_row: usize,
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
        let rows = bytemuck::try_cast_slice(&file[HEADER_BYTES..header.rows_end()]).ok()?;
        Some(Network::assemble(&header, file, Storage::Embedded(rows)))
    }

    /// Checks and copies the bytes of a network file.
    pub fn from_bytes(file: &[u8]) -> Result<Network> {
        let header = Header::parse(file, file.len() as u64)?;
        header.verify(file)?;
        let stored = &file[HEADER_BYTES..header.rows_end()];
        let mut rows = Block::<Chunk>::zeroed(stored.len() / size_of::<Chunk>())?;
        for (weight, bytes) in rows.as_flattened_mut().iter_mut().zip(stored.as_chunks().0) {
            *weight = i16::from_le_bytes(*bytes);
        }
        Ok(Network::assemble(&header, file, Storage::Loaded(Arc::new(rows))))
    }

    pub fn from_file(path: &Path) -> Result<Network> {
        read_file(path)
            .and_then(|file| Network::from_bytes(&file))
            .map_err(|error| file::blame(error, "the network", path))
    }

    fn assemble(header: &Header, file: &[u8], storage: Storage) -> Network {
        let (shape, Scales { hidden, output, centipawns }) = (header.shape, header.scales);
        let biases = file[header.rows_end()..].as_chunks().0;
        Network {
            shape,
            storage,
            chunks_per_row: shape.width / Shape::WIDTH_STEP,
            bias_row: shape.feature_rows(),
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
    pub(super) fn rows(&self) -> Rows<'_> {
        let chunks: &[Chunk] = match &self.storage {
            Storage::Embedded(chunks) => chunks,
            Storage::Loaded(block) => block,
        };
        Rows { chunks, chunks_per_row: self.chunks_per_row }
    }

    pub(super) fn hidden_biases(&self) -> &[Chunk] {
        self.rows().get(self.bias_row)
    }

    /// The rows for the side to move and for the other.
    #[inline(always)]
    pub(super) fn output_weights(&self, bucket: usize) -> [&[Chunk]; 2] {
        let (rows, first) = (self.rows(), self.bias_row + 1 + 2 * bucket);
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
