//! What the values of a DTZ table mean.

use std::ops::Range;

use super::Wdl;
use super::reader::{Damage, Reader};
use crate::chess::Color;

// A section's flags.
const BLACK_TO_MOVE: u8 = 1;
const HAS_DICTIONARIES: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const WIDE_DICTIONARIES: u8 = 16;

/// The plies that the fifty-move rule allows.
pub const CLOCK_LIMIT: i32 = 100;

/// The plies to the next capture, pawn move or mate with best play; above 100 where the fifty-move
/// rule spoils the win, now or later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Distance {
    pub plies: i32,
    /// Whether it may be one ply more, because the table counts whole moves.
    pub rounded: bool,
}

impl Distance {
    /// The distance where the very next move zeroes the clock and keeps this result.
    pub fn immediate(wdl: Wdl) -> Distance {
        Distance { plies: if wdl.is_decisive() { 1 } else { CLOCK_LIMIT + 1 }, rounded: false }
    }

    pub fn at_most(self) -> i32 {
        self.plies + i32::from(self.rounded)
    }

    /// The exact distance if the last ply is the winner's, as it mostly is. `wdl` is the position's.
    pub fn ending_with_winner(self, wdl: Wdl) -> Distance {
        let fits = (self.plies % 2 == 1) == (wdl > Wdl::Draw);
        Distance { plies: if fits { self.plies } else { self.at_most() }, rounded: false }
    }
}

/// Turns one section's values into distances.
pub struct Scale {
    flags: u8,
    /// Where the file translates the values of wins, losses, cursed wins and blessed losses.
    dictionaries: Option<[Range<usize>; 4]>,
}

impl Scale {
    pub fn new(flags: u8) -> Scale {
        Scale { flags, dictionaries: None }
    }

    pub fn locate_dictionaries(&mut self, reader: &mut Reader) -> Result<(), Damage> {
        if self.has(HAS_DICTIONARIES) {
            let width = self.entry_bytes();
            reader.align(width)?;
            let mut next = || {
                let len = if width == 1 { reader.u8()?.into() } else { reader.u16()? };
                reader.skip(len.into(), width)
            };
            self.dictionaries = Some([next()?, next()?, next()?, next()?]);
        }
        Ok(())
    }

    /// A DTZ table holds the positions of only one side to move.
    pub fn side_to_move(&self) -> Color {
        if self.has(BLACK_TO_MOVE) { Color::Black } else { Color::White }
    }

    /// `wdl` is the position's result, which is not a draw.
    pub fn distance(&self, file: &[u8], value: u16, wdl: Wdl) -> Result<Distance, Damage> {
        let (dictionary, in_plies) = match wdl {
            Wdl::Win => (0, self.has(WINS_IN_PLIES)),
            Wdl::Loss => (1, self.has(LOSSES_IN_PLIES)),
            Wdl::CursedWin => (2, false),
            Wdl::BlessedLoss | Wdl::Draw => (3, false),
        };
        let steps = match &self.dictionaries {
            Some(dictionaries) => self.translate(file, dictionaries[dictionary].clone(), value),
            None => Some(value.into()),
        };
        let steps = steps.ok_or("a distance is not in its dictionary")?;
        let plies = Distance::immediate(wdl).plies + if in_plies { steps } else { 2 * steps };
        Ok(Distance { plies, rounded: !in_plies })
    }

    fn translate(&self, file: &[u8], dictionary: Range<usize>, value: u16) -> Option<i32> {
        let entry = file.get(dictionary)?.chunks_exact(self.entry_bytes()).nth(value.into())?;
        Some(entry.iter().rfold(0, |high, &byte| high << 8 | i32::from(byte)))
    }

    fn entry_bytes(&self) -> usize {
        if self.has(WIDE_DICTIONARIES) { 2 } else { 1 }
    }

    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only the longest endings have wide dictionaries, and no ending of four men has cursed wins.
    #[test]
    fn wide_dictionaries_are_aligned_and_hold_long_distances() {
        let file = [0xff, 0xff, 2, 0, 7, 0, 99, 0, 1, 0, 20, 0, 1, 0, 0x01, 0x02, 1, 0, 0x00, 0x01];
        let mut reader = Reader::new(&file);
        reader.u8().unwrap();
        let mut scale = Scale::new(HAS_DICTIONARIES | WIDE_DICTIONARIES | WINS_IN_PLIES);
        scale.locate_dictionaries(&mut reader).unwrap();
        let distance = |value, wdl| scale.distance(&file, value, wdl).map(|d| (d.plies, d.rounded));
        assert_eq!(distance(1, Wdl::Win), Ok((100, false)));
        assert_eq!(distance(0, Wdl::Loss), Ok((41, true)));
        assert_eq!(distance(0, Wdl::CursedWin), Ok((101 + 2 * 513, true)));
        assert_eq!(distance(0, Wdl::BlessedLoss), Ok((101 + 2 * 256, true)));
        assert!(distance(2, Wdl::Win).is_err());
    }
}
