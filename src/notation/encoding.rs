//! Tells how a file was saved, and turns its bytes into text.

use crate::error::{Error, ErrorKind, Result};

/// Input is decoded in pieces, so that a large block is not held twice.
const PIECE_BYTES: usize = 4096;
/// Enough to tell an encoding or an archive.
const SIGNATURE_BYTES: usize = 4;
/// What Windows puts at 0x80 to 0x9f, where Latin-1 has only controls.
const WINDOWS_1252: &str = "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, with Windows-1252 for any byte that is not.
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
    /// With the name of the program that packed it.
    Archive(&'static str),
}

impl Encoding {
    fn of(signature: &[u8]) -> Encoding {
        match signature {
            [0xff, 0xfe, ..] | [1..=0xff, 0, _, 0, ..] => Encoding::Utf16(u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..=0xff, 0, ..] => Encoding::Utf16(u16::from_be_bytes),
            [0x1f, 0x8b, ..] => Encoding::Archive("gzip"),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Encoding::Archive("zstd"),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Encoding::Archive("bzip2"),
            [0xfd, b'7', b'z', b'X', ..] => Encoding::Archive("xz"),
            [b'P', b'K', 3, 4, ..] => Encoding::Archive("zip"),
            [b'7', b'z', 0xbc, 0xaf, ..] => Encoding::Archive("7z"),
            _ => Encoding::Bytes,
        }
    }
}

/// Turns UTF-16 into UTF-8, drops an archive, and passes other bytes on for [`append_text`].
#[derive(Default)]
pub struct Decoder {
    encoding: Option<Encoding>,
    /// The start of the input until the encoding is known, and then part of a UTF-16 character.
    undecoded: Vec<u8>,
}

impl Decoder {
    /// The program that packed the input, if it is an archive.
    pub fn packer(&self) -> Option<&'static str> {
        if let Some(Encoding::Archive(packer)) = self.encoding { Some(packer) } else { None }
    }

    pub fn feed(&mut self, input: &[u8], output: &mut Vec<u8>) -> Result<()> {
        // Two bytes of UTF-16 make at most three of UTF-8, so the output need not grow after this.
        output
            .try_reserve((input.len() + SIGNATURE_BYTES).div_ceil(2) * 3)
            .map_err(|_| Error::new(ErrorKind::OutOfResources, "no memory for the text"))?;
        for piece in input.chunks(PIECE_BYTES) {
            self.undecoded.extend_from_slice(piece);
            if self.encoding.is_some() || self.undecoded.len() >= SIGNATURE_BYTES {
                self.decode(output);
            }
        }
        Ok(())
    }

    /// Gives out every whole character, even if the input is shorter than a signature.
    pub fn decode(&mut self, output: &mut Vec<u8>) {
        match *self.encoding.get_or_insert_with(|| Encoding::of(&self.undecoded)) {
            Encoding::Bytes => output.append(&mut self.undecoded),
            Encoding::Archive(_) => self.undecoded.clear(),
            Encoding::Utf16(unit) => {
                let mut units = self.undecoded.as_chunks().0;
                if let [whole @ .., last] = units
                    && (0xd800..0xdc00).contains(&unit(*last))
                {
                    units = whole;
                }
                for symbol in char::decode_utf16(units.iter().copied().map(unit)) {
                    let symbol = symbol.unwrap_or(char::REPLACEMENT_CHARACTER);
                    output.extend_from_slice(symbol.encode_utf8(&mut [0; 4]).as_bytes());
                }
                self.undecoded.drain(..2 * units.len());
            }
        }
    }
}

/// Adds a line that a [`Decoder`] gave out, without its NULs.
pub fn append_text(bytes: &[u8], line: &mut String) {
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
