//! What a host asks of one search.

use std::time::Duration;

use crate::chess::Move;

/// The clock of the side to move.
///
/// ```
/// use std::time::Duration;
/// use tabiya::{Clock, Game, Limits, Searcher};
///
/// let mut clock = Clock::new(Duration::from_secs(1), Duration::ZERO);
/// clock.moves_to_go = Some(40);
/// assert!(Searcher::new()?.search(&Game::new(), &Limits::clock(clock))?.best_move().is_some());
/// # Ok::<(), tabiya::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until more time is added, this one included.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock for the rest of the game.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let blitz = tabiya::Clock::new(Duration::from_secs(180), Duration::from_secs(2));
    /// assert_eq!(blitz.moves_to_go, None);
    /// ```
    pub fn new(remaining: Duration, increment: Duration) -> Clock {
        Clock { remaining, increment, moves_to_go: None }
    }
}

/// When a search ends, and what it looks at. The first limit that is reached ends it; with none, it
/// runs until it is stopped or can go no deeper. To combine limits, make one and set the others:
///
/// ```
/// use std::time::Duration;
/// use tabiya::{Clock, Engine, Game, Limits};
///
/// let mut limits = Limits::clock(Clock::new(Duration::from_secs(600), Duration::ZERO));
/// limits.depth = Some(2);
/// assert_eq!(Engine::new()?.search(&Game::new(), &limits)?.lines[0].depth, 2);
/// # Ok::<(), tabiya::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The last iteration, in plies.
    pub depth: Option<u32>,
    /// The nodes of all threads. The first iteration may take up to 2,048 regardless.
    pub nodes: Option<u64>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// The clock from which the engine takes what time it sees fit.
    pub clock: Option<Clock>,
    /// Solve for a mate in this many moves or fewer, for or against the side to move. End on finding
    /// one, or on proving that there is none; see [`Report::mate_verdict`](crate::Report::mate_verdict).
    pub mate: Option<u32>,
    /// With `mate`: go on after the first mate until the shortest is proved.
    pub shortest_mate: bool,
    /// Hold the result back until the search is stopped.
    pub infinite: bool,
    /// Think on the opponent's time: time limits and the result wait for a ponder hit or a stop.
    pub ponder: bool,
    /// Choose among these moves alone. Empty means all.
    pub root_moves: Vec<Move>,
    /// A move to score in the same search as the best ones, so that it never outscores them.
    pub scored_move: Option<Move>,
    /// For an analysis, which wants so many lines at full strength, whatever the options say.
    pub(crate) analysed_lines: Option<u32>,
}

impl Limits {
    /// Whether any limit is set that could end the search.
    pub(crate) fn has_end(&self) -> bool {
        self.depth.or(self.mate).is_some()
            || self.nodes.is_some()
            || self.move_time.is_some()
            || self.clock.is_some()
    }

    /// A search to a depth.
    ///
    /// ```
    /// use tabiya::{Game, Limits, Searcher};
    ///
    /// assert_eq!(Searcher::new()?.search(&Game::new(), &Limits::depth(4))?.lines[0].depth, 4);
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn depth(plies: u32) -> Limits {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    /// A search of a number of nodes.
    ///
    /// ```
    /// use tabiya::{Game, Limits, Searcher};
    ///
    /// assert_eq!(Searcher::new()?.search(&Game::new(), &Limits::nodes(5_000))?.nodes, 5_000);
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// A search for a mate in this many moves or fewer.
    ///
    /// ```
    /// use tabiya::{Engine, Game, Limits, MateVerdict, Rules, Score};
    ///
    /// let game = Game::from_fen("kbK5/pp6/1P6/8/8/8/8/R7 w", Rules::STANDARD)?;
    /// let report = Engine::new()?.search(&game, &Limits::mate(5))?;
    /// assert_eq!(report.lines[0].score, Score::Mate(2));
    /// assert_eq!(report.mate_verdict, Some(MateVerdict::Shortest));
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn mate(moves: u32) -> Limits {
        Limits { mate: Some(moves), ..Limits::default() }
    }

    /// A search on a clock.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tabiya::{Clock, Game, Limits, Searcher};
    ///
    /// let limits = Limits::clock(Clock::new(Duration::from_millis(500), Duration::from_millis(5)));
    /// assert!(Searcher::new()?.search(&Game::new(), &limits)?.best_move().is_some());
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn clock(clock: Clock) -> Limits {
        Limits { clock: Some(clock), ..Limits::default() }
    }

    /// A search for a fixed time.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tabiya::{Game, Limits, Searcher};
    ///
    /// let time = Duration::from_millis(10);
    /// assert!(Searcher::new()?.search(&Game::new(), &Limits::move_time(time))?.elapsed >= time);
    /// # Ok::<(), tabiya::Error>(())
    /// ```
    pub fn move_time(time: Duration) -> Limits {
        Limits { move_time: Some(time), ..Limits::default() }
    }
}
