//! The games of the input, whole or broken.

use anyhow::{Result, bail};
use tabiya::{ErrorKind, Pgn, Reader};

pub struct Entry {
    /// From 1.
    pub number: u64,
    pub line: u64,
    /// As it stood in the input.
    pub text: String,
    pub game: tabiya::Result<Pgn>,
}

pub fn all(mut reader: Reader<'static>) -> impl Iterator<Item = Entry> {
    (1..).map_while(move |number| {
        let game = reader.next_pgn()?;
        Some(Entry { number, line: reader.line(), text: reader.text().into(), game })
    })
}

impl Entry {
    /// Fails if the fault is not the game's, but ends the input.
    pub fn check_readable(&self, input_name: &str) -> Result<()> {
        match &self.game {
            Err(error) if error.kind() != ErrorKind::InvalidData => {
                bail!("cannot read {input_name}: {error}")
            }
            _ => Ok(()),
        }
    }

    /// What the output gets when there are no notes.
    pub fn copy(&self) -> String {
        match &self.game {
            Ok(pgn) => pgn.to_string(),
            Err(_) if self.text.is_empty() => String::new(),
            // A comment that is left open would swallow the next game in other programs.
            Err(_) if self.text.rfind('{') > self.text.rfind('}') => format!("{}}}\n\n", self.text),
            Err(_) => format!("{}\n\n", self.text),
        }
    }
}
