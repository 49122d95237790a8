//! What a host asks of one search.

use std::time::Duration;

use super::moves::{TABIYA_NO_MOVE, move_of, tabiya_move};
use super::pointers::*;
use crate::search::{Clock, Limits};

/// Limits flag: the clock counts even at zero. Set it whenever you play on a clock.
pub const TABIYA_LIMITS_CLOCK: u32 = 1;
/// Limits flag: `move_time_ms` counts even at zero.
pub const TABIYA_LIMITS_MOVE_TIME: u32 = 2;
/// Limits flag: hold the result back until the search is stopped, even if no move is legal.
pub const TABIYA_LIMITS_INFINITE: u32 = 4;
/// Limits flag: think on the opponent's time. Time limits and the result wait for a ponder hit
/// or a stop.
pub const TABIYA_LIMITS_PONDER: u32 = 8;
/// Limits flag: with `mate`, go on after the first mate until the shortest is proved.
pub const TABIYA_LIMITS_SHORTEST_MATE: u32 = 16;

/// When a search ends, and what it looks at. Zero sets no limit. The first limit that is reached
/// ends the search; with none, it runs until it is stopped or can go no deeper. However soon it
/// ends, it has a move and a score.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tabiya_limits {
    pub size: u32,
    /// Any TABIYA_LIMITS_ flags.
    pub flags: u32,
    /// The last iteration, in plies.
    pub depth: u32,
    /// Solve for a mate in this many moves or fewer, for or against the side to move. End on
    /// finding one, or on proving that there is none; see `mate_verdict` in the summary.
    pub mate: u32,
    /// The nodes of all threads. The first iteration may take a few thousand regardless.
    pub nodes: u64,
    /// The time for this move. Below zero, the engine moves at once.
    pub move_time_ms: i64,
    /// The clock of the side to move, from which the engine takes what it sees fit. The clock
    /// counts if this or one of the next two fields is not zero, or with TABIYA_LIMITS_CLOCK.
    /// Then, at zero or below, the engine moves at once.
    pub clock_ms: i64,
    /// The time added after each move; not negative.
    pub increment_ms: i64,
    /// The moves until more time is added, this one included.
    pub moves_to_go: u32,
    /// A move to score in the same search as the best ones, so that it never outscores them.
    pub scored_move: tabiya_move,
    /// Choose among these moves alone, and `scored_move`. With a count of 0, among all.
    pub root_moves: *const tabiya_move,
    pub root_move_count: usize,
}

// SAFETY: a size, then integers and raw pointers.
unsafe impl Growable for tabiya_limits {}

pub(super) fn duration(milliseconds: i64) -> Duration {
    Duration::from_millis(milliseconds.try_into().unwrap_or(0))
}

fn unless_zero<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}

/// # Safety
/// `limits` and its root moves follow the rules for structs and lists.
pub(super) unsafe fn read_limits(limits: *const tabiya_limits) -> Checked<Limits> {
    const FLAGS: u32 = TABIYA_LIMITS_CLOCK
        | TABIYA_LIMITS_MOVE_TIME
        | TABIYA_LIMITS_INFINITE
        | TABIYA_LIMITS_PONDER
        | TABIYA_LIMITS_SHORTEST_MATE;
    // SAFETY: as above.
    let given = unsafe { read_struct(limits, "limits") }?;
    // SAFETY: as above.
    let root_moves = unsafe { array(given.root_moves, given.root_move_count, "limits.root_moves") }?;
    known_flags(given.flags, FLAGS, "limits.flags")?;
    if given.increment_ms < 0 {
        return Err(invalid("limits.increment_ms", format_args!("is negative: {}", given.increment_ms)));
    }
    let has = |flag| given.flags & flag != 0;
    let mut clock = Clock::new(duration(given.clock_ms), duration(given.increment_ms));
    clock.moves_to_go = unless_zero(given.moves_to_go);
    let has_clock = has(TABIYA_LIMITS_CLOCK) || given.clock_ms != 0 || clock != Clock::default();
    let root_moves: Result<_, _> = root_moves.iter().copied().map(move_of).collect();
    let scored_move = (given.scored_move != TABIYA_NO_MOVE).then(|| move_of(given.scored_move));
    Ok(Limits {
        depth: unless_zero(given.depth),
        mate: unless_zero(given.mate),
        shortest_mate: has(TABIYA_LIMITS_SHORTEST_MATE),
        nodes: unless_zero(given.nodes),
        move_time: (has(TABIYA_LIMITS_MOVE_TIME) || given.move_time_ms != 0)
            .then(|| duration(given.move_time_ms)),
        clock: has_clock.then_some(clock),
        infinite: has(TABIYA_LIMITS_INFINITE),
        ponder: has(TABIYA_LIMITS_PONDER),
        root_moves: root_moves.map_err(|error| error.at("the root moves"))?,
        analysed_lines: None,
        scored_move: scored_move.transpose().map_err(|error| error.at("the scored move"))?,
    })
}
