//! Moves that worked elsewhere in the tree. Most defences fail to the same threat, and most tries to
//! the same defence, so these are worth a discount.

use super::weights as w;
use crate::chess::Move;
use crate::search::score::MAX_PLY;

const SLOTS: usize = 1 << 12;

/// The moves that led to a node, the latest first.
#[derive(Clone, Copy, Default)]
pub struct Trail(pub [Option<Move>; 2]);

impl Trail {
    pub fn then(self, mv: Move) -> Trail {
        Trail([Some(mv), self.0[0]])
    }

    fn slots(self) -> [usize; 2] {
        self.0.map(|mv| mv.map_or(0, |mv| usize::from(mv.bits()) % SLOTS))
    }
}

pub struct Hints {
    /// By the plies left.
    killers: [Option<Move>; MAX_PLY],
    /// By the opponent's last move, for the defender and the attacker.
    answers: Vec<[Option<Move>; 2]>,
    /// By the attacker's own last move.
    sequels: Vec<Option<Move>>,
}

/// Moves with their discounts.
pub struct Favourites([(Option<Move>, i32); 3]);

impl Favourites {
    #[inline(always)]
    pub fn discount(&self, mv: Move) -> i32 {
        self.0.iter().map(|&(favourite, discount)| if favourite == Some(mv) { discount } else { 0 }).sum()
    }
}

impl Hints {
    pub fn new() -> Hints {
        Hints { killers: [None; MAX_PLY], answers: vec![[None; 2]; SLOTS], sequels: vec![None; SLOTS] }
    }

    pub fn killer(&self, plies: usize) -> Option<Move> {
        self.killers[plies]
    }

    pub fn favourites(&self, plies: usize, trail: Trail) -> Favourites {
        let [theirs, ours] = trail.slots();
        let (killer, answer) = (self.killers[plies], self.answers[theirs][plies % 2]);
        Favourites(if plies % 2 == 1 {
            [(killer, w::killer()), (answer, w::answer()), (self.sequels[ours], w::sequel())]
        } else {
            [(killer, w::defence_killer()), (answer, w::defence_answer()), (None, 0)]
        })
    }

    #[inline(always)]
    pub fn reward(&mut self, plies: usize, trail: Trail, mv: Move) {
        let [theirs, ours] = trail.slots();
        (self.killers[plies], self.answers[theirs][plies % 2]) = (Some(mv), Some(mv));
        if plies % 2 == 1 {
            self.sequels[ours] = Some(mv);
        }
    }
}
