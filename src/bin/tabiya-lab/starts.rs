//! The mix of openings that games start from.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;
use fastrand::Rng;
use tabiya::internals::chess::Position;

use crate::openings;

const WHOLE: u8 = 100;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Files with one FEN or EPD record a line; one to three random plies are added
    #[arg(long, value_name = "FILE", num_args = 1..)]
    openings: Vec<PathBuf>,
    /// The share of games that start with random moves alone; without --openings, all but Chess960's do
    #[arg(long, value_name = "PERCENT", default_value_t = 30, value_parser = value_parser!(u8).range(0..=100))]
    random_share: u8,
    /// The share of games from a start of Chess960
    #[arg(long, value_name = "PERCENT", default_value_t = 10, value_parser = value_parser!(u8).range(0..=100))]
    chess960_share: u8,
}

pub struct Starts {
    book: Vec<Position>,
    random_share: u8,
    chess960_share: u8,
}

impl Starts {
    pub fn new(arguments: &Arguments) -> Result<Starts> {
        let &Arguments { random_share, chess960_share, .. } = arguments;
        ensure!(
            arguments.openings.is_empty() || random_share + chess960_share <= WHOLE,
            "--random-share {random_share} and --chess960-share {chess960_share} add up to more than {WHOLE}"
        );
        let mut book = Vec::new();
        for path in &arguments.openings {
            book.extend(openings::read(path, true)?);
        }
        Ok(Starts { book, random_share, chess960_share })
    }

    pub fn need_chess960(&self) -> bool {
        self.chess960_share > 0 || self.book.iter().any(openings::needs_chess960)
    }

    pub fn choose(&self, random: &mut Rng) -> Position {
        let lot = random.u8(..WHOLE);
        let from_book = lot >= self.chess960_share + self.random_share;
        let near_book = from_book.then(|| openings::near_book(&self.book, random)).flatten();
        near_book.unwrap_or_else(|| openings::random(lot < self.chess960_share, random))
    }
}
