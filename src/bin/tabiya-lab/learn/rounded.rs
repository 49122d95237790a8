//! The model as the file will hold it. Training runs forward through these weights, so the network
//! learns to live with its rounding.

use anyhow::Result;
use bytemuck::Zeroable;
use tabiya::internals::eval::nnue::Shape;
use tabiya::internals::eval::nnue::heads::{FIRST, SECOND, SECOND_INPUTS};
use tabiya::internals::nn::input::Chunk;
use tabiya::internals::nn::sparse::BLOCK;
use tabiya::internals::platform::Block;

use super::kernels::{Pairs, nearest, round_to_pairs};
use super::model::{FIRST_ONE, FirstWeights, INPUT_ONE, Model, PAIRS, SmallLayers};
use super::table::Row;

pub struct Head {
    /// As the library's sparse layer takes them.
    pub first_blocks: Block<[i32; FIRST]>,
    pub first_biases: [i32; FIRST],
    /// The same weights in floating point, for each side and slab.
    pub first: Block<FirstWeights>,
    /// Their rounding is too fine to matter.
    pub small: SmallLayers,
    pub second_transposed: [[f32; SECOND_INPUTS]; SECOND],
}

pub struct Rounded {
    pub shape: Shape,
    pub slabs: Vec<Block<Pairs>>,
    pub biases: Block<Chunk>,
    pub heads: Vec<Head>,
}

impl Rounded {
    pub fn new(model: &Model) -> Result<Rounded> {
        let (shape, slabs) = (model.shape, model.tables.slabs.len());
        let mut rounded =
            Rounded { shape, slabs: Vec::new(), biases: Block::zeroed(slabs)?, heads: Vec::new() };
        for table in &model.tables.slabs {
            let mut rows = Block::zeroed(shape.feature_rows())?;
            rows.iter_mut()
                .enumerate()
                .for_each(|(index, row)| *row = round_to_pairs(&table.whole_row(index)));
            rounded.slabs.push(rows);
        }
        for _ in 0..shape.output_buckets {
            rounded.heads.push(Head {
                first_blocks: Block::zeroed(shape.width / BLOCK)?,
                first_biases: [0; FIRST],
                first: Block::zeroed(2 * slabs)?,
                small: SmallLayers::zeroed(),
                second_transposed: Zeroable::zeroed(),
            });
        }
        rounded.follow(model);
        Ok(rounded)
    }

    /// Takes over all but the slabs, which the optimiser rounds as it changes them.
    #[inline(always)]
    pub fn follow(&mut self, model: &Model) {
        let (first, small) = (&model.tables.first, &model.tables.small);
        for (slab, biases) in self.biases.iter_mut().enumerate() {
            *biases = model.tables.biases.whole_row(slab).map(|bias| nearest(bias * INPUT_ONE));
        }
        for (number, head) in self.heads.iter_mut().enumerate() {
            for (row, weights) in bytemuck::cast_slice_mut::<_, Row>(&mut head.first).iter_mut().enumerate() {
                *weights = first.whole_row(number * first.rows + row);
                for weight in weights {
                    *weight = f32::from(nearest(*weight * FIRST_ONE)) / FIRST_ONE;
                }
            }
            for (blocks, weights) in head.first_blocks.chunks_mut(PAIRS / BLOCK).zip(head.first.iter()) {
                for (neuron, weights) in weights.iter().enumerate() {
                    let mut bytes = [0; PAIRS];
                    for at in 0..PAIRS {
                        bytes[at] = nearest(weights[at] * FIRST_ONE) as u8;
                    }
                    for (block, &bytes) in blocks.iter_mut().zip(bytes.as_chunks().0) {
                        block[neuron] = i32::from_le_bytes(bytes);
                    }
                }
            }
            let rows = bytemuck::cast_slice_mut::<_, Row>(std::slice::from_mut(&mut head.small));
            for (row, weights) in rows.iter_mut().enumerate() {
                *weights = small.whole_row(number * small.rows + row);
            }
            head.first_biases =
                head.small.first_biases.map(|bias| (bias * INPUT_ONE * FIRST_ONE).round() as i32);
            head.second_transposed =
                std::array::from_fn(|neuron| head.small.second.map(|weights| weights[neuron]));
        }
    }
}
