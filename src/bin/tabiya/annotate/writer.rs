//! Takes the games in order, and writes each as PGN or JSON, with its graph.

use std::fs;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use serde_json::{Map, Value, json};
use tabiya::{Color, Pgn};

use super::entry::Entry;
use super::judge::{self, Verdict};
use super::output::Output;
use super::resume::Earlier;
use super::{Arguments, graph};
use crate::input::{self, Input};
use crate::{progress, show};

pub struct Annotated {
    pub pgn: Pgn,
    pub verdicts: Vec<Verdict>,
}

pub struct Writer<'a> {
    arguments: &'a Arguments,
    input: Input,
    output: Output,
    bar: ProgressBar,
    annotated: u64,
    broken: u64,
}

impl<'a> Writer<'a> {
    pub fn new(
        arguments: &'a Arguments,
        input: Input,
        output: Output,
        earlier: &Earlier,
    ) -> Result<Writer<'a>> {
        let (annotated, broken) = (earlier.annotated, earlier.broken.len() as u64);
        let bar = input.bar(annotated + broken, "games", |reader| reader.next_pgn().is_some())?;
        let writer = Writer { arguments, input, output, bar, annotated, broken };
        earlier.broken.iter().for_each(|error| writer.complain(&error.to_string()));
        Ok(writer)
    }

    /// No result means that the game was interrupted.
    pub fn take(&mut self, entry: &Entry, result: Option<Result<Annotated>>) -> Result<()> {
        entry.check_readable(&self.input.name)?;
        let (mut text, mut object) = match result {
            Some(Ok(annotated)) => {
                self.annotated += 1;
                self.draw(entry.number, &annotated)?;
                (annotated.pgn.to_string(), if self.arguments.json { as_json(&annotated) } else { json!({}) })
            }
            Some(Err(error)) => {
                self.broken += 1;
                self.unannotated(entry, format!("{error:#}"))
            }
            None => self.unannotated(entry, format!("line {}: interrupted", entry.line)),
        };
        if self.arguments.json {
            (object["game"], object["line"], object["pgn"]) =
                (entry.number.into(), entry.line.into(), text.into());
            text = format!("{object}\n");
        }
        self.bar.inc(1);
        self.bar.suspend(|| self.output.write(&text))
    }

    fn complain(&self, cause: &str) {
        progress::note(&self.bar, &format!("tabiya: {}: {cause}", self.input.name));
    }

    fn unannotated(&self, entry: &Entry, cause: String) -> (String, Value) {
        let text = entry.copy();
        if text.is_empty() {
            self.complain(&cause);
        } else {
            self.complain(&format!("{cause}; game {} is copied as it stands", entry.number));
        }
        (text, json!({ "error": cause }))
    }

    fn draw(&self, number: u64, annotated: &Annotated) -> Result<()> {
        let Some(directory) = &self.arguments.svg else { return Ok(()) };
        let path = directory.join(format!("game-{number:05}.svg"));
        self.input.protect_from(Some(&path))?;
        fs::write(&path, graph::draw(&annotated.pgn, &annotated.verdicts))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn finish(self) -> Result<ExitCode> {
        self.bar.finish_and_clear();
        if progress::interrupted() {
            let can_resume = self.arguments.output.is_some() && !self.arguments.json;
            let hint = if can_resume { "; --resume goes on" } else { "" };
            progress::note(
                &self.bar,
                &format!("tabiya: interrupted with {} annotated{hint}", self.annotated),
            );
        } else {
            ensure!(self.annotated > 0, "{} has no game to annotate", self.input.name);
        }
        Ok(input::exit_code(self.broken))
    }
}

fn as_json(Annotated { pgn, verdicts }: &Annotated) -> Value {
    let describe = |verdict: &Verdict| {
        json!({
            "number": verdict.ply / 2 + 1,
            "side": verdict.side.to_string().to_lowercase(),
            "san": verdict.san,
            "eval": show::score_json(verdict.evaluation(verdict.score)),
            "best": verdict.best_san,
            "best_eval": show::score_json(verdict.evaluation(verdict.best_score)),
            "loss": (verdict.loss() * 100.0).floor() / 100.0,
            "mark": verdict.mark().map(|mark| mark.name.to_lowercase()),
        })
    };
    let [white, black] = Color::ALL.map(|side| judge::accuracy(verdicts, side));
    json!({
        "tags": pgn.tags().map(|(name, value)| (name.into(), value.into())).collect::<Map<_, _>>(),
        "accuracy": { "white": white, "black": black },
        "moves": verdicts.iter().map(describe).collect::<Vec<_>>(),
    })
}
