//! JSON files from which an interrupted job goes on. Each names its format and version.

use std::fs::{self, File};
use std::io::{BufReader, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Gives `None` if the file is missing or empty. `job` is what it should belong to: "a match".
pub fn read<T: DeserializeOwned>(path: &Path, format: &str, version: u32, job: &str) -> Result<Option<T>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        file => file?,
    };
    ensure!(file.metadata()?.is_file(), "not a regular file");
    if file.metadata()?.len() == 0 {
        return Ok(None);
    }
    let foreign = || format!("not the state file of {job}");
    let value: Value = serde_json::from_reader(BufReader::new(file)).with_context(foreign)?;
    ensure!(value["format"] == format, foreign());
    let found = &value["version"];
    ensure!(*found == version, "state file version {found}; this program reads version {version}");
    serde_json::from_value(value).context("the state file is damaged")
}

pub fn save(path: &Path, state: &impl Serialize) -> Result<()> {
    replace(path, &(serde_json::to_string_pretty(state)? + "\n"))
}

/// Replaces a file in one step, so that a killed program leaves the old text or the new.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(".part");
    fs::write(&draft, text)
        .and_then(|()| fs::rename(&draft, path))
        .with_context(|| format!("cannot write {}", path.display()))
}
