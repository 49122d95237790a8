//! What the solver has proved.

/// The mate solver's answer to [`Limits::mate`](crate::Limits::mate).
///
/// ```
/// use tabiya::{Game, Limits, MateVerdict, Searcher};
///
/// let report = Searcher::new()?.search(&Game::new(), &Limits::mate(2))?;
/// assert_eq!((report.mate_verdict, report.no_mate_within), (Some(MateVerdict::NoMate), 2));
/// # Ok::<(), tabiya::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MateVerdict {
    /// Nothing is proved. A mate that a line shows comes from the main search.
    Unknown,
    /// The side to move has no mate within the limit.
    NoMate,
    /// The first line's mate, for or against the side to move, is proved. There may be a shorter one.
    Proved,
    /// The first line's mate is proved, and so is that there is no shorter one.
    Shortest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    pub verdict: MateVerdict,
    /// The side to move has no mate in this many moves or fewer.
    pub no_mate_within: u32,
}

impl Solution {
    pub fn has_mate(self) -> bool {
        matches!(self.verdict, MateVerdict::Proved | MateVerdict::Shortest)
    }
}
