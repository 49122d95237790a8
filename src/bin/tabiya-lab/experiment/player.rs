//! The engine as an experiment sets it up. A player is written as words: options such as
//! `Algorithm=bstar`, and switches that are no options, such as `no-lmr`. No words is the default.

use std::io::{self, Write};

use anyhow::{Context, Result};
use tabiya::internals::methods::inside::Switches;
use tabiya::{Engine, Game, Limits, Protocol, Report};

use crate::common::reports;
use crate::openings;
use crate::uci::Spec;

pub const DEFAULT: &str = "";

/// A sharp opening, in which every method has something to do.
const FINGERPRINT_MOVES: &str = "e4 e5 f4 exf4 Nf3 g5 Bc4 g4 O-O gxf3 Qxf3 Qf6 e5";
const FINGERPRINT_NODES: u64 = 20_000;

/// Speak UCI as a player of an experiment
#[derive(clap::Args)]
pub struct Arguments {
    words: String,
}

pub fn engine(player: &str) -> Result<Engine> {
    let (engine, mut switches) = (Engine::new()?, Switches::default());
    // The lab answers at once, and its clocks are short.
    engine.set_option("Move Overhead", "1")?;
    for word in player.split_whitespace() {
        match word {
            "no-lmr" => switches.no_late_move_reductions = true,
            "no-aspiration" => switches.no_aspiration_windows = true,
            "at-random" => switches.at_random = true,
            "audit" => switches.audit = true,
            _ => {
                let (name, value) = word.split_once('=').with_context(|| format!("{word:?} is no switch"))?;
                engine.set_option(name, value)?;
            }
        }
    }
    engine.set_switches(switches)?;
    Ok(engine)
}

pub fn name(player: &str) -> String {
    let words: Vec<_> = player.split_whitespace().collect();
    if words.is_empty() { "default".into() } else { words.join(" ") }
}

/// Changes, most likely, whenever the player's search does.
pub fn fingerprint(player: &str) -> Result<u64> {
    let (engine, mut game) = (engine(player)?, Game::new());
    game.play_moves(FINGERPRINT_MOVES)?;
    let (search, reports) = reports::start(&engine, &game, &Limits::nodes(FINGERPRINT_NODES))?;
    search.wait()?;
    let numbers =
        |report: Report| report.lines.into_iter().flat_map(move |line| [line.raw_score as u64, report.nodes]);
    Ok(openings::digest(reports.try_iter().flat_map(numbers)))
}

/// The lab's own program plays, so that games and test positions measure the same build.
pub fn spec(player: &str) -> Result<Spec> {
    let program = std::env::current_exe()?;
    let program = program.to_str().context("the path of this program is not UTF-8")?;
    Ok(Spec::new(name(player), program, &["experiment-player", player]))
}

pub fn serve(arguments: &Arguments) -> Result<()> {
    let write = |line: &str| drop(io::stdout().write_all(format!("{line}\n").as_bytes()));
    let protocol = Protocol::around(engine(&arguments.words)?, write)?;
    for line in io::stdin().lines().map_while(Result::ok).take_while(|line| line != "quit") {
        protocol.send(&line)?;
    }
    Ok(())
}
