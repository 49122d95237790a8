//! What a score means in a game between people, and the marks for throwing that away. The rules are Lichess's.

use crate::eval::win_model::portable_exp;
use crate::searcher::{MOST_EVALUATED_CENTIPAWNS, Score};

/// People convert an advantage far less surely than the engine does. `tabiya-lab fit-chances` finds this.
pub const LOG_ODDS_PER_CENTIPAWN: f64 = 0.00575;
/// Lichess's 10 and 7 pawns, on its own curve. Beyond the first, all scores count alike.
const DECIDED_LOG_ODDS: f64 = 3.682;
const CLEAR_LOG_ODDS: f64 = 2.577;
const PROVEN: i32 = MOST_EVALUATED_CENTIPAWNS + 1;

/// How bad a move is.
///
/// ```
/// assert!(tabiya::Mark::Blunder > tabiya::Mark::Mistake);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    /// `?!`: it loses 5 points of winning chance.
    Inaccuracy,
    /// `?`: it loses 10.
    Mistake,
    /// `??`: it loses 15.
    Blunder,
}

impl Mark {
    pub(crate) const ALL: [Mark; 3] = [Mark::Inaccuracy, Mark::Mistake, Mark::Blunder];

    /// In points of winning chance.
    pub(super) const fn least_loss(self) -> f64 {
        5.0 * (self as u8 + 1) as f64
    }

    /// The winning chance hardly moves where a game is decided, so a mate has a rule of its own.
    pub(super) fn of(best: Score, played: Score) -> Option<Mark> {
        let beside_mate = match (best, played) {
            // A proven result is a mate too, whose distance is not known.
            (Score::Mate(1..), Score::Centipawns(PROVEN..)) => return None,
            (Score::Centipawns(best), Score::Mate(..0)) if best <= -PROVEN => return None,
            (Score::Mate(1..), Score::Mate(..0)) => return Some(Mark::Blunder),
            (Score::Mate(1..), Score::Centipawns(left)) => left,
            (Score::Centipawns(best), Score::Mate(..0)) => -best,
            _ => return Mark::ALL.into_iter().rev().find(|mark| loss(best, played) >= mark.least_loss()),
        };
        Some(match LOG_ODDS_PER_CENTIPAWN * f64::from(beside_mate) {
            DECIDED_LOG_ODDS.. => Mark::Inaccuracy,
            CLEAR_LOG_ODDS.. => Mark::Mistake,
            _ => Mark::Blunder,
        })
    }

    /// `inaccuracy`, `mistake` or `blunder`.
    ///
    /// ```
    /// assert_eq!(tabiya::Mark::Blunder.name(), "blunder");
    /// ```
    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }
}

impl Score {
    /// How often a person would win from here, in percent, with a draw as half a win. The curve ends at 2.5
    /// and 97.5, where a mate lies too.
    ///
    /// ```
    /// use tabiya::Score;
    ///
    /// assert_eq!(Score::Centipawns(0).winning_chance(), 50.0);
    /// assert!(Score::Mate(-3).winning_chance() < 3.0);
    /// ```
    pub fn winning_chance(self) -> f64 {
        let log_odds = match self {
            Score::Centipawns(centipawns) => LOG_ODDS_PER_CENTIPAWN * f64::from(centipawns),
            Score::Mate(moves) => DECIDED_LOG_ODDS * if moves > 0 { 1.0 } else { -1.0 },
        };
        100.0 / (1.0 + portable_exp(-log_odds.clamp(-DECIDED_LOG_ODDS, DECIDED_LOG_ODDS)))
    }
}

/// In points of winning chance.
pub fn loss(better: Score, worse: Score) -> f64 {
    (better.winning_chance() - worse.winning_chance()).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::searcher::Score::{Centipawns, Mate};

    #[test]
    fn a_lost_or_allowed_mate_is_marked_by_the_other_score() {
        let lichess_pawns = |pawns: f64| (pawns * DECIDED_LOG_ODDS / 10.0 / LOG_ODDS_PER_CENTIPAWN) as i32;
        for (other, mark) in [
            (lichess_pawns(6.9), Some(Mark::Blunder)),
            (lichess_pawns(7.1), Some(Mark::Mistake)),
            (lichess_pawns(10.1), Some(Mark::Inaccuracy)),
            (19_990, None),
        ] {
            assert_eq!(
                [Mark::of(Mate(3), Centipawns(other)), Mark::of(Centipawns(-other), Mate(-3))],
                [mark; 2]
            );
        }
        assert_eq!([Mark::of(Mate(1), Mate(9)), Mark::of(Mate(-9), Mate(-1))], [None; 2]);
    }
}
