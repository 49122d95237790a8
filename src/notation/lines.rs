//! Cuts input into lines of text, whatever their ends.

use std::ops::Range;

use encoding_rs::{UTF_8, WINDOWS_1252};

use super::detection::{Detector, is_mostly_utf8};
use super::encoding::{Decoder, append_decoded};
use crate::error::{Error, ErrorKind, Result};
use crate::platform::memory::growth;

pub const MAX_LINE_BYTES: usize = 16 << 20;
/// The guess of a line's encoding rests on the lines before it, and on this much after it.
const LOOKAHEAD_BYTES: usize = 256 << 10;

#[derive(Default)]
pub struct Lines {
    decoder: Decoder,
    /// Made for the first line that is not UTF-8.
    detector: Option<Box<Detector>>,
    bytes: Vec<u8>,
    /// Where the next line starts in `bytes`, and how much of it is known to have no line end.
    start: usize,
    scanned: usize,
    /// Where the lines that the detector has seen end in `bytes`, and whether no whole one follows.
    sampled: usize,
    has_sampled_all: bool,
    follows_carriage_return: bool,
    is_skipping_long_line: bool,
    /// Whether more input can be had without a wait, so that it pays to look ahead.
    pub has_more_at_hand: bool,
    has_ended: bool,
    lacks_line_end: bool,
    number: u64,
}

pub fn invalid_data(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidData, cause)
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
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

    /// Whether the input ended within the last line that was given out.
    pub fn lacks_line_end(&self) -> bool {
        self.lacks_line_end
    }

    /// The bytes that have not been given out.
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    pub fn set_encoding(&mut self, name: &str) -> Result<()> {
        self.decoder.set_encoding(name)
    }

    pub fn feed(&mut self, input: &[u8]) -> Result<()> {
        if self.start >= self.bytes.len() / 2 {
            self.sampled = self.sampled.saturating_sub(self.start);
            self.bytes.drain(..std::mem::take(&mut self.start));
        }
        self.has_sampled_all = false;
        self.decoder.feed(input, &mut self.bytes)
    }

    pub fn finish(&mut self) {
        (self.has_ended, self.has_sampled_all) = (true, false);
        self.decoder.settle(&mut self.bytes);
    }

    /// Whether nothing that follows can be read.
    pub fn is_refused(&self) -> bool {
        self.decoder.compressor().is_some()
    }

    /// Puts the next line into `line`, without its end and without NULs, if a whole one is in. After an
    /// error the line is empty, unless only some of its characters are missing.
    pub fn next(&mut self, line: &mut String) -> Option<Result<()>> {
        line.clear();
        if let Some(compressor) = self.decoder.compressor().filter(|_| self.number == 0) {
            self.number = 1;
            return Some(Err(invalid_data(format!("the data is packed with {compressor}; unpack it first"))));
        }
        loop {
            let first = *self.bytes.get(self.start)?;
            if std::mem::take(&mut self.follows_carriage_return) && first == b'\n' {
                self.start += 1;
                continue;
            }
            let rest = &self.bytes[self.start..];
            let end = rest[self.scanned..].iter().position(is_line_end);
            let length = end.map_or(rest.len(), |end| self.scanned + end);
            let (is_too_long, was_skipping) = (length > MAX_LINE_BYTES, self.is_skipping_long_line);
            let needs_lookahead = || {
                rest.len() < length + LOOKAHEAD_BYTES
                    && self.has_more_at_hand
                    && self.decoder.encoding().is_none()
                    && str::from_utf8(&rest[..length]).is_err()
            };
            if !self.has_ended && !is_too_long && !was_skipping && (end.is_none() || needs_lookahead()) {
                self.scanned = length;
                return None;
            }
            let range = self.start..self.start + length;
            self.follows_carriage_return = rest.get(length) == Some(&b'\r');
            (self.is_skipping_long_line, self.lacks_line_end) = (end.is_none(), end.is_none());
            (self.start, self.scanned) = (range.end + usize::from(end.is_some()), 0);
            if was_skipping {
                continue;
            }
            self.number += 1;
            if is_too_long {
                return Some(Err(invalid_data("the line is longer than 16 MiB")));
            }
            let decoded = self.decode(range, line);
            if line.contains('\0') {
                line.retain(|symbol| symbol != '\0');
            }
            return Some(decoded);
        }
    }

    /// Files are joined from many sources, so each line that is UTF-8 is taken for that.
    fn decode(&mut self, range: Range<usize>, line: &mut String) -> Result<()> {
        let bytes = &self.bytes[range.clone()];
        if let Ok(text) = str::from_utf8(bytes) {
            return growth::append(line, &[text]);
        }
        if let Some(encoding) = self.decoder.encoding() {
            append_decoded(UTF_8, bytes, line)?;
            return Err(invalid_data(format!("the line has bytes that are not {}", encoding.name())));
        }
        let detector = self.detector.get_or_insert_with(|| Box::new(Detector::new()));
        self.sampled = self.sampled.max(range.start);
        while self.sampled < range.end + LOOKAHEAD_BYTES && !self.has_sampled_all && !detector.has_enough() {
            let rest = &self.bytes[self.sampled..];
            let end = rest.iter().position(is_line_end).map(|end| end + 1);
            let ahead = &rest[..end.unwrap_or(if self.has_ended { rest.len() } else { 0 })];
            detector.take(ahead);
            (self.sampled, self.has_sampled_all) = (self.sampled + ahead.len(), end.is_none());
        }
        let encoding = detector.guess();
        if encoding == WINDOWS_1252 || is_mostly_utf8(bytes) {
            return bytes.utf8_chunks().try_for_each(|chunk| {
                growth::append(line, &[chunk.valid()])?;
                append_decoded(WINDOWS_1252, chunk.invalid(), line).map(drop)
            });
        }
        let cause = || format!("the line is neither UTF-8 nor {}; name the encoding", encoding.name());
        if append_decoded(encoding, bytes, line)? { Ok(()) } else { Err(invalid_data(cause())) }
    }
}
