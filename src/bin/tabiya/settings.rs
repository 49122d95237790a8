//! The arguments that several commands share.

use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use tabiya::{Engine, Game, Limits, Rules};

use crate::common::arguments::{self, Setting};

/// For each move of a game.
pub const DEFAULT_NODES: u64 = 100_000;

#[derive(clap::Args)]
pub struct EngineSettings {
    /// An engine option, such as Hash=256; may be repeated
    #[arg(long = "option", short, value_name = "NAME=VALUE")]
    options: Vec<Setting>,
}

impl EngineSettings {
    pub fn engine(&self, defaults: &[Setting]) -> Result<Engine> {
        arguments::engine(defaults, &self.options)
    }

    pub fn engines(&self, count: usize) -> Result<Vec<Engine>> {
        (0..count).map(|_| self.engine(&[])).collect()
    }
}

#[derive(clap::Args)]
pub struct EncodingSettings {
    /// The encoding of the file, such as windows-1251 [default: UTF-8 or UTF-16, or else a guess]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
}

/// The first limit that is reached ends a search.
#[derive(clap::Args)]
pub struct LimitSettings {
    /// The nodes of each search
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The depth of each search
    #[arg(long, short, value_name = "PLIES", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// The time for each search
    #[arg(long, value_name = "MILLISECONDS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
}

impl LimitSettings {
    pub fn or(&self, default: Limits) -> Limits {
        let mut limits = Limits::default();
        (limits.nodes, limits.depth) = (self.nodes, self.depth);
        limits.move_time = self.movetime.map(|time| Duration::from_millis(time.into()));
        if limits == Limits::default() { default } else { limits }
    }
}

#[derive(clap::Args)]
pub struct RuleSettings {
    /// Take KQkq in a FEN for the outermost rooks, wherever they stand
    #[arg(long)]
    chess960: bool,
}

impl RuleSettings {
    pub fn rules(&self) -> Rules {
        if self.chess960 { Rules::CHESS960 } else { Rules::STANDARD }
    }
}

#[derive(clap::Args)]
pub struct PositionSettings {
    /// The position, with or without quotes [default: the start]
    fen: Vec<String>,
    /// Moves to make first, such as "1. e4 c5" or "e2e4 c7c5"
    #[arg(long, short)]
    moves: Option<String>,
    #[command(flatten)]
    rules: RuleSettings,
}

impl PositionSettings {
    pub fn game(&self) -> Result<Game> {
        let fen = if self.fen.is_empty() || self.fen == ["startpos"] {
            Game::new().fen()
        } else {
            self.fen.join(" ")
        };
        let mut game = Game::from_fen(&fen, self.rules.rules())?;
        game.play_moves(self.moves.as_deref().unwrap_or_default())?;
        Ok(game)
    }
}
