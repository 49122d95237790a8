//! Counts move sequences, by their first move.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use serde_json::json;
use tabiya::Game;

use crate::progress;
use crate::settings::PositionSettings;

/// Counts the legal move sequences of a length, for each first move and in all
#[derive(clap::Args)]
pub struct Arguments {
    /// The length, in plies
    #[arg(default_value_t = 5, value_parser = clap::value_parser!(u32).range(..=i64::from(Game::MAX_PERFT_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    position: PositionSettings,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let (mut game, depth, began) = (arguments.position.game()?, arguments.depth, Instant::now());
    let moves = if depth == 0 { Vec::new() } else { game.legal_moves() };
    let (bar, mut counts) = (progress::bar(0, moves.len() as u64, "moves"), BTreeMap::new());
    for mv in moves {
        game.play(mv)?;
        counts.insert(game.uci(mv), game.perft(depth - 1)?);
        game.take_back();
        bar.inc(1);
    }
    bar.finish_and_clear();
    let nodes = if depth == 0 { 1 } else { counts.values().sum::<u64>() };
    let (seconds, mut out) = (began.elapsed().as_secs_f64(), io::stdout());
    if arguments.json {
        let result =
            json!({ "fen": game.fen(), "depth": depth, "nodes": nodes, "seconds": seconds, "moves": counts });
        writeln!(out, "{result}")?;
    } else {
        counts.iter().try_for_each(|(name, count)| writeln!(out, "{name}: {count}"))?;
        writeln!(out, "\nTime: {seconds:.3} s\nNodes searched: {nodes}")?;
    }
    Ok(ExitCode::SUCCESS)
}
