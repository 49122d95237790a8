//! Reading a table's header without trusting it.

use std::ops::Range;

/// What is wrong with a table. It is static so that a failed probe allocates nothing.
pub type Damage = &'static str;

const TRUNCATED: Damage = "it is shorter than its header says";

/// A place in a file that moves forward, and never past the end. Numbers are little-endian.
pub struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Reader<'a> {
        Reader { bytes, at: 0 }
    }

    /// Passes over `count` items of `size` bytes, and says where they lie.
    pub fn skip(&mut self, count: u64, size: usize) -> Result<Range<usize>, Damage> {
        let end = usize::try_from(count).ok().and_then(|count| count.checked_mul(size)?.checked_add(self.at));
        let range = self.at..end.filter(|&end| end <= self.bytes.len()).ok_or(TRUNCATED)?;
        self.at = range.end;
        Ok(range)
    }

    pub fn align(&mut self, multiple: usize) -> Result<(), Damage> {
        self.skip(1, self.at.next_multiple_of(multiple) - self.at).map(drop)
    }

    pub fn items<const SIZE: usize>(&mut self, count: usize) -> Result<&'a [[u8; SIZE]], Damage> {
        let range = self.skip(count as u64, SIZE)?;
        Ok(self.bytes[range].as_chunks().0)
    }

    pub fn array<const SIZE: usize>(&mut self) -> Result<[u8; SIZE], Damage> {
        Ok(self.items(1)?[0])
    }

    pub fn u8(&mut self) -> Result<u8, Damage> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, Damage> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, Damage> {
        self.array().map(u32::from_le_bytes)
    }
}
