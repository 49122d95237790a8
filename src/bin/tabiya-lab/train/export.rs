//! Rounds a model to the library's format, and measures both on held-out positions.

use std::ops::Range;

use anyhow::Result;
use tabiya::internals::cpu::Cpu;
use tabiya::internals::eval::nnue::{Accumulators, Network, Scales, Weights};
use tabiya::with_tier;

use super::model::Model;
use super::recipe::Recipe;
use super::sample::{Sample, sigmoid};
use crate::data::Record;

/// One hidden weight in this many may be cut to fit eight bits, so that the rest are finer.
const WEIGHTS_PER_OUTLIER: usize = 4096;
/// These two leave the 32-bit sum room for an output of ±128.
const FINEST_HIDDEN_SCALE: f32 = 255.0;
const FINEST_OUTPUT_SCALE: f32 = 256.0;

/// The values of some rows at the network's full width.
fn joined(model: &Model, rows: Range<usize>) -> impl Iterator<Item = f32> {
    rows.flat_map(move |row| model.slabs.iter().flat_map(move |slab| slab.whole_row(&model.layout, row).0))
}

fn hidden_scale(weights: &[f32]) -> f32 {
    let mut sizes: Vec<f32> = weights.iter().map(|weight| weight.abs()).collect();
    let (_, largest_kept, _) =
        sizes.select_nth_unstable_by(weights.len() / WEIGHTS_PER_OUTLIER, |a, b| b.total_cmp(a));
    (f32::from(i8::MAX) / *largest_kept).min(FINEST_HIDDEN_SCALE).floor()
}

fn round(model: &Model, recipe: &Recipe) -> Weights {
    let (layout, shape) = (&model.layout, model.layout.shape);
    let mut hidden: Vec<f32> = joined(model, layout.hidden()).collect();
    let biases = hidden.split_off(shape.feature_rows() * shape.width);
    let scale = hidden_scale(&hidden);
    // An activation times an output weight has to fit 16 bits.
    let room = (f32::from(i16::MAX) / scale).floor();
    let largest = joined(model, layout.outputs()).map(f32::abs).fold(0.0, f32::max);
    let output_scale = (room / largest).min(FINEST_OUTPUT_SCALE).floor();
    let output_bias = |bucket| (model.output_bias(bucket) * scale.powi(2) * output_scale).round() as i32;
    Weights {
        shape,
        scales: Scales {
            hidden: scale as u32,
            output: output_scale as u32,
            centipawns: recipe.sigmoid_scale,
        },
        hidden: hidden.iter().map(|weight| (weight * scale).round() as i8).collect(),
        hidden_biases: biases.iter().map(|bias| (bias * scale).round() as i16).collect(),
        output: joined(model, layout.outputs())
            .map(|weight| (weight * output_scale).round() as i16)
            .collect(),
        output_biases: (0..shape.output_buckets).map(output_bias).collect(),
    }
}

/// Rounded output weights shift all of a bucket's scores alike, by more than they scatter them. So
/// each bucket's bias takes back the mean error over some `calibration` positions.
pub fn quantise(model: &Model, recipe: &Recipe, calibration: &[Record]) -> Result<Vec<u8>> {
    let mut weights = round(model, recipe);
    let outputs = compare(model, &weights.to_bytes(), recipe, calibration)?;
    let one = f64::from(weights.scales.hidden).powi(2) * f64::from(weights.scales.output);
    for (bucket, bias) in weights.output_biases.iter_mut().enumerate() {
        let in_bucket = outputs.iter().filter(|outputs| usize::from(outputs.bucket) == bucket);
        *bias -= (one * mean(in_bucket.map(Outputs::error))) as i32;
    }
    Ok(weights.to_bytes())
}

/// Zero if there are no values.
fn mean(values: impl Iterator<Item = f32>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value), count + 1.0));
    sum / f64::max(count, 1.0)
}

fn loss(output: f32, target: f32) -> f32 {
    (sigmoid(output) - target).powi(2)
}

pub fn held_out_loss(model: &Model, recipe: &Recipe, records: &[Record]) -> Result<f64> {
    let samples = records.iter().map(|record| Sample::new(record, &model.layout, recipe));
    let losses = samples.map(|sample| sample.map(|sample| loss(model.evaluate(&sample), sample.target)));
    Ok(mean(losses.collect::<Result<Vec<_>>>()?.into_iter()))
}

/// What the model and the exported network make of one position.
struct Outputs {
    float: f32,
    quantised: f32,
    target: f32,
    bucket: u8,
}

impl Outputs {
    fn error(&self) -> f32 {
        self.quantised - self.float
    }
}

/// Runs the network `file` through the library's own code.
fn compare(model: &Model, file: &[u8], recipe: &Recipe, records: &[Record]) -> Result<Vec<Outputs>> {
    let (mut accumulators, cpu) = (Accumulators::new(Network::from_bytes(file)?, 0)?, Cpu::best());
    let outputs = |record: &Record| {
        let (sample, position) = (Sample::new(record, &model.layout, recipe)?, record.position()?);
        accumulators.reset();
        let centipawns = with_tier!(cpu, |tier| accumulators.evaluate(tier, &position));
        Ok(Outputs {
            float: model.evaluate(&sample),
            quantised: centipawns as f32 / recipe.sigmoid_scale as f32,
            target: sample.target,
            bucket: sample.output_bucket,
        })
    };
    records.iter().map(outputs).collect()
}

pub fn report(model: &Model, file: &[u8], recipe: &Recipe, held_out: &[Record]) -> Result<String> {
    let outputs = compare(model, file, recipe, held_out)?;
    let errors = outputs.iter().map(|outputs| outputs.error().abs() * recipe.sigmoid_scale as f32);
    Ok(format!(
        "held-out positions: {}\nheld-out loss: {:.6}\nquantised loss: {:.6}\n\
         mean quantisation error: {:.2} cp\nworst quantisation error: {:.2} cp",
        outputs.len(),
        mean(outputs.iter().map(|outputs| loss(outputs.float, outputs.target))),
        mean(outputs.iter().map(|outputs| loss(outputs.quantised, outputs.target))),
        mean(errors.clone()),
        errors.fold(0.0, f32::max)
    ))
}
