//! A position, and the making of moves. A move is made on a copy, so there is nothing to unmake.

use super::{Bitboard, Castling, Color, Move, Piece, PieceKind, Setup, Square, attacks, zobrist};
use crate::cpu::{Scalar, Tier};

/// The plies without a capture or a pawn move after which a draw may be claimed.
pub const FIFTY_MOVES: u16 = 100;

/// A position that the rules can play: one king a side, no pawn on a back rank, and the side that
/// is not to move out of check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Position {
    by_kind: [Bitboard; 6],
    by_color: [Bitboard; 2],
    board: [Option<Piece>; 64],
    key: u64,
    pawn_key: u64,
    non_pawn_keys: [u64; 2],
    checkers: Bitboard,
    pinned: Bitboard,
    castling_rooks: Bitboard,
    /// Set only where the capture is legal, so that equal positions have equal keys.
    en_passant: Option<Square>,
    side: Color,
    halfmove_clock: u16,
    fullmove_number: u16,
}

impl Position {
    /// Places a setup's pieces and grants its castling rights unchecked; en passant is left out.
    pub(super) fn unchecked(setup: &Setup, castling_rooks: Bitboard) -> Position {
        let mut position = Position {
            board: setup.board,
            key: if setup.side_to_move == Color::Black { zobrist::BLACK_TO_MOVE } else { 0 },
            halfmove_clock: setup.halfmove_clock,
            fullmove_number: setup.fullmove_number.max(1),
            ..Position::outline([Bitboard::EMPTY; 6], [Bitboard::EMPTY; 2], setup.side_to_move)
        };
        for square in Bitboard::FULL {
            if let Some(piece) = setup.board[square.index()] {
                position.toggle(piece, square);
            }
        }
        position.toggle_castling(castling_rooks);
        position.find_checks_and_pins();
        position
    }

