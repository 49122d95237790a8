//! Takes the games in order, and writes each as PGN or JSON, with its graph and its page.

use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use serde_json::{Value, json};
use tabiya::{Pgn, Review};

use super::comparison::without_spaces;
use super::entry::{self, Content, Entry};
use super::output::Output;
use super::resume::Earlier;
use super::{Arguments, graph, json, page, pictures};
use crate::input::{self, Input};
use crate::progress;

pub struct Annotated {
    pub pgn: Pgn,
    pub review: Review,
}

pub struct Writer<'a> {
    arguments: &'a Arguments,
    input: Input,
    output: Output,
    bar: ProgressBar,
    annotated: u64,
    broken: u64,
    /// New text for parts of an earlier run's output, and how many more of them are to come.
    replacements: Vec<(Range<u64>, String)>,
    replacements_due: usize,
    has_renamed_picture: bool,
}

impl<'a> Writer<'a> {
    pub fn new(
        arguments: &'a Arguments,
        input: Input,
        output: Output,
        earlier: &Earlier,
    ) -> Result<Writer<'a>> {
        let (annotated, broken) = (earlier.annotated, earlier.complaints.len() as u64);
        let bar = input.bar(annotated + broken, "games", |reader| reader.next_pgn().is_some())?;
        let replacements_due = earlier.unfinished.iter().filter(|entry| entry.replaces.is_some()).count();
        let (replacements, has_renamed_picture) = Default::default();
        let writer = Writer {
            arguments,
            input,
            output,
            bar,
            annotated,
            broken,
            replacements,
            replacements_due,
            has_renamed_picture,
        };
        earlier.complaints.iter().for_each(|complaint| writer.complain(complaint));
        Ok(writer)
    }

    /// No result means that the game was interrupted.
    pub fn take(&mut self, entry: &Entry, result: Option<Result<Annotated>>) -> Result<()> {
        entry.check_readable(&self.input.name)?;
        let is_game = !matches!(entry.content, Content::Nothing);
        let (game, mut object) = match result {
            _ if !is_game => (String::new(), json!({ "error": "this text follows the last game" })),
            Some(Ok(annotated)) => {
                self.annotated += 1;
                self.draw(entry.number, &annotated)?;
                (
                    annotated.pgn.to_string(),
                    if self.arguments.json {
                        json::game(&annotated.pgn, &annotated.review)?
                    } else {
                        json!({})
                    },
                )
            }
            Some(Err(error)) => {
                self.broken += 1;
                self.unannotated(entry, format!("{error:#}"))
            }
            None => self.unannotated(entry, format!("line {}: interrupted", entry.line)),
        };
        let mut text = format!("{}{}{game}", entry.preamble, self.rescued(entry, &game));
        if self.arguments.json {
            (object["game"], object["line"], object["pgn"]) =
                (is_game.then_some(entry.number).into(), is_game.then_some(entry.line).into(), text.into());
            text = format!("{object}\n");
        }
        self.bar.inc(is_game.into());
        let Some(replacement) = &entry.replaces else { return self.bar.suspend(|| self.output.write(&text)) };
        self.replacements.push((replacement.bytes.clone(), text));
        self.replacements_due -= 1;
        if self.replacements_due == 0 {
            self.output.replace(&std::mem::take(&mut self.replacements))
        } else {
            Ok(())
        }
    }

    /// What an earlier run left of the game, as escaped lines, unless that is all in its new text.
    fn rescued(&self, entry: &Entry, game: &str) -> String {
        match entry.replaces.as_ref().and_then(|replacement| replacement.doubtful.as_ref()) {
            Some((line, old)) if !without_spaces(game).starts_with(&without_spaces(old)) => {
                let cause = format!("line {line} of the output began an unfinished game {}", entry.number);
                progress::note(
                    &self.bar,
                    &format!("tabiya: {cause}, which is kept in % lines before the new one"),
                );
                entry::escaped(old)
            }
            _ => String::new(),
        }
    }

    fn complain(&self, cause: &str) {
        progress::note(&self.bar, &format!("tabiya: {}: {cause}", self.input.name));
    }

    fn unannotated(&self, entry: &Entry, cause: String) -> (String, Value) {
        self.complain(&entry.complaint(&cause));
        (entry.copy(), json!({ "error": cause }))
    }

    fn draw(&mut self, number: u64, Annotated { pgn, review }: &Annotated) -> Result<()> {
        if let Some(directory) = &self.arguments.svg {
            self.note_name(
                number,
                pictures::save(directory, number, "svg", pgn, &graph::draw(pgn, review)?)?,
            );
        }
        if let Some(directory) = &self.arguments.html {
            self.note_name(
                number,
                pictures::save(directory, number, "html", pgn, &page::write(pgn, review)?)?,
            );
        }
        Ok(())
    }

    fn note_name(&mut self, number: u64, unusual: Option<PathBuf>) {
        if let Some(path) = unusual
            && !std::mem::replace(&mut self.has_renamed_picture, true)
        {
            let path = path.display();
            progress::note(
                &self.bar,
                &format!("tabiya: other pictures have the usual names, so game {number} is in {path}"),
            );
        }
    }

    pub fn finish(mut self) -> Result<ExitCode> {
        self.bar.finish_and_clear();
        self.output.replace(&self.replacements)?;
        if progress::interrupted() {
            let can_resume = self.arguments.output.is_some();
            let hint = if can_resume { "; --resume goes on" } else { "" };
            progress::note(
                &self.bar,
                &format!("tabiya: interrupted with {} annotated{hint}", self.annotated),
            );
        } else {
            self.output.finish()?;
            ensure!(self.annotated > 0, "{} has no game to annotate", self.input.name);
        }
        Ok(input::exit_code(self.broken))
    }
}
