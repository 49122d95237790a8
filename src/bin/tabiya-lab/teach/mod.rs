//! `tabiya-lab teach`: plays games, labels their positions by the teacher's network and trains on
//! them, all at once and with nothing stored but the network.

mod games;
pub mod label;
mod labels;
mod policy;
mod pool;
mod quick_search;
mod school;
mod teacher;
mod teacher_file;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tabiya::internals::eval::nnue::{Header, Kind, Network};

use crate::data::Record;
use crate::fork_join::in_parallel;
use crate::learn::checkpoint::{self, Run};
use crate::learn::export::Export;
use crate::learn::model::Model;
use crate::learn::optimiser::Optimiser;
use crate::learn::recipe::Recipe;
use crate::learn::{arguments, import};
use crate::openings::generator;
use crate::progress::{self, Meter};
use crate::{console, files};
use games::Player;
use pool::Pool;
use school::{School, label};

/// The labellers and the trainers meet after this many batches.
const STEPS_PER_ROUND: u64 = 64;
/// Training waits until this part of the pool is full.
const FIRST_FILL_DIVISOR: u64 = 8;

/// Train a network on positions that a teacher's network labels as they are played; the same command resumes
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    school: school::Arguments,
    /// How often a position is learnt from, on average
    #[arg(long, default_value_t = 1.5)]
    reuse: f64,
    /// Positions that the loss is measured on
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..=1 << 24))]
    held_out: u32,
    #[command(flatten)]
    training: arguments::Arguments,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (training, recipe) = (&arguments.training, &arguments.training.recipe);
    training.check()?;
    ensure!((0.1..=1000.0).contains(&arguments.reuse), "--reuse must be from 0.1 to 1000");
    ensure!(recipe.result_share == 0.0, "--result-share must be 0: these positions have no result");
    let (run, model) = begin_or_resume(training)?;
    ensure!(
        !run.is_finished(),
        "the network has learnt from {} samples already; raise --samples to go on",
        run.samples_done()
    );
    let school = School::open(&arguments.school)?;
    let held_out = school.held_out(arguments.held_out as usize)?;
    let lesson = Lesson {
        arguments,
        // The place in the schedule goes into the seeds, so a resumed run plays other games.
        players: school.players(recipe.seed, run.samples_done())?,
        pool: Pool::new(recipe.shuffle_buffer as usize, generator(&[recipe.seed, run.samples_done()]))?,
        optimiser: Optimiser::new(&model, training.threads.into())?,
        run,
        model,
        held_out,
    };
    lesson.give()
}

/// A run goes on from its checkpoint, or from its network if that has come further. Its length, rate and
/// decay may change.
fn begin_or_resume(training: &arguments::Arguments) -> Result<(Run, Model)> {
    let (recipe, out) = (&training.recipe, &training.out);
    let has_network = out.metadata().is_ok_and(|metadata| metadata.len() > 0);
    let network = has_network.then(|| Network::from_file(out)).transpose()?;
    if training.checkpoint().exists() {
        let (run, model) = checkpoint::load(&training.checkpoint())?;
        ensure!(
            run.lengths.is_empty(),
            "{} is from `train`; give it to --start-from",
            training.checkpoint().display()
        );
        training.require_recipe(&Recipe {
            samples: recipe.samples,
            rate: recipe.rate,
            decay: recipe.decay,
            ..run.recipe.clone()
        })?;
        if network.as_ref().is_none_or(|network| network.header.schooling.samples <= run.samples_done()) {
            return Ok((Run { recipe: recipe.clone(), ..run }, model));
        }
    }
    let Some(network) = network else {
        let model = import::mean(&training.start_from, recipe)?;
        return Ok((Run::new(recipe, &model), model));
    };
    let Header { kind, shape, schooling, .. } = network.header;
    let fits = kind == Kind::Deep && shape == recipe.shape()?;
    ensure!(fits, "{} holds a network of another shape or format, so it will not be replaced", out.display());
    let model = import::unround(&network, recipe.sigmoid_scale).with_context(|| out.display().to_string())?;
    Ok((
        Run { earlier_samples: schooling.samples, labels: schooling.positions, ..Run::new(recipe, &model) },
        model.prepared_for(recipe),
    ))
}

