//! Reads the teacher: the network that Stockfish 15.1 or 17.1 exports, as data. docs/network.md has its layout.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bytemuck::Pod;
use tabiya::internals::nn::input::{CHUNK, Chunk};
use tabiya::internals::nn::pairwise::PRODUCTS_PER_CHUNK;
use tabiya::internals::nn::sparse::{BLOCK, INPUT_STEP};
use tabiya::internals::platform::Block;

const VERSION: u32 = 0x7af3_2f20;
/// A table that begins with this is compressed.
const COMPRESSED: &[u8] = b"COMPRESSED_LEB128";
/// Stockfish 15.1's file is not compressed, and so does not tell its width.
const PLAIN_WIDTH: usize = 1024;
/// Each teacher's width and [`TeacherNetwork::thousandths`].
const SCALES: [(usize, [i32; 2]); 2] = [(PLAIN_WIDTH, [270, 350]), (3072, [260, 290])];
pub const ROWS_PER_KING_SQUARE: usize = 704;
const ROWS: usize = 32 * ROWS_PER_KING_SQUARE;
pub const HEADS: usize = 8;
pub const FIRST: usize = 16;
pub const SECOND: usize = 32;
const HASH_BYTES: usize = 4;
/// The largest file is 75 MB; this keeps another kind from being read whole.
const MOST_BYTES: u64 = 128 << 20;
const FOREIGN: &str = "it is not the network of Stockfish 15.1 or 17.1";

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

/// A row has a value for each neuron, with the two factors of each product in one chunk, as our own
/// layers take them.
pub struct TeacherNetwork {
    pub biases: Block<Chunk>,
    pub rows: Block<Chunk>,
    pub material: Vec<[i32; HEADS]>,
    pub heads: Vec<Head>,
    /// The thousandths of our centipawn in one unit of its score: with pawns alone, and with all pieces.
    pub thousandths: [i32; 2],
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

    /// A compressed table has as many numbers as it likes, and a plain one has `count`.
    fn table<N: Pod + TryFrom<i32>>(&mut self, count: usize) -> Result<Vec<N>> {
        let Some(rest) = self.0.strip_prefix(COMPRESSED) else {
            let plain = self.bytes(count * size_of::<N>())?;
            return Ok(plain.chunks(size_of::<N>()).map(bytemuck::pod_read_unaligned).collect());
        };
        self.0 = rest;
        let [length] = self.words()?;
        self.bytes(length.cast_unsigned() as usize)?
            .split_inclusive(|byte| byte.cast_signed() >= 0)
            .map(|bytes| N::try_from(signed_leb128(bytes)?).ok())
            .collect::<Option<_>>()
            .context("it has a number out of range")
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

    fn head(&mut self, width: usize) -> Result<Head> {
        self.bytes(HASH_BYTES)?;
        let (first, second, [third_bias]) = (self.layer(width)?, self.layer(SECOND)?, self.words()?);
        Ok(Head {
            first,
            second,
            third_bias,
            third_weights: bytemuck::pod_read_unaligned(self.bytes(SECOND)?),
        })
    }
}

/// Seven bits a byte, the lowest first.
fn signed_leb128(bytes: &[u8]) -> Option<i32> {
    let (last, others) = bytes.split_last().filter(|(last, _)| last.cast_signed() >= 0)?;
    let highest = i32::from((last << 1).cast_signed() >> 1);
    others.iter().try_rfold(highest, |number, byte| Some(number.checked_mul(128)? + i32::from(byte & 127)))
}

/// The file has each product's factors half a row apart.
fn in_chunks(values: &[i16], width: usize) -> Result<Block<Chunk>> {
    let mut chunks = Block::<Chunk>::zeroed(values.len() / CHUNK)?;
    for (row, values) in chunks.chunks_mut(width / CHUNK).zip(values.chunks(width)) {
        let values = values.as_chunks::<PRODUCTS_PER_CHUNK>().0;
        for (place, half) in row.as_flattened_mut().as_chunks_mut().0.iter_mut().enumerate() {
            *half = values[place / 2 + place % 2 * values.len() / 2];
        }
    }
    Ok(chunks)
}

impl TeacherNetwork {
    pub fn read(path: &Path) -> Result<TeacherNetwork> {
        let read = || {
            let metadata = fs::metadata(path)?;
            ensure!(metadata.is_file() && metadata.len() <= MOST_BYTES, FOREIGN);
            TeacherNetwork::parse(&mut Reader(&fs::read(path)?))
        };
        read().with_context(|| format!("the teacher {}", path.display()))
    }

    fn parse(file: &mut Reader) -> Result<TeacherNetwork> {
        let [version, _hash, description] = file.words()?.map(i32::cast_unsigned);
        ensure!(version == VERSION, FOREIGN);
        file.bytes((description as usize).saturating_add(HASH_BYTES))?;
        let biases = file.table(PLAIN_WIDTH)?;
        let width = biases.len();
        let (_, thousandths) = SCALES.into_iter().find(|scale| scale.0 == width).context(FOREIGN)?;
        let (rows, material) = (file.table(ROWS * width)?, file.table(ROWS * HEADS)?);
        ensure!(rows.len() == ROWS * width && material.len() == ROWS * HEADS, FOREIGN);
        let heads = (0..HEADS).map(|_| file.head(width)).collect::<Result<_>>()?;
        ensure!(file.0.is_empty(), "it is longer than its layers");
        let (biases, rows) = (in_chunks(&biases, width)?, in_chunks(&rows, width)?);
        Ok(TeacherNetwork { biases, rows, material: material.as_chunks().0.to_vec(), heads, thousandths })
    }
}
