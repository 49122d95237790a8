//! Mates, and their patterns.

use super::board::attackers;
use super::{Motif, MotifKind, Turn};
use crate::chess::{Bitboard, PieceKind, attacks};

pub fn mate(turn: &Turn) -> Option<Motif> {
    mate_by(turn, MotifKind::Mate, Bitboard::FULL)
}

pub fn back_rank_mate(turn: &Turn) -> Option<Motif> {
    let (king, winner) = (turn.losing_king(), turn.line.winner);
    let back_rank = Bitboard::relative_rank(!winner, 0);
    // The king's own pieces alone must shut it in, so the winner attacks none of them.
    let is_walled = (open_neighbours(turn) & !back_rank).is_empty()
        && (attacks::king(king) & !back_rank).all(|square| attackers(turn.after, square, winner).is_empty());
    if !back_rank.contains(king) || !is_walled {
        return None;
    }
    mate_by(turn, MotifKind::BackRankMate, back_rank)
}

pub fn smothered_mate(turn: &Turn) -> Option<Motif> {
    if open_neighbours(turn).has_any() {
        return None;
    }
    mate_by(turn, MotifKind::SmotheredMate, turn.after.of_kind(PieceKind::Knight))
}

/// The squares around the loser's king that its own pieces do not fill.
fn open_neighbours(turn: &Turn) -> Bitboard {
    attacks::king(turn.losing_king()) & !turn.after.of_color(!turn.line.winner)
}

/// The motif, if the move mates with a check from one of these squares.
fn mate_by(turn: &Turn, kind: MotifKind, squares: Bitboard) -> Option<Motif> {
    if !turn.line.mates || turn.later(1).is_some() {
        return None;
    }
    let mut checkers = turn.after.checkers() & squares;
    let actor = if checkers.contains(turn.moved) { turn.moved } else { checkers.next()? };
    turn.motif(kind, actor, &[turn.losing_king()])
}
