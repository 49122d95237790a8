//! The workshop behind the engine: matches, training data, tuning, training and experiments.

// They panic on a closed pipe or a full disk.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod adjudication;
#[path = "../common/mod.rs"]
mod common;
mod console;
mod data;
mod datagen;
mod experiment;
mod files;
mod fit_chances;
mod fit_wins;
mod fork_join;
mod learn;
mod matches;
#[path = "../common/openings.rs"]
mod openings;
mod people;
mod progress;
mod starts;
mod state_file;
mod teach;
mod train;
mod tune;
mod uci;

use std::process::ExitCode;

use clap::Parser;

/// Matches, training data, tuning, training and experiments for Tabiya.
#[derive(Parser)]
#[command(version)]
enum Command {
    Match(matches::Arguments),
    Datagen(datagen::Arguments),
    Tune(tune::Arguments),
    Train(train::Arguments),
    Teach(teach::Arguments),
    Label(teach::label::Arguments),
    FitWins(fit_wins::Arguments),
    FitChances(fit_chances::Arguments),
    People(people::Arguments),
    Experiment(experiment::Arguments),
    #[command(hide = true)]
    ExperimentPlayer(experiment::player::Arguments),
}

fn main() -> ExitCode {
    let result = progress::catch_interrupts().and_then(|()| match Command::parse() {
        Command::Match(arguments) => matches::run(&arguments),
        Command::Datagen(arguments) => datagen::run(&arguments),
        Command::Tune(arguments) => tune::run(&arguments),
        Command::Train(arguments) => train::run(&arguments),
        Command::Teach(arguments) => teach::run(&arguments),
        Command::Label(arguments) => teach::label::run(&arguments),
        Command::FitWins(arguments) => fit_wins::run(&arguments),
        Command::FitChances(arguments) => fit_chances::run(&arguments),
        Command::People(arguments) => people::run(&arguments),
        Command::Experiment(arguments) => experiment::run(&arguments),
        Command::ExperimentPlayer(arguments) => experiment::player::serve(&arguments),
    });
    let Err(error) = result else { return ExitCode::SUCCESS };
    console::note(&format!("tabiya-lab: {error:#}"));
    if progress::interrupted() { progress::INTERRUPTED_STATUS.into() } else { ExitCode::FAILURE }
}
