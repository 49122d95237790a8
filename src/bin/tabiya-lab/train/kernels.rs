//! The inner loops of training, each over one row. The floating-point ones are plain loops of a fixed
//! length, which the compiler vectorises for the tier that they are inlined into.

use tabiya::internals::cpu::Tier;

use super::model::{NEURONS, Row};

/// 1.0 in the forward pass's fixed point, which leaves accumulators a range of ±32.
const ONE: i16 = 1024;
const UNIT: f32 = 1.0 / ONE as f32;
const HALF: usize = NEURONS / 2;
/// Vectors that are summed at once, in registers.
const REGISTERS: usize = 4;
/// The floats in the widest vector.
const LANES: usize = 16;
/// A float's upper half is a float with fewer digits (bfloat16).
const HALF_BITS: u32 = 16;

#[inline(always)]
pub fn round(row: &Row, rounded: &mut Row<i16>) {
    // Adding 1.5 * 2^23 leaves the nearest integer in the low bits; a cast would not vectorise.
    const SHIFTER: f32 = 12_582_912.0;
    for (rounded, value) in rounded.0.iter_mut().zip(&row.0) {
        *rounded = (value * f32::from(ONE) + SHIFTER).to_bits() as i16;
    }
}

/// Adds up the `chosen` rows of `table`, and clips the sums to `0..=ONE`.
#[inline(always)]
pub fn accumulate<T: Tier>(tier: T, table: &[Row<i16>], chosen: &[u16], clipped: &mut Row<i16>) {
    let (lanes, zero, one) = (T::lanes::<i16>(), tier.splat(0_i16), tier.splat(ONE));
    for part in 0..NEURONS / (REGISTERS * lanes) {
        let at = |register: usize| (part * REGISTERS + register) * lanes;
        let mut sums = [zero; REGISTERS];
        for &row in chosen {
            let row = &table[usize::from(row)].0;
            for (register, sum) in sums.iter_mut().enumerate() {
                *sum = tier.add::<i16>(*sum, tier.load(&row[at(register)..]));
            }
        }
        for (register, &sum) in sums.iter().enumerate() {
            tier.store(&mut clipped.0[at(register)..], tier.min::<i16>(tier.max::<i16>(sum, zero), one));
        }
    }
}

/// The parts of a sum that are not yet added across the lanes of a vector.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct PartialSum([f32; LANES]);

impl PartialSum {
    #[inline(always)]
    pub fn add_weighted_squares(&mut self, clipped: &Row<i16>, weights: &Row) {
        for lane in 0..LANES {
            for vector in 0..NEURONS / LANES {
                let at = vector * LANES + lane;
                let value = f32::from(clipped.0[at]);
                self.0[lane] += value * value * weights.0[at];
            }
        }
    }

    #[inline(always)]
    pub fn total(&self) -> f32 {
        self.0.iter().sum::<f32>() * UNIT * UNIT
    }
}

/// Takes the loss's `slope` at the output back through the output layer. It adds to that layer's
/// `gradient`, and replaces the clipped sums in `row` by their slopes, two short floats to a word.
#[inline(always)]
pub fn propagate(slope: f32, row: &mut Row<i16>, weights: &Row, gradient: &mut Row) {
    let (to_weight, to_sum) = (slope * UNIT * UNIT, 2.0 * slope * UNIT);
    let mut slopes = [0; NEURONS];
    for (at, slope) in slopes.iter_mut().enumerate() {
        let value = f32::from(row.0[at]);
        gradient.0[at] += to_weight * value * value;
        let unclipped = if value < f32::from(ONE) { value } else { 0.0 };
        *slope = (to_sum * weights.0[at] * unclipped).to_bits();
    }
    let words: &mut [u32; HALF] = bytemuck::cast_mut(&mut row.0);
    for (at, word) in words.iter_mut().enumerate() {
        *word = slopes[at] >> HALF_BITS | slopes[HALF + at] >> HALF_BITS << HALF_BITS;
    }
}

/// Adds the `chosen` rows of slopes, as `propagate` packed them, to `gradient`.
#[inline(always)]
pub fn gather(slopes: &[Row<i16>], chosen: &[u16], gradient: &mut Row) {
    let (mut low, mut high) = ([0.0; HALF], [0.0; HALF]);
    for &row in chosen {
        let words: [u32; HALF] = bytemuck::cast(slopes[usize::from(row)].0);
        for at in 0..HALF {
            low[at] += f32::from_bits(words[at] << HALF_BITS);
            // The lower half is left in: it is less than the upper one's last digit.
            high[at] += f32::from_bits(words[at]);
        }
    }
    for at in 0..HALF {
        gradient.0[at] += low[at];
        gradient.0[HALF + at] += high[at];
    }
}
