//! What the trials have measured so far, as the state file holds it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::suite::Attempt;
use crate::matches::Tally;
use crate::state_file::Kind;

const KIND: Kind = Kind { format: "tabiya-experiment", version: 1, job: "an experiment" };

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Stale {
    /// Stop with an error
    Refuse,
    /// Use them all the same
    Keep,
    /// Measure again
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
    /// For each position, an attempt by each player in turn.
    pub suites: Records<Vec<Attempt>>,
    pub matches: Records<Tally>,
}

impl Results {
    pub fn resume(path: &Path) -> Result<Results> {
        let results: Results = KIND.read(path)?.unwrap_or_default();
        // A place that cannot be written to should show before anything is measured.
        results.save(path)?;
        Ok(results)
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        KIND.save(path, self)
    }
}
