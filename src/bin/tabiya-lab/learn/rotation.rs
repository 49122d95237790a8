//! SOAP (Vyas and others, 2024): Adam works on a tile of weights in the eigenbases of its gradients'
//! rows and columns. Pieces stand together and neurons fire together, so the loss is steep in a few
//! directions, and in the plain basis those hold back all the others.

/// Steps from one gradient that goes into the covariances to the next, and from one turn of the bases
/// to the next. In a run's first steps both are done more often.
const OBSERVING_STEPS: u64 = 4;
const TURNING_STEPS: u64 = 64;
const EARLY_STEPS: u64 = 64;
const EARLY_TURNING_STEPS: u64 = 8;
const COVARIANCE_MEMORY: f32 = 0.98;
/// This share of the mean variance is added to each, so that a direction without any keeps its vector.
const RIDGE: f32 = 1e-4;

/// Floats that are read as a matrix.
#[derive(Clone, Copy)]
struct View<'a> {
    values: &'a [f32],
    size: [usize; 2],
    strides: [usize; 2],
}

impl<'a> View<'a> {
    fn new(values: &'a [f32], rows: usize) -> View<'a> {
        let columns = values.len() / rows;
        View { values, size: [rows, columns], strides: [columns, 1] }
    }

    fn transposed(self) -> View<'a> {
        View { size: [self.size[1], self.size[0]], strides: [self.strides[1], self.strides[0]], ..self }
    }

    /// Sets `target` to this times `right`, plus the share `kept` of what it was.
    fn multiply_into(self, right: View, kept: f32, target: &mut [f32]) {
        let ([rows, inner], columns) = (self.size, right.size[1]);
        assert!(inner == right.size[0] && target.len() == rows * columns);
        let [[a, b], [c, d]] = [self.strides, right.strides].map(|strides| strides.map(usize::cast_signed));
        let (left, right, target) = (self.values.as_ptr(), right.values.as_ptr(), target.as_mut_ptr());
        let stride = columns.cast_signed();
        // SAFETY: a view's size and strides stay within its values, and the target has just been measured.
        unsafe {
            matrixmultiply::sgemm(rows, inner, columns, 1.0, left, a, b, right, c, d, kept, target, stride, 1)
        }
    }

    fn times(self, right: View) -> Vec<f32> {
        let mut product = vec![0.0; self.size[0] * right.size[1]];
        self.multiply_into(right, 0.0, &mut product);
        product
    }
}

/// Sets `tile` to `left` times it times the transpose of `right`.
fn transform(tile: &mut [f32], [left, right]: [View; 2]) {
    let rows = left.size[0];
    let half_done = left.times(View::new(tile, rows));
    View::new(&half_done, rows).multiply_into(right.transposed(), 0.0, tile);
}

fn dot(first: &[f32], second: &[f32]) -> f32 {
    const LANES: usize = 16;
    let (mut sums, (first, first_rest), (second, second_rest)) =
        ([0.0; LANES], first.as_chunks::<LANES>(), second.as_chunks::<LANES>());
    for (first, second) in first.iter().zip(second) {
        for lane in 0..LANES {
            sums[lane] += first[lane] * second[lane];
        }
    }
    sums.into_iter().chain(first_rest.iter().zip(second_rest).map(|(first, second)| first * second)).sum()
}

/// For the rows of a tile, or for its columns.
struct Basis {
    size: usize,
    covariance: Vec<f32>,
    /// Orthonormal rows, which approach the eigenvectors of the covariance.
    vectors: Vec<f32>,
}

impl Basis {
    fn new(size: usize) -> Basis {
        let identity = (0..size * size).map(|at| f32::from(at % (size + 1) == 0));
        Basis { size, covariance: vec![0.0; size * size], vectors: identity.collect() }
    }

    fn view(&self) -> View<'_> {
        View::new(&self.vectors, self.size)
    }

    /// One step of orthogonal iteration. Returns the matrix that takes old coordinates to new ones.
    fn turn(&mut self) -> Vec<f32> {
        let size = self.size;
        let mean_variance = self.covariance.iter().step_by(size + 1).sum::<f32>() / size as f32;
        if !mean_variance.is_normal() {
            return Basis::new(size).vectors;
        }
        let mut stretched = self.view().times(View::new(&self.covariance, size));
        for (stretched, old) in stretched.iter_mut().zip(&self.vectors) {
            *stretched = *stretched / mean_variance + RIDGE * old;
        }
        let mut rows: Vec<_> = stretched.chunks_mut(size).map(|row| (dot(row, row), row)).collect();
        rows.sort_by(|first, second| second.0.total_cmp(&first.0));
        let mut vectors: Vec<f32> = Vec::with_capacity(size * size);
        for (_, row) in rows {
            // Gram and Schmidt's method loses its right angles to rounding unless it is done twice.
            for earlier in vectors.chunks(size).chain(vectors.chunks(size)) {
                let overlap = dot(row, earlier);
                row.iter_mut().zip(earlier).for_each(|(value, earlier)| *value -= overlap * earlier);
            }
            let scale = dot(row, row).sqrt().recip();
            vectors.extend(row.iter().map(|value| value * scale));
        }
        let change = View::new(&vectors, size).times(self.view().transposed());
        self.vectors = vectors;
        change
    }
}

/// The bases of one tile.
pub struct Rotation([Basis; 2]);

impl Rotation {
    pub fn new(rows_and_columns: [usize; 2]) -> Rotation {
        Rotation(rows_and_columns.map(Basis::new))
    }

    /// All that it has learnt, for a checkpoint.
    pub fn state(&self) -> impl Iterator<Item = &f32> {
        self.0.iter().flat_map(|basis| basis.covariance.iter().chain(&basis.vectors))
    }

    pub fn state_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.0.iter_mut().flat_map(|basis| basis.covariance.iter_mut().chain(&mut basis.vectors))
    }

    /// Lets the bases follow the `gradient` of a step, and takes Adam's moments along when they turn.
    pub fn follow(&mut self, step: u64, gradient: &[f32], means: &mut [f32], squares: &mut [f32]) {
        let (gradient, is_early) = (View::new(gradient, self.0[0].size), step < EARLY_STEPS);
        if is_early || step.is_multiple_of(OBSERVING_STEPS) {
            for (basis, side) in self.0.iter_mut().zip([gradient, gradient.transposed()]) {
                side.multiply_into(side.transposed(), COVARIANCE_MEMORY, &mut basis.covariance);
            }
        }
        if step.is_multiple_of(if is_early { EARLY_TURNING_STEPS } else { TURNING_STEPS }) {
            let mut changes = self.0.each_mut().map(|basis| (basis.turn(), basis.size));
            transform(means, changes.each_ref().map(|(change, size)| View::new(change, *size)));
            changes.iter_mut().flat_map(|(change, _)| change).for_each(|value| *value *= *value);
            transform(squares, changes.each_ref().map(|(change, size)| View::new(change, *size)));
        }
    }

    pub fn apply(&self, tile: &mut [f32]) {
        transform(tile, self.0.each_ref().map(Basis::view));
    }

    pub fn undo(&self, tile: &mut [f32]) {
        transform(tile, self.0.each_ref().map(|basis| basis.view().transposed()));
    }
}
