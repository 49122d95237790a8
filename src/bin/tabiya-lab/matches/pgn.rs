//! The games of a match as PGN.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tabiya::Color;
use tabiya::internals::notation::{fen, san};

use super::limit::Limit;
use super::play::{Conditions, Played, Termination};
use crate::uci::Fault;

const LINE_WIDTH: usize = 79;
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
        let file = OpenOptions::new().append(true).create(true).open(path);
        let file = file.with_context(|| path.display().to_string())?;
        let separator = if file.metadata()?.len() == 0 { "" } else { "\n" };
        Ok(PgnFile { file, path: path.into(), separator })
    }

    pub fn append(&mut self, pair: &[Played; 2], number: u64, conditions: &Conditions) -> Result<()> {
        let mut text = std::mem::take(&mut self.separator).to_owned();
        for (leg, played) in (1..).zip(pair) {
            text += &tags(played, format!("{number}.{leg}"), conditions);
            text += &format!("\n{}\n\n", wrap(&move_words(played)));
        }
        self.file.write_all(text.as_bytes()).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn tags(played: &Played, round: String, conditions: &Conditions) -> String {
    let [white, black] = played.seats.map(|index| conditions.engines[index].to_string());
    let limits = played.seats.map(|index| conditions.limits[index]);
    let mut tags = vec![
        ("Event", "tabiya-lab match".into()),
        ("Site", "?".into()),
        ("Date", "????.??.??".into()),
        ("Round", round),
        ("White", white),
        ("Black", black),
        ("Result", RESULTS[usize::from(played.result)].into()),
        ("SetUp", "1".into()),
        ("FEN", fen::write(&played.game.positions()[0], fen::CastlingStyle::Wings)),
        ("Termination", termination(&played.termination).into()),
    ];
    tags.extend(played.game.is_chess960().then(|| ("Variant", "Chess960".into())));
    match limits {
        [Limit::Clock { .. }, _] if limits[0] == limits[1] => {
            tags.push(("TimeControl", limits[0].to_string()))
        }
        [white, black] => tags.extend([("WhiteLimit", white.to_string()), ("BlackLimit", black.to_string())]),
    }
    tags.iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escape(value))).collect()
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

fn escape(value: &str) -> String {
    value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ")
}

fn move_words(played: &Played) -> Vec<String> {
    let moves = played.game.positions().iter().zip(played.game.moves()).enumerate();
    let numbered = moves.map(|(ply, (position, &mv))| {
        let (number, san) = (position.fullmove_number(), san::write(position, mv));
        match position.side_to_move() {
            Color::White => format!("{number}. {san}"),
            Color::Black if ply == 0 => format!("{number}... {san}"),
            Color::Black => san,
        }
    });
    numbered.chain([RESULTS[usize::from(played.result)].into()]).collect()
}

fn wrap(words: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < LINE_WIDTH => line.extend([" ", word]),
            _ => lines.push(word.clone()),
        }
    }
    lines.join("\n")
}
