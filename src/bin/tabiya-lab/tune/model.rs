//! How a trace and the weights make a value, in floating point so that it has a gradient.

use tabiya::internals::eval::classical::features::FEATURES;
use tabiya::internals::eval::classical::{DANGER_DIVISOR, FULL_PHASE, FULL_SCALE, MOST_DANGER, MOST_SCALE};

use super::samples::{Part, Sample, Use};

/// A middlegame and an endgame number.
pub type Pair = [f32; 2];

/// The weights that this program was built with.
pub fn built_in_weights() -> Vec<Pair> {
    let pairs = FEATURES.iter().flat_map(|feature| feature.weights);
    pairs.map(|&(middlegame, endgame)| [middlegame.into(), endgame.into()]).collect()
}

#[inline]
fn pair(half: impl Fn(usize) -> f32) -> Pair {
    [half(0), half(1)]
}

#[inline]
fn sum(uses: &[Use], weights: &[Pair]) -> Pair {
    uses.iter().fold([0.0; 2], |sum, used| {
        pair(|half| sum[half] + weights[usize::from(used.place)][half] * f32::from(used.count))
    })
}

/// A sum held between 0 and a limit.
struct Clamped {
    value: Pair,
    /// 1 within the limits, and 0 beyond them.
    slope: Pair,
}

impl Clamped {
    #[inline]
    fn new(sum: Pair, most: i32) -> Clamped {
        let value = pair(|half| sum[half].clamp(0.0, most as f32));
        Clamped { value, slope: pair(|half| f32::from(value[half] == sum[half])) }
    }
}

/// One evaluation, with what its gradient needs.
pub struct Pass<'a> {
    sample: &'a Sample,
    /// The share of each half, over `FULL_SCALE`.
    taper: Pair,
    dangers: [Clamped; 2],
    unscaled: Pair,
    leader: Part,
    scale: Clamped,
}

impl<'a> Pass<'a> {
    #[inline]
    pub fn new(sample: &'a Sample, weights: &[Pair]) -> Pass<'a> {
        let total = |part| sum(sample.uses(part), weights);
        let phase = f32::from(sample.phase) / FULL_PHASE as f32;
        let taper = [phase / FULL_SCALE as f32, (1.0 - phase) / FULL_SCALE as f32];
        let white = Clamped::new(total(Part::WhiteAttack), MOST_DANGER);
        let black = Clamped::new(total(Part::BlackAttack), MOST_DANGER);
        let linear = total(Part::Linear);
        let unscaled = pair(|half| {
            linear[half] + (white.value[half].powi(2) - black.value[half].powi(2)) / DANGER_DIVISOR as f32
        });
        let white_leads = unscaled[0] * taper[0] + unscaled[1] * taper[1] > 0.0;
        let leader = if white_leads { Part::WhiteScale } else { Part::BlackScale };
        let scale = Clamped::new(total(leader), MOST_SCALE);
        Pass { sample, taper, dangers: [white, black], unscaled, leader, scale }
    }

    /// Centipawns for White.
    #[inline]
    pub fn value(&self) -> f32 {
        pair(|half| self.unscaled[half] * self.scale.value[half] * self.taper[half]).iter().sum()
    }

    /// Adds the gradient of the value, times `factor`.
    #[inline]
    pub fn add_gradient(&self, factor: f32, gradient: &mut [Pair]) {
        let mut spread = |part, slope: Pair| {
            for used in self.sample.uses(part) {
                let total = &mut gradient[usize::from(used.place)];
                *total = pair(|half| total[half] + slope[half] * f32::from(used.count));
            }
        };
        let linear = pair(|half| factor * self.taper[half] * self.scale.value[half]);
        let of_danger = |danger: &Clamped, sign: f32| {
            pair(|half| {
                sign * linear[half] * danger.slope[half] * 2.0 * danger.value[half] / DANGER_DIVISOR as f32
            })
        };
        spread(Part::Linear, linear);
        spread(Part::WhiteAttack, of_danger(&self.dangers[0], 1.0));
        spread(Part::BlackAttack, of_danger(&self.dangers[1], -1.0));
        spread(
            self.leader,
            pair(|half| factor * self.taper[half] * self.unscaled[half] * self.scale.slope[half]),
        );
    }
}

#[cfg(test)]
mod tests {
    use tabiya::internals::eval::classical::Trace;
    use tabiya::{Game, Rules};

    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_real_evaluation() {
        const NUDGE: f32 = 0.25;
        for fen in [
            "r1b2rk1/pp3p1p/2n3pQ/3p2N1/2qP4/2PB4/P4PPP/4RRK1 w",
            "6k1/1p3ppp/8/8/4n2q/8/PP3rPP/R2Q3K b",
            "8/4bpk1/6p1/8/P6P/3B2P1/5PK1/8 b",
        ] {
            let trace = Trace::of(Game::from_fen(fen, Rules::STANDARD).unwrap().position());
            let (sample, weights) = (Sample::new(&trace, 0, 0.5), built_in_weights());
            let (pass, mut gradient) = (Pass::new(&sample, &weights), vec![[0.0; 2]; weights.len()]);
            assert!((pass.value() - trace.value as f32).abs() < 3.0, "{fen}");
            pass.add_gradient(1.0, &mut gradient);
            for (index, slope) in gradient.as_flattened().iter().enumerate() {
                let [below, above] = [-NUDGE, NUDGE].map(|nudge| {
                    let mut weights = weights.clone();
                    weights.as_flattened_mut()[index] += nudge;
                    Pass::new(&sample, &weights).value()
                });
                assert!(((above - below) / (2.0 * NUDGE) - slope).abs() < 0.01, "{fen} {index}");
            }
        }
    }
}
