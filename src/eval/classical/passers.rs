//! What the pieces mean for passed pawns. The rest of their worth is in the pawn table.

use super::Side;
use super::features::*;
use super::geometry::{distance, path, promotion_square, rank_for};
use super::trace::{Tally, Tracer};
use crate::chess::PieceKind::Rook;
use crate::chess::{Bitboard, Square, attacks};
use crate::cpu::Tier;

impl<T: Tier> Side<'_, T> {
    #[inline(always)]
    pub fn add_passers<R: Tracer>(&self, passed: Bitboard, tally: &mut Tally<R>) {
        let Side { tier, position, us, ours, theirs } = *self;
        let mut has_runner = false;
        for pawn in passed & position.of_color(us) {
            let (step, stop) = (rank_for(us, pawn) - 1, pawn.offset(us.forward()));
            let behind = path(!us, pawn) & attacks::rook(tier, pawn, position.occupied());
            let is_chased = (behind & position.straight_sliders() & position.of_color(!us)).has_any();
            let is_blocked = position.occupied().contains(stop);
            let barred = if is_chased { Bitboard::FULL } else { theirs.all | position.occupied() };
            tally.add_if(PASSER_BLOCKED, step, is_blocked);
            tally.add_if(PASSER_SAFE_STEP, step, !barred.contains(stop));
            tally.add_if(PASSER_DEFENDED_STEP, step, !is_blocked & ours.all.contains(stop));
            tally.add_if(PASSER_FREE_PATH, step, (path(us, pawn) & barred).is_empty());
            tally.add_if(ROOK_BEHIND_PASSER, 0, (behind & position.pieces(us, Rook)).has_any());
            has_runner |= position.non_pawn_pieces(!us).is_empty() && self.outruns_king(pawn);
        }
        tally.add_if(UNSTOPPABLE, 0, has_runner);
    }

    /// The rule of the square, or an own king that guards the whole way.
    #[inline(always)]
    fn outruns_king(&self, pawn: Square) -> bool {
        let Side { position, us, .. } = *self;
        let path = path(us, pawn);
        // A pawn at home takes two steps in one.
        let moves = path.len() - usize::from(rank_for(us, pawn) == 1);
        let head_start = usize::from(position.side_to_move() != us);
        let is_out_of_reach = distance(position.king(!us), promotion_square(us, pawn)) > moves + head_start;
        let is_escorted = ((path | pawn.bit()) & !attacks::king(position.king(us))).is_empty();
        (path & position.occupied()).is_empty() && (is_out_of_reach || is_escorted)
    }
}
