//! Games that Tabiya plays against itself, in this process.

use std::collections::HashSet;

use anyhow::{Context, Result};
use tabiya::{Engine, Limits, Score};

use super::Job;
use super::sample::Sample;
use crate::adjudication::Adjudication;
use crate::common::arguments::{self, Setting};
use crate::common::workers::Stop;
use crate::data::{DataFile, Record};
use crate::uci::MATE;

pub fn new_engine(job: &Job) -> Result<Engine> {
    arguments::engine(&[Setting::new("Hash", super::HASH_MEGABYTES)], &job.arguments.options)
}

/// Plays the game with this number, unless it is stopped.
pub fn play(job: &Job, engine: &Engine, number: u64, stop: &Stop) -> Result<Option<Vec<Record>>> {
    let mut limits = Limits::default();
    (limits.nodes, limits.depth) = (job.arguments.nodes, job.arguments.depth);
    let mut sample = Sample::new(job.starts.choose(&mut job.generator(number)), true);
    engine.reset()?;
    while !stop.is_set() {
        let report = stop.wait_for(&engine.start(&sample.game, &limits)?)?;
        let best = report.best_move().context("the search found no move")?;
        let score = report.lines.first().map(|line| match line.score {
            Score::Mate(moves) => MATE * moves.signum(),
            _ => line.raw_score.clamp(-MATE, MATE),
        });
        sample.add_search(best, score);
        sample.game.play(best)?;
        if let Some(records) = sample.finish(Adjudication::CAUTIOUS) {
            return Ok(Some(records));
        }
    }
    Ok(None)
}

/// The first record of each game so far. The search is deterministic, so an opening that chance
/// brings up twice would give the same game twice.
pub struct KnownGames(HashSet<Record>);

impl KnownGames {
    pub fn read(file: &mut DataFile) -> Result<KnownGames> {
        // Within a game the ply rises and pieces only leave.
        let progress = |record: &Record| {
            ((record.fullmove_number(), record.side_to_move() as u8), record.pieces().count())
        };
        let (mut firsts, mut previous) = (HashSet::new(), None);
        file.scan(|_, record| {
            let (ply, pieces) = progress(&record);
            if previous
                .replace((ply, pieces))
                .is_none_or(|(last_ply, last_pieces)| ply <= last_ply || pieces > last_pieces)
            {
                firsts.insert(record);
            }
            Ok(())
        })?;
        Ok(KnownGames(firsts))
    }

    /// The game, or nothing if it is known.
    pub fn keep_if_new<'a>(&mut self, game: &'a [Record]) -> &'a [Record] {
        if game.first().is_some_and(|&first| self.0.insert(first)) { game } else { &[] }
    }
}
