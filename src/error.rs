//! The one error type of the library.

mod panics;

use std::fmt;

pub(crate) use panics::guarded;
#[cfg(not(target_family = "wasm"))]
pub(crate) use panics::keep_panics_quiet;

/// What kind of thing went wrong. Each kind is one status of the C API.
///
/// ```
/// use tabiya::{ErrorKind, Game, Rules};
///
/// assert_eq!(Game::from_fen("8/8/8/8/8/8/8/8 w", Rules::STANDARD).unwrap_err().kind(), ErrorKind::InvalidPosition);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value is out of its range.
    InvalidArgument,
    /// Text that is not FEN, or a position that the rules cannot play.
    InvalidPosition,
    /// Text that is not a move, or a move that is not legal.
    IllegalMove,
    /// No option has this name.
    UnknownOption,
    /// The engine is searching, and the call needs it idle.
    Busy,
    /// Memory or a thread could not be had.
    OutOfResources,
    /// A file could not be read.
    Io,
    /// A file or a block of bytes is foreign, truncated or damaged.
    InvalidData,
    /// A bug in the library was caught before it could reach the host.
    Internal,
}

/// A failure, with a message that names its cause.
///
/// ```
/// let error = tabiya::Game::new().play_moves("e4 e5 Ke3").unwrap_err();
/// assert!(error.to_string().contains("Ke3"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The result of a call that can fail.
///
/// ```
/// use tabiya::{Game, Move};
///
/// fn first_move(text: &str) -> tabiya::Result<Move> {
///     Game::new().parse_move(text)
/// }
/// assert!(first_move("e4").is_ok() && first_move("e5").is_err());
/// ```
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// Puts the place of the failure in front of its cause.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind, format!("{place}: {}", self.message))
    }

    /// What kind of thing went wrong.
    ///
    /// ```
    /// use tabiya::{ErrorKind, Game};
    ///
    /// assert_eq!(Game::new().parse_move("e5").unwrap_err().kind(), ErrorKind::IllegalMove);
    /// ```
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Shows a user's text in a message: quoted, on one line, and cut short if it is long.
pub(crate) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST: usize = 200;
        let breaks_line = |c: char| c.is_control() || (c.is_whitespace() && c != ' ');
        let shown: String =
            self.0.chars().take(LONGEST).map(|c| if breaks_line(c) { '?' } else { c }).collect();
        let ellipsis = if self.0.chars().nth(LONGEST).is_some() { "..." } else { "" };
        write!(formatter, "'{shown}{ellipsis}'")
    }
}
