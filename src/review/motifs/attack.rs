//! Moves that attack twice: forks, discovered attacks and double checks.

use super::board::{PAWN, attackers, attacks_from, capture_gain, sliders, worth, would_win};
use super::{Motif, MotifKind, Turn};
use crate::chess::{Square, attacks};
use crate::sort;

pub fn fork(turn: &Turn) -> Option<Motif> {
    let Turn { after, moved, line, .. } = *turn;
    // What the last move of a line attacks, a mating move above all, is beside the point.
    turn.later(1)?;
    let mut targets: Vec<Square> = (attacks_from(after, moved) & after.of_color(!line.winner))
        .filter(|&target| worth(after, target) > PAWN && would_win(after, moved, target))
        .collect();
    if targets.len() < 2 || !is_safe(turn) {
        return None;
    }
    let is_cashed = line.mates
        || turn.later(3).is_none()
        || turn.next_capture().is_some()
        || targets.iter().any(|&target| turn.capture_of(target, 4).is_some());
    sort::by_key(&mut targets, |&target| -worth(after, target));
    turn.motif(MotifKind::Fork, moved, &targets).filter(|_| is_cashed)
}

/// Whether the moved piece is neither loose, nor attacked by a cheaper one, nor lost in an exchange.
fn is_safe(turn: &Turn) -> bool {
    let Turn { after, moved, line, .. } = *turn;
    let is_defended = attackers(after, moved, line.winner).has_any();
    attackers(after, moved, !line.winner)
        .all(|enemy| is_defended && worth(after, enemy) >= worth(after, moved))
        && capture_gain(after, moved) == 0
}

pub fn discovered_attack(turn: &Turn) -> Option<Motif> {
    let Turn { before, after, line, .. } = *turn;
    if turn.mv.is_castling() {
        return None;
    }
    let vacated = before.occupied() & !after.occupied();
    for actor in sliders(after, line.winner) & !turn.moved.bit() {
        let uncovered = attacks_from(after, actor) & !attacks_from(before, actor);
        for target in uncovered & after.of_color(!line.winner) {
            let matters = if target == turn.losing_king() {
                // A double check has a name of its own.
                !after.checkers().has_several()
            } else {
                let opened = attacks::between(actor, target) & vacated;
                turn.next_capture().is_some_and(|(_, mv)| {
                    mv.from() == actor && (attacks::between(actor, mv.to()) & opened).has_any()
                })
            };
            if matters {
                return turn.motif(MotifKind::DiscoveredAttack, actor, &[target]);
            }
        }
    }
    None
}

pub fn double_check(turn: &Turn) -> Option<Motif> {
    if !turn.after.checkers().has_several() {
        return None;
    }
    turn.motif(MotifKind::DoubleCheck, turn.moved, &[turn.losing_king()])
}
