//! Moves that follow one another, as text.

use super::{coordinate, san};
use crate::chess::{Color, Game, Move, Position};
use crate::error::{Error, Result};
use crate::platform::memory::growth;

/// A way to write moves.
///
/// ```
/// use tabiya::{Game, Notation};
///
/// let game = Game::new();
/// assert_eq!(game.format_line(&[game.parse_move("Nf3")?], Notation::Uci)?, "g1f3");
/// # Ok::<(), tabiya::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Coordinates, as in `g1f3 e7e8q`.
    Uci,
    /// Standard algebraic, as in `Nf3 e8=Q+`.
    San,
    /// Standard algebraic with move numbers, as in `12... Nf6 13. e5`.
    NumberedSan,
}

/// A move's text behind its number, which White's always has.
pub(super) fn numbered(position: &Position, text: &str, needs_number: bool) -> String {
    match position.side_to_move() {
        Color::White => format!("{}. {text}", position.fullmove_number()),
        Color::Black if needs_number => format!("{}... {text}", position.fullmove_number()),
        Color::Black => text.into(),
    }
}

pub(crate) fn in_line(error: Error, index: usize) -> Error {
    error.at(format_args!("move {} of the line", index + 1))
}

impl Game {
    /// A line of legal moves that starts in the current position, with spaces between them.
    ///
    /// ```
    /// use tabiya::{Game, Notation};
    ///
    /// let mut game = Game::new();
    /// game.play_moves("e2e4 c7c5 g1f3")?;
    /// assert_eq!(Game::new().format_line(game.moves(), Notation::NumberedSan)?, "1. e4 c5 2. Nf3");
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn format_line(&self, moves: &[Move], notation: Notation) -> Result<String> {
        let mut game = Game::from_position(self.position().clone(), self.is_chess960());
        let mut text = String::new();
        for (index, &mv) in moves.iter().enumerate() {
            let word = game.format_move(mv, notation, index == 0).map_err(|error| in_line(error, index))?;
            growth::append(&mut text, &[if index == 0 { "" } else { " " }, &word])?;
            game = Game::from_position(game.position().after(mv), game.is_chess960());
        }
        Ok(text)
    }

    pub(crate) fn format_move(&self, mv: Move, notation: Notation, is_first: bool) -> Result<String> {
        self.require_legal(mv)?;
        let position = self.position();
        Ok(match notation {
            Notation::Uci => coordinate::write(mv, self.is_chess960()),
            Notation::San => san::write(position, mv),
            Notation::NumberedSan => numbered(position, &san::write(position, mv), is_first),
        })
    }
}
