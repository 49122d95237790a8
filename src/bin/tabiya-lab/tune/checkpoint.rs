//! The file from which an interrupted run goes on.

use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::adam::Adam;
use crate::state_file::Kind;

const KIND: Kind = Kind { format: "tabiya-tune", version: 1, job: "a tuning run" };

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
        let Some(saved) = KIND.read::<Checkpoint>(path)? else { return Ok(self) };
        let (name, then, now) = (path.display(), &saved.recipe, &self.recipe);
        ensure!(then == now, "{name}: it belongs to another run, which had {then}; this one has {now}");
        ensure!(saved.adam.has_shape_of(&self.adam), "{name}: the state file has another number of weights");
        Ok(saved)
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        KIND.save(path, self)
    }
}
