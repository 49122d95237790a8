//! The arguments that `train` and `teach` share: where a run starts from, and what it writes.

use std::path::{self, PathBuf};

use anyhow::{Context, Result, ensure};
use tabiya::internals::eval::nnue::{self, Calibration, Network};

use super::checkpoint;
use super::recipe::Recipe;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// The network file to write
    #[arg(long)]
    pub out: PathBuf,
    /// Where the run's state is kept [default: the network's path, ending in .checkpoint]
    #[arg(long)]
    checkpoint: Option<PathBuf>,
    /// Samples from one checkpoint, with its held-out loss, to the next
    #[arg(long, default_value_t = 100_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    pub checkpoint_every: u64,
    /// Begin with the weights of a network or a checkpoint: one of this shape, or one without king buckets.
    /// If repeated, with their mean
    #[arg(long, value_name = "FILE")]
    pub start_from: Vec<PathBuf>,
    /// Threads to train on
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: u16,
    #[command(flatten)]
    pub recipe: Recipe,
}

impl Arguments {
    pub fn checkpoint(&self) -> PathBuf {
        self.checkpoint.clone().unwrap_or_else(|| self.out.with_extension("checkpoint"))
    }

    /// A win model that was fitted to the network so far is nearer the truth than the usual one.
    pub fn calibration(&self) -> Calibration {
        Network::from_file(&self.out).map_or(Calibration::USUAL, |so_far| so_far.header.calibration)
    }

    /// Finds out before the work whether its result can be written, and that it replaces only a network.
    pub fn check(&self) -> Result<()> {
        self.recipe.check_rates()?;
        self.check_out().with_context(|| self.out.display().to_string())
    }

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

    /// `begun` is the recipe of the run in the checkpoint.
    pub fn require_recipe(&self, begun: &Recipe) -> Result<()> {
        ensure!(
            *begun == self.recipe,
            "{} is from a run with other settings; choose another path, or repeat them: {}",
            self.checkpoint().display(),
            serde_json::to_string(begun)?
        );
        Ok(())
    }
}
