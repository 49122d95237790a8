//! The file from which an interrupted match goes on.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufReader, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::tally::Tally;

const FORMAT: &str = "tabiya-match";
const VERSION: u32 = 1;

/// Everything that decides the results, by name.
pub type Settings = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
pub struct State {
    format: String,
    version: u32,
    settings: Settings,
    pub tally: Tally,
}

impl State {
    pub fn new(settings: Settings) -> State {
        State { format: FORMAT.into(), version: VERSION, settings, tally: Tally::default() }
    }

    /// Takes over the tally from the file, unless it is missing or empty.
    pub fn resume(&mut self, path: &Path) -> Result<()> {
        self.read(path).with_context(|| path.display().to_string())?;
        // A place that cannot be written to should show before any game is played.
        self.save(path)
    }

    fn read(&mut self, path: &Path) -> Result<()> {
        let file = match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            file => file?,
        };
        ensure!(file.metadata()?.is_file(), "not a regular file");
        if file.metadata()?.len() == 0 {
            return Ok(());
        }
        let foreign = "not the state file of a match";
        let value: Value = serde_json::from_reader(BufReader::new(file)).context(foreign)?;
        ensure!(value["format"] == FORMAT, foreign);
        let version = &value["version"];
        ensure!(*version == VERSION, "state file version {version}; this program reads version {VERSION}");
        let saved: State = serde_json::from_value(value).context("the state file is damaged")?;
        for (name, now) in &self.settings {
            let then = saved.settings.get(name).map_or("missing", String::as_str);
            if then != now {
                bail!("it belongs to another match: the setting `{name}` was `{then}` and is now `{now}`");
            }
        }
        self.tally = saved.tally;
        Ok(())
    }

    /// Replaces the file in one step, so that a killed program leaves the old state or the new.
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut draft = path.as_os_str().to_owned();
        draft.push(".part");
        fs::write(&draft, serde_json::to_string_pretty(self)? + "\n")
            .and_then(|()| fs::rename(&draft, path))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
