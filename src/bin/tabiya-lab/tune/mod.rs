//! `tune`: fits the classical evaluation's weights to the results of games.

mod adam;
mod checkpoint;
mod loss;
mod model;
mod prior;
mod samples;
mod source;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use crate::common::arguments::jobs_parser;
use crate::progress::{self, Meter};
use crate::{console, files};
use adam::Adam;
use checkpoint::Checkpoint;
use loss::Loss;
use model::{Pair, Pass};
use prior::Prior;
use samples::{Sample, Samples};

const BATCH: usize = 8192;
/// The first steps, as a share of each weight's leeway. They shrink evenly to nothing.
const FIRST_RATE: f32 = 0.05;

/// Fit the classical evaluation's weights to position files, and write them as Rust source
#[derive(clap::Args)]
pub struct Arguments {
    /// Position files from `datagen`
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The source file to write, such as src/eval/classical/weights.rs
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Passes over the data
    #[arg(long, default_value_t = 30)]
    epochs: u32,
    /// The share of the search's score in the target, from 0 to 1; the game's result has the rest
    #[arg(long, default_value_t = 0.0, value_parser = |text: &str| number_within(text, 0.0, 1.0))]
    score_share: f32,
    /// How firmly the weights are held near the built-in ones; 0 sets them free
    #[arg(long, default_value_t = 1.0, value_parser = |text: &str| number_within(text, 0.0, 1e6))]
    stiffness: f32,
    /// The slope of the curve from centipawns to results; a higher one gives smaller weights [default: fitted]
    #[arg(long, value_parser = |text: &str| number_within(text, 0.0001, 0.1))]
    k: Option<f32>,
    /// Use an even spread of about this many positions at most; each takes about 400 bytes
    #[arg(long, default_value_t = 4_000_000, value_parser = value_parser!(u64).range(1..))]
    positions: u64,
    /// Threads; their number does not change the result
    #[arg(long, visible_alias = "jobs", default_value_t = 2, value_parser = jobs_parser())]
    threads: usize,
    /// Save each epoch in this file, and go on from it if it exists [default: OUT.state, removed at the end]
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
}

fn number_within(text: &str, least: f32, most: f32) -> Result<f32> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.with_context(|| format!("expected a number from {least} to {most}"))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    source::check_place(&arguments.out)?;
    ensure!(arguments.state.as_ref() != Some(&arguments.out), "--state and --out name the same file");
    let samples = Samples::load(&arguments.data, arguments.positions)?;
    let k = arguments.k.unwrap_or_else(|| Loss::fit_k(&samples.training));
    let loss = Loss { k, score_share: arguments.score_share, threads: arguments.threads };
    let start = model::built_in_weights();
    let (training, held_out) = (samples.training.len(), samples.held_out.len());
    console::print(&format!("{training} positions to train on, {held_out} held out, K {k:.5}"))?;
    let gap = model_gap(&samples.held_out, &start);
    console::print(&format!("mean gap between the model and the evaluation: {gap:.2} cp"))?;
    report("before", loss, &samples, &start)?;
    let state_path = arguments.state.clone().unwrap_or_else(|| {
        let mut path = arguments.out.clone();
        path.as_mut_os_string().push(".state");
        path
    });
    let tuned = descend(arguments, loss, &samples, &state_path)?;
    let rounded: Vec<Pair> = tuned.iter().map(|pair| pair.map(f32::round)).collect();
    report("after", loss, &samples, &rounded)?;
    files::replace(&arguments.out, source::text(&rounded))?;
    if arguments.state.is_none() {
        std::fs::remove_file(&state_path).with_context(|| state_path.display().to_string())?;
    }
    console::print(&format!("wrote {}", arguments.out.display()))
}

fn model_gap(samples: &[Sample], weights: &[Pair]) -> f64 {
    let gap = |sample| f64::from(Pass::new(sample, weights).value()) - f64::from(sample.value);
    samples.iter().map(|sample| gap(sample).abs()).sum::<f64>() / samples.len() as f64
}

fn report(moment: &str, loss: Loss, samples: &Samples, weights: &[Pair]) -> Result<()> {
    let (training, held_out) = (loss.mean(&samples.training, weights), loss.mean(&samples.held_out, weights));
    let on_results = Loss { score_share: 0.0, ..loss }.mean(&samples.held_out, weights);
    console::print(&format!(
        "loss {moment}: training {training:.6}, held out {held_out:.6}, on results alone {on_results:.6}"
    ))
}

fn descend(arguments: &Arguments, loss: Loss, samples: &Samples, state_path: &Path) -> Result<Vec<Pair>> {
    let Arguments { epochs, stiffness, score_share, .. } = *arguments;
    let (k, data, start) = (loss.k, samples.fingerprint, model::built_in_weights());
    let recipe =
        format!("{epochs} epochs, stiffness {stiffness}, score share {score_share}, K {k}, data {data:x}");
    let prior = Prior::new(start.clone(), stiffness, samples.training.len());
    let mut state = Checkpoint { recipe, epochs_done: 0, adam: Adam::new(start) }.or_saved(state_path)?;
    if state.epochs_done > 0 {
        console::print(&format!("going on after epoch {}", state.epochs_done))?;
    }
    state.save(state_path)?;
    let mut meter = Meter::new(state.epochs_done.into(), epochs.into(), "epochs");
    while state.epochs_done < epochs {
        let is_whole = run_epoch(&mut state, epochs, loss, &prior, &samples.training);
        ensure!(is_whole, "interrupted; the same command goes on from {}", state_path.display());
        state.epochs_done += 1;
        state.save(state_path)?;
        let held_out = || format!("held-out loss {:.6}", loss.mean(&samples.held_out, &state.adam.weights));
        meter.update(state.epochs_done.into(), held_out);
    }
    Ok(state.adam.weights)
}

/// False if it was interrupted.
fn run_epoch(state: &mut Checkpoint, epochs: u32, loss: Loss, prior: &Prior, samples: &[Sample]) -> bool {
    let mut order: Vec<&Sample> = samples.iter().collect();
    fastrand::Rng::with_seed(state.epochs_done.into()).shuffle(&mut order);
    let batches = order.len().div_ceil(BATCH);
    for (number, batch) in order.chunks(order.len().div_ceil(batches)).enumerate() {
        if progress::interrupted() {
            return false;
        }
        let done = (state.epochs_done as f32 + number as f32 / batches as f32) / epochs as f32;
        let mut gradient = loss.gradient(batch, &state.adam.weights);
        prior.add_gradient(&state.adam.weights, &mut gradient);
        state.adam.step(&gradient, FIRST_RATE * (1.0 - done), &prior.leeway);
    }
    true
}
