//! `tabiya-lab train`: learns a network from position files.

mod stream;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::console::{self, note};
use crate::learn::checkpoint::{self, Run};
use crate::learn::export::Export;
use crate::learn::model::Model;
use crate::learn::optimiser::Optimiser;
use crate::learn::{arguments, import};
use crate::{files, progress};
use stream::{Corpus, Stream};

/// Train a network on position files; the same command resumes a run that was interrupted
#[derive(clap::Args)]
pub struct Arguments {
    /// Position files, as `datagen` writes them
    #[arg(required = true)]
    data: Vec<PathBuf>,
    #[command(flatten)]
    training: arguments::Arguments,
}

pub fn run(Arguments { data, training }: &Arguments) -> Result<()> {
    training.check()?;
    let (recipe, path) = (&training.recipe, training.checkpoint());
    let mut corpus = Corpus::open(data)?;
    let (mut run, mut model) = begin_or_resume(training, &mut corpus)?;
    let held_out = corpus.held_out()?;
    let mut stream = Stream::new(corpus, recipe, run.samples_done())?;
    checkpoint::save(&path, &run, &model)?;
    note(&format!("{} positions; starting at sample {}", run.schooling().positions, run.samples_done()));

    let mut optimiser = Optimiser::new(&model, training.threads.into())?;
    let (bar, mut batch) = (progress::bar(run.samples_done(), recipe.samples, "samples"), Vec::new());
    while !run.is_finished() {
        let (first, started, mut loss) = (run.samples_done(), Instant::now(), 0.0);
        while !run.is_finished()
            && run.samples_done() - first < training.checkpoint_every
            && !progress::interrupted()
        {
            stream.next_batch(recipe.batch as usize, &mut batch)?;
            let step = optimiser.step(&mut model, &mut run, &batch);
            loss += step.map_err(|error| stream.locate_damage(error))? * batch.len() as f64;
            bar.set_position(run.samples_done());
        }
        let (taken, seconds) = ((run.samples_done() - first) as f64, started.elapsed().as_secs_f64());
        checkpoint::save(&path, &run, &model)?;
        ensure!(
            !progress::interrupted(),
            "interrupted at sample {}; the same command resumes",
            run.samples_done()
        );
        let line = format!(
            "{} samples: training loss {:.6}, held-out loss {:.6}, {:.0} samples a second",
            run.samples_done(),
            loss / taken,
            Export::new(&optimiser, &run, training.calibration(), &held_out)?.loss,
            taken / seconds
        );
        bar.suspend(|| note(&line));
    }
    bar.finish_and_clear();
    let export = Export::new(&optimiser, &run, training.calibration(), &held_out)?;
    files::replace(&training.out, &export.file)?;
    console::print(&export.to_string())
}

fn begin_or_resume(training: &arguments::Arguments, corpus: &mut Corpus) -> Result<(Run, Model)> {
    let path = training.checkpoint();
    if !path.exists() {
        let model = import::mean(&training.start_from, &training.recipe)?;
        return Ok((Run { lengths: corpus.lengths().to_vec(), ..Run::new(&training.recipe, &model) }, model));
    }
    let (run, model) = checkpoint::load(&path)?;
    training.require_recipe(&run.recipe)?;
    corpus.limit_to(&run.lengths).with_context(|| path.display().to_string())?;
    Ok((run, model))
}
