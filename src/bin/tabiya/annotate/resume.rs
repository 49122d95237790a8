//! Finds how much of an interrupted run's output stands.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::iter::Peekable;
use std::path::Path;

use anyhow::{Result, bail};
use tabiya::Reader;

use super::Entry;
use super::notes::ANALYSIS_TAG;

/// Passes over the entries that the output has, up to the first that it has without notes. Returns their
/// number, and the bytes of the output that hold them.
pub fn skip_done(
    output: &Path,
    entries: &mut Peekable<impl Iterator<Item = Entry>>,
    analysis: &str,
) -> Result<(u64, u64)> {
    let (mut reader, mut done) = (Reader::open(output)?, 0);
    while let Some(written) = reader.next_pgn() {
        // These left nothing in the output.
        while entries.next_if(|entry| entry.text.is_empty()).is_some() {}
        match (entries.peek().map(|entry| &entry.game), written) {
            (Some(Err(_)), _) => {}
            (Some(Ok(given)), Ok(written))
                if written.tag(ANALYSIS_TAG) == Some(analysis) && written.game() == given.game() => {}
            (Some(Ok(given)), Ok(written)) if written.to_string() == given.to_string() => {
                return Ok((done, bytes_before(reader.line(), output)?));
            }
            _ => bail!(
                "cannot resume: line {} of {} is not from this input with these limits",
                reader.line(),
                output.display()
            ),
        }
        done = entries.next().map_or(done, |entry| entry.number);
    }
    Ok((done, output.metadata()?.len()))
}

fn bytes_before(line: u64, path: &Path) -> Result<u64> {
    let mut file = BufReader::new(File::open(path)?);
    (1..line).map(|_| Ok(file.skip_until(b'\n')? as u64)).sum()
}
