//! Engine options and numbers of jobs, as a command line gives them.

use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use clap::builder::RangedU64ValueParser;
use tabiya::Engine;

const MAX_JOBS: u64 = 1024;

pub fn jobs_parser() -> RangedU64ValueParser<usize> {
    (1..=MAX_JOBS).into()
}

/// `NAME=VALUE`.
#[derive(Clone, Debug)]
pub struct Setting {
    pub name: String,
    pub value: String,
}

impl Setting {
    pub fn new(name: &str, value: impl ToString) -> Setting {
        Setting { name: name.into(), value: value.to_string() }
    }
}

impl FromStr for Setting {
    type Err = Error;

    fn from_str(text: &str) -> Result<Setting> {
        // A line break would smuggle a second command to a UCI engine.
        ensure!(!text.contains(char::is_control), "the option {text:?} holds a control character");
        let (name, value) =
            text.split_once('=').with_context(|| format!("the engine option {text:?} is not NAME=VALUE"))?;
        Ok(Setting::new(name.trim(), value.trim()))
    }
}

/// An engine with a command's own defaults, and the user's settings over them.
pub fn engine(defaults: &[Setting], chosen: &[Setting]) -> Result<Engine> {
    let engine = Engine::new()?;
    defaults.iter().chain(chosen).try_for_each(|Setting { name, value }| engine.set_option(name, value))?;
    Ok(engine)
}
