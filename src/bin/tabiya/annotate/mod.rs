//! Adds the engine's opinion to the games of a PGN file.

mod checksum;
mod comparison;
mod entry;
mod graph;
mod judge;
mod notes;
mod output;
mod pictures;
mod resume;
mod signature;
mod turns;
mod writer;

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use tabiya::{Engine, Limits, OptionInfo, OptionKind};

use crate::common::arguments::jobs_parser;
use crate::common::workers::{self, Stop};
use crate::input::Input;
use crate::progress;
use crate::settings::{EncodingSettings, EngineSettings, LimitSettings};
use entry::{Content, Entry};
use output::{Output, Preparation};
use resume::Earlier;
use writer::{Annotated, Writer};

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
    encoding: EncodingSettings,
    #[command(flatten)]
    limits: LimitSettings,
    /// Games to annotate at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = jobs_parser())]
    jobs: Option<usize>,
    /// Write to a file, in place of standard output; one that holds anything needs --resume or --force
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Go on from where an earlier run left the output file
    #[arg(long, requires = "output", conflicts_with = "json")]
    resume: bool,
    /// Replace what the output file holds
    #[arg(long, requires = "output", conflicts_with = "resume")]
    force: bool,
    /// Draw each game's evaluation graph, as game-00001.svg and so on [default: here]
    #[arg(long, value_name = "DIRECTORY", num_args = 0..=1, default_missing_value = ".")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineSettings,
    /// Print a JSON object a line, one for each game
    #[arg(long)]
    json: bool,
}

/// All that decides the notes. The paths of files are nobody else's business.
fn describe(engine: &Engine, limits: &Limits) -> String {
    let limits = [
        limits.nodes.map(|nodes| format!("{nodes} nodes")),
        limits.depth.map(|depth| format!("depth {depth}")),
        limits.move_time.map(|time| format!("{} ms", time.as_millis())),
    ];
    let option = |OptionInfo { name, kind, default, value, .. }| match kind {
        _ if value == default || value.is_empty() || name == "Cpu" => String::new(),
        OptionKind::File | OptionKind::Directories => format!(", {name}"),
        _ => format!(", {name}={value}"),
    };
    let limits = limits.into_iter().flatten().collect::<Vec<_>>().join(" or ");
    let options: String = engine.options().into_iter().map(option).collect();
    format!("Tabiya {}, {limits} a move{options}", tabiya::VERSION)
}

fn annotate(
    engine: &Engine,
    entry: &Entry,
    limits: &Limits,
    analysis: &str,
    stop: &Stop,
) -> Result<Annotated> {
    let pgn = match &entry.content {
        Content::Game(pgn) => pgn,
        Content::Broken(cause) => bail!("{cause}"),
        Content::Unreadable(_) | Content::Nothing => bail!("this text follows the last game"),
    };
    let annotated = judge::judge(engine, pgn, limits, stop)
        .and_then(|verdicts| Ok(Annotated { pgn: notes::annotated(pgn, &verdicts, analysis)?, verdicts }));
    annotated.with_context(|| format!("line {}", entry.line))
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let (input, reader) = Input::open(&arguments.file, &arguments.encoding)?;
    let path = arguments.output.as_deref().filter(|&path| path != Path::new("-"));
    ensure!(path.is_some() || !arguments.resume, "--resume needs a file for the output");
    input.protect_from(path)?;
    let limits = arguments.limits.or(Limits::nodes(DEFAULT_NODES));
    let jobs = arguments.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    let engines = arguments.engine.engines(jobs)?;
    let analysis = describe(&engines[0], &limits);
    if let Some(directory) = &arguments.svg {
        fs::create_dir_all(directory).with_context(|| format!("cannot make {}", directory.display()))?;
    }
    let (mut entries, mut output, mut earlier) =
        (entry::all(reader, input.is_pipe()), Output::open(path)?, Earlier::default());
    if let Some(path) = path.filter(|_| output.has_text()) {
        let name = path.display();
        ensure!(
            arguments.resume || arguments.force,
            "{name} exists; --resume goes on with it, --force replaces it"
        );
        if arguments.resume {
            earlier = resume::compare(path, &mut entries, &analysis)
                .with_context(|| format!("cannot resume {name}"))?;
        }
        output.preparation =
            Some(if arguments.resume { Preparation::EndWithBlankLine } else { Preparation::Empty });
    }
    let mut writer = Writer::new(arguments, input, output, &earlier)?;
    // Up to here there was nothing to save, so an interrupt could end the program at once.
    progress::catch_interrupts()?;
    let entries = earlier.unfinished.into_iter().chain(entries);
    workers::run_in_order(
        engines.len(),
        entries,
        |index| Ok(&engines[index]),
        |engine, entry, stop| Ok(Some(annotate(engine, entry, &limits, &analysis, stop))),
        |entry, result| writer.take(entry, result).map(ControlFlow::Continue),
    )?;
    writer.finish()
}
