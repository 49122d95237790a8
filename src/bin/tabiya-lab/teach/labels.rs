//! The teacher as the search's evaluation, keeping a label for each quiet position that it is asked about.

use std::sync::Arc;

use tabiya::internals::chess::movegen::Stage;
use tabiya::internals::chess::{MoveList, Position, exchange};
use tabiya::internals::cpu::Tier;
use tabiya::{Color, Tablebases, Wdl, enter};

use super::teacher::Teacher;
use crate::data::Record;

/// A win in the tablebases is labelled with no less.
const LEAST_WIN: i32 = 250;

pub struct Labels {
    pub teacher: Teacher,
    pub tablebases: Option<Arc<Tablebases>>,
    pub records: Vec<Record>,
}

/// The teacher never learnt the other positions, and the search does not rest on them.
#[inline(always)]
fn is_quiet<T: Tier>(tier: T, position: &Position) -> bool {
    let mut captures: MoveList = MoveList::new();
    position.generate(tier, Stage::Noisy, &mut captures);
    for &mv in captures.iter() {
        if exchange::reaches(tier, position, mv, 1) {
            return false;
        }
    }
    !position.in_check()
}

impl Labels {
    /// Centipawns for the side to move.
    #[inline(always)]
    pub fn evaluate<T: Tier>(&mut self, tier: T, position: &Position) -> i32 {
        let score = enter!(tier, self.teacher.centipawns(tier, position));
        let tablebases =
            self.tablebases.as_ref().filter(|tables| position.occupied().len() <= tables.max_pieces());
        let score = match tablebases.and_then(|tables| tables.try_wdl(position)) {
            None => score,
            Some(Wdl::Win) => score.max(LEAST_WIN),
            Some(Wdl::Loss) => score.min(-LEAST_WIN),
            Some(_) => 0,
        };
        if is_quiet(tier, position) {
            let for_white = if position.side_to_move() == Color::White { score } else { -score };
            self.records.extend(Record::new(position, for_white as i16));
        }
        score
    }
}
