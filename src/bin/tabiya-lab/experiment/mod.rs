//! `experiment`: measures the nonstandard searches, and writes the figures of docs/experiments.md.

mod chart;
mod in_search;
mod page;
pub mod player;
mod results;
mod statistics;
mod suite;
mod trials;
mod whole_searches;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::ValueEnum;

use crate::common::arguments::jobs_parser;
use crate::uci;
use page::{Figure, Page};
use results::Stale;
use trials::{Paused, Trials};

/// Measure the nonstandard searches, and write the tables and charts of a page
#[derive(clap::Args)]
pub struct Arguments {
    /// The parts to run [default: all]
    parts: Vec<Part>,
    /// Holds tactics/wacnew.epd, tactics/bratko-kopec.epd and openings/8moves_v3.epd [default: $TABIYA_TEST_DATA]
    #[arg(long, value_name = "DIRECTORY")]
    data: Option<PathBuf>,
    /// Keep the results in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE", default_value = "target/experiment.json")]
    state: PathBuf,
    /// The page whose marked places get the tables; charts go into a directory of the same name
    #[arg(long, value_name = "FILE", default_value = "docs/experiments.md")]
    page: PathBuf,
    /// Stop after about this long; the same command goes on from there
    #[arg(long, value_name = "SECONDS", value_parser = uci::parse_seconds)]
    time: Option<Duration>,
    /// What to do with results from a search that has changed since
    #[arg(long, default_value = "refuse")]
    stale: Stale,
    /// Games at once; use no more than there are free cores
    #[arg(long, default_value_t = 1, value_parser = jobs_parser())]
    jobs: usize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// The influence board, as tested in 1998
    Suhardjo,
    /// Tactics, speed and Elo of each option
    Options,
    /// How often the options are wrong
    Audit,
    /// The search without aspiration windows
    Aspiration,
    /// Tactics and Elo of each whole search
    Algorithms,
    /// What B* and the main search gain from more time
    Berliner,
}

impl Part {
    fn run(self, trials: &mut Trials) -> Result<Vec<Figure>> {
        match self {
            Part::Suhardjo => in_search::suhardjo(trials),
            Part::Options => in_search::options(trials),
            Part::Audit => in_search::audit(trials),
            Part::Aspiration => in_search::aspiration(trials),
            Part::Algorithms => whole_searches::algorithms(trials),
            Part::Berliner => whole_searches::berliner(trials),
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let page = Page::open(&arguments.page)?;
    let mut trials = Trials::new(arguments)?;
    let parts = if arguments.parts.is_empty() { Part::value_variants() } else { &arguments.parts };
    for part in parts {
        let figures = part.run(&mut trials);
        trials.save()?;
        match figures {
            Err(error) if error.is::<Paused>() => bail!("unfinished; the same command goes on from here"),
            figures => page.update(&figures?)?,
        }
    }
    Ok(())
}
