//! The model that a run starts from: that of a checkpoint, or a network back in floating point.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tabiya::internals::eval::nnue::{self, Shape, Weights};

use super::checkpoint;
use super::model::{Model, NEURONS, Row};

/// The mean of the files' weights, which makes sense for runs that went on from one network.
/// `centipawns` are those that an output of 1.0 shall stand for.
pub fn mean(paths: &[PathBuf], shape: Shape, centipawns: u32) -> Result<Model> {
    let mut mean = Model::zeroed(shape);
    for path in paths {
        let model = load(path, centipawns).and_then(|source| Model::continuing(shape, &source));
        let model = model.with_context(|| path.display().to_string())?;
        let sums = mean.slabs.iter_mut().flat_map(|slab| &mut slab.weights);
        for (sum, row) in sums.zip(model.slabs.iter().flat_map(|slab| &slab.weights)) {
            sum.add(&Row(row.0.map(|weight| weight / paths.len() as f32)));
        }
    }
    Ok(mean)
}

fn load(path: &Path, centipawns: u32) -> Result<Model> {
    if checkpoint::starts_with(path, nnue::MAGIC)? {
        Ok(unround(&Weights::from_bytes(&fs::read(path)?)?, centipawns))
    } else {
        Ok(checkpoint::parse_file(path)?.1)
    }
}

fn unround(weights: &Weights, centipawns: u32) -> Model {
    let mut model = Model::zeroed(weights.shape);
    let (layout, scales) = (model.layout, weights.scales);
    let hidden_unit = (scales.hidden as f32).recip();
    let output_unit = scales.centipawns as f32 / centipawns as f32 / scales.output as f32;
    let hidden = weights.hidden.iter().map(|&weight| weight.into()).chain(weights.hidden_biases.clone());
    let hidden = hidden.map(|weight: i16| f32::from(weight) * hidden_unit);
    let outputs = weights.output.iter().map(|&weight| f32::from(weight) * output_unit);
    for (index, value) in hidden.chain(outputs).enumerate() {
        let (row, neuron) = (index / weights.shape.width, index % weights.shape.width);
        model.slabs[neuron / NEURONS].weights[row].0[neuron % NEURONS] = value;
    }
    for (place, &bias) in
        model.slabs[0].weights[layout.output_biases()].0.iter_mut().zip(&weights.output_biases)
    {
        *place = bias as f32 * hidden_unit.powi(2) * output_unit;
    }
    model
}
