//! Finds what an earlier run's JSON output still needs. It has a line for each entry of the input.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Result, bail};
use serde_json::Value;
use tabiya::Reader;

use super::comparison::is_annotated_copy;
use super::entry::{Content, Entry, Replacement};
use super::resume::{Earlier, FOREIGN};

/// Every line starts with one of its keys, which are sorted.
const LINE_STARTS: [&[u8]; 2] = [br#"{"accuracy":"#, br#"{"error":"#];

/// Takes the entries that the output has.
pub fn compare(output: &Path, entries: &mut impl Iterator<Item = Entry>, analysis: &str) -> Result<Earlier> {
    let (mut file, mut earlier, mut place) = (BufReader::new(File::open(output)?), Earlier::default(), 0);
    for number in 1.. {
        let mut line = Vec::new();
        if file.read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let bytes = place..place + line.len() as u64;
        place = bytes.end;
        if line.trim_ascii().is_empty() {
            continue;
        }
        let Some(mut entry) = entries.next() else { bail!("line {number} {FOREIGN}") };
        entry.check_readable("the input")?;
        match is_finished(&line, &entry, analysis) {
            Some(true) if matches!(entry.content, Content::Nothing) => {}
            Some(true) => earlier.add_finished(&entry),
            Some(false) => {
                entry.replaces = Some(Replacement { bytes, doubtful: None });
                earlier.unfinished.push(entry);
            }
            None => bail!("line {number} {FOREIGN}"),
        }
    }
    Ok(earlier)
}

/// Nothing if the line is not this entry's.
fn is_finished(line: &[u8], entry: &Entry, analysis: &str) -> Option<bool> {
    let is_whole = line.ends_with(b"\n");
    let Ok(object) = serde_json::from_slice::<Value>(line) else {
        let is_cut =
            !is_whole && LINE_STARTS.iter().any(|start| line.starts_with(start) || start.starts_with(line));
        return is_cut.then_some(false);
    };
    let text = object["pgn"].as_str()?;
    match &entry.content {
        Content::Game(given) if object["error"].is_null() => {
            let written = Reader::new(text.as_bytes()).next_pgn()?.ok()?;
            is_annotated_copy(&written, given, analysis).then_some(is_whole)
        }
        content => (text == entry.preamble.clone() + &entry.copy())
            .then_some(is_whole && !matches!(content, Content::Game(_))),
    }
}
