//! The teacher with its tables and openings, and the players that get labels from it.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use tabiya::Tablebases;
use tabiya::internals::eval::nnue::Network;

use super::games::{Effort, Player};
use super::labels::Labels;
use super::teacher::Teacher;
use super::teacher_file::TeacherNetwork;
use crate::data::Record;
use crate::openings::generator;
use crate::progress;
use crate::starts::{self, Starts};

/// Held-out games search all their moves, as real ones do, and give one position in this many.
const HELD_OUT_STRIDE: usize = 32;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// The teacher's network, as Stockfish 15.1 or 17.1 writes it on `export_net`
    teacher: PathBuf,
    /// Threads that play and label
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    labellers: u16,
    /// Directories of Syzygy tables, whose results overrule the teacher
    #[arg(long, value_name = "PATHS")]
    syzygy: Option<String>,
    /// A network of ours that plays some of the games, by a deeper search
    #[arg(long, value_name = "NETWORK")]
    guide: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    starts: starts::Arguments,
}

pub struct School<'a> {
    arguments: &'a Arguments,
    starts: Starts,
    network: Arc<TeacherNetwork>,
    guide: Option<Arc<Network>>,
    tablebases: Option<Arc<Tablebases>>,
}

impl School<'_> {
    pub fn open(arguments: &Arguments) -> Result<School<'_>> {
        Ok(School {
            arguments,
            starts: Starts::new(&arguments.starts)?,
            network: Arc::new(TeacherNetwork::read(&arguments.teacher)?),
            guide: arguments.guide.as_deref().map(Network::from_file).transpose()?.map(Arc::new),
            tablebases: arguments.syzygy.as_deref().map(Tablebases::open).transpose()?.map(Arc::new),
        })
    }

    /// One for each labeller. Another `seed` or `place` gives other games.
    pub fn players(&self, seed: u64, place: u64) -> Result<Vec<Player<'_>>> {
        (0..self.arguments.labellers)
            .map(|number| self.player(self.arguments.effort, &[seed, place, number.into()]))
            .collect()
    }

    /// At least `count` positions that no player sees, and the same ones each time.
    pub fn held_out(&self, count: usize) -> Result<Vec<Record>> {
        let mut examiner =
            self.player(Effort { searched_share: 100, guided_share: 0, ..self.arguments.effort }, &[])?;
        label(&mut examiner, count, HELD_OUT_STRIDE)
    }

    fn player(&self, effort: Effort, seeds: &[u64]) -> Result<Player<'_>> {
        let labels = Labels {
            teacher: Teacher::new(Arc::clone(&self.network))?,
            tablebases: self.tablebases.clone(),
            records: vec![],
        };
        let guide = self.guide.clone().filter(|_| effort.guided_share > 0);
        Player::new(labels, guide, &self.starts, effort, generator(seeds))
    }
}

/// Plays whole games until they have given `count` positions, of which each is one in `stride`.
pub fn label(player: &mut Player, count: usize, stride: usize) -> Result<Vec<Record>> {
    const MOST_BARREN_GAMES: u32 = 1000;
    let (mut records, mut game, mut barren_games) = (Vec::new(), Vec::new(), 0);
    while records.len() < count && (records.is_empty() || !progress::interrupted()) {
        player.play(&mut game);
        barren_games = if game.is_empty() { barren_games + 1 } else { 0 };
        ensure!(barren_games < MOST_BARREN_GAMES, "{MOST_BARREN_GAMES} games in a row gave no new position");
        records.extend(game.drain(..).step_by(stride));
    }
    Ok(records)
}
