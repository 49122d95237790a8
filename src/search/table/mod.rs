//! The transposition table: one flat array of buckets that all threads share without locks.
//!
//! An entry is a 64-bit word and a 16-bit check, which is part of the key xored with a digest of
//! the word. Two threads that write at once leave a pair that almost surely matches no position.

mod loan;

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU64, AtomicUsize};

pub use loan::Loan;

use super::score::{Bound, DRAW, is_proven, plies_to_mate};
use crate::chess::{FIFTY_MOVES, Move, Position};
use crate::cpu::{prefetch, preload};
use crate::error::Result;
use crate::platform::memory::Block;

const WAYS: usize = 3;
/// Searches are numbered modulo this.
const AGES: u8 = 32;
/// How many plies of depth one search of age outweighs, when an entry must go.
const DEPTH_PER_AGE: i32 = 4;
/// An entry for the same position stays if it is this much deeper than the new one.
const DEPTH_TO_STAY: i32 = 4;
/// Against an entry from a principal variation, it needs this much more.
const PV_DEPTH_BONUS: i32 = 2;
/// Using fewer bytes than this would be no faster.
const LEAST_CLAIM: usize = 1 << 20;

#[repr(align(32))]
struct Bucket {
    words: [AtomicU64; WAYS],
    checks: [AtomicU16; WAYS],
}

// SAFETY: a bucket is nothing but atomic integers.
unsafe impl bytemuck::Zeroable for Bucket {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Not surely legal, since another position may share the check.
    pub best_move: Option<Move>,
    /// Meaningless without a bound.
    pub score: i32,
    pub bound: Option<Bound>,
    /// The static evaluation, before any correction.
    pub eval: i32,
    pub depth: i32,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// For a position that has been evaluated, and not yet searched.
    #[inline(always)]
    pub fn of_evaluation(eval: i32, was_pv: bool) -> Entry {
        Entry { best_move: None, score: DRAW, bound: None, eval, depth: 0, was_pv }
    }

    /// Whether the score tells on which side of `threshold` the true score lies.
    #[inline(always)]
    pub fn decides(&self, threshold: i32) -> bool {
        self.bound.is_some_and(|bound| bound.decides(self.score, threshold))
    }
}

/// From the low bits up: move 16, score 16, evaluation 16, depth + 1 in 8, bound 2, PV 1, age 5.
#[derive(Clone, Copy)]
struct Word(u64);

impl Word {
    #[inline(always)]
    fn pack(entry: Entry, age: u8) -> Word {
        let flags = entry.bound.map_or(0, |bound| bound as u8) | u8::from(entry.was_pv) << 2 | age << 3;
        let halves = [entry.best_move.map_or(0, Move::bits), entry.score as u16, entry.eval as u16];
        let [best_move, score, eval] = halves.map(u64::from);
        Word(
            best_move
                | score << 16
                | eval << 32
                | u64::from((entry.depth + 1) as u8) << 48
                | u64::from(flags) << 56,
        )
    }

    #[inline(always)]
    fn unpack(self) -> Entry {
        Entry {
            best_move: Move::from_bits(self.0 as u16),
            score: ((self.0 >> 16) as i16).into(),
            eval: ((self.0 >> 32) as i16).into(),
            depth: self.depth(),
            bound: match self.0 >> 56 & 3 {
                0 => None,
                1 => Some(Bound::Upper),
                2 => Some(Bound::Lower),
                _ => Some(Bound::Exact),
            },
            was_pv: self.0 >> 58 & 1 != 0,
        }
    }

    /// -1 for an empty place.
    #[inline(always)]
    fn depth(self) -> i32 {
        i32::from((self.0 >> 48) as u8) - 1
    }

    #[inline(always)]
    fn searches_old(self, age: u8) -> i32 {
        (age.wrapping_sub((self.0 >> 59) as u8) % AGES).into()
    }

    #[inline(always)]
    fn check(self, key: u64) -> u16 {
        let folded = self.0 ^ self.0 >> 32;
        (key ^ folded ^ folded >> 16) as u16
    }
}

impl Bucket {
    #[inline(always)]
    fn holds(&self, way: usize, word: Word, key: u64) -> bool {
        (self.checks[way].load(Relaxed) == word.check(key)) & (word.0 != 0)
    }

    /// No processor can predict the way, so neither this nor [`Bucket::place_for`] branches on it.
    #[inline(always)]
    fn find(&self, key: u64) -> Option<Word> {
        let mut found = 0;
        for way in (0..WAYS).rev() {
            let word = Word(self.words[way].load(Relaxed));
            found = select_unpredictable(self.holds(way, word, key), word.0, found);
        }
        (found != 0).then_some(Word(found))
    }

    /// The way that holds `key`, with its word, or else the least valuable way.
    #[inline(always)]
    fn place_for(&self, key: u64, age: u8) -> (usize, Option<Word>) {
        const EMPTY: i32 = i16::MIN as i32;
        const SAME_POSITION: i32 = EMPTY - 1;
        let (mut least, mut words) = (i32::MAX, [Word(0); WAYS]);
        for (way, word) in words.iter_mut().enumerate() {
            *word = Word(self.words[way].load(Relaxed));
            let worth = word.depth() - DEPTH_PER_AGE * word.searches_old(age);
            let worth = select_unpredictable(word.0 == 0, EMPTY, worth);
            let worth = select_unpredictable(self.holds(way, *word, key), SAME_POSITION, worth);
            least = least.min(worth << 2 | way as i32);
        }
        let way = (least as usize & 3).min(WAYS - 1);
        (way, (least >> 2 == SAME_POSITION).then_some(words[way]))
    }
}

