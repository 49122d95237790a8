//! Guesses the encoding of the lines of a file that are not UTF-8.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1252};

/// More text would change no guess, and the detector is slow.
const MOST_EVIDENCE_BYTES: usize = 256 << 10;
/// `«»àâäåçèéëìîïòôöøùü` in Latin-1. With no more to go by, the detector reads `Liège` as `Ličge`.
const WESTERN_LETTERS: &[u8] =
    b"\xab\xbb\xe0\xe2\xe4\xe5\xe7\xe8\xe9\xeb\xec\xee\xef\xf2\xf4\xf6\xf8\xf9\xfc";
/// A top-level domain for which the detector prefers Latin-1 to other Latin alphabets.
const WESTERN_DOMAIN: &[u8] = b"fr";

pub struct Detector {
    detector: EncodingDetector,
    evidence_bytes: usize,
    looks_western: bool,
}

/// Whether a line is UTF-8 but for a stray byte or two, as when it was cut or pasted into.
pub fn is_mostly_utf8(line: &[u8]) -> bool {
    let (mut valid, mut invalid) = (0, 0);
    for chunk in line.utf8_chunks() {
        valid += chunk.valid().bytes().filter(|byte| !byte.is_ascii()).count();
        invalid += chunk.invalid().len();
    }
    valid >= 5 * invalid
}

impl Detector {
    pub fn new() -> Detector {
        let detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        Detector { detector, evidence_bytes: 0, looks_western: true }
    }

    pub fn has_enough(&self) -> bool {
        self.evidence_bytes >= MOST_EVIDENCE_BYTES
    }

    pub fn take(&mut self, line: &[u8]) {
        if self.has_enough() || is_mostly_utf8(line) {
            return;
        }
        let is_in_word =
            |index: usize| line.get(index).is_some_and(|byte| !byte.is_ascii() || byte.is_ascii_alphabetic());
        let mut evidence = [0; 256];
        for (start, piece) in
            (0..MOST_EVIDENCE_BYTES).step_by(evidence.len()).zip(line.chunks(evidence.len()))
        {
            for (offset, &byte) in piece.iter().enumerate() {
                let index = start + offset;
                // Signs such as ± and ½ would pass for letters of another alphabet.
                let is_sign = (0x80..0xc0).contains(&byte)
                    && !is_in_word(index.wrapping_sub(1))
                    && !is_in_word(index + 1);
                evidence[offset] = if is_sign { b' ' } else { byte };
                self.looks_western &= is_sign || byte.is_ascii() || WESTERN_LETTERS.contains(&byte);
            }
            self.detector.feed(&evidence[..piece.len()], false);
        }
        self.detector.feed(b"\n", false);
        self.evidence_bytes += line.len();
    }

    pub fn guess(&self) -> &'static Encoding {
        let guess = |domain| self.detector.guess(domain, Utf8Detection::Deny);
        if self.looks_western && guess(Some(WESTERN_DOMAIN)) == WINDOWS_1252 {
            WINDOWS_1252
        } else {
            guess(None)
        }
    }
}
