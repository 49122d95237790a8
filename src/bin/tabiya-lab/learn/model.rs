//! The network in floating point. The input layer is cut into slabs of 128 neurons, which are 64 pairs.

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};
use tabiya::internals::eval::nnue::heads::{FIRST, FIRST_WEIGHT_BITS, SECOND, SECOND_INPUTS};
use tabiya::internals::eval::nnue::{FEATURES, Shape};
use tabiya::internals::nn::input::CHUNK;
use tabiya::internals::nn::pairwise;

use super::recipe::Recipe;
use super::table::{Row, Table};

pub const PAIRS: usize = pairwise::PRODUCTS_PER_CHUNK;
/// 1.0 as an integer: in an accumulator or a product, and as a weight of the first hidden layer.
pub const INPUT_ONE: f32 = (1 << pairwise::BITS) as f32;
pub const FIRST_ONE: f32 = (1 << FIRST_WEIGHT_BITS) as f32;
/// With this limit no sum of the later layers overflows.
const LATER_LIMIT: f32 = 7.9;
/// A tile of the input layer has the rows of one kind of piece.
const TILE_FEATURES: usize = 2 * 64;

/// The first hidden layer's weights for the products of one slab and side.
pub type FirstWeights = [[f32; PAIRS]; FIRST];

const SMALL_FLOATS: usize = FIRST + (SECOND_INPUTS + 2) * SECOND + 1;
const SMALL_ROWS: usize = SMALL_FLOATS.div_ceil(CHUNK);

/// All of a head that comes after the first layer's weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SmallLayers {
    pub second: [[f32; SECOND]; SECOND_INPUTS],
    pub second_biases: [f32; SECOND],
    pub output: [f32; SECOND],
    pub first_biases: [f32; FIRST],
    pub output_bias: f32,
    padding: [f32; SMALL_ROWS * CHUNK - SMALL_FLOATS],
}

/// Something for each table of a model.
pub struct Parts<T> {
    /// Each has a row for each feature of each king bucket.
    pub slabs: Vec<T>,
    /// A row for each slab.
    pub biases: T,
    /// [`FirstWeights`] for each head, side and slab.
    pub first: T,
    /// [`SmallLayers`] for each head.
    pub small: T,
}

impl<T> Parts<T> {
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.slabs.iter().chain([&self.biases, &self.first, &self.small])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slabs.iter_mut().chain([&mut self.biases, &mut self.first, &mut self.small])
    }

    pub fn try_map<U>(&self, make: impl Fn(&T) -> Result<U>) -> Result<Parts<U>> {
        Ok(Parts {
            slabs: self.slabs.iter().map(&make).collect::<Result<_>>()?,
            biases: make(&self.biases)?,
            first: make(&self.first)?,
            small: make(&self.small)?,
        })
    }
}

pub struct Model {
    pub shape: Shape,
    pub tables: Parts<Table>,
}

impl Model {
    pub fn zeroed(shape: Shape) -> Result<Model> {
        shape.check()?;
        let (slabs, heads, byte) = (shape.width / CHUNK, shape.output_buckets, f32::from(i8::MAX));
        let slab = |_| Table::zeroed(shape.king_buckets(), FEATURES, byte / INPUT_ONE);
        let tables = Parts {
            slabs: (0..slabs).map(slab).collect::<Result<_>>()?,
            biases: Table::zeroed(1, slabs, LATER_LIMIT)?,
            first: Table::zeroed(heads, slabs * FIRST, byte / FIRST_ONE)?,
            small: Table::zeroed(heads, SMALL_ROWS, LATER_LIMIT)?,
        };
        Ok(Model { shape, tables })
    }

    /// All king buckets start alike, and so do all heads. The biases leave every neuron active at first.
    pub fn random(shape: Shape, seed: u64) -> Result<Model> {
        let (mut model, mut random) = (Model::zeroed(shape)?, fastrand::Rng::with_seed(seed));
        let mut scatter =
            |values: &mut [f32], spread: f32| values.fill_with(|| spread * (2.0 * random.f32() - 1.0));
        let Parts { slabs, biases, first, small } = &mut model.tables;
        slabs.iter_mut().for_each(|slab| scatter(slab.shared().as_flattened_mut(), 0.08));
        biases.shared().as_flattened_mut().fill(0.05);
        scatter(first.shared().as_flattened_mut(), 2.0 / (shape.width as f32).sqrt());
        let small = &mut bytemuck::cast_slice_mut::<Row, SmallLayers>(small.shared())[0];
        scatter(small.second.as_flattened_mut(), 0.25);
        scatter(&mut small.output, 0.25);
        small.first_biases.fill(0.3);
        small.second_biases.fill(0.2);
        Ok(model)
    }

    /// Gives each table the bases that the `recipe`'s optimiser needs, and keeps those that it has.
    pub fn prepared_for(mut self, recipe: &Recipe) -> Model {
        if recipe.soap {
            let Parts { slabs, biases, first, small } = &mut self.tables;
            slabs.iter_mut().for_each(|slab| slab.tile([TILE_FEATURES, CHUNK]));
            biases.tile([1, CHUNK]);
            first.tile([FIRST, PAIRS]);
            small.tile([SMALL_ROWS * CHUNK / SECOND, SECOND]);
        }
        self
    }

    /// Draws the coarsely rounded weights towards what the file will hold. None changes its rounding.
    #[inline(always)]
    pub fn settle(&mut self, pull: f32) {
        let Parts { slabs, biases, first, .. } = &mut self.tables;
        for table in slabs.iter_mut().chain([biases]) {
            table.settle(INPUT_ONE, pull);
        }
        first.settle(FIRST_ONE, pull);
    }

    /// A model that evaluates as this one does, with a fresh optimiser and the king buckets of `king_map`.
    pub fn continued(&self, king_map: [u8; 64]) -> Result<Model> {
        let adds_buckets = king_map != self.shape.king_map;
        ensure!(!adds_buckets || self.shape.king_buckets() == 1, "its shape differs in its king buckets");
        let mut model = Model::zeroed(Shape { king_map, ..self.shape })?;
        for (table, old) in model.tables.iter_mut().zip(self.tables.iter()) {
            let first = table.weights.len() - old.weights.len();
            table.weights[first..].copy_from_slice(&old.weights);
        }
        Ok(model)
    }
}
