//! Attacks on enemy pieces, now or after one more move.

use super::Side;
use super::features::*;
use super::geometry::ranks;
use super::pieces::non_pawn_index;
use super::trace::{Tally, Tracer};
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Piece, attacks};
use crate::cpu::Tier;

impl<T: Tier> Side<'_, T> {
    #[inline(always)]
    pub fn add_threats<R: Tracer>(&self, tally: &mut Tally<R>) {
        let Side { position, us, ours, theirs, .. } = *self;
        let (pawns, non_pawns) = (position.pieces(!us, Pawn), position.non_pawn_pieces(!us));
        let guarded = theirs.by(Pawn) | (theirs.twice & !ours.twice);
        let weak = (pawns | non_pawns) & ours.all & !guarded;
        for victim in non_pawns & ours.by(Pawn) {
            tally.add(PAWN_THREAT, non_pawn_index(position.piece_on(victim).map_or(Knight, Piece::kind)));
        }
        self.add_victims(KNIGHT_THREAT, (non_pawns | weak) & ours.by(Knight), tally);
        self.add_victims(BISHOP_THREAT, (non_pawns | weak) & ours.by(Bishop), tally);
        self.add_victims(ROOK_THREAT, (position.pieces(!us, Queen) | weak) & ours.by(Rook), tally);
        let hanging = weak & (!theirs.all | (non_pawns & ours.twice));
        for (index, victims) in [(0, pawns), (1, non_pawns)] {
            tally.add_if(KING_THREAT, index, (victims & weak & ours.by(King)).has_any());
            tally.add_times(HANGING, index, (victims & hanging).len());
        }
        tally.add_times(RESTRICTION, 0, (theirs.all & ours.all & !guarded).len());
        tally.add_times(PAWN_PUSH_THREAT, 0, (attacks::pawns(us, self.safe_pushes()) & non_pawns).len());
        tally.add_times(PIN, 0, (position.lone_blockers(us) & non_pawns).len());
        self.add_queen_harassment(!(guarded | position.pieces(us, Pawn)), tally);
    }

    #[inline(always)]
    fn add_victims<R: Tracer>(&self, feature: Feature, victims: Bitboard, tally: &mut Tally<R>) {
        for victim in victims {
            tally.add(feature, self.position.piece_on(victim).map_or(Pawn, Piece::kind) as usize);
        }
    }

    #[inline(always)]
    fn safe_pushes(&self) -> Bitboard {
        let Side { position, us, ours, theirs, .. } = *self;
        let single = position.pieces(us, Pawn).forward(us) & !position.occupied();
        let double = (single & ranks(us, 2, 2)).forward(us) & !position.occupied();
        (single | double) & !theirs.by(Pawn) & (ours.all | !theirs.all)
    }

    #[inline(always)]
    fn add_queen_harassment<R: Tracer>(&self, safe: Bitboard, tally: &mut Tally<R>) {
        let Side { tier, position, us, ours, .. } = *self;
        for queen in position.pieces(!us, Queen) {
            let by_sliders = (attacks::bishop(tier, queen, position.occupied()) & ours.by(Bishop))
                | (attacks::rook(tier, queen, position.occupied()) & ours.by(Rook));
            tally.add_times(QUEEN_HARASSMENT, 0, (attacks::knight(queen) & ours.by(Knight) & safe).len());
            tally.add_times(QUEEN_HARASSMENT, 1, (by_sliders & ours.twice & safe).len());
        }
    }
}