/// What was done since the last checkpoint.
#[derive(Default)]
struct Tally {
    samples: u64,
    loss: f64,
    training: Duration,
    labels: u64,
    labelling: Duration,
}

struct Lesson<'a> {
    arguments: &'a Arguments,
    players: Vec<Player<'a>>,
    pool: Pool,
    optimiser: Optimiser,
    run: Run,
    model: Model,
    held_out: Vec<Record>,
}

impl Lesson<'_> {
    fn give(mut self) -> Result<()> {
        let (training, reuse) = (&self.arguments.training, self.arguments.reuse);
        let (samples, batch) = (training.recipe.samples, u64::from(training.recipe.batch));
        let labels_for = |samples: u64| (samples as f64 / reuse).ceil() as u64;
        let mut meter = Meter::new(self.run.samples_done(), samples, "samples");
        let first_fill = (u64::from(training.recipe.shuffle_buffer) / FIRST_FILL_DIVISOR)
            .min(samples - self.run.samples_done());
        let mut tally = Tally::default();
        self.round(0, first_fill.max(1), &mut tally)?;
        loop {
            while !self.run.is_finished()
                && tally.samples < training.checkpoint_every
                && !progress::interrupted()
            {
                let steps = STEPS_PER_ROUND.min(training.checkpoint_every.div_ceil(batch));
                self.round(steps, labels_for(steps * batch), &mut tally)?;
                meter.update(self.run.samples_done(), || {
                    format!("loss {:.6}", tally.loss / tally.samples as f64)
                });
            }
            let export = Export::new(&self.optimiser, &self.run, training.calibration(), &self.held_out)?;
            files::replace(&training.out, &export.file)?;
            checkpoint::save(&training.checkpoint(), &self.run, &self.model)?;
            ensure!(
                !progress::interrupted(),
                "interrupted at sample {}; the same command resumes",
                self.run.samples_done()
            );
            meter.note(&format!(
                "{} samples of {} positions: training loss {:.6}, held-out loss {:.6}, {:.0} samples and {:.0} labels a second",
                self.run.samples_done(),
                self.run.labels,
                tally.loss / tally.samples as f64,
                export.loss,
                tally.samples as f64 / tally.training.as_secs_f64(),
                tally.labels as f64 / tally.labelling.as_secs_f64(),
            ));
            if self.run.is_finished() {
                drop(meter);
                return console::print(&export.to_string());
            }
            tally = Tally::default();
        }
    }

    /// Trains on the pool while fresh positions are labelled, and then adds those. So the run does
    /// not depend on the threads' timing.
    fn round(&mut self, steps: u64, labels: u64, tally: &mut Tally) -> Result<()> {
        let Lesson { players, pool, optimiser, run, model, .. } = self;
        let (started, share) = (Instant::now(), (labels as usize).div_ceil(players.len()));
        let (fresh, labelling) = std::thread::scope(|scope| {
            let label_all =
                || (in_parallel(players.iter_mut(), |player| label(player, share, 1)), started.elapsed());
            let labellers = std::thread::Builder::new().spawn_scoped(scope, label_all)?;
            let mut batch = Vec::new();
            for _ in 0..steps {
                if run.is_finished() || progress::interrupted() {
                    break;
                }
                pool.draw(run.recipe.batch as usize, &mut batch);
                tally.loss += optimiser.step(model, run, &batch)? * batch.len() as f64;
                tally.samples += batch.len() as u64;
            }
            tally.training += started.elapsed();
            anyhow::Ok(labellers.join().expect("labellers do not panic"))
        })?;
        tally.labelling += labelling;
        for records in fresh? {
            let records = records?;
            pool.add(&records);
            tally.labels += records.len() as u64;
            run.labels += records.len() as u64;
        }
        Ok(())
    }
}
