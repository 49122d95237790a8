//! The search's picker for a host's scores, of any number and range.

use crate::chess::MAX_MOVES;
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
// These three keep a copy of the scores that shrinks, as a selection scan's list does.
const SCAN_PACKED: u32 = 4;
const SCAN_PLAIN: u32 = 5;
const SCAN_BY_INDEX: u32 = 6;

/// A list this short, as most in a quiescence search are, is sorted before a tier could be entered.
const TINY_LIST: usize = 4;

/// Up to this many scores, a plain maximum is found before a tier could be entered.
const SHORT_SCAN: usize = 6;

/// Which of equal scores comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ties {
    HigherIndex,
    /// The first of those left, where each pick has swapped its move with the first that was left.
    SelectionScan,
}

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
    /// How many copied scores there are.
    left: u32,
    /// The widened or copied scores, or the waiting keys.
    room: [i64; PLAIN_KEYS],
}

impl Default for AnyPicker {
    fn default() -> AnyPicker {
        AnyPicker {
            packed: Picker::default(),
            way: PACKED,
            waiting: 0,
            last_key: 0,
            left: 0,
            room: [0; PLAIN_KEYS],
        }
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

    /// Starts on a copy of up to [`MAX_MOVES`] scores. [`AnyPicker::next_copied`] picks from it.
    #[inline(always)]
    pub fn begin_copy(&mut self, count: usize, score_at: impl Fn(usize) -> i32, ties: Ties) {
        self.packed.restart();
        let ((copy, indices), mut range) = (split(&mut self.room), 0);
        // Backwards, the higher place that wins a tie is the scan's first, and what is left starts at 0.
        let (mut index, step) =
            if ties == Ties::SelectionScan { (count.wrapping_sub(1), -1) } else { (0, 1) };
        for (score, origin) in copy[..count].iter_mut().zip(&mut indices[..count]) {
            (*score, *origin) = (score_at(index), index as u16);
            range |= above_least(*score);
            index = index.wrapping_add_signed(step);
        }
        self.way = match (ties, count > SHORT_SCAN && fits_range::<i32>(range)) {
            (Ties::HigherIndex, true) => WIDENED,
            (Ties::HigherIndex, false) => SCAN_BY_INDEX,
            (Ties::SelectionScan, true) => SCAN_PACKED,
            (Ties::SelectionScan, false) => SCAN_PLAIN,
        };
        (self.waiting, self.left) = (0, count as u32);
    }

    /// The index of the best copied score not yet picked. Short lists need no `cpu`.
    #[inline(always)]
    pub fn next_copied(&mut self, cpu: impl FnOnce() -> Option<Cpu>) -> Option<usize> {
        let (copy, indices) = split(&mut self.room);
        let last = (self.left as usize).checked_sub(1)?;
        let scores = copy.get(..=last)?;
        let best = match self.way {
            WIDENED => return next_packed(&mut self.packed, cpu()?, scores),
            SCAN_PACKED if scores.len() > SHORT_SCAN => {
                self.packed.restart();
                next_packed(&mut self.packed, cpu()?, scores)?
            }
            // An index above the place in the key decides a tie; without one the place does.
            way => {
                let tie_mask = if way == SCAN_BY_INDEX { u16::MAX } else { 0 };
                let keys = plain_keys(scores).zip(&*indices);
                usize::from(
                    keys.map(|(key, &index)| key | i64::from(index & tie_mask) << u16::BITS).max()? as u16
                )
            }
        };
        let index = *indices.get(best)?;
        (copy[best], indices[best]) = (copy[last], indices[last]);
        self.left -= 1;
        Some(index.into())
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

/// The room as copied scores, and the index that each came from.
#[inline(always)]
fn split(room: &mut [i64; PLAIN_KEYS]) -> (&mut [i32], &mut [u16]) {
    let (scores, indices) = room.split_at_mut(MAX_MOVES / 2);
    (bytemuck::cast_slice_mut(scores), &mut bytemuck::cast_slice_mut(indices)[..MAX_MOVES])
}

#[inline(always)]
fn fits_keys<K: Key>(scores: &[K]) -> bool {
    scores.len() <= K::MOST_MOVES
        && fits_range::<K>(scores.iter().fold(0, |bits, &score| bits | above_least(score)))
}

#[inline(always)]
fn above_least<K: Key>(score: K) -> u32 {
    score.into().wrapping_sub(K::MIN_SCORE) as u32
}

/// The range is a power of two, so one score beyond it leaves a high bit in the union of [`above_least`].
#[inline(always)]
fn fits_range<K: Key>(union: u32) -> bool {
    union <= K::MAX_SCORE.abs_diff(K::MIN_SCORE)
}

fn next_packed<K: Key>(picker: &mut Picker, cpu: Cpu, scores: &[K]) -> Option<usize> {
    with_tier!(cpu, |tier| picker.next(tier, scores))
}

fn plain_keys<K: Key>(scores: &[K]) -> impl Iterator<Item = i64> {
    scores.iter().zip(0..).map(|(&score, index)| i64::from(score.into()) << u32::BITS | index)
}
