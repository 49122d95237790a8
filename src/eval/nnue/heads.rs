//! The layers that turn the two accumulators into a score. The number of pieces chooses the head.

use super::{Header, Kind};
use crate::cpu::Tier;
use crate::enter;
use crate::error::Result;
use crate::nn::dense::DenseLayer;
use crate::nn::input::Chunk;
use crate::nn::output::OutputLayer;
use crate::nn::pairwise::Products;
use crate::nn::sparse::{PairedLayer, SparseLayer};
use crate::nn::squares::SquaresLayer;
use crate::nn::{Source, activation, pairwise};

/// The neurons of the two hidden layers.
pub const FIRST: usize = 16;
pub const SECOND: usize = 32;
/// Each neuron of the first layer is passed on twice: clipped, and squared.
pub const SECOND_INPUTS: usize = 2 * FIRST;
/// This neuron of the first layer is also added to the output as it is, so that no lead is clipped.
pub const SKIP: usize = 0;

/// 1.0 is `1 << BITS` in the first layer's weights and sums, and in those of the later layers.
pub const FIRST_WEIGHT_BITS: u32 = 6;
pub const FIRST_SUM_BITS: u32 = pairwise::BITS + FIRST_WEIGHT_BITS;
pub const LATER_WEIGHT_BITS: u32 = 10;
pub const LATER_SUM_BITS: u32 = activation::BITS + LATER_WEIGHT_BITS;

#[derive(Clone)]
pub enum Heads {
    Deep(DeepHeads),
    SingleLayer(SingleLayerHeads),
}

impl Heads {
    pub(super) fn bytes(header: &Header) -> usize {
        let (heads, width) = (header.shape.output_buckets, header.shape.width);
        match header.kind {
            Kind::Deep => {
                SparseLayer::<FIRST>::bytes(heads, width)
                    + DenseLayer::<SECOND_INPUTS, SECOND>::bytes(heads)
                    + OutputLayer::<SECOND>::bytes(heads)
            }
            Kind::SingleLayer { .. } => SquaresLayer::bytes(heads, width),
        }
    }

    pub(super) fn read(source: &mut Source, header: &Header) -> Result<Heads> {
        let (heads, width) = (header.shape.output_buckets, header.shape.width);
        Ok(match header.kind {
            Kind::Deep => {
                let first = SparseLayer::read(source, heads, width)?;
                Heads::Deep(DeepHeads {
                    first_in_pairs: PairedLayer::of(&first)?,
                    first,
                    second: DenseLayer::read(source, heads)?,
                    output: OutputLayer::read(source, heads)?,
                    centipawns: header.centipawns.into(),
                })
            }
            Kind::SingleLayer { input_scale, output_scale } => Heads::SingleLayer(SingleLayerHeads {
                layer: SquaresLayer::read(source, heads, width)?,
                limit: input_scale.cast_signed(),
                centipawns_per_unit: f64::from(header.centipawns)
                    / (f64::from(input_scale) * f64::from(input_scale) * f64::from(output_scale)),
            }),
        })
    }
}

#[derive(Clone)]
pub struct DeepHeads {
    pub first: SparseLayer<FIRST>,
    first_in_pairs: PairedLayer<FIRST>,
    pub second: DenseLayer<SECOND_INPUTS, SECOND>,
    pub output: OutputLayer<SECOND>,
    centipawns: i64,
}

impl DeepHeads {
    /// Centipawns for the side whose products come first.
    #[inline(always)]
    pub(super) fn evaluate<T: Tier>(&self, tier: T, head: usize, products: &Products) -> i32 {
        let first = match T::SLOW_BYTE_PRODUCTS {
            true => enter!(tier, self.first_in_pairs.forward(tier, head, products.as_pairs())),
            false => self.first.forward(tier, head, products.as_blocks()),
        };
        let clipped = activation::clip(&first, FIRST_SUM_BITS);
        let second = self.second.forward(tier, head, &bytemuck::cast([clipped, activation::square(clipped)]));
        let output = self.output.forward(tier, head, &activation::clip(&second, LATER_SUM_BITS));
        let total = i64::from(output >> (LATER_SUM_BITS - FIRST_SUM_BITS)) + i64::from(first[SKIP]);
        let rounded = (total * self.centipawns + (1 << (FIRST_SUM_BITS - 1))) >> FIRST_SUM_BITS;
        rounded.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }
}

#[derive(Clone)]
pub struct SingleLayerHeads {
    pub layer: SquaresLayer,
    limit: i16,
    centipawns_per_unit: f64,
}

impl SingleLayerHeads {
    /// One IEEE product is the same on every processor.
    #[inline(always)]
    pub(super) fn evaluate<T: Tier>(&self, tier: T, head: usize, sides: [&[Chunk]; 2]) -> i32 {
        (f64::from(self.layer.forward(tier, head, sides, self.limit)) * self.centipawns_per_unit) as i32
    }
}
