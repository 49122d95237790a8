//! Who attacks what in a position, and whether a single move is legal.

use super::{Bitboard, Castling, Color, Move, PieceKind, Position, Square, attacks};
use crate::cpu::Tier;

impl Position {
    /// The pieces of both sides that attack `square` when `occupied` blocks the sliders.
    #[inline(always)]
    pub fn attackers<T: Tier>(&self, tier: T, square: Square, occupied: Bitboard) -> Bitboard {
        (attacks::pawn(Color::White, square) & self.pieces(Color::Black, PieceKind::Pawn))
            | (attacks::pawn(Color::Black, square) & self.pieces(Color::White, PieceKind::Pawn))
            | (attacks::knight(square) & self.of_kind(PieceKind::Knight))
            | (attacks::king(square) & self.of_kind(PieceKind::King))
            | (attacks::bishop(tier, square, occupied) & self.diagonal_sliders())
            | (attacks::rook(tier, square, occupied) & self.straight_sliders())
    }

    /// The squares that the opponent attacks, with sliders seeing through our king.
    #[inline(always)]
    pub fn threats<T: Tier>(&self, tier: T) -> Bitboard {
        let them = !self.side_to_move();
        let theirs = self.of_color(them);
        let occupied = self.occupied() ^ self.pieces(!them, PieceKind::King);
        let mut threats =
            attacks::pawns(them, self.pieces(them, PieceKind::Pawn)) | attacks::king(self.king(them));
        for square in theirs & self.of_kind(PieceKind::Knight) {
            threats |= attacks::knight(square);
        }
        for square in theirs & self.diagonal_sliders() {
            threats |= attacks::bishop(tier, square, occupied);
        }
        for square in theirs & self.straight_sliders() {
            threats |= attacks::rook(tier, square, occupied);
        }
        threats
    }

    /// For each kind of piece, the squares where a cheaper piece of the opponent's attacks it.
    #[inline(always)]
    pub fn threats_by_cheaper_pieces<T: Tier>(&self, tier: T) -> [Bitboard; 6] {
        let (them, occupied) = (!self.side_to_move(), self.occupied());
        let by_pawns = attacks::pawns(them, self.pieces(them, PieceKind::Pawn));
        let mut by_minors = by_pawns;
        for square in self.pieces(them, PieceKind::Knight) {
            by_minors |= attacks::knight(square);
        }
        for square in self.pieces(them, PieceKind::Bishop) {
            by_minors |= attacks::bishop(tier, square, occupied);
        }
        let mut by_rooks = by_minors;
        for square in self.pieces(them, PieceKind::Rook) {
            by_rooks |= attacks::rook(tier, square, occupied);
        }
        [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, by_rooks, Bitboard::EMPTY]
    }

    /// For each kind of piece, the squares from which it would check the opponent.
    #[inline(always)]
    pub fn checking_squares<T: Tier>(&self, tier: T) -> [Bitboard; 6] {
        let them = !self.side_to_move();
        let king = self.king(them);
        let diagonal = attacks::bishop(tier, king, self.occupied());
        let straight = attacks::rook(tier, king, self.occupied());
        [
            attacks::pawn(them, king),
            attacks::knight(king),
            diagonal,
            straight,
            diagonal | straight,
            Bitboard::EMPTY,
        ]
    }

    /// The pieces that stand alone between a slider of `us` and the enemy king.
    #[inline(always)]
    pub(crate) fn lone_blockers(&self, us: Color) -> Bitboard {
        let king = self.king(!us);
        let snipers = (attacks::bishop_rays(king) & self.diagonal_sliders())
            | (attacks::rook_rays(king) & self.straight_sliders());
        let mut lone = Bitboard::EMPTY;
        for sniper in snipers & self.of_color(us) {
            let blockers = attacks::between(king, sniper) & self.occupied();
            lone |= if blockers.has_several() { Bitboard::EMPTY } else { blockers };
        }
        lone
    }

    /// Where a piece other than the king must land to answer a check; anywhere if there is none.
    #[inline(always)]
    pub(super) fn check_mask(&self) -> Bitboard {
        let checkers = self.checkers();
        if checkers.is_empty() {
            Bitboard::FULL
        } else if checkers.has_several() {
            Bitboard::EMPTY
        } else {
            checkers | attacks::between(self.king(self.side_to_move()), checkers.lowest())
        }
    }

    /// The pawns that may capture en passant on `target`.
    #[inline(always)]
    pub(super) fn en_passant_capturers<T: Tier>(&self, tier: T, target: Square) -> Bitboard {
        let us = self.side_to_move();
        let victim = target.offset(-us.forward()).bit();
        let mut capturers = Bitboard::EMPTY;
        for from in attacks::pawn(!us, target) & self.pieces(us, PieceKind::Pawn) {
            let occupied = self.occupied() ^ from.bit() ^ victim ^ target.bit();
            if (self.attackers(tier, self.king(us), occupied) & self.of_color(!us) & !victim).is_empty() {
                capturers |= from.bit();
            }
        }
        capturers
    }

    /// Whether the side to move, which has the right and is not in check, can castle now.
    #[inline(always)]
    pub(super) fn can_castle(&self, castling: Castling, threats: Bitboard) -> bool {
        // In Chess960 the rook may be all that shields the king from a slider on the back rank.
        let obstacles = (castling.both_paths() & self.occupied()) | (castling.king_path() & threats);
        obstacles.is_empty() && !self.pinned().contains(castling.rook_from)
    }

    /// Whether any move at all, such as one from a hash table or a host, is legal here.
    #[inline(always)]
    pub fn is_legal<T: Tier>(&self, tier: T, mv: Move) -> bool {
        let (us, from, to) = (self.side_to_move(), mv.from(), mv.to());
        let Some(mover) = self.piece_on(from).filter(|piece| piece.color() == us) else {
            return false;
        };
        let (king, occupied) = (self.king(us), self.occupied());
        if mv.is_castling() {
            return from == king
                && !self.in_check()
                && (self.castling_rooks() & self.of_color(us)).contains(to)
                && self.can_castle(Castling::of(mv), self.threats(tier));
        }
        if mv.is_en_passant() {
            return self.en_passant() == Some(to) && self.en_passant_capturers(tier, to).contains(from);
        }
        let is_pawn = mover.kind() == PieceKind::Pawn;
        let reach = if is_pawn { self.pawn_reach(from) } else { attacks::piece(tier, mover, from, occupied) };
        let promotes = is_pawn && Bitboard::BACK_RANKS.contains(to);
        if !(reach & !self.of_color(us)).contains(to) || promotes != mv.promotion().is_some() {
            return false;
        }
        if from == king {
            return (self.attackers(tier, to, occupied ^ from.bit()) & self.of_color(!us)).is_empty();
        }
        self.check_mask().contains(to)
            && (!self.pinned().contains(from) || attacks::line(king, from).contains(to))
    }

    #[inline(always)]
    fn pawn_reach(&self, from: Square) -> Bitboard {
        let (us, empty) = (self.side_to_move(), !self.occupied());
        let single = from.bit().forward(us) & empty;
        let double = (single & Bitboard::relative_rank(us, 2)).forward(us) & empty;
        single | double | (attacks::pawn(us, from) & self.of_color(!us))
    }
}
