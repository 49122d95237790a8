//! The belief that the weights lie near their starting values, and that neighbours move together.
//!
//! It is what lets a few thousand games tune a thousand numbers. It fades as the data grow.

use tabiya::internals::eval::classical::features::{FEATURES, Feature, GRID_COLUMNS, Shape};

use super::model::Pair;

/// A weight is expected to move by about this many units, plus this share of its size.
const LEAST_LEEWAY: f32 = 8.0;
const RELATIVE_LEEWAY: f32 = 0.2;
/// How hard a neighbour pulls, where the starting value pulls by 1.
const NEIGHBOUR_PULL: f32 = 1.0;

pub struct Prior {
    start: Vec<Pair>,
    /// How far each number is expected to move, two for each weight.
    pub leeway: Vec<f32>,
    neighbours: Vec<(usize, usize)>,
    strength: f32,
}

impl Prior {
    /// A move by a whole leeway has to save `stiffness` in squared error, summed over the positions.
    pub fn new(start: Vec<Pair>, stiffness: f32, positions: usize) -> Prior {
        let leeway = start.as_flattened().iter().map(|start| LEAST_LEEWAY + RELATIVE_LEEWAY * start.abs());
        let neighbours = FEATURES.iter().flat_map(neighbours).collect();
        Prior { leeway: leeway.collect(), start, neighbours, strength: stiffness / positions as f32 }
    }

    pub fn add_gradient(&self, weights: &[Pair], gradient: &mut [Pair]) {
        let (weights, start) = (weights.as_flattened(), self.start.as_flattened());
        let gradient = gradient.as_flattened_mut();
        let moved = |index: usize| (weights[index] - start[index]) / self.leeway[index];
        let mut pull =
            |index: usize, by: f32| gradient[index] += 2.0 * self.strength * by / self.leeway[index];
        for index in 0..weights.len() {
            pull(index, moved(index));
        }
        for (a, b) in
            self.neighbours.iter().flat_map(|(a, b)| [0, 1].map(|half| (2 * a + half, 2 * b + half)))
        {
            let gap = NEIGHBOUR_PULL * (moved(a) - moved(b));
            pull(a, gap);
            pull(b, -gap);
        }
    }
}

fn neighbours(feature: &Feature) -> Vec<(usize, usize)> {
    let places = feature.places();
    let apart = |step: usize| places.clone().zip(places.clone().skip(step));
    let in_one_row = |&(_, right): &(usize, usize)| !(right - feature.first).is_multiple_of(GRID_COLUMNS);
    match feature.shape {
        Shape::List => Vec::new(),
        Shape::Curve => apart(1).collect(),
        Shape::Grid => apart(1).filter(in_one_row).chain(apart(GRID_COLUMNS)).collect(),
    }
}
