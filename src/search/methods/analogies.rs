//! The method of analogies of Kaissa's authors (Adelson-Velsky, Arlazarov and Donskoy, 1975): a move
//! that lost material in one position loses it in another, unless the difference between the two
//! influences the refutation. The conditions for influence are our reconstruction.

use super::refutation::{self, Footprint, is_forcing, reach};
use crate::chess::{Bitboard, Color, Move, PieceKind, Position, attacks};
use crate::cpu::Scalar;
use crate::error::Result;
use crate::memory;
use crate::search::parameters as p;

const SLOT_BITS: u32 = 9;

/// A move that loses material, with all that the proof depends on.
#[derive(Clone)]
pub struct Lemma {
    position: Position,
    mv: Move,
    /// The most that the move gains, which is negative.
    pub gain: i32,
    /// Of the deepest search in which the move failed.
    depth: i32,
    footprint: Footprint,
    /// Any change on these squares is an influence.
    sensitive: Bitboard,
}

impl Lemma {
    pub fn prove(position: &Position, mv: Move, depth: i32) -> Option<Lemma> {
        let (gain, footprint) = refutation::prove_loss(position, mv)?;
        let targets = footprint.stops | position.of_kind(PieceKind::King);
        let mut sensitive = targets | footprint.crossed;
        // A line that opens or closes may bring a slider in, or make or break a pin.
        for slider in position.diagonal_sliders() | position.straight_sliders() {
            for target in reach(position.piece_on(slider)?, slider, position) & targets {
                sensitive |= attacks::between(slider, target);
            }
        }
        Some(Lemma { position: position.clone(), mv, gain, depth, footprint, sensitive })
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

    /// Whether a piece on the changed squares bears on the proof or the enemy king, or the proof on it.
    fn is_influenced_by(&self, position: &Position, changed: Bitboard) -> bool {
        changed.filter_map(|square| Some((square, position.piece_on(square)?))).any(|(square, piece)| {
            let enemy = !piece.color();
            self.footprint.reach[enemy as usize].contains(square)
                || (reach(piece, square, position) & (self.footprint.stops | position.king(enemy).bit()))
                    .has_any()
        })
    }

    fn has_a_new_try(&self, now: &Position) -> bool {
        let then = &self.position;
        let is_old =
            |mv| then.is_legal(Scalar, mv) && then.victim(mv) == now.victim(mv) && is_forcing(then, mv);
        now.legal_moves().iter().any(|&mv| is_forcing(now, mv) && !is_old(mv))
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

    /// Whether a lemma says that a move at this depth gains less than is `needed` to reach alpha.
    pub fn refute(&self, position: &Position, mv: Move, depth: i32, needed: i32) -> bool {
        self.0[Lemmas::slot(position, mv)].as_ref().is_some_and(|lemma| {
            lemma.mv == mv
                && depth <= lemma.depth + p::analogy_depth_slack()
                && lemma.gain + p::analogy_margin() <= needed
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
