//! Finds what an earlier run's output still needs. Whatever else it holds stays, byte for byte.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::iter::Peekable;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use tabiya::{ErrorKind, Reader};

use super::comparison::{Standing, Written, standing, without_spaces};
use super::entry::{Content, Entry, Replacement};

pub const FOREIGN: &str = "is not from this input with these limits and options";

#[derive(Default)]
pub struct Earlier {
    pub annotated: u64,
    /// One for each game that is done with, but broken or incomplete.
    pub complaints: Vec<String>,
    /// The entries that were taken from the input and are still to be done, those with a replacement first.
    pub unfinished: Vec<Entry>,
}

impl Earlier {
    /// The next entry that leaves anything in the output.
    fn next(&mut self, entries: &mut impl Iterator<Item = Entry>) -> Result<Option<Entry>> {
        for entry in entries {
            entry.check_readable("the input")?;
            if !entry.text.is_empty() || matches!(entry.content, Content::Nothing) {
                return Ok(Some(entry));
            }
            self.add_finished(&entry);
        }
        Ok(None)
    }

    pub fn add_finished(&mut self, entry: &Entry) {
        match &entry.content {
            Content::Broken(cause) => self.complaints.push(entry.complaint(cause)),
            _ => self.annotated += 1,
        }
    }

    fn add(
        &mut self,
        mut entry: Entry,
        written: Written,
        standing: Standing,
        lines: &mut Lines,
    ) -> Result<()> {
        entry.preamble = missing_lines(&entry.preamble, &written.skipped_text);
        let first_line = written.extent.first_line;
        if matches!(standing, Standing::Finished | Standing::Lacking) {
            self.add_finished(&entry);
            if standing == Standing::Lacking || !entry.preamble.is_empty() {
                let (line, number) = (entry.line, entry.number);
                let place = format!("line {first_line} of the output, which is left as it is");
                self.complaints
                    .push(format!("line {line}: game {number} has text that is missing at {place}"));
            }
            return Ok(());
        }
        let (bytes, text) = lines.take(first_line, written.extent.last_line)?;
        let is_alone = without_spaces(&text) == without_spaces(&written.text);
        ensure!(is_alone, "the game at line {first_line} is unfinished, and has other text in its lines");
        let doubtful = (standing == Standing::Doubtful).then(|| (first_line, written.text.clone()));
        if doubtful.is_none() && matches!(entry.content, Content::Game(_)) {
            entry
                .preamble
                .extend(text.lines().filter(|line| line.starts_with('%')).flat_map(|line| [line, "\n"]));
        }
        if let (Standing::Copied, Ok(pgn)) = (standing, written.game) {
            entry.content = Content::Game(Box::new(pgn));
        }
        entry.replaces = Some(Replacement { bytes, doubtful });
        self.unfinished.push(entry);
        Ok(())
    }
}

/// Takes the entries that the output has.
pub fn compare(output: &Path, entries: &mut impl Iterator<Item = Entry>, analysis: &str) -> Result<Earlier> {
    let (mut games, mut lines) = (games_in(output)?, Lines::open(output)?);
    let (mut earlier, mut last_line) = (Earlier::default(), 0);
    let mut next = earlier.next(entries)?;
    while let Some(written) = games.next().transpose()? {
        last_line = written.extent.last_line;
        let is_last = games.peek().is_none();
        let entry = next.take_if(|entry| !matches!(entry.content, Content::Nothing));
        match entry.map(|entry| (standing(&entry, &written, is_last, analysis), entry)) {
            Some((standing, entry)) if standing != Standing::Foreign => {
                earlier.add(entry, written, standing, &mut lines)?;
                next = earlier.next(entries)?;
            }
            // A person's note between games may have moves in it.
            foreign if earlier.annotated > 0 && !written.text.lines().any(|line| line.starts_with('[')) => {
                next = next.or(foreign.map(|(_, entry)| entry));
            }
            _ => match written.game {
                Ok(_) => bail!("line {} {FOREIGN}", written.extent.first_line),
                Err(error) => bail!("{error}; that game is broken, or {FOREIGN}"),
            },
        }
    }
    // What follows the last game may be the start of the next.
    let (bytes, tail) = lines.take(last_line + 1, u64::MAX)?;
    let rest = tail.trim_start();
    let is_start = |entry: &Entry| (entry.preamble.clone() + &entry.copy()).starts_with(rest.trim_end());
    ensure!(last_line > 0 || next.as_ref().is_some_and(is_start), "it {FOREIGN}");
    if let Some(mut entry) = next {
        let missing = missing_lines(&entry.preamble, &tail);
        let is_done = matches!(entry.content, Content::Nothing) && missing.is_empty();
        if !rest.is_empty() && is_start(&entry) && !is_done {
            let start = bytes.start + (tail.len() - rest.len()) as u64;
            entry.replaces = Some(Replacement { bytes: start..bytes.end, doubtful: None });
        } else {
            entry.preamble = missing;
        }
        earlier.unfinished.extend((!is_done).then_some(entry));
    }
    Ok(earlier)
}

