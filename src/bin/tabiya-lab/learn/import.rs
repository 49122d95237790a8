//! The model that a run starts from: that of a checkpoint, or a network back in floating point.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tabiya::internals::eval::nnue::heads::{DeepHeads, FIRST, LATER_SUM_BITS, LATER_WEIGHT_BITS, SECOND};
use tabiya::internals::eval::nnue::{self, FEATURES, Heads, Kind, Network, Shape};
use tabiya::internals::nn::sparse::BLOCK;

use super::model::{FIRST_ONE, FirstWeights, INPUT_ONE, Model, PAIRS, SmallLayers};
use super::recipe::Recipe;
use super::table::{self, Row};
use super::{checkpoint, migration};

/// The mean of the files' weights, which makes sense for runs that went on from one network. Without
/// files, random weights.
pub fn mean(paths: &[PathBuf], recipe: &Recipe) -> Result<Model> {
    let mut mean: Option<Model> = None;
    for path in paths {
        let model = load(path, recipe).with_context(|| path.display().to_string())?;
        let mean = match &mut mean {
            Some(mean) => mean,
            None => mean.insert(Model::zeroed(model.shape)?),
        };
        ensure!(mean.shape == model.shape, "{}: its shape differs from the first file's", path.display());
        for (sums, table) in mean.tables.iter_mut().zip(model.tables.iter()) {
            for (sum, row) in sums.weights.iter_mut().zip(table.weights.iter()) {
                table::add(sum, &row.map(|weight| weight / paths.len() as f32));
            }
        }
    }
    Ok(mean.map_or_else(|| Model::random(recipe.shape()?, recipe.seed), Ok)?.prepared_for(recipe))
}

/// What began with a single layer fits a recipe of either its old width or its new one.
fn load(path: &Path, recipe: &Recipe) -> Result<Model> {
    let source = if checkpoint::starts_with(path, nnue::MAGIC)? {
        unround(&Network::from_bytes(&std::fs::read(path)?)?, recipe.sigmoid_scale)?
    } else {
        checkpoint::parse_file(path)?.1
    };
    let (wanted, Shape { width, king_map, .. }) = (recipe.shape()?, source.shape);
    ensure!(
        [wanted.width, 2 * wanted.width].contains(&width)
            && source.shape == Shape { width, king_map, ..wanted },
        "its shape differs by more than the adding of king buckets"
    );
    source.continued(wanted.king_map)
}

/// `centipawns` are those that an output of 1.0 shall stand for.
pub fn unround(network: &Network, centipawns: u32) -> Result<Model> {
    let shape = network.header.shape;
    let mut model = match (&network.heads, network.header.kind) {
        (Heads::SingleLayer(heads), Kind::SingleLayer { input_scale, output_scale }) => {
            let output_unit =
                f32::from(network.header.centipawns) / centipawns as f32 / f32::from(output_scale);
            migration::from_network(network, &heads.layer, [f32::from(input_scale).recip(), output_unit])?
        }
        (Heads::Deep(heads), _) => {
            let own = network.header.centipawns;
            ensure!(u32::from(own) == centipawns, "it was trained with --sigmoid-scale {own}");
            unround_deep(network, heads)?
        }
        _ => unreachable!("the header says which heads are read"),
    };
    for slab in &mut model.tables.slabs {
        slab.factorise(|bucket, feature| shape.uses_row(bucket * FEATURES + feature));
    }
    model.tables.first.factorise(|_, _| true);
    model.tables.small.factorise(|_, _| true);
    Ok(model)
}

fn unround_deep(network: &Network, heads: &DeepHeads) -> Result<Model> {
    let mut model = Model::zeroed(network.header.shape)?;
    let tables = &mut model.tables;
    let slabs = tables.slabs.len();
    for (index, row) in network.input.rows().chunks.iter().enumerate() {
        tables.slabs[index % slabs].weights[index / slabs] = row.map(|weight| f32::from(weight) / INPUT_ONE);
    }
    for (row, biases) in tables.biases.weights.iter_mut().zip(network.input.biases()) {
        *row = biases.map(|bias| f32::from(bias) / INPUT_ONE);
    }
    let first = bytemuck::cast_slice_mut::<Row, FirstWeights>(&mut tables.first.weights);
    for (index, block) in heads.first.weights.iter().enumerate() {
        let (input, neuron) = (index / FIRST * BLOCK, index % FIRST);
        let weights = block.to_le_bytes().map(|byte| f32::from(byte.cast_signed()) / FIRST_ONE);
        first[input / PAIRS][neuron][input % PAIRS..][..BLOCK].copy_from_slice(&weights);
    }
    let weight = |value: i16| f32::from(value) / (1 << LATER_WEIGHT_BITS) as f32;
    let bias = |value: i32| value as f32 / (1 << LATER_SUM_BITS) as f32;
    let small = bytemuck::cast_slice_mut::<Row, SmallLayers>(&mut tables.small.weights);
    let mut second = heads.second.weights.as_chunks::<SECOND>().0.iter();
    for (head, small) in small[..model.shape.output_buckets].iter_mut().enumerate() {
        small.first_biases =
            heads.first.biases.as_chunks().0[head].map(|bias| bias as f32 / INPUT_ONE / FIRST_ONE);
        for (rows, words) in small.second.as_chunks_mut().0.iter_mut().zip(second.by_ref()) {
            *rows = [0, i16::BITS].map(|shift| words.map(|word| weight((word >> shift) as i16)));
        }
        small.second_biases = heads.second.biases.as_chunks().0[head].map(bias);
        small.output = heads.output.weights.as_chunks().0[head].map(weight);
        small.output_bias = bias(heads.output.biases[head]);
    }
    Ok(model)
}
