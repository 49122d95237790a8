//! The network in floating point. It is cut into slabs of 128 neurons, because one slab's rows stay
//! in a core's cache where the whole network's would not.

use std::ops::Range;

use anyhow::{Result, ensure};
use tabiya::internals::eval::nnue::{FEATURES, Shape};

use super::sample::Sample;

pub const NEURONS: usize = Shape::WIDTH_STEP;
/// Keeps output weights within eight bits at a scale of 64, and accumulators far from overflow.
pub const WEIGHT_LIMIT: f32 = 1.98;
const FIRST_HIDDEN_SPREAD: f32 = 0.1;

/// One value for each neuron of a slab.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<T = f32>(pub [T; NEURONS]);

impl Row {
    pub const ZERO: Row = Row([0.0; NEURONS]);

    #[inline(always)]
    pub fn add(&mut self, other: &Row) {
        for (value, other) in self.0.iter_mut().zip(&other.0) {
            *value += other;
        }
    }
}

/// The order of a slab's rows: features by king bucket, hidden biases, output weights, output biases,
/// and the factor that the king buckets share.
#[derive(Clone, Copy)]
pub struct Layout {
    pub shape: Shape,
    feature_rows: usize,
}

impl Layout {
    pub fn new(shape: Shape) -> Layout {
        Layout { shape, feature_rows: shape.feature_rows() }
    }

    pub fn slabs(&self) -> usize {
        self.shape.width / NEURONS
    }

    #[inline(always)]
    pub fn hidden_biases(&self) -> usize {
        self.feature_rows
    }

    /// The rows that accumulators are sums of.
    #[inline(always)]
    pub fn hidden(&self) -> Range<usize> {
        0..self.feature_rows + 1
    }

    #[inline(always)]
    pub fn output(&self, bucket: usize, side: usize) -> usize {
        self.hidden().end + 2 * bucket + side
    }

    pub fn outputs(&self) -> Range<usize> {
        self.hidden().end..self.output_biases()
    }

    /// Holds a value for each output bucket. A bucket's bias is the sum over the slabs.
    #[inline(always)]
    pub fn output_biases(&self) -> usize {
        self.output(self.shape.output_buckets, 0)
    }

    /// What is learnt here holds for every king bucket, so rare buckets need not learn it again.
    #[inline(always)]
    pub fn factor(&self) -> Range<usize> {
        let start = self.output_biases() + 1;
        start..start + if self.feature_rows > FEATURES { FEATURES } else { 0 }
    }

    /// The row of the factor that is added to a hidden row.
    #[inline(always)]
    pub fn factor_of(&self, row: usize) -> Option<usize> {
        self.factor().nth(row % FEATURES).filter(|_| row < self.feature_rows)
    }

    /// The hidden rows that a row of the factor is added to.
    #[inline(always)]
    pub fn sharers_of(&self, factor_row: usize) -> impl Iterator<Item = usize> {
        (factor_row - self.factor().start..self.feature_rows).step_by(FEATURES)
    }

    pub fn zeroed_rows(&self) -> Vec<Row> {
        vec![Row::ZERO; self.factor().end]
    }
}

pub struct Slab {
    pub weights: Vec<Row>,
    /// Adam's running means of the gradient and of its square.
    pub means: Vec<Row>,
    pub squares: Vec<Row>,
    /// The hidden rows with their factor, in fixed point: half the memory to add up.
    pub rounded: Vec<Row<i16>>,
}

impl Slab {
    /// A row of weights with its factor.
    #[inline(always)]
    pub fn whole_row(&self, layout: &Layout, row: usize) -> Row {
        let mut whole = self.weights[row];
        if let Some(shared) = layout.factor_of(row) {
            whole.add(&self.weights[shared]);
        }
        whole
    }
}

pub struct Model {
    pub layout: Layout,
    pub slabs: Vec<Slab>,
}

impl Model {
    pub fn zeroed(shape: Shape) -> Model {
        let layout = Layout::new(shape);
        let slab = |_| Slab {
            weights: layout.zeroed_rows(),
            means: layout.zeroed_rows(),
            squares: layout.zeroed_rows(),
            rounded: vec![Row([0; NEURONS]); layout.hidden().len()],
        };
        Model { layout, slabs: (0..layout.slabs()).map(slab).collect() }
    }

    /// All king buckets start alike, and so do all output buckets.
    pub fn random(shape: Shape, seed: u64) -> Model {
        let mut model = Model::zeroed(shape);
        let (layout, mut random) = (model.layout, fastrand::Rng::with_seed(seed));
        let mut row_within = |spread: f32| Row(std::array::from_fn(|_| spread * (2.0 * random.f32() - 1.0)));
        for slab in &mut model.slabs {
            for feature in 0..FEATURES {
                slab.weights[layout.factor_of(feature).unwrap_or(feature)] = row_within(FIRST_HIDDEN_SPREAD);
            }
            let sides = [(); 2].map(|()| row_within((2.0 * shape.width as f32).sqrt().recip()));
            slab.weights[layout.outputs()].as_chunks_mut().0.fill(sides);
        }
        model
    }

    /// A model that evaluates as `source` does, with a fresh optimiser.
    pub fn continuing(shape: Shape, source: &Model) -> Result<Model> {
        let (mut model, old) = (Model::zeroed(shape), source.layout);
        let layout = model.layout;
        let unbucketed = old.factor().is_empty();
        ensure!(
            old.shape == shape || unbucketed && Shape { king_map: shape.king_map, ..old.shape } == shape,
            "its shape differs by more than the adding of king buckets"
        );
        for (slab, old_slab) in model.slabs.iter_mut().zip(&source.slabs) {
            if old.shape == shape {
                slab.weights.copy_from_slice(&old_slab.weights);
            } else {
                let (features, rest) = old_slab.weights.split_at(FEATURES);
                slab.weights[layout.factor()].copy_from_slice(features);
                slab.weights[layout.hidden_biases()..layout.factor().start].copy_from_slice(rest);
            }
        }
        Ok(model)
    }

    #[inline(always)]
    pub fn output_bias(&self, bucket: usize) -> f32 {
        self.slabs.iter().map(|slab| slab.weights[self.layout.output_biases()].0[bucket]).sum()
    }

    /// The output with nothing rounded: the plain definition, which the fast paths are measured against.
    pub fn evaluate(&self, sample: &Sample) -> f32 {
        let bucket = sample.output_bucket.into();
        let mut output = self.output_bias(bucket);
        for slab in &self.slabs {
            for side in 0..2 {
                let mut sums = Row::ZERO;
                for row in sample.rows(side).iter().copied().map(usize::from) {
                    sums.add(&slab.weights[row]);
                    if let Some(shared) = self.layout.factor_of(row) {
                        sums.add(&slab.weights[shared]);
                    }
                }
                let terms = sums.0.iter().zip(&slab.weights[self.layout.output(bucket, side)].0);
                output += terms.map(|(sum, weight)| sum.clamp(0.0, 1.0).powi(2) * weight).sum::<f32>();
            }
        }
        output
    }
}