fn missing_lines(wanted: &str, text: &str) -> String {
    let found: std::collections::HashSet<&str> = text.lines().map(str::trim).collect();
    wanted.split_inclusive('\n').filter(|line| !found.contains(line.trim())).collect()
}

/// The file without a character that was cut in two at its end, which would pass for another encoding.
fn open_whole_characters(path: &Path) -> Result<impl Read + Send + use<>> {
    let (mut file, mut end) = (File::open(path)?, Vec::new());
    let start = file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(4)))?;
    file.read_to_end(&mut end)?;
    ensure!(!end.contains(&0), "it is not UTF-8 text");
    let is_cut = |&length: &usize| {
        str::from_utf8(&end[length..])
            .is_err_and(|error| error.valid_up_to() == 0 && error.error_len().is_none())
    };
    let length = (0..end.len()).find(is_cut).unwrap_or(end.len());
    file.rewind()?;
    Ok(file.take(start + length as u64))
}

fn games_in(path: &Path) -> Result<Peekable<impl Iterator<Item = Result<Written>> + use<>>> {
    let mut reader = Reader::new(open_whole_characters(path)?);
    let games = std::iter::from_fn(move || {
        Some(match reader.next_pgn()? {
            Err(error) if error.kind() != ErrorKind::InvalidData => Err(error.into()),
            game => Ok(Written {
                extent: reader.extent(),
                skipped_text: reader.skipped_text().into(),
                text: reader.text().into(),
                game,
                partial: reader.take_partial_pgn(),
            }),
        })
    });
    Ok(games.filter(|written| !written.as_ref().is_ok_and(|written| written.text.is_empty())).peekable())
}

/// Finds the bytes of lines, going forwards only.
struct Lines {
    file: Peekable<Box<dyn Iterator<Item = std::io::Result<Vec<u8>>>>>,
    /// Those that have been passed.
    count: u64,
    bytes: u64,
    length: u64,
}

impl Lines {
    fn open(path: &Path) -> Result<Lines> {
        let mut file = BufReader::new(open_whole_characters(path)?);
        let lines: Box<dyn Iterator<Item = _>> = Box::new(std::iter::from_fn(move || {
            let mut line = Vec::new();
            file.read_until(b'\n', &mut line).map(|length| (length > 0).then_some(line)).transpose()
        }));
        Ok(Lines { file: lines.peekable(), count: 0, bytes: 0, length: path.metadata()?.len() })
    }

    /// The place and the text of these lines and of any blank ones after them, so far as they are ahead.
    fn take(&mut self, first: u64, last: u64) -> Result<(Range<u64>, String)> {
        let mut text = Vec::new();
        let is_blank =
            |line: &std::io::Result<Vec<u8>>| line.as_ref().is_ok_and(|line| line.trim_ascii().is_empty());
        while let Some(line) = self.file.next_if(|line| self.count < last || is_blank(line)) {
            let line = line.context("it cannot be read")?;
            (self.count, self.bytes) = (self.count + 1, self.bytes + line.len() as u64);
            if self.count >= first {
                text.extend(line);
            }
        }
        let end = if self.file.peek().is_none() { self.length } else { self.bytes };
        Ok((self.bytes - text.len() as u64..end, String::from_utf8_lossy(&text).into()))
    }
}
