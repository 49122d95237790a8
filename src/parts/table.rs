//! A transposition table for a host's keys, moves and scores, which threads share without locks.
//!
//! A host may play a stored move untested, so the whole key is compared. Keys of one bucket differ
//! in their low 50 bits, since even the smallest table has 2^14 buckets, and so only those are
//! stored. They are xored with a digest of the data: an entry that two threads tore matches nothing.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use crate::cpu::prefetch;
use crate::error::Result;
use crate::platform::memory::{self, Block};
use crate::search::Bound;

const WAYS: usize = 4;
const BUCKETS_PER_MEGABYTE: usize = (1 << 20) / size_of::<Bucket>();
/// The bits of a tag below its check.
const FIELD_BITS: u32 = 14;
const _: () = assert!(BUCKETS_PER_MEGABYTE >= 1 << FIELD_BITS);
/// Searches are numbered modulo this.
const AGES: u8 = 16;
/// How many plies of depth one search of age outweighs, when an entry must go.
const DEPTH_PER_AGE: i32 = 4;
/// An entry for the same key stays if it is this much deeper than a new bound.
const DEPTH_TO_STAY: i32 = 4;
/// It is odd, so multiplying by it loses nothing, and it spreads keys whose high bits are poor.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Each entry is a [`Tag`], then the move below the score.
#[repr(align(64))]
struct Bucket([[AtomicU64; 2]; WAYS]);

// SAFETY: a bucket is nothing but atomic integers.
unsafe impl bytemuck::Zeroable for Bucket {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Zero is no move.
    pub best_move: u32,
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
}

/// From the low bits up: bound 2 (zero in an empty place), age 4, depth 8, check 50.
#[derive(Clone, Copy)]
struct Tag(u64);

impl Tag {
    #[inline(always)]
    fn check(hash: u64, data: u64) -> u64 {
        (hash << FIELD_BITS ^ (data ^ data >> 32).wrapping_mul(MIXER)) >> FIELD_BITS
    }

    #[inline(always)]
    fn new(hash: u64, data: u64, entry: Entry, age: u8) -> Tag {
        let depth = u64::from(entry.depth.clamp(i8::MIN.into(), i8::MAX.into()) as u8);
        Tag(Tag::check(hash, data) << FIELD_BITS | depth << 6 | u64::from(age) << 2 | entry.bound as u64)
    }

    #[inline(always)]
    fn bound(self) -> Option<Bound> {
        [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)][self.0 as usize % 4]
    }

    #[inline(always)]
    fn depth(self) -> i32 {
        ((self.0 >> 6) as i8).into()
    }

    #[inline(always)]
    fn searches_old(self, age: u8) -> i32 {
        (age.wrapping_sub((self.0 >> 2) as u8) % AGES).into()
    }
}

impl Bucket {
    #[inline(always)]
    fn tag(&self, way: usize) -> Tag {
        Tag(self.0[way][0].load(Relaxed))
    }

    #[inline(always)]
    fn find(&self, hash: u64) -> Option<(usize, Tag, Entry)> {
        (0..WAYS).find_map(|way| {
            let (tag, data) = (self.tag(way), self.0[way][1].load(Relaxed));
            let bound = (tag.0 >> FIELD_BITS == Tag::check(hash, data)).then(|| tag.bound())??;
            Some((
                way,
                tag,
                Entry { best_move: data as u32, score: (data >> 32) as i32, depth: tag.depth(), bound },
            ))
        })
    }

    #[inline(always)]
    fn least_valuable_way(&self, age: u8) -> usize {
        let worth_above_way = |way: usize| {
            let tag = self.tag(way);
            let worth =
                tag.bound().map_or(i16::MIN.into(), |_| tag.depth() - DEPTH_PER_AGE * tag.searches_old(age));
            worth * WAYS as i32 + way as i32
        };
        (0..WAYS).map(worth_above_way).fold(i32::MAX, i32::min) as usize % WAYS
    }
}

pub struct HostTable {
    buckets: Block<Bucket>,
    age: AtomicU8,
    slowest_mate: u32,
}

impl HostTable {
    /// Scores of `slowest_mate` or more, for either side, count their distance from the root.
    pub fn new(megabytes: u32, slowest_mate: Option<u32>) -> Result<HostTable> {
        memory::require_megabytes(megabytes.into())?;
        let buckets = Block::zeroed((megabytes.max(1) as usize).saturating_mul(BUCKETS_PER_MEGABYTE))?;
        Ok(HostTable { buckets, age: AtomicU8::new(0), slowest_mate: slowest_mate.unwrap_or(u32::MAX) })
    }

    pub fn clear(&self) {
        self.buckets
            .iter()
            .flat_map(|bucket| bucket.0.as_flattened())
            .for_each(|word| word.store(0, Relaxed));
    }

    /// Makes all entries one search older.
    pub fn begin_search(&self) {
        self.age.fetch_add(1, Relaxed);
    }

    #[inline(always)]
    fn age(&self) -> u8 {
        self.age.load(Relaxed) % AGES
    }

    #[inline(always)]
    fn locate(&self, key: u64) -> (&Bucket, u64) {
        let hash = key.wrapping_mul(MIXER);
        (&self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize], hash)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.locate(key).0);
    }

    #[inline(always)]
    fn nearer_mate(&self, score: i32, plies: i64) -> i32 {
        if score.unsigned_abs() < self.slowest_mate {
            return score;
        }
        (i64::from(score) + i64::from(score.signum()) * plies).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// Mates are stored by their distance from the position, and come back by that from the root.
    #[inline(always)]
    pub fn probe(&self, key: u64, ply: u32) -> Option<Entry> {
        let (bucket, hash) = self.locate(key);
        let (_, _, entry) = bucket.find(hash)?;
        Some(Entry { score: self.nearer_mate(entry.score, -i64::from(ply)), ..entry })
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: u32, mut entry: Entry) {
        let ((bucket, hash), age) = (self.locate(key), self.age());
        let way = match bucket.find(hash) {
            Some((way, tag, old)) => {
                let is_much_deeper = old.depth - DEPTH_TO_STAY >= entry.depth;
                if is_much_deeper && entry.bound != Bound::Exact && tag.searches_old(age) == 0 {
                    return;
                }
                if entry.best_move == 0 {
                    entry.best_move = old.best_move;
                }
                way
            }
            None => bucket.least_valuable_way(age),
        };
        let data = u64::from(entry.best_move) | (self.nearer_mate(entry.score, ply.into()) as u64) << 32;
        bucket.0[way][0].store(Tag::new(hash, data, entry, age).0, Relaxed);
        bucket.0[way][1].store(data, Relaxed);
    }

    /// How many entries in a thousand the current search has written, from a sample.
    pub fn thousandths_used(&self) -> u32 {
        let tags = self.buckets.iter().flat_map(|bucket| (0..WAYS).map(|way| bucket.tag(way))).take(1000);
        tags.filter(|tag| tag.bound().is_some() && tag.searches_old(self.age()) == 0).count() as u32
    }
}
