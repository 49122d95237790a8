//! Positions in a shuffled order, in bounded memory: random blocks of all the files fill a buffer,
//! which is then shuffled. The order depends only on the seed and the files' lengths.

use std::path::PathBuf;

use anyhow::{Context, Error, Result, ensure};

use crate::data::{DataFile, Record};
use crate::learn::recipe::Recipe;

const BLOCK_RECORDS: u64 = 4096;
/// Neighbouring records come from one game, so whole blocks are held out: the first of each file and
/// every 128th after it. They stay the same as a file grows.
const HELD_OUT_EVERY: u64 = 128;
/// The most held-out blocks that the loss is measured on.
const MEASURED_BLOCKS: usize = 64;

#[derive(Clone, Copy)]
struct Block {
    file: usize,
    first: u64,
    len: usize,
}

pub struct Corpus {
    files: Vec<(PathBuf, DataFile)>,
    /// The records of each file that the run uses. What is appended later is left alone.
    lengths: Vec<u64>,
}

impl Corpus {
    pub fn open(paths: &[PathBuf]) -> Result<Corpus> {
        let files: Vec<_> =
            paths.iter().map(|path| Ok((path.clone(), DataFile::open(path)?))).collect::<Result<_>>()?;
        Ok(Corpus { lengths: files.iter().map(|(_, file)| file.records()).collect(), files })
    }

    pub fn lengths(&self) -> &[u64] {
        &self.lengths
    }

    /// Goes back to the lengths that the files had when a run began.
    pub fn limit_to(&mut self, lengths: &[u64]) -> Result<()> {
        ensure!(lengths.len() == self.files.len(), "the run began with {} position files", lengths.len());
        for ((path, file), &length) in self.files.iter().zip(lengths) {
            ensure!(file.records() >= length, "{} is shorter than when the run began", path.display());
        }
        self.lengths = lengths.to_vec();
        Ok(())
    }

    fn blocks(&self, held_out: bool) -> Vec<Block> {
        let of_file = |(file, &length): (usize, &u64)| {
            (0..length.div_ceil(BLOCK_RECORDS))
                .filter(move |number| number.is_multiple_of(HELD_OUT_EVERY) == held_out)
                .map(|number| number * BLOCK_RECORDS)
                .map(move |first| Block { file, first, len: (length - first).min(BLOCK_RECORDS) as usize })
        };
        self.lengths.iter().enumerate().flat_map(of_file).collect()
    }

    fn read(&mut self, block: Block) -> Result<Vec<Record>> {
        let (path, file) = &mut self.files[block.file];
        file.read(block.first, block.len).with_context(|| path.display().to_string())
    }

    /// Reads a block, and names the first record in it that is not a position.
    fn read_checked(&mut self, block: Block) -> Result<Vec<Record>> {
        let records = self.read(block)?;
        for (record, number) in records.iter().zip(block.first + 1..) {
            let place = || format!("{}: record {number}", self.files[block.file].0.display());
            record.position().with_context(place)?;
        }
        Ok(records)
    }

    pub fn held_out(&mut self) -> Result<Vec<Record>> {
        let blocks = self.blocks(true);
        let mut records = Vec::new();
        for &block in blocks.iter().step_by(blocks.len().div_ceil(MEASURED_BLOCKS).max(1)) {
            records.extend(self.read_checked(block)?);
        }
        Ok(records)
    }
}

pub struct Stream {
    corpus: Corpus,
    random: fastrand::Rng,
    blocks_per_buffer: usize,
    /// The blocks that this pass over the data has yet to read.
    unread: Vec<Block>,
    buffered: Vec<Block>,
    buffer: Vec<Record>,
    used: usize,
}

impl Stream {
    /// Starts after the first `skipped` positions of the order.
    pub fn new(corpus: Corpus, recipe: &Recipe, mut skipped: u64) -> Result<Stream> {
        let blocks = corpus.blocks(false).len();
        ensure!(blocks > 0, "too few positions: the first {BLOCK_RECORDS} of each file are held out");
        // Buffers of equal size, or the last of each pass would be poorly mixed.
        let buffers = blocks.div_ceil(u64::from(recipe.shuffle_buffer).div_ceil(BLOCK_RECORDS) as usize);
        let blocks_per_buffer = blocks.div_ceil(buffers);
        let mut buffer = Vec::new();
        buffer.try_reserve_exact(blocks_per_buffer * BLOCK_RECORDS as usize).context("--shuffle-buffer")?;
        let random = fastrand::Rng::with_seed(recipe.seed);
        let mut stream =
            Stream { corpus, random, blocks_per_buffer, unread: vec![], buffered: vec![], buffer, used: 0 };
        loop {
            let seed = stream.choose_blocks();
            match skipped.checked_sub(stream.buffered.iter().map(|block| block.len as u64).sum()) {
                Some(rest) => skipped = rest,
                None => break stream.fill(seed)?,
            }
        }
        stream.used = skipped as usize;
        Ok(stream)
    }

    /// Picks the next buffer's blocks, and returns the seed of its shuffle.
    fn choose_blocks(&mut self) -> u64 {
        if self.unread.is_empty() {
            self.unread = self.corpus.blocks(false);
            self.random.shuffle(&mut self.unread);
        }
        self.buffered = self.unread.split_off(self.unread.len().saturating_sub(self.blocks_per_buffer));
        self.random.u64(..)
    }

    fn fill(&mut self, seed: u64) -> Result<()> {
        self.buffer.clear();
        for &block in &self.buffered {
            self.buffer.extend(self.corpus.read(block)?);
        }
        fastrand::Rng::with_seed(seed).shuffle(&mut self.buffer);
        self.used = 0;
        Ok(())
    }

    pub fn next_batch(&mut self, size: usize, batch: &mut Vec<Record>) -> Result<()> {
        batch.clear();
        while batch.len() < size {
            if self.used == self.buffer.len() {
                let seed = self.choose_blocks();
                self.fill(seed)?;
            }
            let count = (size - batch.len()).min(self.buffer.len() - self.used);
            batch.extend_from_slice(&self.buffer[self.used..][..count]);
            self.used += count;
        }
        Ok(())
    }

    /// Replaces the `error` that a damaged record gave by one with its place, which shuffling lost.
    pub fn locate_damage(&mut self, error: Error) -> Error {
        let mut blocks = self.corpus.blocks(false).into_iter();
        blocks.find_map(|block| self.corpus.read_checked(block).err()).unwrap_or(error)
    }
}
