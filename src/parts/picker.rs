//! The search's picker for a host's scores, of any number and range.

use crate::cpu::{Cpu, Scalar};
use crate::search::ordering::picker::{Key, Picker};
use crate::with_tier;

/// The 64-bit keys that fit where the widened scores would go.
const PLAIN_KEYS: usize = i32::MOST_MOVES / 2;
/// Above every 64-bit key, as no index fills 32 bits.
const ABOVE_ALL: i64 = i64::MAX;

// The ways to pick. They are numbers so that every bit pattern is an `AnyPicker`.
const PACKED: u32 = 0;
const WIDENED: u32 = 1;
const PLAIN: u32 = 2;
const SORTED: u32 = 3;

/// A list this short, as most in a quiescence search are, is sorted before a tier could be entered.
const TINY_LIST: usize = 4;

/// Picks from up to `i32::MAX` scores of any value: best first, and of equal ones the higher index.
///
/// Packed keys of the scores' own width serve where they can, then 32-bit keys over a widened copy,
/// then 64-bit keys without vectors. Any bytes are a picker that is ready for [`AnyPicker::begin`].
#[repr(C)]
pub struct AnyPicker {
    packed: Picker,
    way: u32,
    /// How many 64-bit keys wait in `room`, the best last.
    waiting: u32,
    /// The least key that has been picked or is waiting.
    last_key: i64,
    /// The widened scores or the waiting keys.
    room: [i64; PLAIN_KEYS],
}

impl Default for AnyPicker {
    fn default() -> AnyPicker {
        AnyPicker { packed: Picker::default(), way: PACKED, waiting: 0, last_key: 0, room: [0; PLAIN_KEYS] }
    }
}

impl AnyPicker {
    /// Starts on a list. Until the next start, every call must pass the same scores.
    #[inline]
    pub fn begin<K: Key>(&mut self, scores: &[K]) {
        self.packed.restart();
        self.waiting = 0;
        self.way = if scores.len() <= TINY_LIST {
            self.sort_tiny(scores);
            SORTED
        } else if fits_keys(scores) {
            PACKED
        } else if !K::WIDE && scores.len() <= i32::MOST_MOVES {
            let widened: &mut [i32] = bytemuck::cast_slice_mut(&mut self.room);
            widened.iter_mut().zip(scores).for_each(|(wide, &score)| *wide = score.into());
            WIDENED
        } else {
            self.last_key = ABOVE_ALL;
            PLAIN
        };
    }

    #[inline(always)]
    fn sort_tiny<K: Key>(&mut self, scores: &[K]) {
        let mut given = plain_keys(scores);
        let mut keys: [i64; TINY_LIST] = std::array::from_fn(|_| given.next().unwrap_or(ABOVE_ALL));
        for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            (keys[low], keys[high]) = (keys[low].min(keys[high]), keys[low].max(keys[high]));
        }
        self.room[..TINY_LIST].copy_from_slice(&keys);
        self.waiting = scores.len() as u32;
    }

    /// The next index if it is ranked already, as most are. Otherwise ask [`AnyPicker::next`].
    #[inline(always)]
    pub fn next_ranked(&mut self) -> Option<usize> {
        self.packed.next::<_, i32>(Scalar, &[]).or_else(|| self.next_waiting())
    }

    #[inline(always)]
    fn next_waiting(&mut self) -> Option<usize> {
        self.waiting = self.waiting.checked_sub(1)?;
        Some(self.room[self.waiting as usize % PLAIN_KEYS] as u32 as usize)
    }

    /// The index of the best score not yet picked.
    #[inline]
    pub fn next<K: Key>(&mut self, cpu: Cpu, scores: &[K]) -> Option<usize> {
        match self.way {
            PACKED => next_packed(&mut self.packed, cpu, scores),
            WIDENED => next_packed::<i32>(
                &mut self.packed,
                cpu,
                bytemuck::cast_slice(&self.room).get(..scores.len())?,
            ),
            PLAIN => self.next_plain(scores),
            _ => self.next_waiting(),
        }
    }

    #[inline(never)]
    fn next_plain<K: Key>(&mut self, scores: &[K]) -> Option<usize> {
        // One pick is often all that is wanted, so the first sorts nothing.
        if self.last_key == ABOVE_ALL {
            self.last_key = plain_keys(scores).max()?;
            return Some(self.last_key as u32 as usize);
        }
        if self.waiting == 0 {
            self.gather(scores);
        }
        self.next_waiting()
    }

    /// Sorts the best keys that are left into `room` in one pass, so a long list needs few passes.
    fn gather<K: Key>(&mut self, scores: &[K]) {
        const KEPT: usize = PLAIN_KEYS / 2;
        let (mut count, mut floor) = (0, i64::MIN);
        for key in plain_keys(scores).filter(|&key| key < self.last_key) {
            if count == PLAIN_KEYS {
                floor = *self.room.select_nth_unstable(KEPT).1;
                self.room.copy_within(KEPT.., 0);
                count = KEPT;
            }
            if key >= floor {
                self.room[count] = key;
                count += 1;
            }
        }
        self.room[..count].sort_unstable();
        self.waiting = count as u32;
        self.last_key = if count > 0 { self.room[0] } else { i64::MIN };
    }
}

#[inline(always)]
fn fits_keys<K: Key>(scores: &[K]) -> bool {
    // The range is a power of two, so one score beyond it leaves a high bit in the union.
    let above_least = |score: K| score.into().wrapping_sub(K::MIN_SCORE) as u32;
    scores.len() <= K::MOST_MOVES
        && scores.iter().fold(0, |bits, &score| bits | above_least(score))
            <= K::MAX_SCORE.abs_diff(K::MIN_SCORE)
}

fn next_packed<K: Key>(picker: &mut Picker, cpu: Cpu, scores: &[K]) -> Option<usize> {
    with_tier!(cpu, |tier| picker.next(tier, scores))
}

fn plain_keys<K: Key>(scores: &[K]) -> impl Iterator<Item = i64> {
    scores.iter().zip(0..).map(|(&score, index)| i64::from(score.into()) << u32::BITS | index)
}
