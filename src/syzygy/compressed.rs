//! A compressed list of values.
//!
//! A symbol stands for one value or for a pair of other symbols. The symbols are written in a
//! canonical Huffman code, into blocks of one size. A directory says how many values each block
//! holds, and signposts at even distances along the list say which block to start looking at.

use std::ops::Range;

use super::reader::{Damage, Reader};

const BAD_CODE: Damage = "its compression code is impossible";
const BAD_DIRECTORY: Damage = "its directory of blocks leads nowhere";
const BAD_BLOCK: Damage = "a compressed block cannot be decoded";

const SIGNPOST_BYTES: usize = 6;
const BLOCK_ALIGNMENT: usize = 64;
/// The bits that eight bytes hold from any bit of the first on.
const LONGEST_CODE: u8 = 57;
const LARGEST_LOG: u8 = 31;
/// Symbols have twelve bits, and this one, as the second of a pair, marks a plain value.
const NO_SYMBOL: u16 = 0xfff;

#[derive(Clone, Copy)]
struct Symbol {
    first: u16,
    second: u16,
    /// How many values it stands for.
    len: u16,
}

/// The codes of one length. A longer code is a smaller number than a shorter one.
struct CodeRun {
    bits: u8,
    /// The lowest code, at the high end of the word.
    floor: u64,
    first_symbol: u16,
}

/// The ranges are places in the file, which every method is given again.
pub struct Compressed {
    runs: Vec<CodeRun>,
    symbols: Vec<Symbol>,
    block_bytes: usize,
    block_count: u64,
    directory_len: u64,
    /// The logarithm of the distance between signposts.
    signpost_log: u8,
    signposts: Range<usize>,
    directory: Range<usize>,
    blocks: Range<usize>,
}

impl Compressed {
    /// Reads the description. The three `locate` methods then find the parts that it describes.
    pub fn read(reader: &mut Reader) -> Result<Compressed, Damage> {
        let [block_log, distance_log, spare_entries] = reader.array()?;
        if block_log.max(distance_log) > LARGEST_LOG {
            return Err(BAD_DIRECTORY);
        }
        let block_count = u64::from(reader.u32()?);
        Ok(Compressed {
            runs: read_code(reader)?,
            symbols: read_symbols(reader)?,
            block_bytes: 1 << block_log,
            block_count,
            directory_len: block_count + u64::from(spare_entries),
            signpost_log: distance_log,
            signposts: 0..0,
            directory: 0..0,
            blocks: 0..0,
        })
    }

    pub fn locate_signposts(&mut self, reader: &mut Reader, value_count: u64) -> Result<(), Damage> {
        self.signposts = reader.skip(value_count.div_ceil(1 << self.signpost_log), SIGNPOST_BYTES)?;
        Ok(())
    }

    pub fn locate_directory(&mut self, reader: &mut Reader) -> Result<(), Damage> {
        self.directory = reader.skip(self.directory_len, size_of::<u16>())?;
        Ok(())
    }

    pub fn locate_blocks(&mut self, reader: &mut Reader) -> Result<(), Damage> {
        reader.align(BLOCK_ALIGNMENT)?;
        self.blocks = reader.skip(self.block_count, self.block_bytes)?;
        Ok(())
    }

    pub fn value(&self, file: &[u8], index: u64) -> Result<u16, Damage> {
        let (block, offset) = self.find_block(file, index).ok_or(BAD_DIRECTORY)?;
        let (symbol, offset) = self.find_symbol(file, block, offset).ok_or(BAD_BLOCK)?;
        Ok(self.expand(symbol, offset))
    }

    /// The block that holds a value, and how many values come before it there.
    fn find_block(&self, file: &[u8], index: u64) -> Option<(usize, u32)> {
        let signposts = file.get(self.signposts.clone())?.as_chunks::<SIGNPOST_BYTES>().0;
        let directory = file.get(self.directory.clone())?.as_chunks().0;
        let values_in = |block: usize| Some(i64::from(u16::from_le_bytes(*directory.get(block)?)) + 1);

        let distance = 1u64 << self.signpost_log;
        let signpost = signposts.get(usize::try_from(index / distance).ok()?)?;
        let mut block = u32::from_le_bytes(*signpost.first_chunk()?) as usize;
        // A signpost stands in the middle of its stretch of the list.
        let past_signpost = (index % distance) as i64 - (distance / 2) as i64;
        let mut offset = i64::from(u16::from_le_bytes(*signpost.last_chunk()?)) + past_signpost;
        while offset < 0 {
            block = block.checked_sub(1)?;
            offset += values_in(block)?;
        }
        while offset >= values_in(block)? {
            offset -= values_in(block)?;
            block += 1;
        }
        ((block as u64) < self.block_count).then_some((block, offset as u32))
    }

