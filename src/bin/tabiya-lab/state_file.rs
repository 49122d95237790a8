//! JSON files from which an interrupted job goes on. Each names its format and version.

use std::fs::{self, File};
use std::io::{BufReader, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::files;

#[derive(Serialize)]
pub struct Kind {
    pub format: &'static str,
    pub version: u32,
    /// What messages say that the file belongs to: "a match".
    #[serde(skip)]
    pub job: &'static str,
}

#[derive(Serialize)]
struct Labelled<'a, T> {
    #[serde(flatten)]
    kind: &'a Kind,
    #[serde(flatten)]
    state: &'a T,
}

impl Kind {
    /// Gives `None` if the file is missing or empty.
    pub fn read<T: DeserializeOwned>(&self, path: &Path) -> Result<Option<T>> {
        let read = || {
            let metadata = match fs::metadata(path) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
                metadata => metadata?,
            };
            // To open a FIFO would block.
            ensure!(metadata.is_file(), "not a regular file");
            if metadata.len() == 0 {
                return Ok(None);
            }
            let foreign = || format!("not the state file of {}", self.job);
            let value: Value =
                serde_json::from_reader(BufReader::new(File::open(path)?)).with_context(foreign)?;
            ensure!(value["format"] == self.format, foreign());
            let (found, version) = (&value["version"], self.version);
            ensure!(*found == version, "state file version {found}; this program reads version {version}");
            serde_json::from_value(value).context("the state file is damaged")
        };
        read().with_context(|| path.display().to_string())
    }

    pub fn save(&self, path: &Path, state: &impl Serialize) -> Result<()> {
        files::replace(path, serde_json::to_string_pretty(&Labelled { kind: self, state })? + "\n")
    }
}
