//! Squares.

use std::fmt;

use super::{Bitboard, Color};

/// One of the 64 squares, numbered from a1 = 0, b1 = 1 to h8 = 63.
///
/// ```
/// assert_eq!(tabiya::Square::from_index(28).unwrap().to_string(), "e4");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square with this number, if it is below 64.
    ///
    /// ```
    /// use tabiya::Square;
    ///
    /// assert!(Square::from_index(63).is_some() && Square::from_index(64).is_none());
    /// ```
    pub const fn from_index(index: usize) -> Option<Square> {
        if index < 64 { Some(Square(index as u8)) } else { None }
    }

    /// The square with a name such as `e4`.
    ///
    /// ```
    /// use tabiya::Square;
    ///
    /// assert!(Square::from_name("h8").is_some() && Square::from_name("h9").is_none());
    /// ```
    pub fn from_name(name: &str) -> Option<Square> {
        match *name.as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(Square::at(file - b'a', rank - b'1')),
            _ => None,
        }
    }

    /// The square with the low six bits of `index`.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn wrapping(index: usize) -> Square {
        Square(index as u8 & 63)
    }

    #[inline(always)]
    pub(crate) const fn at(file: u8, rank: u8) -> Square {
        Square::wrapping((rank * 8 + file) as usize)
    }

    /// The square's number, 0 to 63.
    ///
    /// ```
    /// assert_eq!(tabiya::Square::from_name("a2").unwrap().index(), 8);
    /// ```
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask tells the compiler that tables of 64 need no bounds check.
        (self.0 & 63) as usize
    }

    /// 0 for the a-file to 7 for the h-file.
    ///
    /// ```
    /// assert_eq!(tabiya::Square::from_name("e2").unwrap().file(), 4);
    /// ```
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// 0 for the first rank to 7 for the eighth.
    ///
    /// ```
    /// assert_eq!(tabiya::Square::from_name("e2").unwrap().rank(), 1);
    /// ```
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 >> 3 & 7
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn bit(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The square as `color` sees it, with that side's pieces starting on the first rank.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn relative_to(self, color: Color) -> Square {
        Square(self.0 ^ (56 * color as u8))
    }

    #[inline(always)]
    pub(crate) const fn offset(self, step: i8) -> Square {
        Square(self.0.wrapping_add_signed(step) & 63)
    }

    /// The number of king moves to `other`.
    #[inline(always)]
    pub(crate) fn distance(self, other: Square) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    pub(crate) fn file_letter(self) -> char {
        char::from(b'a' + self.file())
    }

    pub(crate) fn rank_digit(self) -> char {
        char::from(b'1' + self.rank())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
