//! The numbering of the leading men, which settle how the board is mirrored.

use super::choose;
use crate::chess::{Bitboard, Square, attacks};

/// The squares from a1 to h8.
const DIAGONAL: Bitboard = Bitboard(0x8040_2010_0804_0201);
const BELOW_DIAGONAL: Bitboard = Bitboard(0x0080_c0e0_f0f8_fcfe);
/// The part of that in the corner from a1 to d4.
const TRIANGLE: Bitboard = Bitboard(0x0008_0c0e);
const HALF_DIAGONAL: Bitboard = Bitboard(0x0804_0201);
const MIRROR_FILES: usize = 7;
const MIRROR_RANKS: usize = 56;

/// The placings of three men with none, one, two and three of the first ones on the diagonal.
const TRIO_CLASSES: [u64; 4] = [6 * 63 * 62, 4 * 28 * 62, 4 * 7 * 28, 4 * 7 * 6];
const KING_PLACINGS: u64 = 462;
pub const PAWN_SQUARES: usize = 48;

/// Which men lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    /// Three men that have no like.
    Trio,
    /// The kings, where every other man has a like.
    Kings,
    /// One side's pawns, with the outermost on this file or its mirror image.
    Pawns { count: usize, file: u8 },
}

impl Lead {
    pub fn men(self) -> usize {
        match self {
            Lead::Trio => 3,
            Lead::Kings => 2,
            Lead::Pawns { count, .. } => count,
        }
    }

    pub fn placings(self) -> u64 {
        match self {
            Lead::Trio => TRIO_CLASSES.iter().sum(),
            Lead::Kings => KING_PLACINGS,
            Lead::Pawns { count, file } => pawn_placings_before(Square::at(file, 7), count),
        }
    }

    /// Mirrors all the men, of which the leading ones come first, into the part of the board that
    /// is stored, and numbers the placing of the leading ones.
    pub fn orient_and_number(self, men: &mut [Square]) -> u64 {
        match self {
            Lead::Trio => {
                orient_without_pawns(men, self.men());
                number_trio(men[0], men[1], men[2])
            }
            Lead::Kings => {
                orient_without_pawns(men, self.men());
                number_kings(men[0], men[1])
            }
            Lead::Pawns { count, .. } => {
                let outermost = outermost_pawn(men[..count].iter().copied().collect());
                mirror(men, if outermost.file() > 3 { MIRROR_FILES } else { 0 });
                number_pawns(&mut men[..count])
            }
        }
    }
}

/// The file, from a to d, of the section that holds a position with these leading pawns.
pub fn pawn_file(pawns: Bitboard) -> u8 {
    files_from_edge(outermost_pawn(pawns))
}

/// How many squares of a set come before `square`.
pub fn place_among(set: Bitboard, square: Square) -> u64 {
    (set & Bitboard(square.bit().0 - 1)).len() as u64
}

fn mirror(men: &mut [Square], mask: usize) {
    men.iter_mut().for_each(|man| *man = Square::wrapping(man.index() ^ mask));
}

/// Brings the first man into the corner from a1 to d4, and the first leading man that is off the
/// diagonal below it.
fn orient_without_pawns(men: &mut [Square], leading: usize) {
    let files = if men[0].file() > 3 { MIRROR_FILES } else { 0 };
    let ranks = if men[0].rank() > 3 { MIRROR_RANKS } else { 0 };
    mirror(men, files | ranks);
    let deciding = men[..leading].iter().find(|&&man| !DIAGONAL.contains(man));
    if deciding.is_some_and(|&man| !BELOW_DIAGONAL.contains(man)) {
        men.iter_mut().for_each(|man| *man = Square::at(man.rank(), man.file()));
    }
}

fn number_trio(first: Square, second: Square, third: Square) -> u64 {
    let class = [first, second, third].iter().take_while(|&&man| DIAGONAL.contains(man)).count();
    let regions = match class {
        0 => [TRIANGLE, Bitboard::FULL, Bitboard::FULL],
        1 => [HALF_DIAGONAL, BELOW_DIAGONAL, Bitboard::FULL],
        2 => [HALF_DIAGONAL, DIAGONAL, BELOW_DIAGONAL],
        _ => [HALF_DIAGONAL, DIAGONAL, DIAGONAL],
    };
    let (mut number, mut free) = (0, Bitboard::FULL);
    for (man, region) in [first, second, third].into_iter().zip(regions) {
        number = number * (region & free).len() as u64 + place_among(region & free, man);
        free ^= man.bit();
    }
    TRIO_CLASSES[..class].iter().sum::<u64>() + number
}

/// The placings are listed by the first king, and those with both kings on the diagonal come last.
fn number_kings(first: Square, second: Square) -> u64 {
    let mut before = 0;
    for (firsts, seconds) in
        [(TRIANGLE, Bitboard::FULL), (HALF_DIAGONAL, BELOW_DIAGONAL), (HALF_DIAGONAL, DIAGONAL)]
    {
        for king in firsts {
            let apart = seconds & !(attacks::king(king) | king.bit());
            if king == first && apart.contains(second) {
                return before + place_among(apart, second);
            }
            before += apart.len() as u64;
        }
    }
    // Kings that touch, which no position has.
    KING_PLACINGS
}

fn files_from_edge(square: Square) -> u8 {
    square.file().min(7 - square.file())
}

/// How many pawn squares follow this one in the order a2, h2, a3, ... h7, b2, g2, ... e7.
fn squares_inside(pawn: Square) -> usize {
    let before = 12 * files_from_edge(pawn) + 2 * (pawn.rank() - 1) + u8::from(pawn.file() > 3);
    PAWN_SQUARES - 1 - usize::from(before)
}

fn outermost_pawn(pawns: Bitboard) -> Square {
    pawns.max_by_key(|&pawn| squares_inside(pawn)).unwrap_or(Square::at(0, 1))
}

/// The placings of `count` pawns whose outermost stands on the same file as `square`, but lower.
fn pawn_placings_before(square: Square, count: usize) -> u64 {
    (1..square.rank()).map(|rank| choose(squares_inside(Square::at(square.file(), rank)), count - 1)).sum()
}

fn number_pawns(pawns: &mut [Square]) -> u64 {
    crate::sort::few_by_key(pawns, |&pawn| squares_inside(pawn));
    let (&outermost, inner) = (&pawns[pawns.len() - 1], &pawns[..pawns.len() - 1]);
    let combination: u64 = inner.iter().zip(1..).map(|(&pawn, nth)| choose(squares_inside(pawn), nth)).sum();
    pawn_placings_before(outermost, pawns.len()) + combination
}
