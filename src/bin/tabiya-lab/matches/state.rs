//! The file from which an interrupted match goes on.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::tally::Tally;
use crate::state_file::Kind;

const KIND: Kind = Kind { format: "tabiya-match", version: 1, job: "a match" };

/// Everything that decides the results, by name.
pub type Settings = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct State {
    settings: Settings,
    tally: Tally,
}

/// The tally so far, which is empty if the file is missing or empty.
pub fn resume(path: &Path, settings: &Settings) -> Result<Tally> {
    let Some(saved) = KIND.read::<State>(path)? else {
        // A place that cannot be written to should show before any game is played.
        return save(path, settings, &Tally::default()).map(|()| Tally::default());
    };
    for (name, now) in settings {
        let then = saved.settings.get(name).map_or("missing", String::as_str);
        ensure!(
            then == now,
            "{}: it belongs to another match: the setting `{name}` was `{then}` and is now `{now}`",
            path.display()
        );
    }
    Ok(saved.tally)
}

pub fn save(path: &Path, settings: &Settings, tally: &Tally) -> Result<()> {
    KIND.save(path, &State { settings: settings.clone(), tally: tally.clone() })
}
