//! The moves of a game's current position, judged under the fifty-move rule and repetition.

use super::conversion::Conversion;
use super::distance::{CLOCK_LIMIT, Distance};
use super::fault::Probed;
use super::lookup::{is_mated, zeroes_clock};
use super::{Tablebases, Wdl, plies_left};
use crate::chess::{Game, Move, Outcome, Position};
use crate::error::Result;

/// The ranks of one result. It is more than any distance that a table can hold, doubled.
const RANKS_PER_RESULT: i32 = 1 << 20;

/// A move with what the tables say of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedMove {
    /// The move.
    pub mv: Move,
    /// The result for the side that makes it, in this game.
    pub wdl: Wdl,
    /// Higher is better, and zero is a draw. Moves of the top rank are equally good, and where
    /// there is a DTZ table, any of them converts a win.
    pub rank: i32,
}

/// What the tables say of a game's current position.
///
/// ```
/// use tabiya::{Game, Probe, Rules, Tablebases, Wdl};
///
/// if let Ok(tablebases) = Tablebases::open("syzygy") {
///     let Probe { wdl, dtz, .. } = tablebases.probe(&Game::from_fen("k7/8/1K6/8/8/8/8/7R w", Rules::STANDARD)?)?;
///     assert_eq!((wdl, dtz), (Wdl::Win, Some(1)));
/// }
/// # Ok::<(), tabiya::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe {
    /// The result for the side to move, in this game.
    pub wdl: Wdl,
    /// With a DTZ table: the plies to the next capture, pawn move or mate with best play, as if the halfmove
    /// clock were zero. It is positive for a win and negative for a loss, and may be one too few.
    pub dtz: Option<i32>,
    /// A best move, unless there is no legal one. With a DTZ table it converts a win.
    pub best_move: Option<Move>,
}

/// A move on its way to a rank.
struct Verdict {
    mv: Move,
    wdl: Wdl,
    /// To the next zeroing move, this one included. A mate has none.
    plies: i32,
    /// The distance after the move, where the clock or a repetition may yet spoil the win.
    at_risk: Option<Distance>,
    /// Whether the result is a guess, because the search for it was cut short.
    guessed: bool,
}

impl Verdict {
    /// The winner hurries and the loser delays, and the winner prefers what is sure.
    fn rank(&self) -> i32 {
        self.wdl as i32 * RANKS_PER_RESULT - self.wdl.sign() * (2 * self.plies + i32::from(self.guessed))
    }
}

impl Tablebases {
    /// Ranks legal moves of the game's current position, and returns them in the order given.
    ///
    /// Without the position's DTZ table (see [`Tablebases::has_dtz`]) a win counts as one however
    /// far the clock has run, and only mates and zeroing moves rank above the other wins.
    #[doc(hidden)]
    pub fn rank_root_moves(&self, game: &Game, moves: &[Move]) -> Result<Vec<RankedMove>> {
        let position = game.position();
        let bounds = self.bounds_without_dtz(position)?;
        let mut conversion = Conversion::new(self, game)?;
        let mut verdicts = Vec::new();
        for &mv in moves {
            game.require_legal(mv)?;
            verdicts.push(self.first_verdict(position, mv, bounds, &conversion)?);
        }
        // The best moves come first, while the search still has its budget.
        let mut best_first: Vec<&mut Verdict> = verdicts.iter_mut().collect();
        crate::sort::by_key(&mut best_first, |verdict| -verdict.rank());
        for verdict in best_first {
            settle(verdict, position, &mut conversion)?;
        }
        // A draw that may be claimed already is the result, but the ranks serve a game that goes on.
        let drawn = matches!(game.outcome(), Some(Outcome::FiftyMoves | Outcome::Repetition));
        let result = |wdl: Wdl| if drawn { wdl.spoiled() } else { wdl };
        Ok(verdicts.iter().map(|v| RankedMove { mv: v.mv, wdl: result(v.wdl), rank: v.rank() }).collect())
    }

    /// The result of the game's current position, its distance to zeroing, and a best move.
    ///
    /// ```
    /// use tabiya::{Game, Outcome, Rules, Tablebases};
    ///
    /// if let Ok(tablebases) = Tablebases::open("syzygy") {
    ///     let mut game = Game::from_fen("8/8/8/4k3/8/8/8/KR6 w", Rules::STANDARD)?;
    ///     while let Some(mv) = tablebases.probe(&game)?.best_move {
    ///         game.play(mv)?;
    ///     }
    ///     assert_eq!(game.outcome(), Some(Outcome::Checkmate));
    /// }
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn probe(&self, game: &Game) -> Result<Probe> {
        let position = game.position();
        let ranked = self.rank_root_moves(game, &position.legal_moves())?;
        let best = ranked.iter().min_by_key(|ranked| -ranked.rank);
        let without_moves = if position.in_check() { Wdl::Loss } else { Wdl::Draw };
        Ok(Probe {
            wdl: best.map_or(without_moves, |best| best.wdl),
            dtz: self.has_dtz(position).then(|| self.dtz(position)).transpose()?,
            best_move: best.map(|best| best.mv),
        })
    }

    /// The worst and the best that a move can be if it does not zero the clock.
    ///
    /// The result after the move is stored for a clock at zero, so it overlooks the ply that the
    /// move took. The result before the move tells where that one ply is one too many.
    fn bounds_without_dtz(&self, position: &Position) -> Probed<'_, (Wdl, Wdl)> {
        let wdl = self.result(position)?;
        let best = if wdl == Wdl::CursedWin { wdl } else { Wdl::Win };
        if wdl != Wdl::BlessedLoss {
            return Ok((Wdl::Loss, best));
        }
        for &mv in position.legal_moves().iter() {
            if self.result(&position.after(mv))? != Wdl::Win {
                return Ok((Wdl::Loss, best));
            }
        }
        // Some move holds out just long enough, and only a DTZ table could say which.
        Ok((Wdl::BlessedLoss, best))
    }

    fn first_verdict(
        &self,
        position: &Position,
        mv: Move,
        (worst, best): (Wdl, Wdl),
        conversion: &Conversion,
    ) -> Probed<'_, Verdict> {
        let next = position.after(mv);
        let wdl = if conversion.draws_by_repetition(&next) { Wdl::Draw } else { -self.result(&next)? };
        let verdict = |wdl, plies, at_risk| Verdict { mv, wdl, plies, at_risk, guessed: false };
        Ok(if wdl == Wdl::Draw || is_mated(&next) {
            verdict(wdl, 0, None)
        } else if zeroes_clock(position, mv) {
            verdict(wdl, Distance::immediate(wdl).plies, None)
        } else if self.has_dtz(position) {
            let distance = self.distance(&next, -wdl)?;
            verdict(wdl, distance.plies + 1, wdl.is_decisive().then_some(distance))
        } else {
            let wdl = wdl.clamp(worst, best);
            verdict(if plies_left(&next) > 0 { wdl } else { wdl.spoiled() }, 2 * CLOCK_LIMIT, None)
        })
    }
}

fn settle<'a>(verdict: &mut Verdict, position: &Position, conversion: &mut Conversion<'a>) -> Probed<'a, ()> {
    let Some(distance) = verdict.at_risk else { return Ok(()) };
    let next = position.after(verdict.mv);
    let likely = distance.ending_with_winner(-verdict.wdl).plies <= plies_left(&next);
    let converts = conversion.converts(next, -verdict.wdl, distance)?;
    verdict.guessed = converts.is_none();
    if !converts.unwrap_or(likely) {
        verdict.wdl = verdict.wdl.spoiled();
    }
    Ok(())
}
