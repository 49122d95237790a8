//! Picks moves in order of score by Gerd Isenberg's packed maximum.
//!
//! A key is a score above the move's index, so keys are unique, the greatest names the best move,
//! and of equal scores the higher index wins. Three things differ from the original:
//!
//! - Keys are made in registers from the scores, and a pick takes the greatest key below the last
//!   one. Nothing is written, so no wide load waits for a narrow store.
//! - Picks are counted. The original loses the least score at index 0, whose key is its marker for
//!   an empty slot; here that marker reads as index 0, which is then the right answer.
//! - A list that outlasts its first picks is usually drained, so it is ranked all at once.

use std::mem::MaybeUninit;

use crate::cpu::{Lane, MOST_LANES, Scalar, Tier};
use crate::enter;

/// Picks that are made one at a time, before the rest of the list is ranked.
const SINGLE_PICKS: usize = 3;
/// Ranking a list this short costs less than a few single picks.
const SHORT_LIST: usize = 5;

/// The width of the keys: `i16` for up to 64 scores from -512 to 511, `i32` for up to 512 scores
/// from -4,194,304 to 4,194,303.
pub trait Key: Lane {
    const INDEX_BITS: u32;
    const LEAST: i32;
    const MOST_MOVES: usize = 1 << Self::INDEX_BITS;
    const MIN_SCORE: i32 = Self::LEAST >> Self::INDEX_BITS;
    const MAX_SCORE: i32 = !Self::MIN_SCORE;
    const LANE_NUMBERS: [Self; MOST_LANES];
}

macro_rules! key {
    ($type:ty, $index_bits:literal) => {
        impl Key for $type {
            const INDEX_BITS: u32 = $index_bits;
            const LEAST: i32 = <$type>::MIN as i32;
            const LANE_NUMBERS: [$type; MOST_LANES] = {
                let (mut numbers, mut lane) = ([0; MOST_LANES], 0);
                while lane < MOST_LANES {
                    numbers[lane] = lane as $type;
                    lane += 1;
                }
                numbers
            };
        }
    };
}

key!(i16, 6);
key!(i32, 9);

/// The state of picking from one list of scores, which stays with the caller and is never changed.
#[derive(Clone)]
#[repr(C)]
pub struct Picker {
    /// Added to every key, this wraps the picked ones round to below all the others.
    offset: i32,
    picked: u32,
    /// How many places of `order` are written.
    ranked: u32,
    order: [MaybeUninit<u16>; i32::MOST_MOVES],
}

impl Default for Picker {
    #[inline(always)]
    fn default() -> Picker {
        Picker { offset: 0, picked: 0, ranked: 0, order: [const { MaybeUninit::uninit() }; i32::MOST_MOVES] }
    }
}

impl Picker {
    #[inline(always)]
    pub fn restart(&mut self) {
        (self.offset, self.picked, self.ranked) = (0, 0, 0);
    }

    /// The index of the best score not yet picked. Every call until a restart must pass the same
    /// scores, in the number and the range that [`Key`] gives.
    #[inline(always)]
    pub fn next<T: Tier, K: Key>(&mut self, tier: T, scores: &[K]) -> Option<usize> {
        let picked = self.picked as usize;
        if picked >= self.ranked as usize {
            if picked >= scores.len() {
                return None;
            }
            if picked < SINGLE_PICKS && scores.len() > SHORT_LIST {
                return Some(self.pick_one(tier, scores));
            }
            enter!(tier, self.rank_all(tier, scores));
        }
        self.picked += 1;
        // SAFETY: `picked` is below `ranked`, and `rank_all` wrote that many places.
        Some(usize::from(unsafe { self.order[picked % i32::MOST_MOVES].assume_init() }))
    }

    #[inline(always)]
    fn pick_one<T: Tier, K: Key>(&mut self, tier: T, scores: &[K]) -> usize {
        let shifted = if fills_vectors::<T, K>(scores) {
            greatest_key(tier, scores, self.offset)
        } else {
            greatest_key(Scalar, scores, self.offset)
        };
        let key = shifted.wrapping_sub(self.offset);
        self.offset = K::LEAST.wrapping_sub(key);
        self.picked += 1;
        key as usize % K::MOST_MOVES
    }

    /// Unique keys have the ranks 0 to `len - 1`, each once, so this writes `len` places.
    #[inline(always)]
    fn rank_all<T: Tier, K: Key>(&mut self, tier: T, scores: &[K]) {
        assert!(scores.len() <= K::MOST_MOVES, "too many scores for unique keys");
        if fills_vectors::<T, K>(scores) {
            self.rank_by(tier, scores);
        } else {
            self.rank_by(Scalar, scores);
        }
        self.ranked = scores.len() as u32;
    }

