//! SmarThink's extension, after Botvinnik: a side that faces the same threat on two turns in a row
//! has only put it off, perhaps beyond the horizon.

use super::Played;
use crate::chess::{Move, Position, Square};

/// The move that refutes a pass.
#[derive(Clone, Copy)]
pub struct Threat {
    mv: Move,
    /// Where the piece that it takes stands.
    victim: Option<Square>,
    /// Where the pawn that it promotes stands.
    pawn: Option<Square>,
}

impl Threat {
    /// `mv` is legal in `passed`, the position after the pass.
    pub fn new(passed: &Position, mv: Move) -> Threat {
        Threat { mv, victim: passed.victim(mv).map(|_| mv.to()), pawn: mv.promotion().map(|_| mv.from()) }
    }

    /// Whether this is the same move as a turn ago, takes the same piece or promotes the same pawn.
    /// `since` holds the two moves in between, the later one first.
    pub fn renews(&self, earlier: &Threat, since: [Played; 2]) -> bool {
        let follow = |square: Square, played: Played| if played.from == square { played.to } else { square };
        let [by_attacker, by_defender] = since;
        self.mv == earlier.mv
            || earlier.victim.is_some_and(|square| self.victim == Some(follow(square, by_defender)))
            || earlier.pawn.is_some_and(|square| self.pawn == Some(follow(square, by_attacker)))
    }
}
