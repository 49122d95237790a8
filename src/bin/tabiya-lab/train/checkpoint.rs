//! A run's whole state on disk: magic number, version, a line of JSON, each slab's weights and
//! moments as little-endian floats, and a checksum of all that.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tabiya::internals::eval::nnue::checksum;

use super::model::Model;
use super::recipe::Recipe;
use crate::files;

const MAGIC: &[u8; 8] = b"TABIYACK";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 12;
const DAMAGED: &str = "the checkpoint is truncated or damaged";

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub recipe: Recipe,
    /// The records that each position file had when the run began.
    pub lengths: Vec<u64>,
    pub steps_done: u64,
}

impl Run {
    pub fn samples_done(&self) -> u64 {
        self.steps_done * u64::from(self.recipe.batch)
    }
}

pub fn save(path: &Path, run: &Run, model: &Model) -> Result<()> {
    let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &serde_json::to_vec(run)?, b"\n"].concat();
    for row in model.slabs.iter().flat_map(|slab| [&slab.weights, &slab.means, &slab.squares]).flatten() {
        bytes.extend_from_slice(row.0.map(f32::to_le_bytes).as_flattened());
    }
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
    ensure!(version == VERSION, "checkpoint version {version}; this program reads version {VERSION}");
    ensure!(checksum(checked) == u32::from_le_bytes(*sum), DAMAGED);
    let line_end = body.iter().position(|&byte| byte == b'\n').context(DAMAGED)?;
    let run: Run = serde_json::from_slice(&body[..line_end]).context(DAMAGED)?;
    let mut model = Model::zeroed(run.recipe.shape()?);
    let mut floats = body[line_end + 1..].as_chunks().0.iter().copied().map(f32::from_le_bytes);
    let tables =
        model.slabs.iter_mut().flat_map(|slab| [&mut slab.weights, &mut slab.means, &mut slab.squares]);
    for value in tables.flatten().flat_map(|row| &mut row.0) {
        *value = floats.next().context(DAMAGED)?;
    }
    Ok((run, model))
}
