//! Reads the records of a file one at a time.

use std::io::{self, Read};
use std::path::Path;

use super::epd::{self, Epd};
use super::lines::{Lines, invalid_data};
use super::pgn::{Extent, Parser, Pgn};
use crate::chess::Rules;
use crate::error::{Error, ErrorKind, Result};
use crate::platform::file;
use crate::platform::memory::growth;

const CHUNK_BYTES: usize = 64 << 10;

/// Reads PGN games or EPD records from a stream, with memory for one at a time. It takes UTF-8 and
/// UTF-16, and guesses any older encoding unless that is [named](Reader::set_encoding).
///
/// A broken game or record is an error of the kind [`InvalidData`](crate::ErrorKind::InvalidData) that
/// names its line, and the next call goes on after it. Any other error ends the input.
///
/// ```
/// let mut reader = tabiya::Reader::new("1. e4 e4 *\n\n1. d4 *".as_bytes());
/// let games: Vec<_> = std::iter::from_fn(|| reader.next_pgn()).collect();
/// assert!(games[0].is_err() && games[1].is_ok());
/// ```
pub struct Reader<'a> {
    /// There is none where the host feeds the text, or once it has all been read.
    source: Option<Box<dyn Read + Send + 'a>>,
    chunk: Vec<u8>,
    lines: Lines,
    parser: Parser,
    text: String,
    skipped_text: String,
    partial: Option<Pgn>,
    extent: Extent,
    line: u64,
}

