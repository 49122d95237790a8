//! When a game is over: by the rules, or because its result is no longer in doubt.

use tabiya::{Color, Game, Outcome};

/// Results, as White's half points.
pub const WHITE_WINS: u8 = 2;
pub const DRAW: u8 = 1;
pub const BLACK_WINS: u8 = 0;

/// A draw by score needs a game this long, and scores this near zero for so many plies.
const LEVEL_GAME_PLIES: usize = 80;
const LEVEL_SCORE: i32 = 10;
const LEVEL_PLIES: usize = 20;

pub fn loss_of(color: Color) -> u8 {
    if color == Color::White { BLACK_WINS } else { WHITE_WINS }
}

/// Turns a score for `color` into one for White.
pub fn for_white(score: i32, color: Color) -> i32 {
    if color == Color::White { score } else { -score }
}

/// The result by the rules, with every draw claimed at once.
pub fn by_rules(game: &Game) -> Option<u8> {
    game.outcome()
        .map(|outcome| if outcome == Outcome::Checkmate { loss_of(game.side_to_move()) } else { DRAW })
}

#[derive(Clone, Copy)]
pub struct Adjudication {
    /// A side wins when this many scores in a row are at least `win_score` in its favour.
    pub win_plies: usize,
    pub win_score: i32,
    /// With a number, so many plies without a capture or pawn move draw. Without, level scores do.
    pub idle_plies: Option<u16>,
}

impl Adjudication {
    /// Late enough for results to mean what they say.
    pub const CAUTIOUS: Adjudication = Adjudication { win_plies: 8, win_score: 800, idle_plies: None };

    /// `scores` has White's score from each search of the game.
    pub fn result(&self, game: &Game, scores: &[Option<i32>]) -> Option<u8> {
        let lasts = |plies: usize, holds: &dyn Fn(i32) -> bool| {
            scores.len() >= plies && scores.iter().rev().take(plies).all(|score| score.is_some_and(holds))
        };
        if lasts(self.win_plies, &|score| score >= self.win_score) {
            return Some(WHITE_WINS);
        }
        if lasts(self.win_plies, &|score| score <= -self.win_score) {
            return Some(BLACK_WINS);
        }
        let is_dead = match self.idle_plies {
            Some(plies) => game.position().halfmove_clock() >= plies,
            None => {
                scores.len() >= LEVEL_GAME_PLIES && lasts(LEVEL_PLIES, &|score| score.abs() <= LEVEL_SCORE)
            }
        };
        is_dead.then_some(DRAW)
    }
}
