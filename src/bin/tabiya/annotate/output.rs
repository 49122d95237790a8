//! Where the games go: a file, or standard output.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::common::append;

pub struct Output {
    name: String,
    file: Option<File>,
    /// The length to cut the file to. That waits for a game, so that a run without one loses nothing.
    cut: Option<u64>,
}

impl Output {
    /// Leaves what the file holds. No path means standard output.
    pub fn open(path: Option<&Path>) -> Result<Output> {
        let Some(path) = path else { return Ok(Output { name: "the output".into(), file: None, cut: None }) };
        let name = path.display().to_string();
        let file = OpenOptions::new().write(true).create(true).truncate(false).open(path);
        let file = file.with_context(|| format!("cannot write {name}"))?;
        // On Windows a lock would keep readers out too.
        let is_taken =
            cfg!(unix) && path.is_file() && matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(!is_taken, "another program is writing {name}");
        Ok(Output { name, file: Some(file), cut: None })
    }

    /// Whether it is a regular file with something in it.
    pub fn has_text(&self) -> bool {
        let metadata = self.file.as_ref().and_then(|file| file.metadata().ok());
        metadata.is_some_and(|metadata| metadata.is_file() && metadata.len() > 0)
    }

    pub fn keep_only(&mut self, bytes: u64) {
        self.cut = Some(bytes);
    }

    /// A game goes out in one piece, and at once.
    pub fn write(&mut self, text: &str) -> Result<()> {
        let written = match &self.file {
            _ if text.is_empty() => Ok(()),
            Some(file) => {
                let cut = self.cut.take().map_or(Ok(()), |bytes| file.set_len(bytes));
                cut.and_then(|()| append::whole(file, text))
            }
            None => io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()),
        };
        written.with_context(|| format!("cannot write {}", self.name))
    }
}
