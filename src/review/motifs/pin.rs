//! Two pieces on a slider's line: pins and skewers.

use super::board::{PAWN, attackers, attacks_from, behind, exchange_gain, sliders, worth, would_win};
use super::{Motif, MotifKind, Turn};
use crate::chess::{Square, attacks};

pub fn pin(turn: &Turn) -> Option<Motif> {
    lined_up(turn, MotifKind::Pin, |turn, actor, front, back| {
        let Turn { after, line, .. } = *turn;
        if back == turn.losing_king() {
            let is_lost = turn.later(4).is_none() || turn.capture_of(front, 4).is_some();
            return stops_a_capture(turn, actor, front)
                || (is_lost && would_win(after, actor, front))
                || falls_where_it_stands(turn, front);
        }
        // A piece that may legally move is pinned only if the line shows that it stays and is lost.
        worth(after, back) > worth(after, front)
            && would_win(after, actor, back)
            && falls_where_it_stands(turn, front)
            && !line.mates
    })
}

/// Whether the pinned piece attacks something off its line that it would like to take.
fn stops_a_capture(turn: &Turn, actor: Square, pinned: Square) -> bool {
    let (after, winner) = (turn.after, turn.line.winner);
    (attacks_from(after, pinned) & after.of_color(winner) & !attacks::line(actor, pinned))
        .any(|prey| worth(after, prey) > worth(after, pinned) || attackers(after, prey, winner).is_empty())
}

/// Whether the move attacks the pinned piece, and the next one wins it on the same square.
fn falls_where_it_stands(turn: &Turn, pinned: Square) -> bool {
    let Turn { after, moved, line, .. } = *turn;
    worth(after, pinned) > PAWN
        && !after.in_check()
        && attacks_from(after, moved).contains(pinned)
        && would_win(after, moved, pinned)
        && turn.capture_of(pinned, 2).is_some_and(|mv| mv.to() == pinned)
        && line.gain(after) >= 2 * PAWN
}

pub fn skewer(turn: &Turn) -> Option<Motif> {
    lined_up(turn, MotifKind::Skewer, |turn, actor, front, back| {
        worth(turn.after, front) > worth(turn.after, back)
            && !turn.line.mates
            && turn.later(1).is_some_and(|mv| mv.from() == front)
            && turn.next_capture().is_some_and(|(position, mv)| {
                mv.from() == actor && mv.to() == back && exchange_gain(position, mv) > 0
            })
    })
}

/// The first slider of the winner's with two pieces of the loser's in a row that pass a test.
fn lined_up(turn: &Turn, kind: MotifKind, test: fn(&Turn, Square, Square, Square) -> bool) -> Option<Motif> {
    let after = turn.after;
    let theirs = after.of_color(!turn.line.winner);
    for actor in sliders(after, turn.line.winner) {
        for front in attacks_from(after, actor) & theirs {
            let back = behind(after, actor, front).filter(|&back| theirs.contains(back));
            if let Some(back) = back.filter(|&back| test(turn, actor, front, back)) {
                return turn.motif(kind, actor, &[front, back]);
            }
        }
    }
    None
}
