//! One pair of games between two engines.

use std::time::{Duration, Instant};

use anyhow::Result;
use tabiya::{Color, Game};

use super::limit::{Clock, Limit};
use crate::adjudication::{self, Adjudication};
use crate::common::workers::Stop;
use crate::uci::{self, Fault, Launch, Process, Spec};

/// How far an engine may overstep its clock: busy machines stall.
const CLOCK_GRACE: Duration = Duration::from_millis(200);

/// What every game of a match shares.
pub struct Conditions {
    /// The first engine and the second.
    pub engines: [Spec; 2],
    pub limits: [Limit; 2],
    pub launch: Launch,
    pub adjudication: Option<Adjudication>,
}

pub enum Termination {
    Rules,
    Adjudication,
    /// By the engine with this index.
    Forfeit(usize, Fault),
}

pub struct Played {
    pub game: Game,
    /// The index of the engine that had White, and Black's.
    pub seats: [usize; 2],
    /// White's half points.
    pub result: u8,
    pub termination: Termination,
}

impl Played {
    /// Who forfeited the game, how and where, if anyone did.
    pub fn fault(&self, conditions: &Conditions) -> Option<String> {
        let Termination::Forfeit(index, fault) = &self.termination else { return None };
        Some(format!("{}: {fault} at {}", conditions.engines[*index], self.game.fen()))
    }
}

/// Two running engines.
pub struct Table<'a> {
    conditions: &'a Conditions,
    processes: [Process; 2],
}

/// A game in progress.
struct Board {
    game: Game,
    seats: [usize; 2],
    /// The `position` command, which grows by a move at a time.
    command: String,
    /// By colour.
    clocks: [Option<Clock>; 2],
    /// For White.
    scores: Vec<Option<i32>>,
}

impl Board {
    fn end(self, result: u8, termination: Termination) -> Played {
        Played { game: self.game, seats: self.seats, result, termination }
    }

    fn forfeit(self, color: Color, fault: Fault) -> Played {
        let termination = Termination::Forfeit(self.seats[color as usize], fault);
        self.end(adjudication::loss_of(color), termination)
    }
}

impl<'a> Table<'a> {
    pub fn new(conditions: &'a Conditions) -> Result<Table<'a>> {
        let start = |index: usize| Process::start(&conditions.engines[index], &conditions.launch);
        Ok(Table { conditions, processes: [start(0)?, start(1)?] })
    }

    /// The first engine has White, then Black. A pair that was stopped does not count.
    pub fn play_pair(&mut self, opening: &Game, stop: &Stop) -> Result<Option<[Played; 2]>> {
        let Some(first) = self.play_and_recover(opening, [0, 1], stop)? else { return Ok(None) };
        Ok(self.play_and_recover(opening, [1, 0], stop)?.map(|second| [first, second]))
    }

    fn play_and_recover(&mut self, opening: &Game, seats: [usize; 2], stop: &Stop) -> Result<Option<Played>> {
        let played = self.play(opening, seats, stop).filter(|_| !stop.is_set());
        if let Some(Played { termination: Termination::Forfeit(index, _), .. }) = played {
            self.processes[index] = Process::start(&self.conditions.engines[index], &self.conditions.launch)?;
        }
        Ok(played)
    }

    fn play(&mut self, opening: &Game, seats: [usize; 2], stop: &Stop) -> Option<Played> {
        let mut board = Board {
            game: opening.clone(),
            seats,
            command: format!("position fen {}", opening.fen()),
            clocks: seats.map(|index| Clock::start(self.conditions.limits[index])),
            scores: Vec::new(),
        };
        for (color, index) in Color::ALL.into_iter().zip(seats) {
            if let Err(fault) = self.processes[index].new_game() {
                return Some(board.forfeit(color, fault));
            }
        }
        while !stop.is_set() {
            if let Some(result) = adjudication::by_rules(&board.game) {
                return Some(board.end(result, Termination::Rules));
            }
            let adjudication = self.conditions.adjudication;
            if let Some(result) = adjudication.and_then(|rule| rule.result(&board.game, &board.scores)) {
                return Some(board.end(result, Termination::Adjudication));
            }
            let mover = board.game.side_to_move();
            if let Err(fault) = self.play_move(&mut board) {
                return Some(board.forfeit(mover, fault));
            }
        }
        None
    }

    fn play_move(&mut self, board: &mut Board) -> Result<(), Fault> {
        let mover = board.game.side_to_move();
        let index = board.seats[mover as usize];
        let clock = board.clocks[mover as usize];
        let limit = match clock {
            // An opponent without a clock is shown with the mover's own.
            Some(own) => Clock::describe(board.clocks.map(|clock| clock.unwrap_or(own))),
            None => self.conditions.limits[index].to_string(),
        };
        let began = Instant::now();
        let deadline = clock.map(|clock| began + clock.left + CLOCK_GRACE);
        self.processes[index].send(&format!("{}\ngo {limit}\n", board.command))?;
        let (reply, ended) = self.processes[index].search_result(deadline)?;
        if let Some(clock) = &mut board.clocks[mover as usize] {
            clock.charge(ended.saturating_duration_since(began));
        }
        let mv = uci::parse_move(board.game.position(), &reply.best_move, board.game.is_chess960())?;
        board.command += if board.game.moves().is_empty() { " moves " } else { " " };
        board.command += &board.game.uci(mv);
        board.scores.push(reply.best_line().map(|line| adjudication::for_white(line.score, mover)));
        board.game.play(mv).map_err(|_| Fault::IllegalMove(reply.best_move))
    }
}