pub struct Table {
    buckets: Block<Bucket>,
    /// How many of them the searches since the last clearing have asked for.
    claimed: AtomicUsize,
    /// How many of those hold entries. The rest are on loan.
    kept: AtomicUsize,
    used_on_loan: AtomicUsize,
    loans: AtomicU64,
    age: AtomicU8,
}

impl Table {
    pub fn new(megabytes: usize) -> Result<Table> {
        Table::with_bytes(megabytes.max(1).saturating_mul(1 << 20))
    }

    pub fn with_bytes(bytes: usize) -> Result<Table> {
        let buckets = bytes.div_ceil(size_of::<Bucket>());
        Ok(Table {
            buckets: Block::zeroed(buckets)?,
            claimed: 0.into(),
            kept: buckets.into(),
            used_on_loan: 0.into(),
            loans: 0.into(),
            age: 0.into(),
        })
    }

    pub fn clear(&self) {
        for bucket in self.buckets.iter() {
            bucket.words.iter().for_each(|word| word.store(0, Relaxed));
        }
        self.age.store(0, Relaxed);
        self.claimed.store(0, Relaxed);
    }

    /// Asks for about so many bytes, before any thread starts. What quick searches can fill stays in
    /// the processor's cache, where the whole table would not. A change of size loses the entries, so
    /// the part in use never shrinks, and grows only by half or more, or to the whole.
    pub fn claim(&self, bytes: usize) {
        let (wanted, claimed) = (bytes.max(LEAST_CLAIM) / size_of::<Bucket>(), self.claimed.load(Relaxed));
        if wanted >= self.buckets.len().min(claimed + claimed / 2) {
            self.claimed.store(wanted.min(self.buckets.len()), Relaxed);
        }
        self.kept.store(self.claimed.load(Relaxed), Relaxed);
        self.used_on_loan.store(0, Relaxed);
    }

    /// Makes all entries one search older.
    pub fn begin_search(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    /// The high bits of the key choose the bucket, and the low ones make the check.
    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        let kept = self.kept.load(Relaxed) as u64;
        // The high half of the product, which a 32-bit target would otherwise get from a function.
        let index = match usize::BITS {
            32 => ((key >> 32) * kept + ((u64::from(key as u32) * kept) >> 32)) >> 32,
            _ => ((u128::from(key) * u128::from(kept)) >> 64) as u64,
        };
        &self.buckets[index as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    /// For an entry that is sure to be probed.
    #[inline(always)]
    pub fn preload(&self, key: u64) {
        preload(self.bucket(key));
    }

    /// The entry of a position `ply` from the root. Mates are stored by their distance from the
    /// position, and come back by their distance from the root.
    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let entry = self.bucket(key).find(key)?.unpack();
        Some(Entry { score: closer_to_the_end(entry.score, -(ply as i32)), ..entry })
    }

    /// The same, without the score if that is a mate which the fifty-move rule may forestall in
    /// `position`. In a won ending, mates built on stored mates grow to hundreds of plies, and lead nowhere.
    #[inline(always)]
    pub fn recall(&self, key: u64, position: &Position, ply: usize) -> Option<Entry> {
        let mut entry = self.probe(key, ply)?;
        let last_ply = ply + usize::from(FIFTY_MOVES.saturating_sub(position.halfmove_clock()));
        if plies_to_mate(entry.score).is_some_and(|plies| plies > last_ply) {
            (entry.score, entry.bound) = (DRAW, None);
        }
        Some(entry)
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let (bucket, age) = (self.bucket(key), self.age.load(Relaxed));
        entry.score = closer_to_the_end(entry.score, ply as i32);
        let (way, old_word) = bucket.place_for(key, age);
        if let Some(word) = old_word {
            let old = word.unpack();
            entry.best_move = entry.best_move.or(old.best_move);
            let is_much_deeper =
                old.depth >= entry.depth + DEPTH_TO_STAY + PV_DEPTH_BONUS * i32::from(entry.was_pv);
            if is_much_deeper && entry.bound != Some(Bound::Exact) && word.searches_old(age) == 0 {
                entry = Entry { best_move: entry.best_move, ..old };
            }
        }
        let word = Word::pack(entry, age);
        bucket.words[way].store(word.0, Relaxed);
        bucket.checks[way].store(word.check(key), Relaxed);
    }

    /// How many entries in a thousand the current search has written, from a sample.
    pub fn thousandths_used(&self) -> u32 {
        let age = self.age.load(Relaxed);
        let sample = self
            .buckets
            .iter()
            .flat_map(|bucket| &bucket.words)
            .take(1000)
            .map(|word| Word(word.load(Relaxed)));
        let used = sample.filter(|word| word.0 != 0 && word.searches_old(age) == 0).count();
        let [kept, lent] = [&self.kept, &self.used_on_loan].map(|buckets| buckets.load(Relaxed) as u64);
        ((used as u64 * kept + 1000 * lent) / self.buckets.len() as u64) as u32
    }
}

#[inline(always)]
fn closer_to_the_end(score: i32, plies: i32) -> i32 {
    if is_proven(score) { score + score.signum() * plies } else { score }
}
