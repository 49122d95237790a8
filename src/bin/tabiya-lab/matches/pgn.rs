//! The games of a match as PGN.

use std::fs::{File, OpenOptions};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tabiya::{Pgn, Reader};

use super::limit::Limit;
use super::play::{Conditions, Played, Termination};
use crate::common::append;
use crate::uci::Fault;

/// By White's half points.
const RESULTS: [&str; 3] = ["0-1", "1/2-1/2", "1-0"];

pub struct PgnFile {
    file: File,
    path: PathBuf,
    /// What ends an unfinished last line of the file as it was found.
    separator: &'static str,
}

impl PgnFile {
    pub fn open_to_append(path: &Path) -> Result<PgnFile> {
        // A slip of the hand could name the openings or the state.
        let is_foreign = path.is_file() && Reader::open(path)?.next_pgn().is_some_and(|first| first.is_err());
        ensure!(!is_foreign, "{}: it does not begin with a game, so it is left as it is", path.display());
        let file = OpenOptions::new().append(true).create(true).open(path);
        let file = file.with_context(|| path.display().to_string())?;
        let separator = if file.metadata()?.len() == 0 { "" } else { "\n" };
        Ok(PgnFile { file, path: path.into(), separator })
    }

    pub fn append(&mut self, pair: &[Played; 2], number: u64, conditions: &Conditions) -> Result<()> {
        let mut text = std::mem::take(&mut self.separator).to_owned();
        for (leg, played) in (1..).zip(pair) {
            text += &record(played, format!("{number}.{leg}"), conditions)?.to_string();
        }
        append::whole(&self.file, &text).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn record(played: &Played, round: String, conditions: &Conditions) -> Result<Pgn> {
    let [white, black] = played.seats.map(|index| conditions.engines[index].to_string());
    let limits = played.seats.map(|index| conditions.limits[index]);
    let mut tags = vec![
        ("Event", "tabiya-lab match".into()),
        ("Round", round),
        ("White", white),
        ("Black", black),
        ("Result", RESULTS[usize::from(played.result)].into()),
        ("Termination", termination(&played.termination).into()),
    ];
    match limits {
        [Limit::Clock { .. }, _] if limits[0] == limits[1] => {
            tags.push(("TimeControl", limits[0].to_string()))
        }
        [white, black] => tags.extend([("WhiteLimit", white.to_string()), ("BlackLimit", black.to_string())]),
    }
    let mut pgn = Pgn::from_game(&played.game)?;
    tags.iter().try_for_each(|(name, value)| pgn.set_tag(name, value))?;
    Ok(pgn)
}

fn termination(termination: &Termination) -> &'static str {
    match termination {
        Termination::Rules => "normal",
        Termination::Adjudication => "adjudication",
        Termination::Forfeit(_, Fault::TimeLoss) => "time forfeit",
        Termination::Forfeit(_, Fault::IllegalMove(_)) => "rules infraction",
        Termination::Forfeit(_, Fault::Crash | Fault::Hang) => "abandoned",
    }
}