impl<'a> Reader<'a> {
    /// Reads a regular file.
    ///
    /// ```
    /// use tabiya::{ErrorKind, Reader};
    ///
    /// assert_eq!(Reader::open("missing.pgn").err().map(|error| error.kind()), Some(ErrorKind::Io));
    /// ```
    pub fn open(path: impl AsRef<Path>) -> Result<Reader<'a>> {
        let (file, _) =
            file::open(path.as_ref()).map_err(|error| file::blame(error, "file", path.as_ref()))?;
        Ok(Reader::new(file))
    }

    /// Reads any stream, such as a slice of bytes or a pipe. It need not be buffered.
    ///
    /// ```
    /// assert!(tabiya::Reader::new(std::io::empty()).next_pgn().is_none());
    /// ```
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
            skipped_text: String::new(),
            partial: None,
            extent: Extent::default(),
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

    /// Names the encoding, before anything is read, by a label of the WHATWG Encoding Standard. A
    /// byte-order mark overrules it. Bytes that it lacks break their game or record.
    ///
    /// ```
    /// let mut reader = tabiya::Reader::new(&b"[White \"\xcb\xe8\"] 1. e4 *"[..]);
    /// reader.set_encoding("windows-1251")?;
    /// assert_eq!(reader.next_pgn().unwrap()?.tag("White"), Some("Ли"));
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn set_encoding(&mut self, name: &str) -> Result<()> {
        self.lines.set_encoding(name)
    }

    /// The next game. Comments between games go with the game beside them. Other text there is
    /// [skipped](Reader::skipped_text), but text with no game at all is an error.
    ///
    /// ```
    /// let mut reader = tabiya::Reader::new("1. e4 e5 1-0".as_bytes());
    /// assert_eq!(reader.next_pgn().unwrap()?.result(), "1-0");
    /// assert!(reader.next_pgn().is_none());
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn next_pgn(&mut self) -> Option<Result<Pgn>> {
        (self.partial, self.skipped_text) = Default::default();
        loop {
            match self.parser.next(&mut self.lines) {
                Ok(Some(entry)) => {
                    (self.line, self.text, self.extent) = (entry.line, entry.text, entry.extent);
                    (self.skipped_text, self.partial) = (entry.skipped_text, entry.partial);
                    return Some(entry.game.map_err(|error| self.broken(&error)));
                }
                Ok(None) => match self.refill() {
                    Some(Ok(())) => {}
                    Some(Err(error)) => return Some(Err(error)),
                    None if self.lines.has_ended() => {
                        self.skipped_text = self.parser.take_skipped_text();
                        return None;
                    }
                    None => return None,
                },
                Err(error) => return Some(Err(self.give_up(error))),
            }
        }
    }

    /// The next EPD record or FEN. Blank lines are passed over, as are those that start with `#`, `;`,
    /// `%` or `//`.
    ///
    /// ```
    /// use tabiya::{Reader, Rules};
    ///
    /// let mut reader = Reader::new("; endings\n4k3/8/8/8/8/8/8/R3K3 w - - bm Ra7;".as_bytes());
    /// assert_eq!(reader.next_epd(Rules::STANDARD).unwrap()?.operand("bm"), Some("Ra7"));
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn next_epd(&mut self, rules: Rules) -> Option<Result<Epd>> {
        (self.partial, self.skipped_text) = Default::default();
        loop {
            match self.lines.next(&mut self.text) {
                Some(Ok(())) if epd::is_remark(&self.text) => {}
                Some(line) => {
                    self.line = self.lines.number();
                    let record = line.and_then(|()| Epd::parse(&self.text, rules));
                    return Some(record.map_err(|error| match error.kind() {
                        ErrorKind::OutOfResources => self.give_up(error),
                        _ => self.broken(&error),
                    }));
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
    ///
    /// ```
    /// let mut reader = tabiya::Reader::new("1. e4 e5\n2. Ke3 *".as_bytes());
    /// assert!(reader.next_pgn().unwrap().is_err());
    /// assert_eq!(reader.line(), 2);
    /// ```
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The last game or record as it stood in the input, even if it was broken.
    ///
    /// ```
    /// let mut reader = tabiya::Reader::new("1. e5 *".as_bytes());
    /// assert!(reader.next_pgn().unwrap().is_err());
    /// assert_eq!(reader.text().trim(), "1. e5 *");
    /// ```
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The lines that the last [`next_pgn`](Reader::next_pgn) passed over: titles and `%` lines before
    /// its game or in it, or after the last game if it gave none.
    ///
    /// ```
    /// let mut reader = tabiya::Reader::new("Round 1\n1. e4 e5 *\n\nThe end".as_bytes());
    /// assert!(reader.next_pgn().is_some() && reader.skipped_text() == "Round 1\n");
    /// assert!(reader.next_pgn().is_none() && reader.skipped_text() == "The end\n");
    /// ```
    pub fn skipped_text(&self) -> &str {
        &self.skipped_text
    }

    /// After a broken game, its tags and all items before the fault. There is none if the fault came
    /// before the moves, and none a second time.
    ///
    /// ```
    /// let mut reader = tabiya::Reader::new("1. e4 e5 2. Ke3 *".as_bytes());
    /// assert!(reader.next_pgn().unwrap().is_err());
    /// assert_eq!(reader.take_partial_pgn().unwrap().game().moves().len(), 2);
    /// ```
    pub fn take_partial_pgn(&mut self) -> Option<Pgn> {
        self.partial.take()
    }

    #[doc(hidden)]
    pub fn extent(&self) -> Extent {
        self.extent
    }

    fn broken(&self, cause: &Error) -> Error {
        invalid_data(format!("line {}: {cause}", self.line))
    }

    /// Ends the input. What is left was cut short, and must not pass for a whole game.
    fn give_up(&mut self, cause: Error) -> Error {
        (self.source, self.lines, self.parser) = Default::default();
        self.lines.finish();
        cause
    }

    /// Takes more of the source, unless there is no more.
    fn refill(&mut self) -> Option<Result<()>> {
        let source = self.source.as_mut()?;
        let missing = CHUNK_BYTES - self.chunk.len();
        if let Err(error) = growth::reserve(&mut self.chunk, missing) {
            return Some(Err(self.give_up(error)));
        }
        self.chunk.resize(CHUNK_BYTES, 0);
        let count = match source.read(&mut self.chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Some(Ok(())),
            count => count.map_err(file::io_error),
        };
        let fed = count.and_then(|count| self.lines.feed(&self.chunk[..count]).map(|()| count));
        self.lines.has_more_at_hand = fed == Ok(CHUNK_BYTES);
        if fed == Ok(0) || self.lines.is_refused() {
            self.lines.finish();
            self.source = None;
        }
        Some(fed.map(drop).map_err(|error| self.give_up(error)))
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Reader").field("line", &self.line).finish_non_exhaustive()
    }
}
