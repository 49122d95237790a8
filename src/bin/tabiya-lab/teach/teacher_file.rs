//! Reads the teacher: the network that Stockfish 15.1 exports, as data. docs/network.md has its layout.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tabiya::internals::nn::input::{CHUNK, Chunk};
use tabiya::internals::nn::pairwise::PRODUCTS_PER_CHUNK;
use tabiya::internals::nn::sparse::{BLOCK, INPUT_STEP};
use tabiya::internals::platform::Block;

const VERSION: u32 = 0x7af3_2f20;
pub const WIDTH: usize = 1024;
pub const ROWS_PER_KING_SQUARE: usize = 704;
const ROWS: usize = 32 * ROWS_PER_KING_SQUARE;
pub const HEADS: usize = 8;
pub const FIRST: usize = 16;
pub const SECOND: usize = 32;
const HASH_BYTES: usize = 4;
/// The file is 47 MB; this keeps another one from being read whole.
const MOST_BYTES: u64 = 64 << 20;

/// A value for each neuron, with the two factors of each product in one chunk, as our own layers take them.
pub type Row = [Chunk; WIDTH / CHUNK];

/// A layer in the form of our sparse one.
pub struct Layer<const OUTPUTS: usize> {
    pub blocks: Block<[i32; OUTPUTS]>,
    pub biases: [i32; OUTPUTS],
}

pub struct Head {
    pub first: Layer<FIRST>,
    pub second: Layer<SECOND>,
    pub third_weights: [i8; SECOND],
    pub third_bias: i32,
}

pub struct TeacherNetwork {
    pub biases: Row,
    pub rows: Block<Row>,
    pub material: Block<[i32; HEADS]>,
    pub heads: Vec<Head>,
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).context("it is truncated")
    }

    fn words<const COUNT: usize>(&mut self) -> Result<[i32; COUNT]> {
        let words = self.bytes(4 * COUNT)?.as_chunks().0;
        Ok(std::array::from_fn(|at| i32::from_le_bytes(words[at])))
    }

    fn row(&mut self, row: &mut Row) -> Result<()> {
        let values = self.bytes(size_of::<Row>())?.as_chunks().0.as_chunks::<PRODUCTS_PER_CHUNK>().0;
        for (place, half) in row.as_flattened_mut().as_chunks_mut().0.iter_mut().enumerate() {
            *half = values[place / 2 + place % 2 * values.len() / 2].map(i16::from_le_bytes);
        }
        Ok(())
    }

    fn layer<const OUTPUTS: usize>(&mut self, inputs: usize) -> Result<Layer<OUTPUTS>> {
        let biases = self.words()?;
        let mut blocks = Block::<[i32; OUTPUTS]>::zeroed(inputs.next_multiple_of(INPUT_STEP) / BLOCK)?;
        for output in 0..OUTPUTS {
            for (block, &weights) in blocks.iter_mut().zip(self.bytes(inputs)?.as_chunks().0) {
                block[output] = i32::from_le_bytes(weights);
            }
        }
        Ok(Layer { blocks, biases })
    }

    fn head(&mut self) -> Result<Head> {
        self.bytes(HASH_BYTES)?;
        let (first, second, [third_bias]) = (self.layer(WIDTH)?, self.layer(SECOND)?, self.words()?);
        Ok(Head {
            first,
            second,
            third_bias,
            third_weights: bytemuck::pod_read_unaligned(self.bytes(SECOND)?),
        })
    }
}

impl TeacherNetwork {
    pub fn read(path: &Path) -> Result<TeacherNetwork> {
        let read = || {
            let metadata = fs::metadata(path)?;
            ensure!(
                metadata.is_file() && metadata.len() <= MOST_BYTES,
                "it is not the network of Stockfish 15.1"
            );
            TeacherNetwork::parse(&mut Reader(&fs::read(path)?))
        };
        read().with_context(|| format!("the teacher {}", path.display()))
    }

    fn parse(file: &mut Reader) -> Result<TeacherNetwork> {
        let [version, _hash, description] = file.words()?.map(i32::cast_unsigned);
        ensure!(version == VERSION, "it is not the network of Stockfish 15.1");
        file.bytes((description as usize).saturating_add(HASH_BYTES))?;
        let mut network = TeacherNetwork {
            biases: [[0; CHUNK]; _],
            rows: Block::zeroed(ROWS)?,
            material: Block::zeroed(ROWS)?,
            heads: Vec::new(),
        };
        [&mut network.biases].into_iter().chain(network.rows.iter_mut()).try_for_each(|row| file.row(row))?;
        for values in network.material.iter_mut() {
            *values = file.words()?;
        }
        network.heads = (0..HEADS).map(|_| file.head()).collect::<Result<_>>()?;
        ensure!(file.0.is_empty(), "it is longer than the network of Stockfish 15.1");
        Ok(network)
    }
}
