//! The method of analogies of Kaissa's authors (Adelson-Velsky, Arlazarov and Donskoy, 1975): a move
//! that lost material in one position loses it in another, unless the difference between the two
//! influences the refutation. The conditions for influence are our reconstruction.

use super::parameters as p;
use super::refutation::{self, is_forcing};
use crate::chess::{Bitboard, Color, Move, PieceKind, Position, Square, attacks, exchange};
use crate::cpu::Scalar;
use crate::error::Result;
use crate::platform::memory;

const SLOT_BITS: u32 = 9;

/// A move that loses material, with the squares that it and its answer depend on. Those of the later
/// tries are left out: with them, hardly any other position is analogous.
#[derive(Clone)]
pub struct Lemma {
    position: Position,
    mv: Move,
    /// The most that the move gains, which is negative.
    pub gain: i32,
    /// Of the deepest search in which the move failed.
    depth: i32,
    /// Where the two moves start and end, and a king that they check with its neighbours.
    stops: Bitboard,
    /// Any change on these squares is an influence.
    sensitive: Bitboard,
    /// By colour: what the moving piece attacks from its stops.
    reach: [Bitboard; 2],
}

fn attacks_from(position: &Position, square: Square) -> Bitboard {
    let attacks = |piece| attacks::piece(Scalar, piece, square, position.occupied());
    position.piece_on(square).map_or(Bitboard::EMPTY, attacks)
}

/// The enemy king's square, if the piece on `square` would attack it on an empty board.
fn king_in_line(position: &Position, square: Square) -> Bitboard {
    position.piece_on(square).map_or(Bitboard::EMPTY, |piece| {
        attacks::piece(Scalar, piece, square, Bitboard::EMPTY) & position.king(!piece.color()).bit()
    })
}

impl Lemma {
    pub fn prove(position: &Position, mv: Move, depth: i32) -> Option<Lemma> {
        let refutation = refutation::find(position, mv)?;
        let (mut stops, mut reach) = (Bitboard::EMPTY, [Bitboard::EMPTY; 2]);
        let mut sensitive = position.of_kind(PieceKind::King);
        for (before, mv) in [(position, mv), (&position.after(mv), refutation.answer)] {
            let after = before.after(mv);
            let king = after.king(after.side_to_move());
            stops |= mv.from().bit() | mv.to().bit();
            if after.in_check() {
                stops |= king.bit() | attacks::king(king);
            }
            sensitive |= stops | attacks::between(mv.from(), mv.to());
            reach[before.side_to_move() as usize] =
                attacks_from(before, mv.from()) | attacks_from(&after, mv.to());
        }
        // A line that opens or closes may bring a slider in, or make or break a pin.
        for slider in position.diagonal_sliders() | position.straight_sliders() {
            let rays = attacks::piece(Scalar, position.piece_on(slider)?, slider, Bitboard::EMPTY);
            for target in (rays & stops) | king_in_line(position, slider) {
                sensitive |= attacks::between(slider, target);
            }
        }
        Some(Lemma { position: position.clone(), mv, gain: refutation.gain, depth, stops, sensitive, reach })
    }

    pub fn is_from(&self, position: &Position) -> bool {
        self.position.key() == position.key()
    }

    /// Whether the proof carries over to another position. The cheap tests come first.
    pub fn holds_in(&self, now: &Position) -> bool {
        let then = &self.position;
        let by_kind = PieceKind::ALL.map(|kind| then.of_kind(kind) ^ now.of_kind(kind));
        let by_color = then.of_color(Color::White) ^ now.of_color(Color::White);
        let changed = by_kind.into_iter().fold(by_color, |all, squares| all | squares);
        let rights =
            |position: &Position| (position.side_to_move(), position.castling_rooks(), position.en_passant());
        (changed & self.sensitive).is_empty()
            && rights(then) == rights(now)
            && !self.is_influenced_by(then, changed)
            && !self.is_influenced_by(now, changed)
            && !self.has_a_new_try(now)
    }

    /// Whether a piece on the changed squares bears on the stops or the enemy king, or is a target.
    fn is_influenced_by(&self, position: &Position, changed: Bitboard) -> bool {
        Color::ALL
            .into_iter()
            .any(|color| (changed & position.of_color(!color) & self.reach[color as usize]).has_any())
            || changed.into_iter().any(|square| {
                ((attacks_from(position, square) & self.stops) | king_in_line(position, square)).has_any()
            })
    }

    /// Whether the mover has a capture, promotion or check that it lacked and that gives nothing away.
    fn has_a_new_try(&self, now: &Position) -> bool {
        let then = &self.position;
        let is_old =
            |mv| then.is_legal(Scalar, mv) && then.victim(mv) == now.victim(mv) && is_forcing(then, mv);
        let is_new_try =
            |&mv: &Move| is_forcing(now, mv) && !is_old(mv) && exchange::reaches(Scalar, now, mv, 0);
        !self.is_from(now) && now.legal_moves().iter().any(is_new_try)
    }
}

/// One thread's lemmas: the latest for each move, as far as they fit.
pub struct Lemmas(Vec<Option<Lemma>>);

impl Lemmas {
    pub fn new() -> Result<Lemmas> {
        memory::filled(None, 1 << SLOT_BITS).map(Lemmas)
    }

    pub fn forget(&mut self) {
        self.0.iter_mut().for_each(|slot| *slot = None);
    }

    fn slot(position: &Position, mv: Move) -> usize {
        let move_and_piece = u32::from(mv.bits()) << 4 | position.mover(mv) as u32;
        (move_and_piece.wrapping_mul(0x9e37_79b1) >> (u32::BITS - SLOT_BITS)) as usize
    }

    /// A lemma which says that a move at this depth gains less than is `needed` to reach alpha.
    pub fn against(&self, position: &Position, mv: Move, depth: i32, needed: i32) -> Option<&Lemma> {
        self.0[Lemmas::slot(position, mv)].as_ref().filter(|lemma| {
            lemma.mv == mv
                && depth <= lemma.depth + p::analogy_depth_slack()
                && lemma.gain <= needed
                && lemma.holds_in(position)
        })
    }

    /// The move has failed in a search of this depth, perhaps because it loses material.
    pub fn learn(&mut self, position: &Position, mv: Move, depth: i32) {
        let slot = &mut self.0[Lemmas::slot(position, mv)];
        if let Some(lemma) = slot.as_mut().filter(|lemma| lemma.mv == mv && lemma.holds_in(position)) {
            lemma.depth = lemma.depth.max(depth);
        } else if let Some(lemma) = Lemma::prove(position, mv, depth) {
            *slot = Some(lemma);
        }
    }
}
