//! The network file: a header of 128 bytes, then the weights as the kernels use them.

use std::ops::Range;

use super::Shape;
use crate::error::{Error, ErrorKind, Result};

pub const MAGIC: &[u8; 8] = b"TABIYANN";
const VERSION: u32 = 1;
pub(super) const HEADER_BYTES: usize = 128;
const VERSION_AT: usize = 8;
const CHECKSUM_AT: usize = 12;
/// The checksum covers everything from here on.
const FIELDS_AT: usize = 16;
const KING_MAP_AT: usize = 64;

/// What the integers of a network stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scales {
    /// 1.0 in an accumulator, where the activation is clipped.
    pub hidden: u32,
    /// 1.0 as an output weight.
    pub output: u32,
    /// The centipawns that an output of 1.0 is worth.
    pub centipawns: u32,
}

/// A network in its parts, ready to be written.
#[derive(Clone, Debug)]
pub struct Weights {
    pub shape: Shape,
    pub scales: Scales,
    /// A row for each feature of each king bucket.
    pub hidden: Vec<i8>,
    pub hidden_biases: Vec<i16>,
    /// For each output bucket, a row for the side to move and a row for the other.
    pub output: Vec<i16>,
    /// In units of `hidden * hidden * output`.
    pub output_biases: Vec<i32>,
}

impl Weights {
    pub fn from_bytes(file: &[u8]) -> Result<Weights> {
        let header = Header::parse(file, file.len() as u64)?;
        header.verify(file)?;
        let mut wide = file[header.wide_rows()].as_chunks().0.iter().copied().map(i16::from_le_bytes);
        let output_biases = file[header.wide_rows().end..].as_chunks().0;
        Ok(Weights {
            shape: header.shape,
            scales: header.scales,
            hidden: file[header.narrow_rows()].iter().map(|byte| byte.cast_signed()).collect(),
            hidden_biases: wide.by_ref().take(header.shape.width).collect(),
            output: wide.collect(),
            output_biases: output_biases.iter().copied().map(i32::from_le_bytes).collect(),
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Shape { width, mirrored, king_map, output_buckets } = self.shape;
        let Scales { hidden, output, centipawns } = self.scales;
        let fields = [width as u32, mirrored.into(), output_buckets as u32, hidden, output, centipawns];
        let mut checked: Vec<u8> = fields.into_iter().flat_map(u32::to_le_bytes).collect();
        checked.resize(KING_MAP_AT - FIELDS_AT, 0);
        checked.extend(king_map);
        checked.extend(self.hidden.iter().map(|weight| weight.cast_unsigned()));
        checked.extend(self.hidden_biases.iter().chain(&self.output).flat_map(|weight| weight.to_le_bytes()));
        checked.extend(self.output_biases.iter().flat_map(|bias| bias.to_le_bytes()));
        [&MAGIC[..], &VERSION.to_le_bytes(), &checksum(&checked).to_le_bytes(), &checked].concat()
    }
}

/// 32-bit FNV-1a.
pub fn checksum(bytes: &[u8]) -> u32 {
    const BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    bytes.iter().fold(BASIS, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(PRIME))
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(ErrorKind::InvalidData, fault())) }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub shape: Shape,
    pub scales: Scales,
    checksum: u32,
}

impl Header {
    /// Reads the header from the `start` of a file, and checks it against the file's `length`.
    pub fn parse(start: &[u8], length: u64) -> Result<Header> {
        require(!start.is_empty(), || "the network is empty".into())?;
        require(start.iter().zip(MAGIC).all(|(a, b)| a == b), || "not a Tabiya network".into())?;
        require(start.len() >= HEADER_BYTES, || "the network is truncated inside its header".into())?;
        let word = |at: usize| u32::from_le_bytes(std::array::from_fn(|byte| start[at + byte]));
        let version = word(VERSION_AT);
        require(version == VERSION, || {
            format!("the network has format version {version}; this library reads version {VERSION}")
        })?;
        let [width, mirrored, output_buckets, hidden, output, centipawns] =
            std::array::from_fn(|field| word(FIELDS_AT + field * size_of::<u32>()));
        let header = Header {
            shape: Shape {
                width: width as usize,
                mirrored: mirrored != 0,
                king_map: std::array::from_fn(|square| start[KING_MAP_AT + square]),
                output_buckets: output_buckets as usize,
            },
            scales: Scales { hidden, output, centipawns },
            checksum: word(CHECKSUM_AT),
        };
        header.check_ranges().map_err(|error| error.at("the network's header is damaged"))?;
        header.check_length(length)?;
        Ok(header)
    }

    fn check_ranges(&self) -> Result<()> {
        self.shape.check()?;
        [self.scales.hidden, self.scales.output, self.scales.centipawns].into_iter().try_for_each(|scale| {
            require(i16::try_from(scale).is_ok_and(|scale| scale > 0), || {
                format!("a scale is {scale}, not 1 to {}", i16::MAX)
            })
        })
    }

    fn check_length(&self, length: u64) -> Result<()> {
        let needed = self.file_bytes() as u64;
        require(length == needed, || {
            let fault = if length < needed { "truncated" } else { "too long" };
            format!("the network is {fault}: it has {length} bytes, and its shape needs {needed}")
        })
    }

    /// Checks the whole of a file that this header was parsed from.
    pub fn verify(&self, file: &[u8]) -> Result<()> {
        require(checksum(&file[FIELDS_AT..]) == self.checksum, || {
            "the network is damaged: its checksum does not match".into()
        })
    }

    /// Where the rows of the features lie in the file.
    pub fn narrow_rows(&self) -> Range<usize> {
        HEADER_BYTES..HEADER_BYTES + self.shape.feature_rows() * self.shape.width
    }

    /// Where the rows of the hidden biases and of the output weights lie. The output biases follow.
    pub fn wide_rows(&self) -> Range<usize> {
        let start = self.narrow_rows().end;
        start..start + (1 + 2 * self.shape.output_buckets) * self.shape.width * size_of::<i16>()
    }

    pub fn file_bytes(&self) -> usize {
        self.wide_rows().end + self.shape.output_buckets * size_of::<i32>()
    }
}
