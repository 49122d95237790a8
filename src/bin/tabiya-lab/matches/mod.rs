//! `match`: paired games between two UCI engines.

mod limit;
mod pgn;
mod play;
mod series;
mod state;
mod tally;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;
use tabiya::internals::chess::Position;
use tabiya::{Game, Rules};

use crate::adjudication::Adjudication;
use crate::common::arguments::{Setting, jobs_parser};
use crate::uci::{self, Launch, Spec};
use crate::{console, openings};
pub use limit::Limit;
use pgn::PgnFile;
pub use play::Conditions;
use play::Played;
pub use series::Series;
use state::Settings;
use tally::SPRT_BOUND;
pub use tally::{MOST_ELO, Tally};

pub const HASH_MEGABYTES: u32 = 16;

/// Play paired games between two UCI engines, and measure the first against the second
#[derive(clap::Args)]
pub struct Arguments {
    /// A command, then any UCI options, separated by commas: ./tabiya,Threads=2
    first: Spec,
    /// The opponent, in the same form
    second: Spec,
    /// Openings to play, each with both colours
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    pairs: u32,
    /// Seconds a game + seconds a move [default: 2+0.02]
    #[arg(long, group = "limit", value_parser = Limit::parse_clock)]
    tc: Option<Limit>,
    /// Nodes a move, in place of a clock
    #[arg(long, group = "limit", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Depth of each search, in place of a clock
    #[arg(long, group = "limit", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// A clock for the second engine alone
    #[arg(long, value_name = "TC", group = "second_limit", value_parser = Limit::parse_clock)]
    second_tc: Option<Limit>,
    /// Nodes a move for the second engine alone
    #[arg(long, value_name = "NODES", group = "second_limit", value_parser = value_parser!(u64).range(1..))]
    second_nodes: Option<u64>,
    /// A depth for the second engine alone
    #[arg(long, value_name = "DEPTH", group = "second_limit", value_parser = value_parser!(u32).range(1..))]
    second_depth: Option<u32>,
    /// A file with one FEN or EPD record a line [default: random moves]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Games at once
    #[arg(long, default_value_t = 2, value_parser = jobs_parser())]
    jobs: usize,
    /// Play Chess960
    #[arg(long)]
    chess960: bool,
    /// Do not adjudicate by the engines' scores
    #[arg(long)]
    play_out: bool,
    /// Stop once the games decide between these two Elo differences, and fail unless it is the higher
    #[arg(long, num_args = 2, action = clap::ArgAction::Set, value_names = ["ELO0", "ELO1"])]
    #[arg(allow_negative_numbers = true, value_parser = parse_elo)]
    sprt: Vec<f64>,
    /// Fail if the first engine's Elo is below this
    #[arg(long, value_name = "ELO", allow_negative_numbers = true, value_parser = parse_elo)]
    at_least: Option<f64>,
    /// Append the games to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Keep the score in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Seconds after which an engine that is not on a clock counts as hung
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = uci::parse_seconds)]
    timeout: Duration,
}

fn parse_elo(text: &str) -> Result<f64> {
    text.parse().ok().filter(|elo: &f64| elo.is_finite()).context("not a number")
}

impl Arguments {
    fn conditions(&self) -> Conditions {
        let limit = Limit::one_of(self.tc, self.nodes, self.depth).unwrap_or(Limit::DEFAULT);
        let second_limit = Limit::one_of(self.second_tc, self.second_nodes, self.second_depth);
        let required = self.chess960.then(|| Setting::new("UCI_Chess960", true)).into_iter().collect();
        Conditions {
            engines: [self.first.clone(), self.second.clone()],
            limits: [limit, second_limit.unwrap_or(limit)],
            launch: Launch { hash_megabytes: HASH_MEGABYTES, required, timeout: self.timeout },
            adjudication: (!self.play_out).then_some(Adjudication::CAUTIOUS),
        }
    }

    fn sprt(&self) -> Option<[f64; 2]> {
        self.sprt.first_chunk().copied()
    }

    /// Shuffled as a whole, so that a longer match begins with the openings of a shorter one.
    fn book(&self) -> Result<Option<Vec<Position>>> {
        let Some(path) = &self.openings else { return Ok(None) };
        let mut book = openings::read(path, self.chess960)?;
        openings::generator(&[self.seed]).shuffle(&mut book);
        Ok(Some(book))
    }

