//! A middlegame and an endgame value, added and multiplied as one number.

use std::ops::{Add, AddAssign, Mul, Sub};

/// The phase with all the pieces on the board. It is 0 with none but kings and pawns.
pub const FULL_PHASE: i32 = 24;

/// Each half has 32 bits, which no board full of queens can overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score(i64);

impl Score {
    pub const ZERO: Score = Score(0);

    #[inline(always)]
    pub const fn new(middlegame: i32, endgame: i32) -> Score {
        Score(((endgame as i64) << 32) + middlegame as i64)
    }

    #[inline(always)]
    pub const fn middlegame(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub const fn endgame(self) -> i32 {
        // Gives back what a negative lower half borrowed.
        ((self.0 + (1 << 31)) >> 32) as i32
    }

    /// The halves mixed by phase, and still `FULL_PHASE` times too large.
    #[inline(always)]
    pub const fn blend(self, phase: i32) -> i32 {
        self.middlegame() * phase + self.endgame() * (FULL_PHASE - phase)
    }
}

impl Add for Score {
    type Output = Score;

    #[inline(always)]
    fn add(self, other: Score) -> Score {
        Score(self.0 + other.0)
    }
}

impl AddAssign for Score {
    #[inline(always)]
    fn add_assign(&mut self, other: Score) {
        self.0 += other.0;
    }
}

impl Sub for Score {
    type Output = Score;

    #[inline(always)]
    fn sub(self, other: Score) -> Score {
        Score(self.0 - other.0)
    }
}

impl Mul<usize> for Score {
    type Output = Score;

    #[inline(always)]
    fn mul(self, count: usize) -> Score {
        Score(self.0 * count as i64)
    }
}
