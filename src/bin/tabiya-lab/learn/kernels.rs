//! The inner loops of training. The floating-point ones are plain loops of a fixed length, which the
//! compiler vectorises for the tier that they are inlined into.

use tabiya::internals::cpu::Tier;
use tabiya::internals::nn::input::{CHUNK, Chunk};
use tabiya::internals::nn::pairwise::LIMIT;

use super::model::{INPUT_ONE, PAIRS};
use super::table::Row;

/// A signed byte for each neuron of a slab, a pair to a word: the second neuron's in the high half,
/// and the first one's plus 128 in the low half. Such rows add up without being widened.
pub type Pairs = [i16; PAIRS];

/// The most rows that [`sum_rows`] can add without overflow.
pub const MOST_SUMMED: usize = 256;
/// The greatest slope at a product that [`slopes_at_factors`] passes on.
pub const GREATEST_SLOPE: f32 = 255.0;
/// A slope at a product of 1, times a factor of 1.0, comes out as this.
pub const SLOPE_GAIN: f32 = 0.5;

/// The nearest integer. Adding 1.5 * 2^23 leaves it in the low bits; a cast would not vectorise.
#[inline(always)]
pub fn nearest(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}

#[inline(always)]
fn pair(first: i16, second: i16) -> i16 {
    (second << 8).wrapping_add(first).wrapping_add(128)
}

#[inline(always)]
pub fn round_to_pairs(row: &Row) -> Pairs {
    let mut pairs = [0; PAIRS];
    for at in 0..PAIRS {
        pairs[at] = pair(nearest(row[at] * INPUT_ONE), nearest(row[PAIRS + at] * INPUT_ONE));
    }
    pairs
}

/// Sets `sums` to `start` plus the `chosen` rows of `table`.
#[inline(always)]
pub fn sum_rows<T: Tier>(tier: T, table: &[Pairs], chosen: &[u16], start: &Chunk, sums: &mut Chunk) {
    let (lanes, zero) = (T::lanes::<i16>(), tier.splat(0_i16));
    let mut registers = [(zero, zero); PAIRS];
    let registers = &mut registers[..PAIRS / lanes];
    for &row in chosen {
        let row = &table[usize::from(row)];
        for (vector, (words, seconds)) in registers.iter_mut().enumerate() {
            let word = tier.load(&row[vector * lanes..]);
            *words = tier.add::<i16>(*words, word);
            *seconds = tier.add::<i16>(*seconds, tier.shift_right::<i16>(word, 8));
        }
    }
    let offsets = tier.splat((128 * chosen.len()) as i16);
    for (vector, &(words, seconds)) in registers.iter().enumerate() {
        let firsts = tier.sub::<i16>(tier.sub::<i16>(words, tier.shift_left::<i16>(seconds, 8)), offsets);
        for (at, sum) in [(vector * lanes, firsts), (PAIRS + vector * lanes, seconds)] {
            tier.store(&mut sums[at..], tier.add::<i16>(sum, tier.load(&start[at..])));
        }
    }
}

/// `sum` plus each of the `rows` times its coefficient.
#[inline(always)]
pub fn combine<'a, const COUNT: usize>(
    mut sum: [f32; COUNT],
    rows: &[[f32; COUNT]],
    coefficients: impl IntoIterator<Item = &'a f32>,
) -> [f32; COUNT] {
    for (row, &coefficient) in rows.iter().zip(coefficients) {
        for at in 0..COUNT {
            sum[at] += coefficient * row[at];
        }
    }
    sum
}

/// Takes the loss's slopes at a slab's products, times their `scales`, back to the accumulator's `sums`.
#[inline(always)]
pub fn slopes_at_factors(slopes: &[f32; PAIRS], scales: &[f32; PAIRS], sums: &Chunk, pairs: &mut Pairs) {
    let mut whole = [0; PAIRS];
    for at in 0..PAIRS {
        whole[at] = nearest((slopes[at] * scales[at]).clamp(-GREATEST_SLOPE, GREATEST_SLOPE));
    }
    for at in 0..PAIRS {
        let through = |own: i16, other: i16| {
            let slope = whole[at].wrapping_mul(other.clamp(0, LIMIT));
            // Halves round away from zero, or the slopes would have a bias.
            let rounded = slope.wrapping_add(128).wrapping_add(slope >> 15) >> 8;
            if own > 0 && own < LIMIT { rounded } else { 0 }
        };
        let (first, second) = (sums[at], sums[PAIRS + at]);
        pairs[at] = pair(through(first, second), through(second, first));
    }
}

/// Adds `sums` times the `units` of their pairs to `gradient`.
#[inline(always)]
pub fn add_in_units(gradient: &mut Row, sums: &Chunk, units: &[f32; PAIRS]) {
    for half in (0..CHUNK).step_by(PAIRS) {
        for at in 0..PAIRS {
            gradient[half + at] += f32::from(sums[half + at]) * units[at];
        }
    }
}
