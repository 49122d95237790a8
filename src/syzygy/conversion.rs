//! Whether a win can be had in this very game, with its clock and the positions that it has seen.
//!
//! The distance nearly always tells. It does not where it is rounded and one ply decides, or where
//! the way may lead through a position that has stood twice. There the moves are searched.

use std::collections::BTreeMap;

use super::distance::Distance;
use super::fault::Probed;
use super::lookup::{is_mated, zeroes_clock};
use super::{Tablebases, Wdl};
use crate::chess::{Game, Move, PieceKind, Position};

/// The moves that may be tried for all the root's moves together. Rounding seldom decides, and
/// leaves only the best moves open; a repetition can leave all of them open, move after move.
const BUDGET: u32 = 20_000;
const BUDGET_WITH_REPETITIONS: u32 = 2_000;

/// A position on the way, and the plies that the fifty-move rule leaves from it.
struct Node {
    position: Position,
    winner_to_move: bool,
    plies_left: i32,
}

impl Node {
    fn after(&self, mv: Move) -> Node {
        let position = self.position.after(mv);
        Node { position, winner_to_move: !self.winner_to_move, plies_left: self.plies_left - 1 }
    }

    /// The result for the side to move, as long as the win stands.
    fn wdl(&self) -> Wdl {
        if self.winner_to_move { Wdl::Win } else { Wdl::Loss }
    }

    /// Whether the material lets the loser move a pawn, or capture, and still lose.
    fn loser_may_zero(&self) -> bool {
        let (position, mover) = (&self.position, self.position.side_to_move());
        let winner = if self.winner_to_move { mover } else { !mover };
        let men = |color| position.of_color(color) & !position.of_kind(PieceKind::King);
        let minors = position.of_kind(PieceKind::Knight) | position.of_kind(PieceKind::Bishop);
        let needs_every_man = match men(winner).len() {
            1 => true,
            2 => men(winner) == minors && men(!winner).is_empty(),
            _ => false,
        };
        !needs_every_man || position.pieces(!winner, PieceKind::Pawn).has_any()
    }
}

/// What can be said of a win without a search.
enum Glance {
    Converts(bool),
    /// With the distance.
    Open(i32),
}

pub struct Conversion<'a> {
    tables: &'a Tablebases,
    /// The keys of the positions that draw if they stand again.
    drawing: Vec<u64>,
    /// The least distance of those. The distance only falls, so below this none of them is met.
    nearest_drawing: i32,
    searched: BTreeMap<(u64, bool, i32), bool>,
    budget: u32,
}

impl<'a> Conversion<'a> {
    pub fn new(tables: &'a Tablebases, game: &Game) -> Probed<'a, Conversion<'a>> {
        let (mut occurrences, mut drawing, mut nearest_drawing) = (BTreeMap::new(), Vec::new(), i32::MAX);
        for position in game.repeatable_positions().iter().filter(|p| p.castling_rooks().is_empty()) {
            let count = occurrences.entry(position.key()).and_modify(|count| *count += 1).or_insert(1);
            if *count == 2 {
                drawing.push(position.key());
                let wdl = tables.result(position)?;
                if wdl.is_decisive() && tables.has_dtz(position) {
                    nearest_drawing = nearest_drawing.min(tables.distance(position, wdl)?.plies);
                }
            }
        }
        let budget = if drawing.is_empty() { BUDGET } else { BUDGET_WITH_REPETITIONS };
        Ok(Conversion { tables, drawing, nearest_drawing, searched: BTreeMap::new(), budget })
    }

    pub fn draws_by_repetition(&self, position: &Position) -> bool {
        self.drawing.contains(&position.key())
    }

    /// Whether the winner gets to zero the clock or to mate, unless the budget runs out first.
    /// `wdl` is a win or a loss, and `distance` is the position's own.
    pub fn converts(&mut self, position: Position, wdl: Wdl, distance: Distance) -> Probed<'a, Option<bool>> {
        let plies_left = super::plies_left(&position);
        let node = Node { position, winner_to_move: wdl == Wdl::Win, plies_left };
        match self.judge(&node, distance) {
            Glance::Converts(answer) => Ok(Some(answer)),
            Glance::Open(_) => self.search(&node),
        }
    }

    fn judge(&self, node: &Node, distance: Distance) -> Glance {
        let distance = if node.loser_may_zero() { distance } else { distance.ending_with_winner(node.wdl()) };
        if distance.plies > node.plies_left {
            Glance::Converts(false)
        } else if distance.at_most() <= node.plies_left.min(self.nearest_drawing) {
            Glance::Converts(true)
        } else {
            Glance::Open(distance.plies)
        }
    }

    /// Goes at most 100 plies deep, because a node with none left is never open.
    fn search(&mut self, node: &Node) -> Probed<'a, Option<bool>> {
        let key = (node.position.key(), node.winner_to_move, node.plies_left);
        if let Some(&known) = self.searched.get(&key) {
            return Ok(Some(known));
        }
        if self.budget == 0 {
            return Ok(None);
        }
        // The mover needs one move with the answer that it wants.
        let wanted = node.winner_to_move;
        let mut answer = wanted;
        if let Some(open) = self.open_moves(node)? {
            answer = !wanted;
            for (_, mv) in open {
                let Some(found) = self.search(&node.after(mv))? else { return Ok(None) };
                if found == wanted {
                    answer = wanted;
                    break;
                }
            }
        }
        self.searched.insert(key, answer);
        Ok(Some(answer))
    }

    /// The moves that need a search, the most promising first; or nothing, if one serves the mover
    /// at a glance.
    // Inlined, its list of moves would weigh on every level of the search.
    #[inline(never)]
    fn open_moves(&mut self, node: &Node) -> Probed<'a, Option<Vec<(i32, Move)>>> {
        let mut open = Vec::new();
        for &mv in node.position.legal_moves().iter() {
            self.budget = self.budget.saturating_sub(1);
            match self.glance(node, mv)? {
                Glance::Converts(answer) if answer == node.winner_to_move => return Ok(None),
                Glance::Converts(_) => {}
                Glance::Open(plies) => open.push((plies * node.wdl().sign(), mv)),
            }
        }
        crate::sort::by_key(&mut open, |&(promise, _)| promise);
        Ok(Some(open))
    }

    fn glance(&self, node: &Node, mv: Move) -> Probed<'a, Glance> {
        let next = node.after(mv);
        if self.draws_by_repetition(&next.position) || self.tables.result(&next.position)? != next.wdl() {
            Ok(Glance::Converts(false))
        } else if zeroes_clock(&node.position, mv) || is_mated(&next.position) {
            Ok(Glance::Converts(true))
        } else {
            Ok(self.judge(&next, self.tables.distance(&next.position, next.wdl())?))
        }
    }
}
