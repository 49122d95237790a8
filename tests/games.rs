//! Files of games and positions.

#[path = "games/between.rs"]
mod between;
mod common;
#[path = "games/encodings.rs"]
mod encodings;
#[path = "games/epd.rs"]
mod epd;
#[path = "games/limits.rs"]
mod limits;
#[path = "games/pgn.rs"]
mod pgn;
#[path = "games/spellings.rs"]
mod spellings;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Gives one byte at a time, so that every character and line end is cut in two.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// A text that Latin-1 can hold, as different systems would save it.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let mut forms = Vec::new();
    for text in ["\n", "\r\n", "\r"].map(|end| text.replace('\n', end)) {
        forms.push(text.chars().map(|symbol| u8::try_from(symbol).unwrap()).collect());
        for text in [format!("\u{feff}{text}"), text] {
            forms.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            forms.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            forms.push(text.into_bytes());
        }
    }
    forms
}

fn files_under(path: &Path, extension: &str) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path(), extension)).collect(),
        Err(_) => {
            path.extension().filter(|&found| found == extension).map(|_| path.into()).into_iter().collect()
        }
    }
}