    /// The symbol that holds a block's value, and how many values come before it there.
    fn find_symbol(&self, file: &[u8], block: usize, mut offset: u32) -> Option<(Symbol, u32)> {
        // The window may reach past the last block, into the checksum.
        let bytes = file.get(self.blocks.start + block * self.block_bytes..)?;
        let mut bit = 0;
        while bit / 8 < self.block_bytes {
            let window = u64::from_be_bytes(*bytes.get(bit / 8..)?.first_chunk()?) << (bit % 8);
            let run = self.runs.iter().find(|run| window >= run.floor)?;
            let number = u64::from(run.first_symbol) + ((window - run.floor) >> (64 - run.bits));
            let symbol = *self.symbols.get(usize::try_from(number).ok()?)?;
            match offset.checked_sub(symbol.len.into()) {
                Some(rest) => offset = rest,
                None => return Some((symbol, offset)),
            }
            bit += usize::from(run.bits);
        }
        None
    }

    /// `read_symbols` saw to it that both halves of a pair exist and are shorter than the pair.
    fn expand(&self, mut symbol: Symbol, mut offset: u32) -> u16 {
        while symbol.second != NO_SYMBOL {
            let first = self.symbols[usize::from(symbol.first)];
            (symbol, offset) = match offset.checked_sub(first.len.into()) {
                Some(rest) => (self.symbols[usize::from(symbol.second)], rest),
                None => (first, offset),
            };
        }
        symbol.first
    }
}

/// The runs of the code, the shortest first.
fn read_code(reader: &mut Reader) -> Result<Vec<CodeRun>, Damage> {
    let [longest, shortest] = reader.array()?;
    if shortest == 0 || shortest > longest || longest > LONGEST_CODE {
        return Err(BAD_CODE);
    }
    let mut runs = (shortest..=longest)
        .map(|bits| Ok(CodeRun { bits, floor: 0, first_symbol: reader.u16()? }))
        .collect::<Result<Vec<_>, Damage>>()?;
    let mut lowest_code = 0;
    for longer in (1..runs.len()).rev() {
        let longer_codes = runs[longer - 1].first_symbol.checked_sub(runs[longer].first_symbol);
        lowest_code = (lowest_code + u64::from(longer_codes.ok_or(BAD_CODE)?)) / 2;
        runs[longer - 1].floor = lowest_code << (64 - runs[longer - 1].bits);
    }
    Ok(runs)
}

fn read_symbols(reader: &mut Reader) -> Result<Vec<Symbol>, Damage> {
    let count = reader.u16()?;
    if count > NO_SYMBOL + 1 {
        return Err(BAD_CODE);
    }
    let unpack = |&[low, middle, high]: &[u8; 3]| {
        let bits = u32::from_le_bytes([low, middle, high, 0]);
        let (first, second) = (bits as u16 & NO_SYMBOL, (bits >> 12) as u16);
        Symbol { first, second, len: u16::from(second == NO_SYMBOL) }
    };
    let mut symbols: Vec<Symbol> = reader.items(count.into())?.iter().map(unpack).collect();
    reader.align(2)?;

    // Pairs come in any order, so their lengths take several passes. One that gains nothing has met
    // a pair that contains itself, is too long, or names a symbol that is not there.
    let mut unmeasured: Vec<usize> = (0..symbols.len()).filter(|&pair| symbols[pair].len == 0).collect();
    while !unmeasured.is_empty() {
        let before = unmeasured.len();
        unmeasured.retain(|&pair| {
            symbols[pair].len = pair_len(&symbols, symbols[pair]).unwrap_or(0);
            symbols[pair].len == 0
        });
        if unmeasured.len() == before {
            return Err(BAD_CODE);
        }
    }
    Ok(symbols)
}

fn pair_len(symbols: &[Symbol], pair: Symbol) -> Option<u16> {
    let len = |half: u16| symbols.get(usize::from(half)).map(|symbol| symbol.len).filter(|&len| len > 0);
    len(pair.first)?.checked_add(len(pair.second)?)
}