    /// The opening of a pair, with its move counters reset.
    fn opening(&self, book: Option<&[Position]>, number: u64) -> Result<Game> {
        let mut setup = match book {
            Some(book) => book[number as usize].to_setup(),
            None => {
                openings::random(self.chess960, &mut openings::generator(&[self.seed, number])).to_setup()
            }
        };
        (setup.halfmove_clock, setup.fullmove_number) = (0, 1);
        Ok(Game::from_setup(&setup, if self.chess960 { Rules::CHESS960 } else { Rules::STANDARD })?)
    }

    fn settings(&self, conditions: &Conditions, book: Option<&[Position]>) -> Settings {
        let openings = book.map_or("random".into(), |book| {
            let digest = openings::digest(book.iter().map(Position::key));
            format!("{} positions with the digest {digest:016x}", book.len())
        });
        let settings = [
            ("first engine", self.first.to_string()),
            ("second engine", self.second.to_string()),
            ("first limit", conditions.limits[0].to_string()),
            ("second limit", conditions.limits[1].to_string()),
            ("openings in order", openings),
            ("--seed", self.seed.to_string()),
            ("--chess960", self.chess960.to_string()),
            ("--play-out", self.play_out.to_string()),
            ("--sprt", format!("{:?}", self.sprt)),
        ];
        settings.map(|(name, value)| (name.into(), value)).into()
    }

    fn is_decided(&self, tally: &Tally) -> bool {
        self.sprt().is_some_and(|bounds| tally.log_likelihood_ratio(bounds).abs() >= SPRT_BOUND)
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    ensure!(arguments.sprt().is_none_or(|[low, high]| low < high), "--sprt needs the lower Elo first");
    let (conditions, book) = (arguments.conditions(), arguments.book()?);
    let mut pairs = u64::from(arguments.pairs);
    if let Some(size) = book.as_ref().map(|book| book.len() as u64).filter(|&size| size < pairs) {
        console::note(&format!("the file has only {size} openings, so the match has {size} pairs"));
        pairs = size;
    }
    let settings = arguments.settings(&conditions, book.as_deref());
    let saved = arguments.state.as_deref().map(|path| state::resume(path, &settings)).transpose()?;
    let mut tally = saved.unwrap_or_default();
    let mut pgn = arguments.pgn.as_deref().map(PgnFile::open_to_append).transpose()?;
    let is_over = |tally: &Tally| tally.pairs() >= pairs || arguments.is_decided(tally);
    let record = |pair: &[Played; 2], tally: &Tally| {
        if let Some(pgn) = &mut pgn {
            pgn.append(pair, tally.pairs(), &conditions)?;
        }
        if let Some(path) = &arguments.state {
            state::save(path, &settings, tally)?;
        }
        Ok(is_over(tally))
    };
    let series = Series { conditions: &conditions, pairs, jobs: arguments.jobs, sprt: arguments.sprt() };
    let opening = |number| arguments.opening(book.as_deref(), number);
    let outcome = if is_over(&tally) { Ok(()) } else { series.play(&mut tally, opening, record) };
    outcome.and(report(arguments, &tally))?;
    match (is_over(&tally), &arguments.state) {
        (true, _) => verdict(arguments, &tally),
        (false, Some(_)) => bail!("interrupted; the same command goes on from here"),
        (false, None) => bail!("interrupted; a match with --state can be resumed"),
    }
}

fn report(arguments: &Arguments, tally: &Tally) -> Result<()> {
    if tally.pairs() == 0 {
        return Ok(());
    }
    for (engine, faults) in [&arguments.first, &arguments.second].into_iter().zip(&tally.faults) {
        if faults.total() > 0 {
            console::print(&format!("Faults of {engine}: {faults}"))?;
        }
    }
    console::print(&format!("Pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", tally.pentanomial))?;
    console::print(&tally.summary(arguments.sprt()))
}

fn verdict(arguments: &Arguments, tally: &Tally) -> Result<()> {
    ensure!(tally.faults[0].total() == 0, "the first engine had faults");
    if let Some(least) = arguments.at_least {
        ensure!(tally.elo()[0] >= least, "the first engine is below {least:+} Elo");
    }
    if let Some(bounds) = arguments.sprt() {
        ensure!(arguments.is_decided(tally), "the SPRT is undecided; it needs more pairs");
        ensure!(tally.log_likelihood_ratio(bounds) > 0.0, "the SPRT failed");
    }
    Ok(())
}
