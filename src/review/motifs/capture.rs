//! Pieces that are simply lost: hanging and trapped ones.

use super::board::{PAWN, attackers, capture_gain, exchange_gain, lead, worth, would_win};
use super::{Motif, MotifKind, Turn};
use crate::chess::{Move, exchange};

/// Only the first move counts: what is free to take later has been won by another tactic.
pub fn hanging_piece(turn: &Turn) -> Option<Motif> {
    let Turn { before, after, moved, line, .. } = *turn;
    let value = before.victim(turn.mv).map(exchange::value)?;
    let is_given_back = line.positions.get(3).is_some_and(|later| line.gain(later) > line.gain(after));
    if turn.ply > 0
        || value == PAWN
        || attackers(after, moved, !line.winner).has_any()
        || is_given_back
        || ends_a_trade(turn, value)
    {
        return None;
    }
    let mut motif = turn.motif(MotifKind::HangingPiece, moved, &[])?;
    motif.targets.push((before.piece_on(moved)?, moved));
    Some(motif)
}

/// Whether the line's first move only takes back as much as the loser has just taken.
fn ends_a_trade(turn: &Turn, value: i32) -> bool {
    let Turn { before, line, .. } = *turn;
    match line.history {
        Some((position, mv)) => mv.to() == turn.moved && exchange::immediate_gain(position, mv) >= value,
        // The last move may have been a capture, and this one does no more than restore the balance.
        None => before.halfmove_clock() == 0 && !line.mates && lead(before, line.winner) + value <= PAWN,
    }
}

pub fn trapped_piece(turn: &Turn) -> Option<Motif> {
    let Turn { after, line, .. } = *turn;
    let (position, capture) = turn.next_capture()?;
    // A check or a pin holds a piece without trapping it.
    let mut free = after.non_pawn_pieces(!line.winner) & !after.pinned() & !turn.losing_king().bit();
    let target = free.find(|&target| turn.capture_of(target, 2).is_some())?;
    if after.in_check() || line.gain(after) < 2 * PAWN || exchange_gain(position, capture) <= 0 {
        return None;
    }
    let actor = attackers(after, target, line.winner)
        .filter(|&actor| would_win(after, actor, target) && capture_gain(after, actor) == 0)
        .min_by_key(|&actor| worth(after, actor))?;
    // Castling is a move to the rook's square.
    let escapes = |&mv: &Move| (mv.from() == target || mv.to() == target) && exchange_gain(after, mv) >= 0;
    if after.legal_moves().iter().any(escapes) {
        return None;
    }
    turn.motif(MotifKind::TrappedPiece, actor, &[target])
}
