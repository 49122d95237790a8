//! The two files that the tuner writes. It never overwrites one of another kind.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::adam::Adam;
use super::source;

const MAGIC: &str = "tabiya-tune";
const VERSION: &str = "1";
/// Both files are far smaller than this.
const MOST_BYTES: u64 = 1 << 20;

/// What an interrupted run goes on from: a line with the magic word and the version, then JSON.
#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    /// Everything that decides the result.
    pub recipe: String,
    pub epochs_done: u32,
    pub adam: Adam,
}

impl Checkpoint {
    /// The saved state of the same run, or else this one.
    pub fn or_saved(self, path: &Path) -> Result<Checkpoint> {
        let read = || {
            let Some(text) = existing_text(path)? else { return Ok(self) };
            let (head, json) = text.split_once('\n').unwrap_or((&text, ""));
            let version = head.strip_prefix(MAGIC).context("not the state file of a tuning run")?.trim();
            ensure!(version == VERSION, "state file version {version}; this program reads version {VERSION}");
            let saved: Checkpoint = serde_json::from_str(json).context("the state file is damaged")?;
            let (then, now) = (&saved.recipe, &self.recipe);
            ensure!(then == now, "it belongs to another run, which had {then}; this one has {now}");
            ensure!(saved.adam.has_shape_of(&self.adam), "the state file has another number of weights");
            Ok(saved)
        };
        read().with_context(|| path.display().to_string())
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        replace(path, &format!("{MAGIC} {VERSION}\n{}\n", serde_json::to_string(self)?))
    }
}

/// Fails, before any work is done, if the weights should not or cannot go to `path`.
pub fn check_output(path: &Path) -> Result<()> {
    let check = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(Path::is_dir), "its folder does not exist");
        let is_ours = |text: String| text.lines().next() == source::HEADER.lines().next();
        ensure!(existing_text(path)?.is_none_or(is_ours), "not a file of weights, so it is left as it is");
        Ok(())
    };
    check().with_context(|| path.display().to_string())
}

/// Nothing for a file that is missing or empty.
fn existing_text(path: &Path) -> Result<Option<String>> {
    if !path.try_exists()? {
        return Ok(None);
    }
    ensure!(path.is_file(), "not a regular file");
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok((!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned()))
}

/// A killed program leaves either the old file or the new.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(".part");
    let written = fs::write(&draft, text).and_then(|()| fs::rename(&draft, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}
