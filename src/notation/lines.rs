//! Bytes to lines of text, whatever the encoding and the line ends.

use crate::error::{Error, ErrorKind, Result};

pub const MAX_LINE_BYTES: usize = 16 << 20;
/// Enough to tell an encoding or an archive.
const SIGNATURE_BYTES: usize = 4;
/// What Windows puts at 0x80 to 0x9f, where Latin-1 has only controls.
const WINDOWS_1252: &str = "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, with Windows-1252 for any byte that is not.
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
    Archive,
}

#[derive(Default)]
pub struct Lines {
    encoding: Option<Encoding>,
    /// The start of the input until the encoding is known, and then part of a UTF-16 character.
    undecoded: Vec<u8>,
    bytes: Vec<u8>,
    /// Where the next line starts in `bytes`, and how much of it is known to have no line end.
    start: usize,
    scanned: usize,
    follows_carriage_return: bool,
    is_skipping_long_line: bool,
    has_ended: bool,
    refusal: Option<Error>,
    number: u64,
}

pub fn invalid_data(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidData, cause)
}

/// White space, or what editors leave unseen.
#[inline]
pub fn is_gap(symbol: char) -> bool {
    !symbol.is_ascii_graphic()
        && (symbol.is_whitespace() || symbol.is_control() || matches!(symbol, '\u{feff}' | '\u{200b}'))
}

/// Word processors turn straight quotes into curly ones.
#[inline]
pub fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '“' | '”' | '„')
}

/// Takes the backslash from before a quote or another backslash. Any other is a character itself.
pub fn unescape(text: &str) -> String {
    if !text.contains('\\') {
        return text.into();
    }
    let mut symbols = text.chars().peekable();
    let mut plain = String::with_capacity(text.len());
    while let Some(symbol) = symbols.next() {
        plain.push(symbols.next_if(|next| symbol == '\\' && matches!(next, '\\' | '"')).unwrap_or(symbol));
    }
    plain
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
        let no_memory = |_| Error::new(ErrorKind::OutOfResources, "no memory for the text");
        self.bytes.try_reserve(input.len()).map_err(no_memory)?;
        if let Some(Encoding::Bytes) = self.encoding {
            self.bytes.extend_from_slice(input);
        } else {
            self.undecoded.try_reserve(input.len()).map_err(no_memory)?;
            self.undecoded.extend_from_slice(input);
            self.decode();
        }
        Ok(())
    }

    pub fn finish(&mut self) {
        self.has_ended = true;
        self.decode();
    }

    fn decode(&mut self) {
        if self.encoding.is_none() && (self.undecoded.len() >= SIGNATURE_BYTES || self.has_ended) {
            self.encoding = Some(self.recognise());
        }
        match self.encoding {
            None => {}
            Some(Encoding::Bytes) => self.bytes.append(&mut self.undecoded),
            Some(Encoding::Archive) => self.undecoded.clear(),
            Some(Encoding::Utf16(unit)) => {
                let mut units = self.undecoded.as_chunks().0;
                if let [whole @ .., last] = units
                    && (0xd800..0xdc00).contains(&unit(*last))
                {
                    units = whole;
                }
                for symbol in char::decode_utf16(units.iter().copied().map(unit)) {
                    let symbol = symbol.unwrap_or(char::REPLACEMENT_CHARACTER);
                    self.bytes.extend_from_slice(symbol.encode_utf8(&mut [0; 4]).as_bytes());
                }
                self.undecoded.drain(..2 * units.len());
            }
        }
    }

    fn recognise(&mut self) -> Encoding {
        let packer = match self.undecoded[..] {
            [0xff, 0xfe, ..] | [1..=0xff, 0, _, 0, ..] => return Encoding::Utf16(u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..=0xff, 0, ..] => return Encoding::Utf16(u16::from_be_bytes),
            [0x1f, 0x8b, ..] => "gzip",
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => "zstd",
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => "bzip2",
            [0xfd, b'7', b'z', b'X', ..] => "xz",
            [b'P', b'K', 3, 4, ..] => "zip",
            [b'7', b'z', 0xbc, 0xaf, ..] => "7z",
            _ => return Encoding::Bytes,
        };
        self.refusal = Some(invalid_data(format!("the data is packed with {packer}; unpack it first")));
        Encoding::Archive
    }

    /// Whether nothing that follows can be read.
    pub fn is_refused(&self) -> bool {
        matches!(self.encoding, Some(Encoding::Archive))
    }

    /// Puts the next line into `line`, without its end and without NULs, if a whole one is in.
    pub fn next(&mut self, line: &mut String) -> Option<Result<()>> {
        line.clear();
        if let Some(refusal) = self.refusal.take() {
            self.number = 1;
            return Some(Err(refusal));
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

fn append_text(bytes: &[u8], line: &mut String) {
    let stray = |&byte: &u8| match byte {
        0x80..0xa0 => WINDOWS_1252.chars().nth(usize::from(byte - 0x80)).unwrap_or(' '),
        _ => char::from(byte),
    };
    match str::from_utf8(bytes) {
        Ok(text) => line.push_str(text),
        Err(_) => bytes.utf8_chunks().for_each(|chunk| {
            line.push_str(chunk.valid());
            line.extend(chunk.invalid().iter().map(stray));
        }),
    }
    if bytes.contains(&0) {
        line.retain(|symbol| symbol != '\0');
    }
}
