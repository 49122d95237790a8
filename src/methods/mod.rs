//! The searches that other engines do not use: methods `inside` the main search, and `whole` ones in its
//! place. The rest of the library reaches them, and the mate solver, through a [`Plan`].

pub mod inside;
pub mod whole;

use std::sync::Mutex;

use inside::{InSearch, MethodAdviser};
use whole::Crew;

use crate::error::Result;
use crate::mate::{self, Solution};
use crate::platform::thread::lock;
use crate::search::pvs::{self, Assignment};
use crate::search::{Evaluation, Findings, Job, Listener, ThreadMemory};

/// A larger tree would take too long to free when the search is stopped.
const MOST_TREE_BYTES: usize = 32 << 20;

/// A whole search, as the `Algorithm` option chooses it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    #[default]
    Pvs,
    BStar,
    Conspiracy,
    Abc,
    Trajectory,
    Proof,
}

impl Algorithm {
    pub const ALL: &[Algorithm] =
        &[Self::Pvs, Self::BStar, Self::Conspiracy, Self::Abc, Self::Trajectory, Self::Proof];
    pub const NAMES: &[&str] = &["pvs", "bstar", "conspiracy", "abc", "trajectory", "proof"];

    /// How the Hash option's megabytes are divided: the bytes of the table, and those of a tree.
    pub fn divide_memory(self, megabytes: u32) -> (usize, usize) {
        let bytes = (megabytes as usize).saturating_mul(1 << 20);
        let keeps_a_tree = matches!(self, Self::BStar | Self::Conspiracy);
        let tree = if keeps_a_tree { (bytes / 4).min(MOST_TREE_BYTES) } else { 0 };
        (bytes - tree, tree)
    }
}

/// What one thread keeps between searches, whatever the method.
pub struct ThreadState {
    pub memory: ThreadMemory,
    pub adviser: MethodAdviser,
}

impl ThreadState {
    pub fn new(evaluation: &Evaluation) -> Result<ThreadState> {
        Ok(ThreadState { memory: ThreadMemory::new(evaluation)?, adviser: MethodAdviser::new()? })
    }

    pub fn forget(&mut self) {
        self.memory.forget();
        self.adviser.forget();
    }
}

/// The methods of one search, and what its threads share for them. The default is the main search alone.
#[derive(Default)]
pub struct Plan {
    algorithm: Algorithm,
    in_search: InSearch,
    /// The part of the Hash option that the table leaves to a tree.
    tree_bytes: usize,
    crew: Crew,
    solution: Mutex<Option<Solution>>,
}

impl Plan {
    pub fn new(algorithm: Algorithm, in_search: InSearch, hash_megabytes: u32) -> Plan {
        Plan {
            algorithm,
            in_search,
            tree_bytes: algorithm.divide_memory(hash_megabytes).1,
            ..Plan::default()
        }
    }

    fn has_mate_solver(&self, job: &Job) -> bool {
        self.algorithm == Algorithm::Proof || (self.algorithm == Algorithm::Pvs && job.limits.mate.is_some())
    }

    /// Readies the hash table, before any thread starts.
    pub fn begin(&self, job: &Job, threads: usize) {
        job.table.begin_search();
        if self.has_mate_solver(job) {
            job.table.set_aside(mate::table_quarters(job));
        } else {
            job.table.claim(job.useful_table_bytes(threads));
        }
    }

    /// What the mate solver has proved, if it was asked.
    pub fn solution(&self) -> Option<Solution> {
        *lock(&self.solution)
    }

    /// Runs one thread's search.
    pub async fn run(
        &self,
        job: &Job,
        state: &mut ThreadState,
        thread_number: usize,
        listener: &mut dyn Listener,
    ) -> Findings {
        let ThreadState { memory, adviser } = state;
        adviser.methods = self.in_search;
        let assignment = Assignment { job, memory, adviser, thread_number };
        match self.algorithm {
            _ if thread_number == 0 && self.has_mate_solver(job) => {
                mate::run(assignment, &self.solution, listener).await
            }
            Algorithm::Pvs | Algorithm::Proof => pvs::run(assignment, listener).await,
            _ => whole::run(self, assignment, listener).await,
        }
    }
}
