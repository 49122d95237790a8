//! What the trials have measured so far, as the state file holds it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::suite::Attempt;
use crate::matches::Tally;
use crate::state_file;

const FORMAT: &str = "tabiya-experiment";
const VERSION: u32 = 1;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Stale {
    Refuse,
    Keep,
    Redo,
}

#[derive(Serialize, Deserialize)]
struct Record<T> {
    /// Of the players' searches.
    fingerprint: String,
    result: T,
}

/// By a name that says all that decides a trial's result.
#[derive(Default, Serialize, Deserialize)]
pub struct Records<T>(BTreeMap<String, Record<T>>);

impl<T: Default> Records<T> {
    /// The result so far, to go on from.
    pub fn open(&mut self, name: &str, fingerprint: String, stale: Stale) -> Result<&mut T> {
        let fresh = || Record { fingerprint: fingerprint.clone(), result: T::default() };
        let record = self.0.entry(name.into()).or_insert_with(fresh);
        match stale {
            _ if record.fingerprint == fingerprint => {}
            Stale::Refuse => {
                bail!("the search has changed since `{name}` was run; say --stale redo or --stale keep")
            }
            Stale::Keep => {}
            Stale::Redo => *record = fresh(),
        }
        Ok(&mut record.result)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Results {
    format: String,
    version: u32,
    /// For each position, an attempt by each player in turn.
    pub suites: Records<Vec<Attempt>>,
    pub matches: Records<Tally>,
}

impl Results {
    pub fn resume(path: &Path) -> Result<Results> {
        let saved = state_file::read(path, FORMAT, VERSION, "an experiment");
        let fresh = || Results { format: FORMAT.into(), version: VERSION, ..Results::default() };
        let results = saved.with_context(|| path.display().to_string())?.unwrap_or_else(fresh);
        // A place that cannot be written to should show before anything is measured.
        state_file::save(path, &results)?;
        Ok(results)
    }
}