    /// Only the sets of pieces, for a host that keeps the rest itself: there are no keys, and
    /// `piece_on` knows no square until it is revealed. It need not be playable.
    #[inline(always)]
    pub(crate) fn outline(by_kind: [Bitboard; 6], by_color: [Bitboard; 2], side: Color) -> Position {
        attacks::prepare();
        Position {
            by_kind,
            by_color,
            board: [None; 64],
            key: 0,
            pawn_key: 0,
            non_pawn_keys: [0; 2],
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            side,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }

    /// Makes a playable outline ready to generate moves.
    #[inline(always)]
    pub(crate) fn ready_outline(&mut self, castling_rooks: Bitboard, en_passant: Option<Square>) {
        self.castling_rooks = castling_rooks;
        self.en_passant = en_passant.filter(|&square| self.en_passant_capturers(Scalar, square).has_any());
        self.find_checks_and_pins();
    }

    /// Takes over the pieces and the turn of an outline, and reveals the squares that change. The
    /// keys mean nothing afterwards.
    #[inline(always)]
    pub(crate) fn follow_outline(&mut self, outline: &Position) {
        let changed = self.squares_unlike(outline);
        (self.by_kind, self.by_color, self.side) = (outline.by_kind, outline.by_color, outline.side);
        for square in changed {
            // Which kind stands there is too hard to predict for a search that branches.
            let kind =
                (1..6).map(|kind| kind * usize::from(self.by_kind[kind].contains(square))).sum::<usize>();
            let color = Color::ALL[usize::from(self.of_color(Color::Black).contains(square))];
            let piece = Piece::new(color, PieceKind::ALL[kind.min(5)]);
            self.board[square.index()] = self.occupied().contains(square).then_some(piece);
        }
    }

    /// Lets an outline's `piece_on` know this square.
    #[inline(always)]
    pub(crate) fn reveal(&mut self, square: Square) -> Option<Piece> {
        let kind = PieceKind::ALL.into_iter().find(|&kind| self.of_kind(kind).contains(square))?;
        let color = if self.of_color(Color::White).contains(square) { Color::White } else { Color::Black };
        Some(*self.board[square.index()].insert(Piece::new(color, kind)))
    }

    /// Chooses an outline's side to move.
    #[inline(always)]
    pub(crate) fn give_turn(&mut self, side: Color) {
        self.side = side;
    }

    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side
    }

    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    #[inline(always)]
    pub fn of_kind(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind as usize]
    }

    #[inline(always)]
    pub fn of_color(&self, color: Color) -> Bitboard {
        self.by_color[color as usize]
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        self.of_color(color) & self.of_kind(kind)
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The squares that hold something else in `other`.
    #[inline(always)]
    pub fn squares_unlike(&self, other: &Position) -> Bitboard {
        let pairs = self.by_kind.iter().zip(&other.by_kind).chain(self.by_color.iter().zip(&other.by_color));
        pairs.fold(Bitboard::EMPTY, |unlike, (&own, &other)| unlike | (own ^ other))
    }

    /// The bishops and queens of both sides.
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.of_kind(PieceKind::Bishop) | self.of_kind(PieceKind::Queen)
    }

    /// The rooks and queens of both sides.
    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self.of_kind(PieceKind::Rook) | self.of_kind(PieceKind::Queen)
    }

    /// The knights, bishops, rooks and queens of `color`.
    #[inline(always)]
    pub fn non_pawn_pieces(&self, color: Color) -> Bitboard {
        self.of_color(color) & !(self.of_kind(PieceKind::Pawn) | self.of_kind(PieceKind::King))
    }

    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, PieceKind::King).lowest()
    }

    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.has_any()
    }

    /// The pieces of the side to move that are pinned to its king.
    #[inline(always)]
    pub fn pinned(&self) -> Bitboard {
        self.pinned
    }

    /// The rooks of both sides that keep the right to castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The square that a pawn can legally capture en passant on.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// Plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    pub fn fullmove_number(&self) -> u16 {
        self.fullmove_number
    }

    /// The Zobrist key of all that makes two positions the same for repetition.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The key of both sides' pawns.
    #[inline(always)]
    pub fn pawn_key(&self) -> u64 {
        self.pawn_key
    }

    /// The key of one side's king and non-pawn pieces.
    #[inline(always)]
    pub fn non_pawn_key(&self, color: Color) -> u64 {
        self.non_pawn_keys[color as usize]
    }

    /// The piece that a legal move moves.
    #[inline(always)]
    pub fn mover(&self, mv: Move) -> Piece {
        self.piece_on(mv.from()).unwrap_or(Piece::WhitePawn)
    }

    /// What a legal move captures.
    #[inline(always)]
    pub fn victim(&self, mv: Move) -> Option<PieceKind> {
        if mv.is_en_passant() {
            Some(PieceKind::Pawn)
        } else if mv.is_castling() {
            None
        } else {
            self.piece_on(mv.to()).map(Piece::kind)
        }
    }

    /// Whether a legal move captures or promotes.
    #[inline(always)]
    pub fn is_noisy(&self, mv: Move) -> bool {
        if mv.is_plain() { self.piece_on(mv.to()).is_some() } else { !mv.is_castling() }
    }

    /// Whether no series of moves can mate, judged by the material: a lone knight, or nothing but
    /// bishops on squares of one colour.
    #[inline(always)]
    pub fn has_insufficient_material(&self) -> bool {
        let (knights, bishops) = (self.of_kind(PieceKind::Knight), self.of_kind(PieceKind::Bishop));
        let one_shade =
            (bishops & Bitboard::LIGHT_SQUARES).is_empty() || (bishops & !Bitboard::LIGHT_SQUARES).is_empty();
        (self.of_kind(PieceKind::Pawn) | self.straight_sliders()).is_empty()
            && (!(knights | bishops).has_several() || (knights.is_empty() && one_shade))
    }

    /// The position after a legal move, for code that is not hot enough to carry a tier.
    pub fn after(&self, mv: Move) -> Position {
        let mut next = self.clone();
        next.play(Scalar, mv);
        next
    }

    /// The key after a plain move that changes no rights: right often enough to prefetch by.
    #[inline(always)]
    pub fn likely_key_after(&self, mv: Move) -> u64 {
        let mover = self.mover(mv);
        let capture = self.piece_on(mv.to()).map_or(0, |victim| zobrist::piece(victim, mv.to()));
        self.key
            ^ zobrist::BLACK_TO_MOVE
            ^ zobrist::piece(mover, mv.from())
            ^ zobrist::piece(mover, mv.to())
            ^ capture
    }

    /// Makes a legal move.
    #[inline(always)]
    pub fn play<T: Tier>(&mut self, tier: T, mv: Move) {
        let (us, from, to, mover) = (self.side, mv.from(), mv.to(), self.mover(mv));
        self.begin_next_turn();
        self.remove(mover, from);
        if mv.is_plain() {
            self.capture_on(to);
            self.put(mover, to);
        } else {
            self.finish_special_move(mover, mv);
        }
        let home = if mover.kind() == PieceKind::King { Bitboard::relative_rank(us, 0) } else { from.bit() };
        self.toggle_castling(self.castling_rooks & (home | to.bit()));
        self.find_checks_and_pins();
        if mover.kind() == PieceKind::Pawn {
            self.halfmove_clock = 0;
            let neighbours = to.bit().beside() & self.pieces(!us, PieceKind::Pawn);
            if neighbours.has_any() && from.index() ^ to.index() == 16 {
                self.offer_en_passant(tier, from.offset(us.forward()));
            }
        }
    }

    /// Gives the turn to the opponent. The side to move must not be in check.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.begin_next_turn();
        self.find_checks_and_pins();
    }

    /// Sets the en passant square behind an enemy pawn, if some capture on it is legal.
    #[inline(always)]
    pub(super) fn offer_en_passant<T: Tier>(&mut self, tier: T, square: Square) {
        if self.en_passant_capturers(tier, square).has_any() {
            self.en_passant = Some(square);
            self.key ^= zobrist::en_passant(square);
        }
    }

    #[inline(always)]
    fn begin_next_turn(&mut self) {
        if let Some(square) = self.en_passant.take() {
            self.key ^= zobrist::en_passant(square);
        }
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.fullmove_number = self.fullmove_number.saturating_add(self.side as u16);
        self.side = !self.side;
        self.key ^= zobrist::BLACK_TO_MOVE;
    }

    #[inline(always)]
    fn finish_special_move(&mut self, mover: Piece, mv: Move) {
        if mv.is_castling() {
            let (castling, rook) = (Castling::of(mv), Piece::new(mover.color(), PieceKind::Rook));
            self.remove(rook, castling.rook_from);
            self.put(rook, castling.rook_to);
            self.put(mover, castling.king_to);
        } else {
            self.capture_on(if mv.is_en_passant() { mv.en_passant_victim() } else { mv.to() });
            self.put(mv.promotion().map_or(mover, |kind| Piece::new(mover.color(), kind)), mv.to());
        }
    }

    #[inline(always)]
    fn capture_on(&mut self, square: Square) {
        if let Some(victim) = self.piece_on(square) {
            self.remove(victim, square);
            self.halfmove_clock = 0;
        }
    }

    #[inline(always)]
    fn put(&mut self, piece: Piece, square: Square) {
        self.board[square.index()] = Some(piece);
        self.toggle(piece, square);
    }

    #[inline(always)]
    fn remove(&mut self, piece: Piece, square: Square) {
        self.board[square.index()] = None;
        self.toggle(piece, square);
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        let key = zobrist::piece(piece, square);
        let pawn_key = std::hint::select_unpredictable(piece.kind() == PieceKind::Pawn, key, 0);
        self.by_kind[piece.kind() as usize] ^= square.bit();
        self.by_color[piece.color() as usize] ^= square.bit();
        self.key ^= key;
        self.pawn_key ^= pawn_key;
        self.non_pawn_keys[piece.color() as usize] ^= key ^ pawn_key;
    }

    #[inline(always)]
    fn toggle_castling(&mut self, rooks: Bitboard) {
        for rook in rooks {
            self.castling_rooks ^= rook.bit();
            self.key ^= zobrist::castling(rook);
        }
    }

    #[inline(always)]
    fn find_checks_and_pins(&mut self) {
        let (us, king) = (self.side, self.king(self.side));
        let (ours, theirs) = (self.of_color(us), self.of_color(!us));
        let leapers = (attacks::knight(king) & self.of_kind(PieceKind::Knight))
            | (attacks::pawn(us, king) & self.of_kind(PieceKind::Pawn));
        let snipers = (attacks::bishop_rays(king) & self.diagonal_sliders())
            | (attacks::rook_rays(king) & self.straight_sliders());
        let (mut checkers, mut pinned) = (leapers & theirs, Bitboard::EMPTY);
        for sniper in snipers & theirs {
            let blockers = attacks::between(king, sniper) & (ours | theirs);
            checkers |= if blockers.is_empty() { sniper.bit() } else { Bitboard::EMPTY };
            pinned |= if blockers.has_several() { Bitboard::EMPTY } else { blockers };
        }
        (self.checkers, self.pinned) = (checkers, pinned & ours);
    }
}
