//! `tabiya-lab train`: learns a network from position files. docs/network.md describes the method.

mod checkpoint;
mod export;
mod import;
mod kernels;
mod model;
mod optimiser;
mod recipe;
mod sample;
mod stream;
mod worker;

use std::io::{self, Write};
use std::path::{self, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tabiya::internals::eval::nnue;

use crate::console::note;
use crate::data::Record;
use crate::{files, progress};
use checkpoint::Run;
use model::Model;
use optimiser::Optimiser;
use recipe::Recipe;
use stream::{Corpus, Stream};

const CALIBRATION_POSITIONS: usize = 8192;

/// Train a network; the same command resumes a run that was interrupted
#[derive(clap::Args)]
pub struct Arguments {
    /// Position files, as `datagen` writes them
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The network file to write
    #[arg(long)]
    out: PathBuf,
    /// Where the run's state is kept [default: the network's path, ending in .checkpoint]
    #[arg(long)]
    checkpoint: Option<PathBuf>,
    /// Samples from one checkpoint, with its held-out loss, to the next
    #[arg(long, default_value_t = 100_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    checkpoint_every: u64,
    /// Begin with the weights of a network or a checkpoint: one of this shape, or one without king buckets.
    /// If repeated, with their mean
    #[arg(long, value_name = "FILE")]
    start_from: Vec<PathBuf>,
    /// Threads to train on
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    #[command(flatten)]
    recipe: Recipe,
}

impl Arguments {
    fn checkpoint(&self) -> PathBuf {
        self.checkpoint.clone().unwrap_or_else(|| self.out.with_extension("checkpoint"))
    }

    /// Finds out before the work whether its result can be written, and that it replaces only a network.
    fn check_out(&self) -> Result<()> {
        let out = path::absolute(&self.out)?;
        ensure!(out != path::absolute(self.checkpoint())?, "the network and the checkpoint need two paths");
        ensure!(out.parent().is_some_and(|parent| parent.is_dir()), "its directory does not exist");
        ensure!(
            !out.exists() || checkpoint::starts_with(&out, nnue::MAGIC)? || out.metadata()?.len() == 0,
            "it is not a network, so it will not be replaced"
        );
        Ok(())
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let recipe = &arguments.recipe;
    recipe.check_rates()?;
    arguments.check_out().with_context(|| arguments.out.display().to_string())?;
    let mut corpus = Corpus::open(&arguments.data)?;
    let (mut run, mut model) = if arguments.checkpoint().exists() {
        resume(arguments, &mut corpus)?
    } else {
        begin(arguments, &corpus)?
    };
    let held_out = corpus.held_out()?;
    let mut stream = Stream::new(corpus, recipe, run.samples_done())?;
    checkpoint::save(&arguments.checkpoint(), &run, &model)?;
    note(&format!(
        "{} positions; starting at sample {}",
        run.lengths.iter().sum::<u64>(),
        run.samples_done()
    ));
    train(arguments, &mut run, &mut model, &mut stream, &held_out)?;

    let mut calibration = Vec::new();
    stream.next_batch(CALIBRATION_POSITIONS, &mut calibration)?;
    let file = export::quantise(&model, recipe, &calibration).map_err(|error| stream.locate_damage(error))?;
    files::replace(&arguments.out, &file)?;
    let report = export::report(&model, &file, recipe, &held_out)?;
    Ok(writeln!(io::stdout(), "{report}")?)
}

fn begin(arguments: &Arguments, corpus: &Corpus) -> Result<(Run, Model)> {
    let recipe = arguments.recipe.clone();
    let shape = recipe.shape()?;
    let model = match &arguments.start_from[..] {
        [] => Model::random(shape, recipe.seed),
        paths => import::mean(paths, shape, recipe.sigmoid_scale)?,
    };
    Ok((Run { recipe, lengths: corpus.lengths().to_vec(), steps_done: 0 }, model))
}

fn resume(arguments: &Arguments, corpus: &mut Corpus) -> Result<(Run, Model)> {
    let path = arguments.checkpoint();
    let (run, model) = checkpoint::load(&path)?;
    ensure!(
        run.recipe == arguments.recipe,
        "{} is from a run with other settings; choose another path, or repeat them: {}",
        path.display(),
        serde_json::to_string(&run.recipe)?
    );
    corpus.limit_to(&run.lengths).with_context(|| path.display().to_string())?;
    Ok((run, model))
}

fn train(
    arguments: &Arguments,
    run: &mut Run,
    model: &mut Model,
    stream: &mut Stream,
    held_out: &[Record],
) -> Result<()> {
    let recipe = &arguments.recipe;
    let (steps, batch_size) = (recipe.steps(), u64::from(recipe.batch));
    let steps_per_checkpoint = arguments.checkpoint_every.div_ceil(batch_size);
    let mut optimiser = Optimiser::new(model, arguments.threads.into());
    let bar = progress::bar(run.samples_done(), steps * batch_size, "samples");
    let mut batch = Vec::new();
    while run.steps_done < steps {
        let (first, started, mut loss) = (run.steps_done, Instant::now(), 0.0);
        while run.steps_done < steps.min(first + steps_per_checkpoint) && !progress::interrupted() {
            stream.next_batch(batch_size as usize, &mut batch)?;
            let step = optimiser.step(model, recipe, run.steps_done, &batch);
            loss += step.map_err(|error| stream.locate_damage(error))?;
            run.steps_done += 1;
            bar.inc(batch_size);
        }
        let (taken, seconds) = ((run.steps_done - first) as f64, started.elapsed().as_secs_f64());
        checkpoint::save(&arguments.checkpoint(), run, model)?;
        ensure!(
            !progress::interrupted(),
            "interrupted at sample {}; the same command resumes",
            run.samples_done()
        );
        let line = format!(
            "{} samples: training loss {:.6}, held-out loss {:.6}, {:.0} samples a second",
            run.samples_done(),
            loss / taken,
            export::held_out_loss(model, recipe, held_out)?,
            taken * batch_size as f64 / seconds
        );
        bar.suspend(|| note(&line));
    }
    bar.finish_and_clear();
    Ok(())
}
