//! The solver as the replay's witness. What the store has lost, it proves again.

use super::replay::Witness;
use super::solver::{Node, Solver, Style};
use super::store::{Mate, Status, spread};
use crate::chess::{Move, Position};

/// Sets the replay's notes apart from the solver's entries.
const NOTE_KEY: u64 = spread(1 << 17);

impl Witness for Solver<'_> {
    fn suggest(&mut self, position: &Position, plies: usize) -> Option<(Move, usize)> {
        self.nodes += 1;
        if self.has_to_halt() {
            return None;
        }
        match self.solve(&Node::new(position, plies, None), Style::BestFirst, u64::MAX) {
            Status::Mate(mate) => Some((mate.first?, mate.plies)),
            _ => None,
        }
    }

    fn holds_out(&self, position: &Position, plies: usize) -> bool {
        self.recall(position, plies) == Some(Status::NoMate)
    }

    fn keep_note(&mut self, key: u64, (mv, plies): (Move, usize)) {
        // A longer mate takes more work to check again.
        let nodes = 4 << plies.min(30);
        self.store.put(key ^ NOTE_KEY, plies, Status::Mate(Mate { plies, first: Some(mv) }), nodes);
    }

    fn note(&self, key: u64, plies: usize) -> Option<(Move, usize)> {
        match self.store.get(key ^ NOTE_KEY, plies)? {
            Status::Mate(mate) => Some((mate.first?, mate.plies)),
            _ => None,
        }
    }
}
