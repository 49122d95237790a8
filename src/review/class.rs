//! The classes of moves that the users of apps expect.

use super::chance::{Mark, loss};
use super::material::{TWO_PAWNS, best_gain, gain_on};
use crate::chess::{Game, Move, Position, Square, exchange};
use crate::searcher::Line;

/// Chances in percent. Above the first a game is won, and between the others it is open.
const WON: f64 = 80.0;
const OPEN: [f64; 2] = [35.0, 65.0];
/// A sacrifice is sound if it keeps this chance, and needless if another move has that.
const SOUND: f64 = 48.0;
const WON_ANYWAY: f64 = 90.0;
/// A move that loses less is as good as the search's first choice.
const NOISE: f64 = 0.5;

/// What kind of move was played. Each has the first class that fits it.
///
/// ```
/// use tabiya::{Analysis, Game, Limits, MoveClass, Searcher};
///
/// let mut game = Game::new();
/// game.play_moves("e4")?;
/// assert_eq!(Searcher::new()?.run(Analysis::last_move(&game, &Limits::nodes(5_000))?)?.class, MoveClass::Book);
/// # Ok::<(), tabiya::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveClass {
    /// The only legal move.
    Forced,
    /// A mistake or a blunder that turns a won game into an open one.
    MissedWin,
    /// As its [`Mark`].
    Blunder,
    /// As its [`Mark`].
    Mistake,
    /// As its [`Mark`].
    Inaccuracy,
    /// It stays on the line of a named opening.
    Book,
    /// The best move, and a sound sacrifice of a piece or the exchange, in a game that was not won anyway.
    Brilliant,
    /// The only good move: any other is a blunder. A plain capture or recapture does not count.
    Great,
    /// The best move, or one as good.
    Best,
    /// Any other move.
    Good,
}

impl MoveClass {
    /// The variant's name in lower camel case, such as `missedWin`.
    ///
    /// ```
    /// assert_eq!(tabiya::MoveClass::MissedWin.name(), "missedWin");
    /// ```
    pub fn name(self) -> &'static str {
        [
            "forced",
            "missedWin",
            "blunder",
            "mistake",
            "inaccuracy",
            "book",
            "brilliant",
            "great",
            "best",
            "good",
        ][self as usize]
    }
}

/// What a move is on the board, before any search.
pub struct Character {
    pub is_forced: bool,
    pub is_book: bool,
    /// It takes back, or takes what is there to be taken, or has little choice in check.
    is_obvious: bool,
    /// Where it leaves a piece to be taken.
    pub sacrifice: Option<Square>,
}

impl Character {
    /// `game` stands before the move.
    pub fn of(game: &Game, mv: Move, is_book: bool) -> Character {
        let (position, choices) = (game.position(), game.position().legal_moves().len());
        let after = position.after(mv);
        let is_recapture = game.moves().last().is_some_and(|last| last.to() == mv.to());
        let takes_freely =
            position.is_noisy(mv) && exchange::immediate_gain(position, mv) > gain_on(&after, mv.to());
        let is_obvious = is_recapture
            || takes_freely
            || (position.in_check() && choices <= 3)
            || after.legal_moves().is_empty();
        Character { is_forced: choices == 1, is_book, is_obvious, sacrifice: sacrifice(position, mv, &after) }
    }

    /// Whether a second line could make the move great or brilliant, if it is the best.
    pub fn may_shine(&self, played: &Line) -> bool {
        let chance = played.score.winning_chance();
        !self.is_forced
            && !self.is_book
            && ((self.sacrifice.is_some() && chance >= SOUND) || (!self.is_obvious && chance >= OPEN[0]))
    }

    /// `second` is the best line of the other moves, if the played one is the best and that was looked for.
    pub fn class(&self, played: &Line, best: &Line, second: Option<&Line>) -> MoveClass {
        let [played_chance, best_chance] = [played, best].map(|line| line.score.winning_chance());
        let second = second.filter(|_| self.may_shine(played)).map(|line| line.score);
        let is_brilliant = self.sacrifice.is_some()
            && played_chance >= SOUND
            && second.is_some_and(|score| score.winning_chance() < WON_ANYWAY);
        match Mark::of(best.score, played.score) {
            _ if self.is_forced => MoveClass::Forced,
            Some(_) if best_chance >= WON && (OPEN[0]..=OPEN[1]).contains(&played_chance) => {
                MoveClass::MissedWin
            }
            Some(Mark::Blunder) => MoveClass::Blunder,
            Some(Mark::Mistake) => MoveClass::Mistake,
            Some(Mark::Inaccuracy) => MoveClass::Inaccuracy,
            None if self.is_book => MoveClass::Book,
            None if is_brilliant => MoveClass::Brilliant,
            None if !self.is_obvious
                && second.is_some_and(|score| loss(played.score, score) >= Mark::Blunder.least_loss()) =>
            {
                MoveClass::Great
            }
            // All moves lose alike where the curve is flat, so there the scores must agree too.
            None if played.score == best.score
                || (best_chance - played_chance < NOISE && (OPEN[0]..=OPEN[1]).contains(&best_chance)) =>
            {
                MoveClass::Best
            }
            None => MoveClass::Good,
        }
    }
}

/// The square of a non-pawn piece that the move offers, for two pawns' worth more than it has taken itself. Nothing is
/// offered if every move leaves as much to be taken, as after a fork.
fn sacrifice(position: &Position, mv: Move, after: &Position) -> Option<Square> {
    let us = position.side_to_move();
    let offer = |mv: Move, after: &Position| {
        let (gain, square) = best_gain(after, after.non_pawn_pieces(us).into_iter())?;
        (gain - exchange::immediate_gain(position, mv) >= TWO_PAWNS).then_some(square)
    };
    let square = offer(mv, after)?;
    position
        .legal_moves()
        .iter()
        .any(|&other| offer(other, &position.after(other)).is_none())
        .then_some(square)
}
