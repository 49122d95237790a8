//! Lends a part of the table's memory, so that a second table fits within the same Hash size.
//!
//! The borrower writes only words of 48 bits. The table later reads those as entries with neither
//! depth nor bound, so nothing has to be cleared in between, however large it is.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::{Bucket, Table};
use crate::cpu::prefetch;

/// Rows of slots of two words each. A slot that the borrower has not written holds anything.
pub struct Loan<'a> {
    rows: &'a [[Bucket; 2]],
    used_buckets: &'a AtomicUsize,
    /// Differs from that of every earlier loan.
    pub number: u64,
}

/// One cache line.
#[derive(Clone, Copy)]
pub struct Row<'a>(&'a [Bucket; 2]);

impl Table {
    /// Claims the whole table, and sets up to three quarters aside for [`Table::borrow`].
    pub fn set_aside(&self, quarters: usize) {
        self.claim(usize::MAX);
        self.kept.store(self.buckets.len() - self.buckets.len() / 4 * quarters.min(3), Relaxed);
    }

    pub fn borrow(&self) -> Loan<'_> {
        let rows = self.buckets[self.kept.load(Relaxed)..].as_chunks().0;
        Loan { rows, used_buckets: &self.used_on_loan, number: self.loans.fetch_add(1, Relaxed) + 1 }
    }
}

impl<'a> Loan<'a> {
    pub const ROW: usize = 4;
    pub const WORD_MASK: u64 = (1 << 48) - 1;

    /// Makes these slots count in [`Table::thousandths_used`].
    pub fn declare_use(&self, slots: usize) {
        self.used_buckets.store((slots / 2).min(2 * self.rows.len()), Relaxed);
    }

    /// The high bits of the key choose the row.
    #[inline(always)]
    pub fn row(&self, key: u64) -> Row<'a> {
        Row(&self.rows[((u128::from(key) * self.rows.len() as u128) >> 64) as usize])
    }
}

impl Row<'_> {
    #[inline(always)]
    pub fn prefetch(self) {
        prefetch(self.0);
    }

    #[inline(always)]
    pub fn first_word(self, slot: usize) -> u64 {
        self.0[slot / 2].words[slot % 2].load(Relaxed)
    }

    /// A bucket has three words, so its three checks stand in for a fourth.
    #[inline(always)]
    pub fn second_word(self, slot: usize) -> u64 {
        let bucket = &self.0[slot / 2];
        match slot % 2 {
            0 => bucket.words[2].load(Relaxed),
            _ => bucket.checks.iter().rev().fold(0, |word, part| word << 16 | u64::from(part.load(Relaxed))),
        }
    }

    #[inline(always)]
    pub fn write(self, slot: usize, first: u64, second: u64) {
        debug_assert!(first | second <= Loan::WORD_MASK);
        let bucket = &self.0[slot / 2];
        bucket.words[slot % 2].store(first, Relaxed);
        match slot % 2 {
            0 => bucket.words[2].store(second, Relaxed),
            _ => (0..3).for_each(|part| bucket.checks[part].store((second >> (16 * part)) as u16, Relaxed)),
        }
    }
}
