//! The evaluation as the search uses it: whichever is chosen, on the scale of the search's margins.

use std::sync::Arc;

use super::parameters as p;
use super::score::MAX_PLY;
use crate::chess::{Bitboard, Color, Move, PieceKind, Position};
use crate::cpu::Tier;
use crate::error::Result;
use crate::eval::classical::{self, PawnTable};
use crate::eval::nnue::{Accumulators, Network};
use crate::eval::win_model::WinModel;

/// Above anything that the network says, so that taking the last defender never looks like a loss.
const FORCED_MATE_BONUS: i32 = 8_000;

/// Which evaluation to use.
#[derive(Clone)]
pub enum Evaluation {
    Classical,
    Network(Arc<Network>),
}

impl Evaluation {
    pub fn win_model(&self) -> &'static WinModel {
        match self {
            Evaluation::Classical => &WinModel::CLASSICAL,
            Evaluation::Network(_) => &WinModel::NETWORK,
        }
    }
}

/// One thread's evaluation, with its caches.
pub struct Evaluator {
    pawns: PawnTable,
    accumulators: Option<Accumulators>,
}

impl Evaluator {
    pub fn new(evaluation: &Evaluation) -> Result<Evaluator> {
        let accumulators = match evaluation {
            Evaluation::Classical => None,
            Evaluation::Network(network) => Some(Accumulators::new(Network::clone(network), MAX_PLY + 1)?),
        };
        Ok(Evaluator { pawns: PawnTable::new()?, accumulators })
    }

    pub fn begin_at_root(&mut self) {
        self.accumulators.iter_mut().for_each(Accumulators::reset);
    }

    #[inline(always)]
    pub fn push(&mut self, before: &Position, mv: Move) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.push(before, mv);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.pop();
        }
    }

    /// The score for the side to move.
    #[inline(always)]
    pub fn evaluate<T: Tier>(&mut self, tier: T, position: &Position) -> i32 {
        let Some(accumulators) = &mut self.accumulators else {
            return classical::evaluate(tier, position, &mut self.pawns);
        };
        // The network's games ended long before the mate, so it does not know how to give one.
        if let Some(winner) = side_that_mates_a_bare_king(position) {
            let bonus =
                if winner == position.side_to_move() { FORCED_MATE_BONUS } else { -FORCED_MATE_BONUS };
            return classical::evaluate(tier, position, &mut self.pawns) + bonus;
        }
        (accumulators.evaluate(tier, position) * p::network_scale() / 100)
            .clamp(-FORCED_MATE_BONUS, FORCED_MATE_BONUS)
    }
}

#[inline(always)]
pub(super) fn side_that_mates_a_bare_king(position: &Position) -> Option<Color> {
    let winner = Color::ALL.into_iter().find(|&color| !position.of_color(!color).has_several())?;
    let bishops = position.of_kind(PieceKind::Bishop);
    let has_both_shades =
        (bishops & Bitboard::LIGHT_SQUARES).has_any() && (bishops & !Bitboard::LIGHT_SQUARES).has_any();
    let has_both_minors = bishops.has_any() && position.of_kind(PieceKind::Knight).has_any();
    (position.straight_sliders().has_any() || has_both_shades || has_both_minors).then_some(winner)
}
