//! Turns the games of a PGN file into puzzles.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use tabiya::internals::review::checksum;
use tabiya::{Analysis, Color, Engine, ErrorKind, Limits, Notation, Pgn, Puzzle};

use crate::common::arguments::jobs_parser;
use crate::common::workers::{self, Stop};
use crate::input::{self, Input};
use crate::progress;
use crate::run_analysis::run_analysis;
use crate::settings::{DEFAULT_NODES, EncodingSettings, EngineSettings, LimitSettings};

const COLUMNS: &str = "PuzzleId,FEN,Moves,Rating,Themes\n";

/// Finds puzzles in the games of a PGN file, and prints them as CSV in the columns of Lichess's database
///
/// A puzzle's first move is the opponent's mistake. After it, one move wins at each of the solver's steps. A
/// broken game is reported with its line, and makes the exit status 3.
#[derive(clap::Args)]
pub struct Arguments {
    /// A PGN file, or - for standard input
    file: PathBuf,
    /// Only the puzzles that this player, as the White or the Black tag has the name, had to solve
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    encoding: EncodingSettings,
    #[command(flatten)]
    limits: LimitSettings,
    /// Games to search at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = jobs_parser())]
    jobs: Option<usize>,
    #[command(flatten)]
    engine: EngineSettings,
}

/// The sides that the player has in a game, or both if nobody is named.
fn solvers(pgn: &Pgn, player: Option<&str>) -> Vec<Color> {
    let plain = |name: &str| name.trim().to_lowercase();
    let plays = |side: &Color| {
        player.is_none_or(|player| pgn.tag(&side.to_string()).map(plain) == Some(plain(player)))
    };
    Color::ALL.into_iter().filter(plays).collect()
}

/// No field can hold a comma or a quote.
fn row(puzzle: &Puzzle) -> Result<String> {
    let (fen, moves) = (puzzle.before.fen(), puzzle.before.format_line(&puzzle.moves, Notation::Uci)?);
    let id = [checksum::of(&[&fen, &moves]), checksum::of(&[&moves, &fen])];
    Ok(format!("{:08x}{:08x},{fen},{moves},{},{}\n", id[0], id[1], puzzle.rating, puzzle.themes.join(" ")))
}

fn rows(engine: &Engine, pgn: &Pgn, solvers: &[Color], limits: &Limits, stop: &Stop) -> Result<String> {
    let solver = match *solvers {
        [] => return Ok(String::new()),
        [side] => Some(side),
        _ => None,
    };
    run_analysis(engine, Analysis::puzzles_of_pgn(pgn, solver, limits)?, stop)?.iter().map(row).collect()
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let (input, mut reader) = Input::open(&arguments.file, &arguments.encoding)?;
    input.protect_from(None)?;
    let (limits, player) = (arguments.limits.or(Limits::nodes(DEFAULT_NODES)), arguments.player.as_deref());
    let jobs = arguments.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    let engines = arguments.engine.engines(jobs)?;
    let bar = input.bar(0, "games", |reader| reader.next_pgn().is_some())?;
    let (mut searched, mut broken) = (0, 0);
    progress::catch_interrupts()?;
    workers::run_in_order(
        engines.len(),
        std::iter::from_fn(move || reader.next_pgn()),
        |index| Ok(&engines[index]),
        |engine, game, stop| match game {
            Ok(pgn) => rows(engine, pgn, &solvers(pgn, player), &limits, stop).map(Some),
            Err(_) => Ok(Some(String::new())),
        },
        |game, rows| {
            bar.inc(1);
            match game {
                Ok(pgn) if !solvers(pgn, player).is_empty() => {
                    let text =
                        if searched == 0 { COLUMNS } else { "" }.to_owned() + &rows.unwrap_or_default();
                    bar.suspend(|| io::stdout().write_all(text.as_bytes()))?;
                    searched += 1;
                }
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::InvalidData => {
                    progress::note(&bar, &format!("tabiya: {}: {error}", input.name));
                    broken += 1;
                }
                Err(error) => bail!("cannot read {}: {error}", input.name),
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    let whose = player.map(|player| format!(" of {player}")).unwrap_or_default();
    ensure!(searched > 0 || progress::interrupted(), "{} has no game{whose}", input.name);
    Ok(input::exit_code(broken))
}
