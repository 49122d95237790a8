//! Proofs that a move loses material, by a small search of captures and checks: every try of the
//! mover, and one answer to each.

use std::cmp::Ordering;

use super::parameters as p;
use crate::chess::movegen::Stage;
use crate::chess::{Move, MoveList, Position, attacks, exchange};
use crate::cpu::Scalar;

/// How often the mover may try to win the material back; checks count only the first time.
const TRIES: u32 = 2;
/// How many answers to a try are looked at, best exchange first.
const ANSWERS: usize = 2;
/// A proof that needs more tries than this in all is given up.
const MAX_TRIES_IN_ALL: u32 = 24;

#[derive(Clone, Copy)]
pub struct Refutation {
    pub answer: Move,
    /// The most that the refuted move gains, which is negative.
    pub gain: i32,
}

/// Whether a legal move captures, promotes or checks.
pub fn is_forcing(position: &Position, mv: Move) -> bool {
    if mv.is_castling() {
        return position.after(mv).in_check();
    }
    let (us, others) = (position.side_to_move(), !mv.from().bit());
    let (king, occupied) = (position.king(!us), (position.occupied() & others) | mv.to().bit());
    position.is_noisy(mv)
        || attacks::piece(Scalar, position.mover(mv), mv.to(), occupied).contains(king)
        || (position.attackers(Scalar, king, occupied) & position.of_color(us) & others).has_any()
}

/// Tries to prove the loss that the best exchange after a legal move promises, or else a smaller one.
pub fn find(position: &Position, mv: Move) -> Option<Refutation> {
    let (tried, balance) = (position.after(mv), exchange::immediate_gain(position, mv));
    let (answer, answer_gain) = best_answers(&tried)[0]?;
    let (expected, least) = (balance - answer_gain, -p::analogy_min_loss());
    let prove = |gain| {
        let mut prover = Prover { limit: gain, tries_left: MAX_TRIES_IN_ALL };
        prover.holds_after(&tried, answer, balance, TRIES).then_some(Refutation { answer, gain })
    };
    match expected.cmp(&least) {
        Ordering::Less => prove(expected).or_else(|| prove(least)),
        Ordering::Equal => prove(least),
        Ordering::Greater => None,
    }
}

/// Captures, promotions or answers to check, with the result of each one's exchange.
fn best_answers(position: &Position) -> [Option<(Move, i32)>; ANSWERS] {
    let mut moves: MoveList = MoveList::new();
    position.generate(Scalar, if position.in_check() { Stage::All } else { Stage::Noisy }, &mut moves);
    let mut best: [Option<(Move, i32)>; ANSWERS] = [None; ANSWERS];
    for &mv in moves.iter() {
        let gain = exchange::evaluate(Scalar, position, mv);
        if let Some(place) = best.iter().position(|other| other.is_none_or(|(_, other)| gain > other)) {
            best[place..].rotate_right(1);
            best[place] = Some((mv, gain));
        }
    }
    best
}

/// Shows that the mover's balance of material stays at `limit` or below.
struct Prover {
    limit: i32,
    tries_left: u32,
}

impl Prover {
    /// Whether every try fails once `answer` is played in `tried`.
    fn holds_after(&mut self, tried: &Position, answer: Move, balance: i32, tries: u32) -> bool {
        let balance = balance - exchange::immediate_gain(tried, answer);
        if balance > self.limit {
            return false;
        }
        let position = &tried.after(answer);
        let moves = position.legal_moves();
        if moves.is_empty() {
            return position.in_check();
        }
        if tries == 0 {
            return !moves
                .iter()
                .any(|&mv| exchange::reaches(Scalar, position, mv, self.limit - balance + 1));
        }
        let is_try = |&&mv: &&Move| {
            position.in_check() || position.is_noisy(mv) || (tries == TRIES && is_forcing(position, mv))
        };
        moves.iter().filter(is_try).all(|&mv| self.fails(position, mv, balance, tries - 1))
    }

    fn fails(&mut self, position: &Position, mv: Move, balance: i32, tries: u32) -> bool {
        let Some(tries_left) = self.tries_left.checked_sub(1) else { return false };
        self.tries_left = tries_left;
        let (tried, balance) = (position.after(mv), balance + exchange::immediate_gain(position, mv));
        (balance <= self.limit && !tried.in_check())
            || best_answers(&tried)
                .iter()
                .flatten()
                .any(|&(answer, _)| self.holds_after(&tried, answer, balance, tries))
    }
}
