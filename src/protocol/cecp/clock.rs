//! The time control, and the limits that it sets for a move.

use std::time::Duration;

use crate::error::{Error, Quoted, Result};
use crate::protocol::text::{as_count, malformed, whole_number};
use crate::search::{Clock, Limits};

/// What xboard plays unless it is told otherwise: 40 moves in 5 minutes.
const USUAL_LEVEL: Level = Level { moves: 40, base: Duration::from_secs(300), increment: Duration::ZERO };
/// Where nodes stand for time, a clock for the whole game is spread over this many moves.
const MOVES_AHEAD: u32 = 30;

#[derive(Clone, Copy)]
struct Level {
    /// The moves of a period, or 0 if it is the whole game.
    moves: u32,
    base: Duration,
    increment: Duration,
}

#[derive(Clone, Copy, Default)]
enum Style {
    #[default]
    Unstated,
    Clock(Level),
    PerMove(Duration),
}

#[derive(Default)]
pub struct TimeControl {
    style: Style,
    /// The engine's clock, which it keeps itself between `time` commands. `None` is a full one.
    remaining: Option<Duration>,
    /// The length of the game when the first period began.
    first_ply: usize,
    depth: Option<u32>,
    nodes_per_second: Option<u64>,
}

fn not_a_time(text: &str) -> Error {
    malformed(format!("{} is not a time", Quoted(text)))
}

/// A number of units, which may have a fraction. Below zero it is zero.
fn time(text: &str, seconds_per_unit: f64) -> Result<Duration> {
    let number =
        text.parse::<f64>().ok().filter(|number| number.is_finite()).ok_or_else(|| not_a_time(text))?;
    Ok(Duration::try_from_secs_f64(number.max(0.0) * seconds_per_unit).unwrap_or(Duration::MAX))
}

/// `MINUTES` or `MINUTES:SECONDS`. The specification keeps what follows for later versions.
fn base_time(text: &str) -> Result<Duration> {
    let known = text.split(|c: char| !c.is_ascii_digit() && !matches!(c, ':' | '.')).next().unwrap_or(text);
    let (minutes, seconds) = known.split_once(':').unwrap_or((known, "0"));
    let sum = time(minutes, 60.0).and_then(|minutes| Ok(minutes.saturating_add(time(seconds, 1.0)?)));
    sum.map_err(|_| not_a_time(text))
}

fn count(command: &str, text: &str) -> Result<u32> {
    whole_number(command, text).map(as_count)
}

impl TimeControl {
    /// Carries out `level`, `st`, `sd`, `nps`, `time` or `otim` in a game of `plies` so far.
    pub fn set(&mut self, command: &str, arguments: &str, plies: usize) -> Result<()> {
        match command {
            "level" => {
                let [moves, base, increment] = arguments.split_whitespace().collect::<Vec<_>>()[..] else {
                    return Err(malformed("level needs moves, a base time and an increment"));
                };
                let level = Level {
                    moves: count(command, moves)?,
                    base: base_time(base)?,
                    increment: time(increment, 1.0)?,
                };
                (self.style, self.remaining, self.first_ply) = (Style::Clock(level), None, plies);
            }
            "st" => self.style = Style::PerMove(time(arguments, 1.0)?),
            "sd" => self.depth = Some(count(command, arguments)?),
            "nps" => self.nodes_per_second = Some(whole_number(command, arguments)?).filter(|&rate| rate > 0),
            "time" => self.remaining = Some(time(arguments, 0.01)?),
            _ => drop(time(arguments, 0.01)?),
        }
        Ok(())
    }

    pub fn begin_game(&mut self) {
        *self = TimeControl { style: self.style, ..TimeControl::default() };
    }

    /// The moves are counted anew from a position that was set up.
    pub fn begin_position(&mut self) {
        self.first_ply = 0;
    }

    fn level(&self) -> Option<Level> {
        match self.style {
            Style::Clock(level) => Some(level),
            Style::Unstated if self.remaining.is_some() => Some(Level { moves: 0, ..USUAL_LEVEL }),
            // A depth that is the only limit ever given is meant to be reached.
            Style::Unstated if self.depth.is_none() => Some(USUAL_LEVEL),
            _ => None,
        }
    }

    fn clock(&self, plies: usize) -> Option<Clock> {
        let Level { moves, base, increment } = self.level()?;
        let made = (plies.saturating_sub(self.first_ply) / 2) as u32;
        let moves_to_go = made.checked_rem(moves).map(|made| moves - made);
        Some(Clock { remaining: self.remaining.unwrap_or(base), increment, moves_to_go })
    }

    /// The limits for the engine's move after `plies`. `overhead` is lost on the way to the GUI.
    pub fn limits(&self, plies: usize, overhead: Duration) -> Limits {
        let per_move = if let Style::PerMove(time) = self.style { Some(time) } else { None };
        let (clock, mut limits) = (self.clock(plies), Limits { depth: self.depth, ..Limits::default() });
        if let Some(rate) = self.nodes_per_second {
            let time = per_move.or(clock.map(even_share));
            limits.nodes = time.map(|time| (time.as_secs_f64() * rate as f64) as u64);
        } else {
            limits.move_time = per_move.map(|time| time - overhead.min(time / 2));
            limits.clock = clock;
        }
        limits
    }

    /// Charges the engine for its move after `plies`.
    pub fn charge(&mut self, plies: usize, elapsed: Duration, nodes: u64) {
        let (Style::Clock(level), Some(clock)) = (self.style, self.clock(plies)) else { return };
        let by_nodes = |rate| Duration::from_secs_f64(nodes as f64 / rate as f64);
        let left = clock.remaining.saturating_sub(self.nodes_per_second.map_or(elapsed, by_nodes));
        let new_period = if clock.moves_to_go == Some(1) { level.base } else { Duration::ZERO };
        self.remaining = Some(left.saturating_add(level.increment).saturating_add(new_period));
    }
}

/// One share is kept in reserve.
fn even_share(clock: Clock) -> Duration {
    let shares = clock.moves_to_go.unwrap_or(MOVES_AHEAD).saturating_add(1);
    (clock.remaining / shares).saturating_add(clock.increment).min(clock.remaining / 2)
}

/// Whether a search that began to ponder under `assumed` may go on now that `actual` is known.
pub fn still_holds(assumed: &Limits, actual: &Limits) -> bool {
    let has_the_time = match (assumed.clock, actual.clock) {
        (Some(assumed), Some(actual)) => {
            actual.remaining >= assumed.remaining / 10 * 9
                && Clock { remaining: actual.remaining, ..assumed } == actual
        }
        (assumed, actual) => assumed == actual,
    };
    has_the_time && Limits { clock: actual.clock, ponder: false, ..assumed.clone() } == *actual
}
