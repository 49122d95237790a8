//! Cuts input into lines of text, whatever their ends.

use super::encoding::{Decoder, append_text};
use crate::error::{Error, ErrorKind, Result};

pub const MAX_LINE_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct Lines {
    decoder: Decoder,
    bytes: Vec<u8>,
    /// Where the next line starts in `bytes`, and how much of it is known to have no line end.
    start: usize,
    scanned: usize,
    follows_carriage_return: bool,
    is_skipping_long_line: bool,
    has_ended: bool,
    number: u64,
}

pub fn invalid_data(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidData, cause)
}

impl Lines {
    /// The number of the last line that was given out, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Whether all input is in. Lines of it may be left.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn feed(&mut self, input: &[u8]) -> Result<()> {
        if self.start >= self.bytes.len() / 2 {
            self.bytes.drain(..std::mem::take(&mut self.start));
        }
        self.decoder.feed(input, &mut self.bytes)
    }

    pub fn finish(&mut self) {
        self.has_ended = true;
        self.decoder.decode(&mut self.bytes);
    }

    /// Whether nothing that follows can be read.
    pub fn is_refused(&self) -> bool {
        self.decoder.packer().is_some()
    }

    /// Puts the next line into `line`, without its end and without NULs, if a whole one is in.
    pub fn next(&mut self, line: &mut String) -> Option<Result<()>> {
        line.clear();
        if let Some(packer) = self.decoder.packer().filter(|_| self.number == 0) {
            self.number = 1;
            return Some(Err(invalid_data(format!("the data is packed with {packer}; unpack it first"))));
        }
        loop {
            let first = *self.bytes.get(self.start)?;
            if std::mem::take(&mut self.follows_carriage_return) && first == b'\n' {
                self.start += 1;
                continue;
            }
            let rest = &self.bytes[self.start..];
            let end = rest[self.scanned..].iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.map_or(rest.len(), |end| self.scanned + end);
            let (is_too_long, was_skipping) = (length > MAX_LINE_BYTES, self.is_skipping_long_line);
            if end.is_none() && !self.has_ended && !is_too_long && !was_skipping {
                self.scanned = length;
                return None;
            }
            self.follows_carriage_return = rest.get(length) == Some(&b'\r');
            self.is_skipping_long_line = end.is_none();
            (self.start, self.scanned) = (self.start + length + usize::from(end.is_some()), 0);
            if was_skipping {
                continue;
            }
            self.number += 1;
            if is_too_long {
                return Some(Err(invalid_data("the line is longer than 16 MiB")));
            }
            append_text(&rest[..length], line);
            return Some(Ok(()));
        }
    }
}
