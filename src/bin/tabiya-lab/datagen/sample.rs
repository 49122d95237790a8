//! A game, and the positions kept from it.

use tabiya::internals::chess::Position;
use tabiya::{Game, Move};

use crate::adjudication::{self, Adjudication};
use crate::data::Record;
use crate::uci::MATE;

pub struct Sample {
    pub game: Game,
    records: Vec<Record>,
    /// For White.
    scores: Vec<Option<i32>>,
}

impl Sample {
    pub fn new(start: Position, chess960: bool) -> Sample {
        Sample { game: Game::from_position(start, chess960), records: Vec::new(), scores: Vec::new() }
    }

    /// Takes a search of the current position, and keeps the position if its best move is quiet.
    pub fn add_search(&mut self, best: Move, score: Option<i32>) {
        self.scores.push(score.map(|score| adjudication::for_white(score, self.game.side_to_move())));
        if let Some(score) = score
            && !self.game.position().is_noisy(best)
        {
            self.records.extend(self.record(self.game.position(), score));
        }
    }

    /// Keeps the position at the end of a line. The score is for the side to move in the game.
    pub fn add_line_end(&mut self, end: &Position, score: i32) {
        self.records.extend(self.record(end, score));
    }

    /// An evaluation can learn nothing from a check or a mate.
    fn record(&self, position: &Position, score: i32) -> Option<Record> {
        if position.in_check() || score.abs() >= MATE {
            return None;
        }
        Record::new(position, adjudication::for_white(score, self.game.side_to_move()) as i16)
    }

    /// Once the game is over, gives up its records with the result in them.
    pub fn finish(&mut self, adjudication: Adjudication) -> Option<Vec<Record>> {
        let result =
            adjudication::by_rules(&self.game).or_else(|| adjudication.result(&self.game, &self.scores))?;
        self.records.iter_mut().for_each(|record| record.set_result(result));
        Some(std::mem::take(&mut self.records))
    }
}
