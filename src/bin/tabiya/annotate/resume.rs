//! Finds how much of an earlier run's output stands. All of it must come from the input, since the
//! part that does not stand is written again.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tabiya::{Pgn, Reader};

use super::entry::Entry;
use super::notes::ANALYSIS_TAG;

/// The program begins each game so.
const FIRST_TAG: &[u8] = b"[Event \"";
/// The tags that come first, and that notes do not change.
const ROSTER_LINES: usize = 7;

#[derive(Default)]
pub struct Earlier {
    /// The bytes of the output that stand, and what they lack of a blank line at their end.
    pub bytes: u64,
    pub separator: &'static str,
    pub annotated: u64,
    pub broken: Vec<tabiya::Error>,
    /// The entries that were taken from the input, and are still to be done.
    pub unfinished: Vec<Entry>,
}

impl Earlier {
    /// The next entry that leaves anything in the output.
    fn next(&mut self, entries: &mut impl Iterator<Item = Entry>) -> Result<Option<Entry>> {
        for entry in entries {
            entry.check_readable("the input")?;
            if !entry.text.is_empty() {
                return Ok(Some(entry));
            }
            self.add_finished(entry);
        }
        Ok(None)
    }

    /// What follows the last whole game is done again: copies of broken games, then one that was cut short.
    fn take_scrap(
        &mut self,
        mut scrap: &str,
        entries: &mut impl Iterator<Item = Entry>,
        analysis: &str,
    ) -> Result<()> {
        const FOREIGN: &str = "its end is not from this input with these limits and options";
        while !scrap.trim().is_empty() {
            let entry = self.next(entries)?.context(FOREIGN)?;
            let rest = scrap.strip_prefix(entry.copy().trim_end()).filter(|_| entry.game.is_err());
            ensure!(rest.is_some() || is_start_of(&entry, scrap, analysis), FOREIGN);
            scrap = rest.unwrap_or_default().trim_start_matches('\n');
            self.unfinished.push(entry);
        }
        Ok(())
    }

    fn add_finished(&mut self, entry: Entry) {
        match entry.game {
            _ if !self.unfinished.is_empty() => self.unfinished.push(entry),
            Ok(_) => self.annotated += 1,
            Err(error) => self.broken.push(error),
        }
    }
}

/// Takes the entries that the output has.
pub fn compare(output: &Path, entries: &mut impl Iterator<Item = Entry>, analysis: &str) -> Result<Earlier> {
    let (start, last) = last_game(output)?;
    ensure!(!last.contains(&0), "it is not UTF-8 text");
    let (whole, scrap) = last.split_at(whole_bytes(&last));
    let mut earlier = Earlier { bytes: start + whole.len() as u64, ..Earlier::default() };
    if !whole.is_empty() {
        let line_ends = whole[whole.trim_ascii_end().len()..].iter().filter(|&&byte| byte == b'\n').count();
        earlier.separator = &"\n\n"[line_ends.min(2)..];
    }
    let mut reader = Reader::new(File::open(output)?.take(earlier.bytes));
    while let Some(written) = reader.next_pgn() {
        let foreign =
            || format!("line {} is not from this input with these limits and options", reader.line());
        let entry = earlier.next(entries)?.with_context(foreign)?;
        let is_finished = match (&entry.game, &written) {
            (Ok(given), Ok(written)) => has_notes(written, given, analysis),
            (Ok(_), Err(_)) => false,
            (Err(_), _) => {
                entry.text.lines().next().is_some_and(|line| reader.text().starts_with(line.trim_end()))
            }
        };
        if is_finished {
            earlier.add_finished(entry);
            continue;
        }
        ensure!(written.is_ok_and(|written| written.to_string() == entry.copy()), foreign());
        if earlier.unfinished.is_empty() {
            (earlier.bytes, earlier.separator) = (bytes_before(reader.line(), output)?, "");
        }
        earlier.unfinished.push(entry);
    }
    let scrap = String::from_utf8_lossy(scrap).replace("\r\n", "\n");
    earlier.take_scrap(scrap.trim_end_matches(char::REPLACEMENT_CHARACTER), entries, analysis)?;
    Ok(earlier)
}

fn has_notes(written: &Pgn, given: &Pgn, analysis: &str) -> bool {
    written.tag(ANALYSIS_TAG) == Some(analysis) && written.game() == given.game()
}

/// Where the last game that the program may have written begins, and all bytes from there on.
fn last_game(path: &Path) -> Result<(u64, Vec<u8>)> {
    let (mut file, mut start) = (BufReader::new(File::open(path)?), 0);
    let (mut last, mut line) = (Vec::new(), Vec::new());
    while file.read_until(b'\n', &mut line)? > 0 {
        if line.starts_with(FIRST_TAG) || (FIRST_TAG.starts_with(&line) && last.ends_with(b"\n\n")) {
            start += std::mem::take(&mut last).len() as u64;
        }
        last.append(&mut line);
    }
    Ok((start, last))
}

/// The length of the first game with the blank lines after it, or 0 if it is broken. A run that was
/// killed, or a copy that failed, can leave it cut short.
fn whole_bytes(last: &[u8]) -> usize {
    let mut reader = Reader::new(last);
    let result = reader.next_pgn().and_then(Result::ok).map(|pgn| pgn.result());
    if result.is_none() || reader.text().split_whitespace().next_back() != result {
        return 0;
    }
    let game_lines = reader.line() as usize - 1 + reader.text().lines().count();
    let lines = last.split_inclusive(|&byte| byte == b'\n').enumerate();
    lines
        .take_while(|(index, line)| *index < game_lines || line.trim_ascii().is_empty())
        .map(|(_, line)| line.len())
        .sum()
}

/// Whether the text is what a run leaves that ends while it writes this entry.
fn is_start_of(entry: &Entry, scrap: &str, analysis: &str) -> bool {
    let (copy, roster) = (entry.copy(), scrap.split_inclusive('\n').take(ROSTER_LINES).collect::<String>());
    let is_ours = !scrap.contains("\n\n") || scrap.contains(&format!("[{ANALYSIS_TAG} \"{analysis}\"]"));
    copy.starts_with(scrap) || (entry.game.is_ok() && copy.starts_with(&roster) && is_ours)
}

fn bytes_before(line: u64, path: &Path) -> Result<u64> {
    let mut file = BufReader::new(File::open(path)?);
    (1..line).map(|_| Ok(file.skip_until(b'\n')? as u64)).sum()
}
