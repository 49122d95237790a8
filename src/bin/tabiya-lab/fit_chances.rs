//! Fits the review's curve of winning chances to the evaluations that Lichess gave to its games.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use tabiya::internals::review::{LOG_ODDS_PER_CENTIPAWN, turns};
use tabiya::{Color, Engine, Limits, Pgn, PgnItem, Reader, Score};

use crate::common::arguments::{self, Setting, jobs_parser};
use crate::common::workers::{self, Stop};
use crate::{console, progress};

const LICHESS_LOG_ODDS_PER_CENTIPAWN: f64 = 0.003_682;
/// Neighbouring positions say nearly the same. It is odd, so that both sides have their turn.
const PLIES_BETWEEN_SAMPLES: usize = 7;
/// The candidates are multiples of this.
const STEP: f64 = 0.000_05;

/// Finds the slope at which our scores give the winning chances that Lichess's evaluations give
#[derive(clap::Args)]
pub struct Arguments {
    /// Games with Lichess's [%eval] comments
    file: PathBuf,
    /// Use only the first so many, and leave the others for tests
    #[arg(long, default_value_t = 500)]
    games: usize,
    /// The nodes of each search
    #[arg(long, default_value_t = 20_000)]
    nodes: u64,
    /// An engine option; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<Setting>,
    /// Games to search at once
    #[arg(long, default_value_t = 1, value_parser = jobs_parser())]
    jobs: usize,
}

fn chance(log_odds: f64) -> f64 {
    100.0 / (1.0 + (-log_odds).exp())
}

/// White's centipawns in a comment, unless it has a mate.
fn evaluation(item: &PgnItem) -> Option<f64> {
    let PgnItem::Comment(text) = item else { return None };
    Some(100.0 * text.split_once("[%eval ")?.1.split([']', ',']).next()?.parse::<f64>().ok()?)
}

/// Our centipawns, and Lichess's chance.
fn samples(engine: &Engine, pgn: &Pgn, nodes: u64, stop: &Stop) -> Result<Vec<(f64, f64)>> {
    engine.reset()?;
    let mut samples = Vec::new();
    let comments = turns::with_main_line(pgn.items()).enumerate().filter(|(_, (_, is_main))| *is_main);
    let evaluations = comments.filter_map(|(index, (item, _))| Some((index, evaluation(item)?)));
    for (index, theirs) in evaluations.step_by(PLIES_BETWEEN_SAMPLES) {
        let game = pgn.game_before(index);
        let report = stop.wait_for(&engine.start(&game, &Limits::nodes(nodes))?)?;
        if let Some(Score::Centipawns(ours)) = report.lines.first().map(|line| line.score) {
            let ours = if game.side_to_move() == Color::White { ours } else { -ours };
            samples.push((ours.into(), chance(LICHESS_LOG_ODDS_PER_CENTIPAWN * theirs)));
        }
    }
    Ok(samples)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (mut reader, mut all) = (Reader::open(&arguments.file)?, Vec::new());
    let bar = progress::bar(0, arguments.games as u64, "games");
    workers::run_in_order(
        arguments.jobs,
        std::iter::from_fn(move || reader.next_pgn()).take(arguments.games),
        |_| arguments::engine(&[], &arguments.options),
        |engine, pgn, stop| samples(engine, &pgn.clone()?, arguments.nodes, stop).map(Some),
        |_, samples| {
            bar.inc(1);
            all.extend(samples.into_iter().flatten());
            Ok(ControlFlow::Continue(()))
        },
    )?;
    bar.finish_and_clear();
    ensure!(!progress::interrupted(), "interrupted");
    ensure!(!all.is_empty(), "{} has no [%eval] comments", arguments.file.display());
    let error = |slope: f64| {
        (all.iter().map(|&(ours, theirs)| (chance(slope * ours) - theirs).powi(2)).sum::<f64>()
            / all.len() as f64)
            .sqrt()
    };
    let slopes = (1..=600).map(|steps| (f64::from(steps) * STEP, error(f64::from(steps) * STEP)));
    let (slope, least) = slopes.fold((0.0, f64::MAX), |best, next| if next.1 < best.1 { next } else { best });
    console::print(&format!(
        "LOG_ODDS_PER_CENTIPAWN = {slope:.5}, from {} positions, with a root mean square error of {least:.2} points; \
         the present {LOG_ODDS_PER_CENTIPAWN} has {:.2}",
        all.len(),
        error(LOG_ODDS_PER_CENTIPAWN),
    ))
}
