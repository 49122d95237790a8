//! The header of a network file. The layers follow it, as the kernels use them.

use super::heads::{FIRST, SECOND};
use super::{Heads, Shape};
use crate::error::Result;
use crate::eval::win_model::WinModel;
use crate::nn::file::{self, BODY_AT, Magic, field, require};
use crate::nn::input::InputLayer;

pub const MAGIC: &Magic = b"TABIYANN";
pub const HEADER_BYTES: usize = 128;
const SINGLE_LAYER_VERSION: u32 = 1;
const VERSION: u32 = 2;
/// After the shape's three words, the versions differ.
const OWN_FIELDS_AT: usize = 28;
const SCHOOLING_AT: usize = 48;
const KING_MAP_AT: usize = 64;
/// The win model is stored in tenths.
const TENTHS: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Format 2.
    Deep,
    /// Format 1, with what stands for 1.0 in an accumulator and as an output weight.
    SingleLayer { input_scale: u16, output_scale: u16 },
}

/// What a network's centipawns mean to the search and to its users.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration {
    /// They are multiplied by this many hundredths, which fits the search's margins to them.
    pub search_percent: u16,
    pub win_model: WinModel,
}

impl Calibration {
    /// For format 1, which has none of its own, and for a new network until it is fitted.
    pub const USUAL: Calibration = Calibration {
        search_percent: 170,
        win_model: WinModel { midpoint: [301.5, 99.5], spread: [77.7, 118.0] },
    };
}

/// What a network has learnt from, which is also its place in a training schedule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Schooling {
    /// Repeats included.
    pub samples: u64,
    pub positions: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Header {
    pub kind: Kind,
    pub shape: Shape,
    /// What an output of 1.0 is worth.
    pub centipawns: u16,
    pub calibration: Calibration,
    pub schooling: Schooling,
}

fn scale(value: u32) -> Result<u16> {
    let is_in_range = i16::try_from(value).is_ok_and(|value| value > 0);
    require(is_in_range, || format!("a scale is {value}, not 1 to {}", i16::MAX))?;
    Ok(value as u16)
}

impl Header {
    /// Reads the header from the `start` of a file, and checks it against the file's `length`.
    pub fn parse(start: &[u8], length: u64) -> Result<Header> {
        let version = file::version(start, MAGIC, HEADER_BYTES, SINGLE_LAYER_VERSION..=VERSION)?;
        let header =
            Header::fields(start, version).map_err(|error| error.at("the network's header is damaged"))?;
        let needed = header.file_bytes() as u64;
        require(length == needed, || {
            let fault = if length < needed { "truncated" } else { "too long" };
            format!("the network is {fault}: it has {length} bytes, and its shape needs {needed}")
        })?;
        Ok(header)
    }

    fn fields(start: &[u8], version: u32) -> Result<Header> {
        let [width, mirrored, output_buckets, input_scale, output_scale, centipawns] =
            std::array::from_fn(|index| u32::from_le_bytes(field(start, BODY_AT + 4 * index)));
        let shape = Shape {
            width: width as usize,
            mirrored: mirrored != 0,
            king_map: field(start, KING_MAP_AT),
            output_buckets: output_buckets as usize,
        };
        shape.check()?;
        if version == SINGLE_LAYER_VERSION {
            return Ok(Header {
                kind: Kind::SingleLayer {
                    input_scale: scale(input_scale)?,
                    output_scale: scale(output_scale)?,
                },
                shape,
                centipawns: scale(centipawns)?,
                calibration: Calibration::USUAL,
                schooling: Schooling::default(),
            });
        }
        let [first, second, centipawns, search_percent, curve @ ..]: [u32; 8] =
            std::array::from_fn(|index| u16::from_le_bytes(field(start, OWN_FIELDS_AT + 2 * index)).into());
        require([first, second] == [FIRST as u32, SECOND as u32], || {
            format!("the hidden layers have {first} and {second} neurons, not {FIRST} and {SECOND}")
        })?;
        curve.into_iter().try_for_each(|tenths| scale(tenths).map(drop))?;
        let [midpoint, spread] = bytemuck::cast(curve.map(|tenths| f64::from(tenths) / TENTHS));
        let [samples, positions] = [0, 8].map(|at| u64::from_le_bytes(field(start, SCHOOLING_AT + at)));
        Ok(Header {
            kind: Kind::Deep,
            shape,
            centipawns: scale(centipawns)?,
            calibration: Calibration {
                search_percent: scale(search_percent)?,
                win_model: WinModel { midpoint, spread },
            },
            schooling: Schooling { samples, positions },
        })
    }

    pub fn file_bytes(&self) -> usize {
        HEADER_BYTES + InputLayer::bytes(self.shape.feature_rows(), self.shape.width) + Heads::bytes(self)
    }

    /// A whole file in format 2, with `layers` after this header.
    pub fn seal(&self, layers: &[u8]) -> Vec<u8> {
        let Shape { width, mirrored, king_map, output_buckets } = self.shape;
        let Calibration { search_percent, win_model: WinModel { midpoint, spread } } = self.calibration;
        let curve = midpoint.into_iter().chain(spread).map(|value| (value * TENTHS).round() as u16);
        let scales = [FIRST as u16, SECOND as u16, self.centipawns, search_percent].into_iter().chain(curve);
        let mut body = [width as u32, mirrored.into(), output_buckets as u32].map(u32::to_le_bytes).concat();
        body.extend(scales.flat_map(u16::to_le_bytes));
        body.resize(SCHOOLING_AT - BODY_AT, 0);
        body.extend([self.schooling.samples, self.schooling.positions].map(u64::to_le_bytes).concat());
        body.extend(king_map);
        body.extend(layers);
        file::seal(MAGIC, VERSION, &body)
    }
}
