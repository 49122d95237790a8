//! `datagen`: scored positions from games, added to a position file.

mod pinning;
mod sample;
mod self_play;
mod teacher;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use fastrand::Rng;

use crate::common::arguments::{Setting, jobs_parser};
use crate::common::workers::{self, Stop};
use crate::data::{DataFile, Record};
use crate::progress::Meter;
use crate::starts::{self, Starts};
use crate::{console, openings};
use self_play::KnownGames;

/// Enough for short searches, and quick to clear.
const HASH_MEGABYTES: u32 = 1;
/// So many games in a row without a new position mean that none will come.
const MAX_BARREN_GAMES: u32 = 500;

/// Play games and add their quiet positions, with scores and results, to a position file
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("limit").required(true))]
pub struct Arguments {
    /// The position file; what it holds already is kept, and counts
    output: PathBuf,
    /// How many positions the file should hold in the end
    #[arg(long)]
    positions: u64,
    /// Nodes a move
    #[arg(long, group = "limit", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Depth of each search
    #[arg(long, group = "limit", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// An option of the engine that plays; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<Setting>,
    /// Chooses the games; give each file its own
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Engines at work at once
    #[arg(long, visible_alias = "jobs", default_value_t = 2, value_parser = jobs_parser())]
    threads: usize,
    #[command(flatten)]
    starts: starts::Arguments,
    #[command(flatten)]
    teaching: teacher::Arguments,
}

/// What the workers of a run share.
struct Job<'a> {
    arguments: &'a Arguments,
    starts: Starts,
    earlier_positions: u64,
}

impl Job<'_> {
    /// The size of the file is part of the seed, so a resumed run plays other games.
    fn generator(&self, number: u64) -> Rng {
        openings::generator(&[self.arguments.seed, self.earlier_positions, number])
    }

    fn go_command(&self) -> String {
        let nodes = self.arguments.nodes.map(|nodes| format!("go nodes {nodes}\n"));
        nodes.or(self.arguments.depth.map(|depth| format!("go depth {depth}\n"))).unwrap_or_default()
    }
}

/// Adds games to the file until it is full.
struct Collector<'a> {
    job: &'a Job<'a>,
    file: DataFile,
    meter: Meter,
    began: Instant,
    games: u64,
    barren_games: u32,
}

impl Collector<'_> {
    fn add(&mut self, game: &[Record]) -> Result<ControlFlow<()>> {
        self.barren_games = if game.is_empty() { self.barren_games + 1 } else { 0 };
        ensure!(
            self.barren_games < MAX_BARREN_GAMES,
            "{MAX_BARREN_GAMES} games in a row gave no new position: the engine reports no scores, or the openings are used up"
        );
        let Arguments { output, positions, .. } = self.job.arguments;
        let room = positions - self.file.records();
        let kept = &game[..room.min(game.len() as u64) as usize];
        self.file.append(kept).with_context(|| format!("cannot write {}", output.display()))?;
        self.games += u64::from(!kept.is_empty());
        let summary = self.summary();
        self.meter.update(self.file.records(), || summary);
        Ok(if self.file.records() < *positions { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    fn summary(&self) -> String {
        let added = self.file.records() - self.job.earlier_positions;
        let rate = added as f64 / self.began.elapsed().as_secs_f64();
        format!("{added} added from {} games, {rate:.0} a second", self.games)
    }

    fn collect(&mut self) -> Result<()> {
        let (job, threads) = (self.job, self.job.arguments.threads);
        if let Some(spec) = &job.arguments.teaching.teacher {
            let (sender, games) = mpsc::channel();
            let worker = |(index, sender): (usize, mpsc::Sender<_>)| {
                // Sending fails only when no more games are wanted.
                move |stop: &Stop| teacher::work(job, spec, index, stop, &|game| drop(sender.send(game)))
            };
            return workers::run(vec![sender; threads].into_iter().enumerate().map(worker), |_| {
                for game in games {
                    if self.add(&game)?.is_break() {
                        break;
                    }
                }
                Ok(())
            });
        }
        let mut known = KnownGames::read(&mut self.file)?;
        workers::run_in_order(
            threads,
            0..u64::MAX,
            |_| self_play::new_engine(job),
            |engine, &number, stop| self_play::play(job, engine, number, stop),
            |_, game| game.map_or(Ok(ControlFlow::Break(())), |game| self.add(known.keep_if_new(&game))),
        )
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let starts = Starts::new(&arguments.starts)?;
    let file = DataFile::open_to_append(&arguments.output)?;
    let job = &Job { arguments, starts, earlier_positions: file.records() };
    let meter = Meter::new(file.records(), arguments.positions, "positions");
    let mut collector = Collector { job, file, meter, began: Instant::now(), games: 0, barren_games: 0 };
    let outcome = if job.earlier_positions < arguments.positions { collector.collect() } else { Ok(()) };
    let (positions, summary) = (collector.file.records(), collector.summary());
    drop(collector);
    let printed =
        console::print(&format!("{} holds {positions} positions: {summary}", arguments.output.display()));
    outcome.and(printed)?;
    ensure!(positions >= arguments.positions, "interrupted; the same command goes on from here");
    Ok(())
}
