//! Networks and checkpoints of format 1, which have a single layer, as models of today. A neuron's
//! square is the product of a pair of equal neurons, so the width doubles; and the old output goes
//! through the neuron that skips the hidden layers.

use anyhow::{Context, Result};
use tabiya::internals::eval::nnue::heads::SKIP;
use tabiya::internals::eval::nnue::{FEATURES, Network, Shape};
use tabiya::internals::nn::input::CHUNK;
use tabiya::internals::nn::squares::SquaresLayer;

use super::checkpoint::DAMAGED;
use super::model::{FirstWeights, Model, PAIRS, SmallLayers};
use super::table::{Row, Table};

/// The hidden layers are ready to learn, and have no say yet.
fn blank(old: Shape) -> Result<Model> {
    let mut model =
        Model::random(Shape { width: 2 * old.width, ..old }, 0).context("its width is doubled")?;
    model.tables.slabs.iter_mut().for_each(|slab| slab.weights.zero());
    for weights in bytemuck::cast_slice_mut::<Row, FirstWeights>(model.tables.first.shared()) {
        weights[SKIP].fill(0.0);
    }
    let small = &mut bytemuck::cast_slice_mut::<Row, SmallLayers>(model.tables.small.shared())[0];
    (small.output, small.first_biases[SKIP]) = (Default::default(), 0.0);
    Ok(model)
}

/// The weights of a table, or one of its moments.
type Aspect = fn(&mut Table) -> &mut [Row];

const WEIGHTS: Aspect = |table| &mut table.weights;

/// What a row of 128 old neurons holds.
#[derive(Clone, Copy)]
enum Role {
    /// By its place in a slab's table.
    Feature(usize),
    Biases,
    /// By head and then side.
    Output(usize),
}

fn put(model: &mut Model, aspect: Aspect, old_slab: usize, role: Role, old: &Row) {
    let slabs = model.tables.slabs.len();
    for (half, slab) in old.as_chunks::<PAIRS>().0.iter().zip(2 * old_slab..) {
        let doubled = bytemuck::cast([*half; 2]);
        match role {
            Role::Feature(row) => aspect(&mut model.tables.slabs[slab])[row] = doubled,
            Role::Biases => aspect(&mut model.tables.biases)[slab] = doubled,
            Role::Output(row) => {
                let first = bytemuck::cast_slice_mut::<Row, FirstWeights>(aspect(&mut model.tables.first));
                first[row * slabs + slab][SKIP] = *half;
            }
        }
    }
}

fn output_bias(model: &mut Model, head: usize) -> &mut f32 {
    &mut bytemuck::cast_slice_mut::<Row, SmallLayers>(&mut model.tables.small.weights)[head].output_bias
}

/// Each slab has its weights, means and squares, and each of those has the rows of the features, the
/// biases, the output weights, the output biases and the king buckets' factor.
pub fn from_checkpoint(old: Shape, mut floats: impl Iterator<Item = f32>) -> Result<Model> {
    let (mut model, features) = (blank(old)?, old.feature_rows());
    let factor = features..features + if features > FEATURES { FEATURES } else { 0 };
    let roles: Vec<_> = ((0..features).map(Role::Feature).chain([Role::Biases]))
        .chain((0..2 * old.output_buckets).map(Role::Output))
        .map(Some)
        .chain([None])
        .chain(factor.map(Role::Feature).map(Some))
        .collect();
    for slab in 0..old.width / CHUNK {
        let aspects: [Aspect; 3] = [WEIGHTS, |table| &mut table.means, |table| &mut table.squares];
        for (number, aspect) in aspects.into_iter().enumerate() {
            for role in &roles {
                let row: Row =
                    floats.by_ref().take(CHUNK).collect::<Vec<_>>().try_into().ok().context(DAMAGED)?;
                match role {
                    Some(role) => put(&mut model, aspect, slab, *role, &row),
                    None if number == 0 => {
                        (0..old.output_buckets).for_each(|head| *output_bias(&mut model, head) += row[head])
                    }
                    None => {}
                }
            }
        }
    }
    Ok(model)
}

/// `units` are what 1 stands for in an accumulator, and as an output weight.
pub fn from_network(network: &Network, layer: &SquaresLayer, units: [f32; 2]) -> Result<Model> {
    let (old, [input_unit, output_unit]) = (network.header.shape, units);
    let (mut model, slabs) = (blank(old)?, old.width / CHUNK);
    for (index, row) in network.input.rows().chunks.iter().enumerate() {
        let row = row.map(|weight| f32::from(weight) * input_unit);
        put(&mut model, WEIGHTS, index % slabs, Role::Feature(index / slabs), &row);
    }
    for (slab, row) in network.input.biases().iter().enumerate() {
        put(&mut model, WEIGHTS, slab, Role::Biases, &row.map(|bias| f32::from(bias) * input_unit));
    }
    for (index, row) in layer.weights.as_chunks().0.iter().enumerate() {
        let row = row.map(|weight| f32::from(weight) * output_unit);
        put(&mut model, WEIGHTS, index % slabs, Role::Output(index / slabs), &row);
    }
    for (head, &bias) in layer.biases.iter().enumerate() {
        *output_bias(&mut model, head) = bias as f32 * input_unit * input_unit * output_unit;
    }
    Ok(model)
}
