//! The games of the input, whole or broken, with the text between them.

use std::ops::Range;

use anyhow::{Result, bail};
use tabiya::internals::notation::{Ending, Extent};
use tabiya::{ErrorKind, Outcome, Pgn, Reader};

pub enum Content {
    Game(Box<Pgn>),
    /// With the cause, which names the line.
    Broken(String),
    /// The fault is not a game's, and ends the input.
    Unreadable(tabiya::Error),
    /// Only the text after the last game.
    Nothing,
}

/// A part of an earlier run's output that is to be written again.
pub struct Replacement {
    pub bytes: Range<u64>,
    /// Its line and its text, if a person may have written in it.
    pub doubtful: Option<(u64, String)>,
}

pub struct Entry {
    /// From 1.
    pub number: u64,
    pub line: u64,
    pub extent: Extent,
    /// The titles and the like before it, as escaped lines.
    pub preamble: String,
    /// As it stood in the input. It is empty if the reader could not keep all of it.
    pub text: String,
    pub content: Content,
    pub replaces: Option<Replacement>,
}

/// With a `%` before each line, which makes every reader of PGN pass over it.
pub fn escaped(text: &str) -> String {
    let escape = |line: &str| match line.trim_start_matches('\u{feff}') {
        line if line.starts_with('%') => format!("{line}\n"),
        line => format!("% {line}").trim_end().to_owned() + "\n",
    };
    text.lines().map(escape).collect()
}

pub fn all(mut reader: Reader<'static>, is_pipe: bool) -> impl Iterator<Item = Entry> {
    let (mut has_had_text, mut has_ended, mut follows_result) = (false, false, false);
    (1..).map_while(move |number| {
        let game = if has_ended { return None } else { reader.next_pgn() };
        let (line, extent, preamble) = (reader.line(), reader.extent(), escaped(reader.skipped_text()));
        has_ended = game.is_none();
        let is_kept = !has_ended && extent.ending != Ending::Limit;
        let text = if is_kept { reader.text().to_owned() } else { String::new() };
        let content = match game {
            None if has_had_text && !preamble.is_empty() => Content::Nothing,
            None => return None,
            Some(Ok(pgn)) if is_cut_short(&pgn, &text, extent.ending, is_pipe, follows_result) => {
                let cause =
                    "the input ends before the game's result; if the game is whole, add one, such as *";
                Content::Broken(format!("line {}: {cause}", extent.last_line))
            }
            Some(Ok(pgn)) => Content::Game(Box::new(pgn)),
            Some(Err(error)) if error.kind() == ErrorKind::InvalidData => Content::Broken(error.to_string()),
            Some(Err(error)) => Content::Unreadable(error),
        };
        (has_had_text, follows_result) = (has_had_text || !text.is_empty(), extent.ending == Ending::Result);
        Some(Entry { number, line, extent, preamble, text, content, replaces: None })
    })
}

/// People leave the result out, but a program that writes a `Result` tag ends each game with one.
fn is_cut_short(pgn: &Pgn, text: &str, ending: Ending, is_pipe: bool, follows_result: bool) -> bool {
    let should_have_result = || match (pgn.tag("Result").is_some(), is_pipe) {
        (true, true) => true,
        (true, false) => follows_result && ending == Ending::PartOfLine,
        (false, true) => {
            text.starts_with('[')
                && follows_result
                && (ending == Ending::PartOfLine || pgn.items().is_empty())
        }
        (false, false) => follows_result && pgn.items().is_empty(),
    };
    matches!(ending, Ending::LastLine | Ending::PartOfLine)
        && should_have_result()
        && pgn.game().outcome() != Some(Outcome::Checkmate)
}

impl Entry {
    pub fn check_readable(&self, input_name: &str) -> Result<()> {
        match &self.content {
            Content::Unreadable(error) => bail!("cannot read {input_name}: {error}"),
            _ => Ok(()),
        }
    }

    /// What the output gets after the preamble when there are no notes.
    pub fn copy(&self) -> String {
        match &self.content {
            Content::Game(pgn) => pgn.to_string(),
            _ if self.text.is_empty() => String::new(),
            // A comment that is left open would swallow the next game in other programs.
            _ if self.text.rfind('{') > self.text.rfind('}') => format!("{}}}\n\n", self.text),
            _ => format!("{}\n\n", self.text),
        }
    }

    /// Says why it has no notes, and what has become of it.
    pub fn complaint(&self, cause: &str) -> String {
        let (number, first_line) = (self.number, self.extent.first_line);
        match self.extent.ending {
            Ending::Limit if first_line < self.line => {
                format!("{cause}; game {number}, from line {first_line}, is left out of the output")
            }
            Ending::Limit => format!("{cause}; it is left out of the output"),
            _ if self.text.is_empty() => cause.into(),
            _ => format!("{cause}; game {number} is copied as it stands"),
        }
    }
}
