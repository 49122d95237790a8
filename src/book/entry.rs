//! The entries of a Polyglot book, and the reading of a file of them.

use std::io::Read;

use crate::chess::{Castling, Move, Square, attacks};
use crate::error::{Error, ErrorKind, Result};
use crate::platform::file;

const ENTRY_BYTES: u64 = 16;
/// Some programs keep a book's description in entries with this key.
const COMMENT_KEY: u64 = 0;
/// The format says to ignore this move, a1a1.
const NO_MOVE: u16 = 0;
const QUEEN_PROMOTION: u16 = 4;

#[derive(Clone, Copy)]
pub struct Entry {
    pub key: u64,
    /// From the low end: six bits of destination, six of origin, and three for the piece of a promotion.
    mv: u16,
    pub weight: u16,
}

impl Entry {
    fn from_bytes(bytes: [u8; ENTRY_BYTES as usize]) -> Entry {
        let bits = u128::from_be_bytes(bytes);
        Entry { key: (bits >> 64) as u64, mv: (bits >> 48) as u16, weight: (bits >> 32) as u16 }
    }

    fn origin(self) -> Square {
        Square::wrapping(usize::from(self.mv >> 6))
    }

    fn destination(self) -> Square {
        Square::wrapping(usize::from(self.mv))
    }

    fn promotion(self) -> u16 {
        self.mv >> 12 & 7
    }

    /// Whether some piece in some position could make the move.
    fn is_plausible(self) -> bool {
        let (from, to) = (self.origin(), self.destination());
        let reach = attacks::knight(from) | attacks::bishop_rays(from) | attacks::rook_rays(from);
        match self.promotion() {
            0 => reach.contains(to),
            1..=QUEEN_PROMOTION => from.distance(to) == 1 && matches!(to.rank(), 0 | 7),
            _ => false,
        }
    }

    /// Whether the entry stands for a legal move. The format has castling as the king taking its
    /// rook, as `Move` does, but some books have the king's two steps instead.
    pub fn names(self, mv: Move) -> bool {
        let castling = mv.is_castling().then(|| Castling::of(mv));
        let two_steps = castling.is_some_and(|way| way.is_standard() && way.king_to == self.destination());
        mv.from() == self.origin()
            && (mv.to() == self.destination() || two_steps)
            && mv.promotion().map_or(0, |kind| kind as u16) == self.promotion()
    }
}

/// The entries that hold moves, by rising key. The format has no magic number, so a foreign file
/// shows only by its size, its order and its moves.
pub fn read_all(reader: &mut dyn Read, size: u64) -> Result<Vec<Entry>> {
    if !size.is_multiple_of(ENTRY_BYTES) {
        return Err(foreign(&format!("its {size} bytes are not whole entries of {ENTRY_BYTES} bytes")));
    }
    let (mut entries, mut last_key, mut implausible) = (Vec::new(), 0, 0);
    for number in 1..=size / ENTRY_BYTES {
        let mut bytes = [0; ENTRY_BYTES as usize];
        reader.read_exact(&mut bytes).map_err(file::io_error)?;
        let entry = Entry::from_bytes(bytes);
        if entry.key < last_key {
            return Err(foreign(&format!("entry {number} is not sorted by its key")));
        }
        last_key = entry.key;
        if entry.key == COMMENT_KEY || entry.mv == NO_MOVE {
            continue;
        }
        if entry.is_plausible() {
            entries.try_reserve(1).map_err(|_| Error::new(ErrorKind::OutOfResources, "no memory for it"))?;
            entries.push(entry);
        } else {
            implausible += 1;
        }
    }
    if entries.is_empty() {
        Err(foreign("it holds no chess moves"))
    } else if implausible > entries.len() {
        Err(foreign("most of its entries are not chess moves"))
    } else {
        Ok(entries)
    }
}

fn foreign(cause: &str) -> Error {
    Error::new(ErrorKind::InvalidData, format!("not a Polyglot book, or a damaged one: {cause}"))
}