    #[inline(always)]
    fn rank_by<T: Tier, K: Key>(&mut self, tier: T, scores: &[K]) {
        let (lanes, len) = (T::lanes::<K>(), scores.len());
        // The last vector may overlap the one before it; both give the same keys and ranks.
        let start = |first: usize| first.min(len.saturating_sub(lanes));
        let (mut keys, mut ranks) = (Lanes::<K>::new(), Lanes::<K>::new());
        for first in (0..len).step_by(lanes) {
            keys.store(tier, start(first), keys_at(tier, scores, start(first), 0));
        }
        let mut first = 0;
        macro_rules! rank_vectors {
            ($count:literal) => {{
                let mut own = [tier.splat(K::wrap(0)); $count];
                let mut above = own;
                for number in 0..$count {
                    own[number] = keys_at(tier, scores, start(first + number * lanes), 0);
                }
                for index in 0..len {
                    // SAFETY: the vectors of keys cover every index.
                    let rival = tier.splat(unsafe { keys.get(index) });
                    for number in 0..$count {
                        above[number] = tier.count_greater::<K>(above[number], rival, own[number]);
                    }
                }
                for number in 0..$count {
                    ranks.store(tier, start(first + number * lanes), above[number]);
                }
                first += $count * lanes;
            }};
        }
        while first < len {
            match (len - first).div_ceil(lanes) {
                1 => rank_vectors!(1),
                2 => rank_vectors!(2),
                _ => rank_vectors!(3),
            }
        }
        for index in 0..len {
            // SAFETY: the vectors of ranks cover every index.
            let rank = unsafe { ranks.get(index) };
            self.order[rank.into() as usize % i32::MOST_MOVES].write(index as u16);
        }
    }
}

/// A number for each score, written in vectors and read one at a time.
struct Lanes<K>([MaybeUninit<K>; i32::MOST_MOVES]);

impl<K: Key> Lanes<K> {
    #[inline(always)]
    fn new() -> Self {
        Lanes([const { MaybeUninit::uninit() }; _])
    }

    #[inline(always)]
    fn store<T: Tier>(&mut self, tier: T, first: usize, vector: T::Vector) {
        let (mut values, lanes) = ([K::default(); MOST_LANES], T::lanes::<K>());
        tier.store(&mut values, vector);
        for (place, &value) in self.0[first..first + lanes].iter_mut().zip(&values) {
            place.write(value);
        }
    }

    /// The read is volatile, or the compiler would load vectors only to take them apart again.
    ///
    /// # Safety
    /// The place has been stored.
    #[inline(always)]
    unsafe fn get(&self, index: usize) -> K {
        // SAFETY: as above.
        unsafe { self.0.as_ptr().add(index).read_volatile().assume_init() }
    }
}

/// Whether the tier can load these scores without first copying them to a padded buffer.
#[inline(always)]
fn fills_vectors<T: Tier, K: Key>(scores: &[K]) -> bool {
    T::MASKED_LOADS || scores.len() >= T::lanes::<K>()
}

/// One vector of keys from index `first` on, plus `offset`. Lanes past the end hold the least key.
#[inline(always)]
fn keys_at<T: Tier, K: Key>(tier: T, scores: &[K], first: usize, offset: i32) -> T::Vector {
    let (scores, lane_numbers) = if T::MASKED_LOADS && scores.len() < T::lanes::<K>() {
        let lane_numbers = &K::LANE_NUMBERS[..scores.len()];
        (tier.load_partial(scores, K::wrap(K::MIN_SCORE)), tier.load_partial(lane_numbers, K::wrap(0)))
    } else {
        (tier.load(&scores[first..]), tier.load(&K::LANE_NUMBERS))
    };
    let indices = tier.add::<K>(lane_numbers, tier.splat(K::wrap(offset.wrapping_add(first as i32))));
    tier.add::<K>(tier.shift_left::<K>(scores, K::INDEX_BITS), indices)
}

/// The greatest of the keys plus `offset`. It touches only the vectors that the scores fill.
#[inline(always)]
fn greatest_key<T: Tier, K: Key>(tier: T, scores: &[K], offset: i32) -> i32 {
    let lanes = T::lanes::<K>();
    // The last vector may overlap the one before it, which a maximum does not mind.
    let mut greatest = keys_at(tier, scores, scores.len().saturating_sub(lanes), offset);
    let mut indices = tier.add::<K>(tier.load(&K::LANE_NUMBERS), tier.splat(K::wrap(offset)));
    for vector in scores.chunks_exact(lanes) {
        let keys = tier.add::<K>(tier.shift_left::<K>(tier.load(vector), K::INDEX_BITS), indices);
        greatest = tier.max::<K>(greatest, keys);
        indices = tier.add::<K>(indices, tier.splat(K::wrap(lanes as i32)));
    }
    tier.max_lane::<K>(greatest).into()
}
