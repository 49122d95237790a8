//! A run's whole state on disk: magic number, version, a line of JSON, each table's weights, moments
//! and bases as little-endian floats, and a checksum of all that.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tabiya::internals::eval::nnue::{Schooling, Shape};
use tabiya::internals::nn::file::checksum;

use super::migration;
use super::model::Model;
use super::recipe::Recipe;
use super::table::Table;
use crate::files;

const MAGIC: &[u8; 8] = b"TABIYACK";
const SINGLE_LAYER_VERSION: u32 = 1;
/// Version 2 is the same without SOAP.
const VERSION: u32 = 3;
const HEADER_BYTES: usize = 12;
pub(super) const DAMAGED: &str = "the checkpoint is truncated or damaged";
/// The rate rises over so many steps, while Adam's moments are still poor, or over a tenth of a shorter run.
const WARM_UP_STEPS: u64 = 200;
/// In this last share of a run the weights settle at their rounded values, by a pull that grows to this.
const SETTLING_SHARE: f32 = 0.03;
const LAST_PULL: f32 = 0.005;

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub recipe: Recipe,
    /// The records that each position file had when the run began. A taught run has no files.
    pub lengths: Vec<u64>,
    /// Since the optimiser's moments were zero.
    pub steps_done: u64,
    /// Those before that, in a run that went on from its network alone.
    #[serde(default)]
    pub earlier_samples: u64,
    /// The positions that the teacher has labelled.
    #[serde(default)]
    pub labels: u64,
    /// Whether the model began with a single layer, and so has twice the recipe's width.
    #[serde(default)]
    pub is_doubled: bool,
}

impl Run {
    pub fn new(recipe: &Recipe, model: &Model) -> Run {
        let is_doubled = model.shape.width != recipe.width;
        Run {
            recipe: recipe.clone(),
            lengths: vec![],
            steps_done: 0,
            earlier_samples: 0,
            labels: 0,
            is_doubled,
        }
    }

    pub fn samples_done(&self) -> u64 {
        self.earlier_samples + self.steps_done * u64::from(self.recipe.batch)
    }

    pub fn is_finished(&self) -> bool {
        self.samples_done() >= self.recipe.samples
    }

    pub fn schooling(&self) -> Schooling {
        Schooling { samples: self.samples_done(), positions: self.labels + self.lengths.iter().sum::<u64>() }
    }

    /// The learning rate of the next step.
    pub fn rate(&self) -> f32 {
        let Recipe { rate, samples, batch, .. } = self.recipe;
        let warm_up = WARM_UP_STEPS.min(samples / u64::from(batch) / 10) + 1;
        let risen = (self.steps_done + 1).min(warm_up) as f32 / warm_up as f32;
        rate * risen * self.share_left()
    }

    /// How strongly the next step draws the weights towards their rounded values, if at all.
    pub fn pull(&self) -> Option<f32> {
        let settled = 1.0 - self.share_left() / SETTLING_SHARE;
        (settled > 0.0).then_some(LAST_PULL * settled * settled)
    }

    fn share_left(&self) -> f32 {
        self.recipe.samples.saturating_sub(self.samples_done()) as f32 / self.recipe.samples as f32
    }
}

pub fn save(path: &Path, run: &Run, model: &Model) -> Result<()> {
    let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &serde_json::to_vec(run)?, b"\n"].concat();
    model.tables.iter().flat_map(Table::state).for_each(|value| bytes.extend(value.to_le_bytes()));
    bytes.extend(checksum(&bytes).to_le_bytes());
    files::replace(path, bytes)
}

pub fn load(path: &Path) -> Result<(Run, Model)> {
    parse_file(path).with_context(|| path.display().to_string())
}

/// Whether the file starts with `magic`.
pub fn starts_with(path: &Path, magic: &[u8; 8]) -> Result<bool> {
    ensure!(fs::metadata(path)?.is_file(), "not a regular file");
    let mut start = [0; 8];
    Ok(File::open(path)?.read_exact(&mut start).is_ok() && start == *magic)
}

pub fn parse_file(path: &Path) -> Result<(Run, Model)> {
    ensure!(starts_with(path, MAGIC)?, "not a Tabiya checkpoint");
    parse(&fs::read(path)?)
}

fn parse(bytes: &[u8]) -> Result<(Run, Model)> {
    let (checked, sum) = bytes.split_last_chunk().context(DAMAGED)?;
    let (header, body) = checked.split_at_checked(HEADER_BYTES).context(DAMAGED)?;
    let version = u32::from_le_bytes(header[MAGIC.len()..].try_into()?);
    ensure!(
        (SINGLE_LAYER_VERSION..=VERSION).contains(&version),
        "checkpoint version {version}; this program reads versions {SINGLE_LAYER_VERSION} to {VERSION}"
    );
    ensure!(checksum(checked) == u32::from_le_bytes(*sum), DAMAGED);
    let line_end = body.iter().position(|&byte| byte == b'\n').context(DAMAGED)?;
    let run: Run = serde_json::from_slice(&body[..line_end]).context(DAMAGED)?;
    let shape = run.recipe.shape()?;
    let mut floats = body[line_end + 1..].as_chunks().0.iter().copied().map(f32::from_le_bytes);
    if version == SINGLE_LAYER_VERSION {
        return Ok((Run { is_doubled: true, ..run }, migration::from_checkpoint(shape, floats)?));
    }
    let mut model = Model::zeroed(Shape { width: shape.width << u32::from(run.is_doubled), ..shape })?
        .prepared_for(&run.recipe);
    for value in model.tables.iter_mut().flat_map(Table::state_mut) {
        *value = floats.next().context(DAMAGED)?;
    }
    Ok((run, model))
}
