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

/// An activation times an output weight has to fit 16 bits.
const HIDDEN_SCALE: f32 = 255.0;
const LARGEST_OUTPUT_WEIGHT: f32 = 127.0;
/// Leaves the 32-bit sum room for an output of ±128.
const FINEST_OUTPUT_SCALE: f32 = 256.0;

/// The values of some rows at the network's full width.
fn joined(model: &Model, rows: Range<usize>) -> impl Iterator<Item = f32> {
    rows.flat_map(move |row| model.slabs.iter().flat_map(move |slab| slab.whole_row(&model.layout, row).0))
}

pub fn quantise(model: &Model, recipe: &Recipe) -> Weights {
    let layout = &model.layout;
    let largest = joined(model, layout.outputs()).map(f32::abs).fold(0.0, f32::max);
    let output_scale = (LARGEST_OUTPUT_WEIGHT / largest).min(FINEST_OUTPUT_SCALE).floor();
    let rounded =
        |rows, scale: f32| joined(model, rows).map(|value| (value * scale).round() as i16).collect();
    let bias = |bucket| (model.output_bias(bucket) * HIDDEN_SCALE.powi(2) * output_scale).round() as i32;
    Weights {
        shape: layout.shape,
        scales: Scales {
            hidden: HIDDEN_SCALE as u32,
            output: output_scale as u32,
            centipawns: recipe.sigmoid_scale,
        },
        hidden: rounded(layout.hidden(), HIDDEN_SCALE),
        output: rounded(layout.outputs(), output_scale),
        output_biases: (0..layout.shape.output_buckets).map(bias).collect(),
    }
}

fn loss(output: f32, sample: &Sample) -> f64 {
    f64::from(sigmoid(output) - sample.target).powi(2)
}

pub fn held_out_loss(model: &Model, recipe: &Recipe, records: &[Record]) -> Result<f64> {
    let samples = records.iter().map(|record| Sample::new(record, &model.layout, recipe));
    let losses = samples.map(|sample| sample.map(|sample| loss(model.evaluate(&sample), &sample)));
    Ok(losses.sum::<Result<f64>>()? / records.len() as f64)
}

/// Compares the model with what the library's own code makes of the exported `network`.
pub fn report(model: &Model, network: Network, recipe: &Recipe, records: &[Record]) -> Result<String> {
    let (mut accumulators, cpu) = (Accumulators::new(network, 0)?, Cpu::best());
    let scale = recipe.sigmoid_scale as f32;
    let (mut float_loss, mut rounded_loss, mut total_error, mut worst_error) = (0.0, 0.0, 0.0, 0.0_f64);
    for record in records {
        let (sample, position) = (Sample::new(record, &model.layout, recipe)?, record.position()?);
        accumulators.reset();
        let centipawns = with_tier!(cpu, |tier| accumulators.evaluate(tier, &position)) as f32;
        let output = model.evaluate(&sample);
        let error = f64::from(centipawns - output * scale).abs();
        float_loss += loss(output, &sample);
        rounded_loss += loss(centipawns / scale, &sample);
        total_error += error;
        worst_error = worst_error.max(error);
    }
    let [float_loss, rounded_loss, mean_error] =
        [float_loss, rounded_loss, total_error].map(|sum| sum / records.len() as f64);
    Ok(format!(
        "held-out positions: {}\nheld-out loss: {float_loss:.6}\nquantised loss: {rounded_loss:.6}\n\
         mean quantisation error: {mean_error:.2} cp\nworst quantisation error: {worst_error:.2} cp",
        records.len()
    ))
}
