//! The usual way to pick moves, kept as the yardstick for the picker: scan what is left for the
//! best, and swap it to the front. The `dev-selection-scan` feature puts it into the search, where
//! it gives the same order and so the same tree.

use super::picker::Key;
use crate::chess::MAX_MOVES;
use crate::cpu::Tier;

#[derive(Clone)]
pub struct SelectionScan {
    keys: [i32; MAX_MOVES],
    picked: usize,
}

impl Default for SelectionScan {
    fn default() -> SelectionScan {
        SelectionScan { keys: [0; MAX_MOVES], picked: 0 }
    }
}

impl SelectionScan {
    #[inline(always)]
    pub fn restart(&mut self) {
        self.picked = 0;
    }

    #[inline(always)]
    pub fn next<T: Tier>(&mut self, _: T, scores: &[i32]) -> Option<usize> {
        let keys = &mut self.keys[..scores.len()];
        if self.picked == 0 {
            for (index, (key, score)) in keys.iter_mut().zip(scores).enumerate() {
                *key = score << i32::INDEX_BITS | index as i32;
            }
        }
        let rest = &mut keys[self.picked..];
        let (mut best, mut best_key) = (0, *rest.first()?);
        for (place, &key) in rest.iter().enumerate().skip(1) {
            if key > best_key {
                (best, best_key) = (place, key);
            }
        }
        rest.swap(0, best);
        self.picked += 1;
        Some(best_key as usize % i32::MOST_MOVES)
    }
}
