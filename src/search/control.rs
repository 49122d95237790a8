//! What the threads of one search and their host tell each other while it runs.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::methods::proof::Solution;
use super::short_mates::ShortMate;

/// Each search has its own, so that a late stop cannot end the next one.
pub struct Control {
    started: Instant,
    halted: AtomicBool,
    nodes: AtomicU64,
    tablebase_hits: AtomicU64,
    orders: Mutex<Orders>,
    new_orders: Condvar,
    solution: Mutex<Option<Solution>>,
    short_mates: Mutex<Vec<ShortMate>>,
}

struct Orders {
    stopped: bool,
    /// When our clock began to run; `None` while pondering.
    clock_started: Option<Instant>,
    /// Whether the search would have moved by now, had it not been pondering.
    has_thought_enough: bool,
}

impl Control {
    pub fn new(pondering: bool) -> Control {
        let started = Instant::now();
        let orders = Orders {
            stopped: false,
            clock_started: (!pondering).then_some(started),
            has_thought_enough: false,
        };
        Control {
            started,
            halted: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            tablebase_hits: AtomicU64::new(0),
            orders: Mutex::new(orders),
            new_orders: Condvar::new(),
            solution: Mutex::new(None),
            short_mates: Mutex::default(),
        }
    }

    fn orders(&self) -> MutexGuard<'_, Orders> {
        self.orders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The host wants the result now.
    pub fn stop(&self) {
        self.halt();
        self.orders().stopped = true;
        self.new_orders.notify_all();
    }

    /// The opponent made the move that we pondered on.
    pub fn ponder_hit(&self) {
        let mut orders = self.orders();
        orders.clock_started.get_or_insert_with(Instant::now);
        if orders.has_thought_enough {
            self.halt();
        }
        self.new_orders.notify_all();
    }

    /// Blocks while the result has to be held back.
    pub fn wait_for_release(&self, infinite: bool) {
        let is_held = |orders: &mut Orders| !orders.stopped && (infinite || orders.clock_started.is_none());
        drop(self.new_orders.wait_while(self.orders(), is_held));
    }

    /// Ends the threads' work, though the result may still be held back.
    pub fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    pub(super) fn is_halted(&self) -> bool {
        self.halted.load(Relaxed)
    }

    /// Halts now, or on the ponder hit.
    pub(super) fn halt_when_on_the_clock(&self) {
        let mut orders = self.orders();
        orders.has_thought_enough = true;
        if orders.clock_started.is_some() {
            self.halt();
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn has_used(&self, time: Duration) -> bool {
        self.orders().clock_started.is_some_and(|started| started.elapsed() >= time)
    }

    /// Adds to the count of all threads, and returns it.
    pub(super) fn add_nodes(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(super) fn set_solution(&self, solution: Solution) {
        *self.solution.lock().unwrap_or_else(PoisonError::into_inner) = Some(solution);
    }

    /// What the mate solver has proved, if it was asked.
    pub fn solution(&self) -> Option<Solution> {
        *self.solution.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Those that the main thread has found, for the others to use.
    pub(super) fn short_mates(&self) -> MutexGuard<'_, Vec<ShortMate>> {
        self.short_mates.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add_tablebase_hits(&self, hits: u64) {
        self.tablebase_hits.fetch_add(hits, Relaxed);
    }

    pub fn tablebase_hits(&self) -> u64 {
        self.tablebase_hits.load(Relaxed)
    }
}
