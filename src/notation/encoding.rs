//! Turns the bytes of a file into text.

use encoding_rs::{DecoderResult, Encoding, UTF_16BE, UTF_16LE};

use crate::error::{Error, ErrorKind, Quoted, Result};
use crate::platform::memory::growth;

/// Enough to tell UTF-16 or an archive.
const SIGNATURE_BYTES: usize = 4;
const PIECE_BYTES: usize = 1024;
/// Stands in the output for bytes that the encoding lacks. No UTF-8 has it.
const MALFORMED: u8 = 0xff;

#[derive(Default)]
enum State {
    #[default]
    AwaitingSignature,
    /// UTF-8, or an encoding that has to be guessed.
    Unknown,
    Known(encoding_rs::Decoder),
    /// With the name of the program that compressed it.
    Archive(&'static str),
}

impl State {
    fn of(signature: &[u8], named: Option<&'static Encoding>) -> State {
        // A decoder lets a byte-order mark overrule its encoding.
        let known = |encoding: &'static Encoding| State::Known(encoding.new_decoder());
        match (signature, named) {
            ([0x1f, 0x8b, ..], _) => State::Archive("gzip"),
            ([0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..], _) => State::Archive("zstd"),
            ([b'B', b'Z', b'h', b'1'..=b'9', ..], _) => State::Archive("bzip2"),
            ([0xfd, b'7', b'z', b'X', ..], _) => State::Archive("xz"),
            ([b'P', b'K', 3, 4, ..], _) => State::Archive("zip"),
            ([b'7', b'z', 0xbc, 0xaf, ..], _) => State::Archive("7z"),
            (_, Some(encoding)) => known(encoding),
            ([0xff, 0xfe, ..] | [1..=0xff, 0, _, 0, ..], _) => known(UTF_16LE),
            ([0xfe, 0xff, ..] | [0, 1..=0xff, 0, ..], _) => known(UTF_16BE),
            _ => State::Unknown,
        }
    }
}

/// Turns a known encoding into UTF-8, drops an archive, and passes other bytes on as they are.
#[derive(Default)]
pub struct Decoder {
    named: Option<&'static Encoding>,
    state: State,
    signature: Vec<u8>,
}

impl Decoder {
    pub fn set_encoding(&mut self, name: &str) -> Result<()> {
        let refusal = |cause: String| Error::new(ErrorKind::InvalidArgument, cause);
        if !matches!(self.state, State::AwaitingSignature) || !self.signature.is_empty() {
            return Err(refusal("the encoding must be named before the first read or feed".into()));
        }
        let unknown = || refusal(format!("{} names no encoding, as windows-1251 or utf-8 do", Quoted(name)));
        self.named = Some(by_name(name).ok_or_else(unknown)?);
        Ok(())
    }

    pub fn encoding(&self) -> Option<&'static Encoding> {
        if let State::Known(decoder) = &self.state { Some(decoder.encoding()) } else { None }
    }

    /// The program that compressed the input, if it is an archive.
    pub fn compressor(&self) -> Option<&'static str> {
        if let State::Archive(compressor) = self.state { Some(compressor) } else { None }
    }

    /// Takes all of the input, or after an error none.
    pub fn feed(&mut self, mut input: &[u8], output: &mut Vec<u8>) -> Result<()> {
        let start = self.signature.iter().chain(input).copied().take(SIGNATURE_BYTES);
        let expands = match self.state {
            State::AwaitingSignature => {
                matches!(State::of(&start.collect::<Vec<_>>(), self.named), State::Known(_))
            }
            _ => self.encoding().is_some(),
        };
        // No byte makes more than three of UTF-8, and a decoder holds back no more than a signature has.
        let most = (input.len() + 2 * SIGNATURE_BYTES).saturating_mul(if expands { 3 } else { 1 });
        growth::reserve(output, most)?;
        if matches!(self.state, State::AwaitingSignature) {
            let start;
            (start, input) = input.split_at(input.len().min(SIGNATURE_BYTES - self.signature.len()));
            self.signature.extend_from_slice(start);
            if self.signature.len() == SIGNATURE_BYTES {
                self.settle(output);
            }
        }
        self.decode(input, output);
        Ok(())
    }

    /// Stops waiting for a signature, as when the input is shorter than one.
    pub fn settle(&mut self, output: &mut Vec<u8>) {
        if matches!(self.state, State::AwaitingSignature) {
            let signature = std::mem::take(&mut self.signature);
            self.state = State::of(&signature, self.named);
            self.decode(&signature, output);
        }
    }

    fn decode(&mut self, mut input: &[u8], output: &mut Vec<u8>) {
        match &mut self.state {
            State::Unknown => output.extend_from_slice(input),
            State::Known(decoder) => {
                let mut piece = [0; PIECE_BYTES];
                while !input.is_empty() {
                    let (result, read, written) =
                        decoder.decode_to_utf8_without_replacement(input, &mut piece, false);
                    output.extend_from_slice(&piece[..written]);
                    output.extend(matches!(result, DecoderResult::Malformed(..)).then_some(MALFORMED));
                    input = &input[read..];
                }
            }
            State::AwaitingSignature | State::Archive(_) => {}
        }
    }
}

/// By the labels of the Encoding Standard, and Python's spellings of them, such as `latin-1` and `koi8_r`.
fn by_name(name: &str) -> Option<&'static Encoding> {
    const LONGEST_NAME: usize = 64;
    let name = Some(name).filter(|name| name.len() <= LONGEST_NAME)?;
    let spellings = [name.into(), name.replace('_', "-"), name.replace(['-', '_'], "")];
    spellings.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
}

/// Adds whole characters to a text, and says whether the encoding had all of them.
pub fn append_decoded(encoding: &'static Encoding, mut bytes: &[u8], text: &mut String) -> Result<bool> {
    let (mut decoder, mut is_whole) = (encoding.new_decoder_without_bom_handling(), true);
    let mut piece = [0; PIECE_BYTES];
    loop {
        let (result, read, written, has_replaced) = decoder.decode_to_utf8(bytes, &mut piece, true);
        growth::append(text, &[str::from_utf8(&piece[..written]).unwrap_or_default()])?;
        (bytes, is_whole) = (&bytes[read..], is_whole && !has_replaced);
        if result == encoding_rs::CoderResult::InputEmpty {
            return Ok(is_whole);
        }
    }
}
