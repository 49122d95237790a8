//! The squared error between the expected result and the real one.

use std::thread::Builder;

use tabiya::internals::eval::classical::features::WEIGHT_COUNT;

use super::model::{Pair, Pass};
use super::samples::Sample;

/// Work is cut into chunks of one size and added in order, so that threads change no result.
const CHUNK: usize = 1024;
/// Where K is looked for.
const K_RANGE: [f32; 2] = [0.0005, 0.05];
const K_NARROWINGS: usize = 24;

#[derive(Clone, Copy)]
pub struct Loss {
    /// The expected result of a value `v` is `1 / (1 + exp(-k * v))`.
    pub k: f32,
    /// The share of the search's score in the target; the game's result has the rest.
    pub score_share: f32,
    pub threads: usize,
}

impl Loss {
    /// The K with which the built-in weights best foretell the results.
    pub fn fit_k(samples: &[Sample]) -> f32 {
        let error = |k| -> f64 {
            let miss = |sample: &Sample| expected(k, sample.value.into()) - sample.result;
            samples.iter().map(|sample| f64::from(miss(sample).powi(2))).sum()
        };
        let [mut low, mut high] = K_RANGE;
        for _ in 0..K_NARROWINGS {
            let third = (high / low).cbrt();
            if error(low * third) < error(high / third) { high /= third } else { low *= third }
        }
        low
    }

    fn target(&self, sample: &Sample) -> f32 {
        sample.result + self.score_share * (expected(self.k, sample.search_score.into()) - sample.result)
    }

    pub fn mean(&self, samples: &[Sample], weights: &[Pair]) -> f64 {
        let miss = |sample| expected(self.k, Pass::new(sample, weights).value()) - self.target(sample);
        let sums =
            self.by_chunks(samples, |chunk| chunk.iter().map(|sample| f64::from(miss(sample).powi(2))).sum());
        sums.iter().sum::<f64>() / samples.len() as f64
    }

    /// The gradient of the mean over a batch.
    pub fn gradient(&self, batch: &[&Sample], weights: &[Pair]) -> Vec<Pair> {
        let parts = self.by_chunks(batch, |chunk| {
            let mut gradient = vec![[0.0; 2]; WEIGHT_COUNT];
            for sample in chunk {
                let pass = Pass::new(sample, weights);
                let chance = expected(self.k, pass.value());
                let slope = 2.0 * (chance - self.target(sample)) * chance * (1.0 - chance) * self.k;
                pass.add_gradient(slope / batch.len() as f32, &mut gradient);
            }
            gradient
        });
        let total = |place: usize, half: usize| parts.iter().map(|part| part[place][half]).sum();
        (0..WEIGHT_COUNT).map(|place| [total(place, 0), total(place, 1)]).collect()
    }

    fn by_chunks<'a, T: Sync, R: Send>(&self, items: &'a [T], work: impl Fn(&'a [T]) -> R + Sync) -> Vec<R> {
        let mut shares = items.chunks(items.len().div_ceil(CHUNK * self.threads).max(1) * CHUNK);
        let work_through = |share: &'a [T]| share.chunks(CHUNK).map(&work).collect::<Vec<R>>();
        std::thread::scope(|scope| {
            let own = shares.next().unwrap_or_default();
            let start =
                |share| Builder::new().spawn_scoped(scope, move || work_through(share)).map_err(|_| share);
            let others: Vec<_> = shares.map(start).collect();
            let mut results = work_through(own);
            for other in others {
                // This thread does the share of one that cannot be had.
                results.extend(
                    other.map_or_else(work_through, |thread| thread.join().expect("no worker panics")),
                );
            }
            results
        })
    }
}

#[inline]
fn expected(k: f32, value: f32) -> f32 {
    1.0 / (1.0 + (-k * value).exp())
}
