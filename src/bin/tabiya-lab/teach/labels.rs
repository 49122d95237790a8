//! The teacher as the search's evaluation, keeping a label for each quiet position that it is asked about.

use std::sync::Arc;

use tabiya::internals::chess::movegen::Stage;
use tabiya::internals::chess::{MoveList, Position, exchange};
use tabiya::internals::cpu::Tier;
use tabiya::internals::eval::nnue::MAX_SCORE;
use tabiya::{Color, PieceKind, Tablebases, Wdl, enter};

use super::teacher::{Teacher, Verdict};
use crate::data::Record;

/// The thousandths of the teacher's unit that make one centipawn of ours: with pawns alone, and with all pieces.
const THOUSANDTHS: [i32; 2] = [270, 350];
/// What the knights, bishops, rooks and queens of the starting position are worth.
const STARTING_PIECES: i32 = 6200;
/// A win in the tablebases is labelled with no less.
const LEAST_WIN: i32 = 250;

pub struct Labels {
    pub teacher: Teacher,
    pub tablebases: Option<Arc<Tablebases>>,
    pub records: Vec<Record>,
}

#[inline(always)]
fn centipawns(Verdict { material, positional }: Verdict, position: &Position) -> i32 {
    let worth = |kind: PieceKind| position.of_kind(kind).len() as i32 * exchange::value(kind);
    let pieces = worth(PieceKind::Knight)
        + worth(PieceKind::Bishop)
        + worth(PieceKind::Rook)
        + worth(PieceKind::Queen);
    let [least, most] = THOUSANDTHS;
    let thousandths = least + (most - least) * pieces.min(STARTING_PIECES) / STARTING_PIECES;
    (material + positional).clamp(-MAX_SCORE, MAX_SCORE) * thousandths / 1000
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
        let score = centipawns(enter!(tier, self.teacher.judge(tier, position)), position);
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
