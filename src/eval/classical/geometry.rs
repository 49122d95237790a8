//! Regions of the board, as the terms speak of them.

use super::features::GRID_COLUMNS;
use crate::chess::{Bitboard, Color, Square};

pub const QUEENSIDE: Bitboard = Bitboard(0x0f0f_0f0f_0f0f_0f0f);
pub const CENTRAL_FILES: Bitboard = Bitboard(0x3c3c_3c3c_3c3c_3c3c);
pub const CENTRE: Bitboard = Bitboard(0x0000_0018_1800_0000);

/// The ranks `first` to `last`, counted from 0 for `color`.
#[inline(always)]
pub const fn ranks(color: Color, first: u8, last: u8) -> Bitboard {
    Bitboard(u64::MAX << (8 * first) & u64::MAX >> (8 * (7 - last))).relative_to(color)
}

#[inline(always)]
pub fn rank_for(color: Color, square: Square) -> usize {
    square.relative_to(color).rank().into()
}

/// How far a file or a rank is from the nearer edge: 0 to 3.
#[inline(always)]
pub fn from_edge(line: u8) -> usize {
    line.min(7 - line).into()
}

/// A square's place in a table of shape `Grid`.
#[inline(always)]
pub fn grid_index(color: Color, square: Square) -> usize {
    static INDEX: [u8; 8] = [0, 1, 2, 3, 3, 2, 1, 0];
    rank_for(color, square) * GRID_COLUMNS + usize::from(INDEX[usize::from(square.file())]) % GRID_COLUMNS
}

/// The number of king moves between two squares.
#[inline(always)]
pub fn distance(a: Square, b: Square) -> usize {
    static DISTANCE: [[u8; 64]; 64] = {
        let mut table = [[0; 64]; 64];
        let mut pair = 0;
        while pair < 64 * 64 {
            let (a, b) = (Square::wrapping(pair / 64), Square::wrapping(pair));
            let (files, ranks) = (a.file().abs_diff(b.file()), a.rank().abs_diff(b.rank()));
            table[a.index()][b.index()] = if files > ranks { files } else { ranks };
            pair += 1;
        }
        table
    };
    DISTANCE[a.index()][b.index()].into()
}

/// The squares in front of the set's own, on their files.
#[inline(always)]
pub fn ahead(color: Color, squares: Bitboard) -> Bitboard {
    let mut filled = squares.forward(color).0;
    for shift in [8, 16, 32] {
        filled |= if color == Color::White { filled << shift } else { filled >> shift };
    }
    Bitboard(filled)
}

/// The squares in front of one, on its file.
#[inline(always)]
pub fn path(color: Color, square: Square) -> Bitboard {
    match color {
        Color::White => Bitboard(Bitboard::file(0).0 << 8 << square.index()),
        Color::Black => Bitboard(Bitboard::file(7).0 >> 8 >> (63 - square.index())),
    }
}

#[inline(always)]
pub fn promotion_square(color: Color, pawn: Square) -> Square {
    Square::at(pawn.file(), 7).relative_to(color)
}

/// The squares of the same shade as `square`.
#[inline(always)]
pub fn shade(square: Square) -> Bitboard {
    if Bitboard::LIGHT_SQUARES.contains(square) { Bitboard::LIGHT_SQUARES } else { !Bitboard::LIGHT_SQUARES }
}
