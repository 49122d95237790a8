//! Adds the engine's opinion to the games of a PGN file.

mod graph;
mod judge;
mod notes;
mod resume;

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use serde_json::{Map, Value, json};
use tabiya::{Color, Engine, ErrorKind, Limits, Pgn, Reader};

use crate::input::{self, Input};
use crate::settings::{self, EngineSettings, LimitSettings};
use crate::{parallel, progress, show};
use judge::Verdict;

const DEFAULT_NODES: u64 = 100_000;

/// Adds evaluations, marks, better lines and accuracies to the games of a PGN file
///
/// Each move gets 100,000 nodes unless a limit is given. With a limit of nodes or depth, the output is the
/// same on every run and for any number of jobs. A broken game is reported with its line, is copied as it
/// stands, and makes the exit status 3. Ctrl-C keeps every finished game.
#[derive(clap::Args)]
pub struct Arguments {
    /// A PGN file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    limits: LimitSettings,
    /// Games to annotate at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = settings::jobs_parser())]
    jobs: Option<usize>,
    /// Write to a file, in place of standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Go on from where an earlier run left the output file
    #[arg(long, requires = "output", conflicts_with = "json")]
    resume: bool,
    /// Draw each game's evaluation graph, as game-00001.svg and so on
    #[arg(long, value_name = "DIRECTORY", num_args = 0..=1, default_missing_value = ".")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineSettings,
    /// Print a JSON object a line, one for each game
    #[arg(long)]
    json: bool,
}

/// A game of the input, whole or broken.
struct Entry {
    number: u64,
    line: u64,
    text: String,
    game: tabiya::Result<Pgn>,
}

struct Annotated {
    pgn: Pgn,
    verdicts: Vec<Verdict>,
}

fn entries(mut reader: Reader<'static>) -> impl Iterator<Item = Entry> {
    (1..).map_while(move |number| {
        let game = reader.next_pgn()?;
        Some(Entry { number, line: reader.line(), text: reader.text().into(), game })
    })
}

fn describe(limits: &Limits) -> String {
    let limits = [
        limits.nodes.map(|nodes| format!("{nodes} nodes")),
        limits.depth.map(|depth| format!("depth {depth}")),
        limits.move_time.map(|time| format!("{} ms", time.as_millis())),
    ];
    format!(
        "Tabiya {}, {} a move",
        tabiya::VERSION,
        limits.into_iter().flatten().collect::<Vec<_>>().join(" or ")
    )
}

fn annotate(engine: &Engine, entry: &Entry, limits: &Limits) -> Result<Annotated> {
    let pgn = entry.game.as_ref().map_err(Clone::clone)?;
    let annotated = judge::judge(engine, pgn, limits).and_then(|verdicts| {
        Ok(Annotated { pgn: notes::annotated(pgn, &verdicts, &describe(limits))?, verdicts })
    });
    annotated.with_context(|| format!("line {}", entry.line))
}

/// Opens the output, of which the first bytes are kept.
fn open(path: &Path, kept_bytes: u64) -> io::Result<Box<dyn Write>> {
    if path.is_file() {
        OpenOptions::new().write(true).open(path)?.set_len(kept_bytes)?;
    }
    Ok(Box::new(OpenOptions::new().append(true).create(true).open(path)?))
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    progress::catch_interrupts()?;
    let (input, reader) = Input::open(&arguments.file)?;
    let output = arguments.output.as_deref().filter(|&path| path != Path::new("-"));
    input.protect_from(output)?;
    let limits = arguments.limits.or(Limits::nodes(DEFAULT_NODES));
    let jobs = arguments.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    let engines = arguments.engine.engines(jobs)?;
    if let Some(directory) = &arguments.svg {
        fs::create_dir_all(directory).with_context(|| format!("cannot make {}", directory.display()))?;
    }
    let mut entries = entries(reader).peekable();
    let (done, kept_bytes) = match output.filter(|path| arguments.resume && path.exists()) {
        Some(path) => resume::skip_done(path, &mut entries, &describe(&limits))?,
        None => (0, 0),
    };
    let bar = input.bar(done, "games", |reader| reader.next_pgn().is_some())?;
    let mut writer =
        Writer { arguments, input, bar, output, kept_bytes, sink: None, annotated: 0, broken: 0 };
    let work = move |engine: &Engine, entry: &Entry| annotate(engine, entry, &limits);
    parallel::run(engines, entries, work, |entry, result| writer.take(entry, result))?;
    writer.finish(done)
}

struct Writer<'a> {
    arguments: &'a Arguments,
    input: Input,
    bar: ProgressBar,
    output: Option<&'a Path>,
    kept_bytes: u64,
    /// Opened for the first game, so that an input without any leaves an old output alone.
    sink: Option<Box<dyn Write>>,
    annotated: u64,
    broken: u64,
}

impl Writer<'_> {
    fn take(&mut self, entry: &Entry, result: Option<Result<Annotated>>) -> Result<()> {
        if let Err(error) = &entry.game {
            ensure!(error.kind() == ErrorKind::InvalidData, "cannot read {}: {error}", self.input.name);
        }
        let (text, mut object) = match result {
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
        self.bar.inc(1);
        if !self.arguments.json {
            return if text.is_empty() { Ok(()) } else { self.write(&text) };
        }
        (object["game"], object["line"], object["pgn"]) =
            (entry.number.into(), entry.line.into(), text.into());
        self.write(&format!("{object}\n"))
    }

    fn unannotated(&self, entry: &Entry, cause: String) -> (String, Value) {
        let text = match &entry.game {
            Ok(pgn) => pgn.to_string(),
            Err(_) if entry.text.is_empty() => String::new(),
            // A comment that is left open would swallow the next game in other programs.
            Err(_) if entry.text.rfind('{') > entry.text.rfind('}') => format!("{}}}\n\n", entry.text),
            Err(_) => format!("{}\n\n", entry.text),
        };
        let fate = if text.is_empty() {
            String::new()
        } else {
            format!("; game {} is copied as it stands", entry.number)
        };
        progress::note(&self.bar, &format!("tabiya: {}: {cause}{fate}", self.input.name));
        (text, json!({ "error": cause }))
    }

    fn draw(&self, number: u64, annotated: &Annotated) -> Result<()> {
        let Some(directory) = &self.arguments.svg else { return Ok(()) };
        let path = directory.join(format!("game-{number:05}.svg"));
        self.input.protect_from(Some(&path))?;
        fs::write(&path, graph::draw(&annotated.pgn, &annotated.verdicts))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// A game goes out in one piece, and at once.
    fn write(&mut self, text: &str) -> Result<()> {
        let written = self.bar.suspend(|| {
            let sink = match (&mut self.sink, self.output) {
                (Some(sink), _) => sink,
                (empty, Some(path)) => empty.insert(open(path, self.kept_bytes)?),
                (empty, None) => empty.insert(Box::new(io::stdout())),
            };
            sink.write_all(text.as_bytes()).and_then(|()| sink.flush())
        });
        written.with_context(|| {
            format!("cannot write {}", self.output.unwrap_or(Path::new("the output")).display())
        })
    }

    fn finish(self, done_before: u64) -> Result<ExitCode> {
        self.bar.finish_and_clear();
        let annotated = done_before + self.annotated;
        if progress::interrupted() {
            let hint = if self.output.is_some() && !self.arguments.json { "; --resume goes on" } else { "" };
            progress::note(&self.bar, &format!("tabiya: interrupted with {annotated} annotated{hint}"));
        } else {
            ensure!(annotated > 0, "{} has no game to annotate", self.input.name);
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
