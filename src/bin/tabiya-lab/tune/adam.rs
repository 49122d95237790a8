//! The Adam optimiser.

use serde::{Deserialize, Serialize};

use super::model::Pair;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const TINY: f32 = 1e-12;

#[derive(Serialize, Deserialize)]
pub struct Adam {
    pub weights: Vec<Pair>,
    /// The running mean of the gradient and of its square, for each half of each weight.
    moments: Vec<(f32, f32)>,
    steps: u32,
}

impl Adam {
    pub fn new(weights: Vec<Pair>) -> Adam {
        Adam { moments: vec![(0.0, 0.0); weights.as_flattened().len()], weights, steps: 0 }
    }

    pub fn has_shape_of(&self, other: &Adam) -> bool {
        (self.weights.len(), self.moments.len()) == (other.weights.len(), other.moments.len())
    }

    /// Moves each number by up to about `rate` times its own unit.
    pub fn step(&mut self, gradient: &[Pair], rate: f32, units: &[f32]) {
        self.steps = self.steps.saturating_add(1);
        let [mean_share, square_share] =
            [MEAN_DECAY, SQUARE_DECAY].map(|decay| 1.0 - decay.powf(self.steps as f32));
        for (index, weight) in self.weights.as_flattened_mut().iter_mut().enumerate() {
            let (slope, (mean, square)) = (gradient.as_flattened()[index], &mut self.moments[index]);
            *mean += (1.0 - MEAN_DECAY) * (slope - *mean);
            *square += (1.0 - SQUARE_DECAY) * (slope * slope - *square);
            *weight -= rate * units[index] * (*mean / mean_share) / ((*square / square_share).sqrt() + TINY);
        }
    }
}
