//! The file from which an interrupted match goes on.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::tally::Tally;
use crate::state_file;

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
        let Some(saved) = state_file::read::<State>(path, FORMAT, VERSION, "a match")? else { return Ok(()) };
        for (name, now) in &self.settings {
            let then = saved.settings.get(name).map_or("missing", String::as_str);
            if then != now {
                bail!("it belongs to another match: the setting `{name}` was `{then}` and is now `{now}`");
            }
        }
        self.tally = saved.tally;
        Ok(())
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        state_file::save(path, self)
    }
}
