//! Proofs that a move loses material, by a small search of captures and checks: every try of the
//! mover, and one answer to each. The method of analogies keeps the squares that a proof touched.

use std::ops::BitOr;

use crate::chess::movegen::Stage;
use crate::chess::{Bitboard, Move, MoveList, Piece, Position, Square, attacks, exchange};
use crate::cpu::Scalar;
use crate::search::parameters as p;

/// How often the mover may try to win the material back; checks count only the first time.
const TRIES: u32 = 2;
/// How many answers to a try are looked at, best exchange first.
const ANSWERS: usize = 2;
/// A proof that needs more tries than this in all is given up.
const MAX_TRIES_IN_ALL: u32 = 24;

/// The squares that a proof depends on.
#[derive(Clone, Copy, Default)]
pub struct Footprint {
    /// Where its moves start and end, and the checked kings with their neighbours.
    pub stops: Bitboard,
    /// What its moves pass over.
    pub crossed: Bitboard,
    /// By colour: what its moving pieces bear on from their stops.
    pub reach: [Bitboard; 2],
}

impl Footprint {
    fn of(before: &Position, mv: Move, after: &Position) -> Footprint {
        let (piece, king) = (before.mover(mv), after.king(after.side_to_move()));
        let mut footprint = Footprint {
            stops: mv.from().bit() | mv.to().bit(),
            crossed: attacks::between(mv.from(), mv.to()),
            ..Footprint::default()
        };
        if after.in_check() {
            footprint.stops |= king.bit() | attacks::king(king);
        }
        footprint.reach[piece.color() as usize] =
            reach(piece, mv.from(), before) | reach(after.piece_on(mv.to()).unwrap_or(piece), mv.to(), after);
        footprint
    }
}

impl BitOr for Footprint {
    type Output = Footprint;

    fn bitor(self, other: Footprint) -> Footprint {
        Footprint {
            stops: self.stops | other.stops,
            crossed: self.crossed | other.crossed,
            reach: [0, 1].map(|color| self.reach[color] | other.reach[color]),
        }
    }
}

/// What a piece attacks, or would once the first pieces in its way had left.
pub fn reach(piece: Piece, square: Square, position: &Position) -> Bitboard {
    let mut occupied = position.occupied();
    for _ in 0..p::analogy_blockers() {
        occupied &= !attacks::piece(Scalar, piece, square, occupied);
    }
    attacks::piece(Scalar, piece, square, occupied)
}

/// Whether a legal move captures, promotes or checks.
pub fn is_forcing(position: &Position, mv: Move) -> bool {
    if position.is_noisy(mv) || mv.is_castling() {
        return !mv.is_castling() || position.after(mv).in_check();
    }
    let (us, left) = (position.side_to_move(), !mv.from().bit());
    let (king, occupied) = (position.king(!us), (position.occupied() & left) | mv.to().bit());
    attacks::piece(Scalar, position.mover(mv), mv.to(), occupied).contains(king)
        || (position.attackers(Scalar, king, occupied) & position.of_color(us) & left).has_any()
}

/// The most that a legal move gains, which is negative, if a proof of a loss is found.
pub fn prove_loss(position: &Position, mv: Move) -> Option<(i32, Footprint)> {
    let (_, answer_gain) = best_answers(&position.after(mv))[0]?;
    let (expected, least) = (exchange::immediate_gain(position, mv) - answer_gain, -p::analogy_min_loss());
    let prove = |limit| {
        let footprint = Prover { limit, tries_left: MAX_TRIES_IN_ALL }.refute(position, mv, 0, TRIES)?;
        Some((limit, footprint))
    };
    (expected <= least).then(|| prove(expected).or_else(|| (expected < least).then(|| prove(least))?))?
}

fn captures_or_evasions(position: &Position) -> MoveList {
    let mut moves = MoveList::new();
    position.generate(Scalar, if position.in_check() { Stage::All } else { Stage::Noisy }, &mut moves);
    moves
}

/// With the result of each one's exchange.
fn best_answers(position: &Position) -> [Option<(Move, i32)>; ANSWERS] {
    let mut best: [Option<(Move, i32)>; ANSWERS] = [None; ANSWERS];
    for &mv in captures_or_evasions(position).iter() {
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
    fn refute(&mut self, position: &Position, mv: Move, balance: i32, tries: u32) -> Option<Footprint> {
        self.tries_left = self.tries_left.checked_sub(1)?;
        let (tried, balance) = (position.after(mv), balance + exchange::immediate_gain(position, mv));
        let footprint = Footprint::of(position, mv, &tried);
        if balance <= self.limit && !tried.in_check() {
            return Some(footprint);
        }
        best_answers(&tried).into_iter().flatten().find_map(|(answer, _)| {
            let (answered, balance) =
                (tried.after(answer), balance - exchange::immediate_gain(&tried, answer));
            Some(
                self.refute_all(&answered, balance, tries)?
                    | footprint
                    | Footprint::of(&tried, answer, &answered),
            )
        })
    }

    fn refute_all(&mut self, position: &Position, balance: i32, tries: u32) -> Option<Footprint> {
        if balance > self.limit {
            return None;
        }
        let moves = position.legal_moves();
        if moves.is_empty() && !position.in_check() {
            return None;
        }
        if tries == 0 {
            let wins_it_back = |&mv: &Move| exchange::reaches(Scalar, position, mv, self.limit - balance + 1);
            return (!moves.iter().any(wins_it_back)).then(Footprint::default);
        }
        let is_try = |&&mv: &&Move| {
            position.in_check() || position.is_noisy(mv) || (tries == TRIES && is_forcing(position, mv))
        };
        moves.iter().filter(is_try).try_fold(Footprint::default(), |footprint, &mv| {
            Some(footprint | self.refute(position, mv, balance, tries - 1)?)
        })
    }
}
