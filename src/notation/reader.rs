//! Reads the records of a file one at a time.

use std::io::{self, Read};
use std::path::Path;

use super::epd::{self, Epd};
use super::lines::{Lines, invalid_data};
use super::pgn::{Parser, Pgn};
use crate::chess::Rules;
use crate::error::{Error, Result};
use crate::file;

const CHUNK_BYTES: usize = 64 << 10;

/// Reads PGN games or EPD records from a stream, with memory for one at a time. It takes UTF-8,
/// UTF-16 and Latin-1, with any line ends.
///
/// A broken game or record is an error of the kind [`InvalidData`](crate::ErrorKind::InvalidData) that
/// names its line, and the next call goes on after it. Any other error ends the input.
pub struct Reader<'a> {
    /// There is none where the host feeds the text, or once it has all been read.
    source: Option<Box<dyn Read + Send + 'a>>,
    chunk: Vec<u8>,
    lines: Lines,
    parser: Parser,
    text: String,
    line: u64,
}

impl<'a> Reader<'a> {
    /// Reads a regular file.
    pub fn open(path: impl AsRef<Path>) -> Result<Reader<'a>> {
        let (file, _) =
            file::open(path.as_ref()).map_err(|error| file::blame(error, "file", path.as_ref()))?;
        Ok(Reader::new(file))
    }

    /// Reads any stream, such as a slice of bytes or a pipe. It need not be buffered.
    pub fn new(source: impl Read + Send + 'a) -> Reader<'a> {
        Reader::of(Some(Box::new(source)))
    }

    fn of(source: Option<Box<dyn Read + Send + 'a>>) -> Reader<'a> {
        Reader {
            source,
            chunk: Vec::new(),
            lines: Lines::default(),
            parser: Parser::default(),
            text: String::new(),
            line: 0,
        }
    }

    /// A reader that has no more to give until it is fed.
    pub(crate) fn fed() -> Reader<'a> {
        Reader::of(None)
    }

    pub(crate) fn is_hungry(&self) -> bool {
        self.source.is_none() && !self.lines.has_ended()
    }

    pub(crate) fn feed(&mut self, bytes: &[u8]) -> Result<()> {
        self.lines.feed(bytes)
    }

    pub(crate) fn finish(&mut self) {
        self.lines.finish();
    }

    /// The next game. Text between games is passed over, but text with no game at all is an error.
    pub fn next_pgn(&mut self) -> Option<Result<Pgn>> {
        loop {
            if let Some(entry) = self.parser.next(&mut self.lines) {
                (self.line, self.text) = (entry.line, entry.text);
                return Some(entry.game.map_err(|error| self.broken(&error)));
            }
            if let Err(error) = self.refill()? {
                return Some(Err(error));
            }
        }
    }

    /// The next EPD record or FEN. Blank lines are passed over, as are those that start with `#`, `;`,
    /// `%` or `//`.
    pub fn next_epd(&mut self, rules: Rules) -> Option<Result<Epd>> {
        loop {
            match self.lines.next(&mut self.text) {
                Some(Ok(())) if epd::is_remark(&self.text) => {}
                Some(line) => {
                    self.line = self.lines.number();
                    let record = line.and_then(|()| Epd::parse(&self.text, rules));
                    return Some(record.map_err(|error| self.broken(&error)));
                }
                None => {
                    if let Err(error) = self.refill()? {
                        return Some(Err(error));
                    }
                }
            }
        }
    }

    /// The line, from 1, on which the last game or record began; after a broken one, that of the fault.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The last game or record as it stood in the input, even if it was broken.
    pub fn text(&self) -> &str {
        &self.text
    }

    fn broken(&self, cause: &Error) -> Error {
        invalid_data(format!("line {}: {cause}", self.line))
    }

    /// Takes more of the source, unless there is no more.
    fn refill(&mut self) -> Option<Result<()>> {
        self.chunk.resize(CHUNK_BYTES, 0);
        let count = match self.source.as_mut()?.read(&mut self.chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Some(Ok(())),
            count => count.map_err(file::io_error),
        };
        let fed = count.and_then(|count| self.lines.feed(&self.chunk[..count]).map(|()| count));
        if fed == Ok(0) || self.lines.is_refused() {
            self.lines.finish();
        }
        if fed.is_err() {
            // What is left was cut short, and must not pass for a whole game.
            (self.lines, self.parser) = Default::default();
            self.lines.finish();
        }
        if self.lines.has_ended() {
            self.source = None;
        }
        Some(fed.map(drop))
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Reader").field("line", &self.line).finish_non_exhaustive()
    }
}
