//! The searches that other engines do not use: `inside` the main search, `whole` ones in its place,
//! and the `proof` of mates beside it.

pub mod inside;
pub mod proof;
pub mod whole;

use super::{Findings, Job, ThreadMemory, pvs};

/// A larger tree would take too long to free when the search is stopped.
const MOST_TREE_BYTES: usize = 32 << 20;

/// A whole search, as the `Algorithm` option chooses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Pvs,
    BStar,
    Conspiracy,
    Abc,
    Trajectory,
    Proof,
}

impl Algorithm {
    const ALL: [Algorithm; 6] =
        [Self::Pvs, Self::BStar, Self::Conspiracy, Self::Abc, Self::Trajectory, Self::Proof];
    pub const NAMES: &[&str] = &["pvs", "bstar", "conspiracy", "abc", "trajectory", "proof"];

    /// The one with this name, or else the main search.
    pub fn named(name: &str) -> Algorithm {
        Self::NAMES.iter().position(|&known| known == name).map_or(Algorithm::Pvs, |index| Self::ALL[index])
    }

    pub fn keeps_a_tree(self) -> bool {
        matches!(self, Self::BStar | Self::Conspiracy)
    }

    /// How the Hash option's megabytes are divided: the bytes of the table, and those of a tree.
    pub fn divide_memory(self, megabytes: usize) -> (usize, usize) {
        let bytes = megabytes.saturating_mul(1 << 20);
        let tree = if self.keeps_a_tree() { (bytes / 4).min(MOST_TREE_BYTES) } else { 0 };
        (bytes - tree, tree)
    }
}

/// Runs one thread's search. Thread 0 keeps the limits and reports its progress.
pub fn run(
    job: &Job,
    memory: &mut ThreadMemory,
    thread: usize,
    report: &mut dyn FnMut(&Findings),
) -> Findings {
    match job.algorithm {
        _ if thread == 0 && proof::takes_part(job) => proof::run(job, memory, report),
        Algorithm::Pvs | Algorithm::Proof => pvs::run(job, memory, thread, report),
        Algorithm::BStar | Algorithm::Conspiracy | Algorithm::Abc | Algorithm::Trajectory => {
            whole::run(job, memory, thread, report)
        }
    }
}
