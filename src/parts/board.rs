//! A host's bitboards: checked, and turned into what each part needs.

use super::Layout;
use crate::chess::movegen::{Sink, Stage};
use crate::chess::{
    Bitboard, Castling, Color, Game, Move, Piece, PieceKind, Position, Rules, Setup, Square, exchange,
    invalid,
};
use crate::cpu::Scalar;
use crate::error::{Error, Result};
use crate::syzygy::{Tablebases, Wdl};

/// A position in a host's layout, not yet checked.
#[derive(Clone, Copy)]
pub struct HostBoard {
    pub layout: Layout,
    /// The six kinds, the two colours, and the rooks that may castle.
    pub sets: [u64; 9],
    pub side_to_move: Color,
    /// Zero, a corner in every layout, is none.
    pub en_passant: u32,
}

/// A move on the host's squares. Kinds count from 1 for a pawn, and 0 is none.
#[derive(Clone, Copy, Default)]
pub struct PlainMove {
    pub from: u8,
    pub to: u8,
    pub kind: u8,
    pub captured: u8,
    pub promotion: u8,
    pub is_en_passant: bool,
    /// Where the rook starts, if the move castles.
    pub rook: Option<u8>,
}

impl HostBoard {
    #[inline(always)]
    pub fn of(position: &Position, layout: Layout) -> HostBoard {
        let mut sets = std::array::from_fn(|number| match number {
            0..6 => position.of_kind(PieceKind::ALL[number]).0,
            6..8 => position.of_color(Color::ALL[number - 6]).0,
            _ => position.castling_rooks().0,
        });
        layout.convert(&mut sets);
        let en_passant = position.en_passant().map_or(0, |square| layout.host_square(square).into());
        HostBoard { layout, sets, side_to_move: position.side_to_move(), en_passant }
    }

    /// The sets of kinds and colours of an array by the host's squares. `codes` are White's pawn to
    /// king and then Black's; any other code is an empty square.
    #[inline(always)]
    pub fn sets_of_array(layout: Layout, squares: &[u8; 64], codes: &[u8; 12]) -> [u64; 8] {
        let (mut pieces, mut by_piece) = ([codes.len() as u8; 256], [0u64; 16]);
        for (piece, &code) in (0..).zip(codes) {
            pieces[usize::from(code)] = piece;
        }
        for (square, &code) in (0..).zip(squares) {
            by_piece[usize::from(pieces[usize::from(code)] % 16)] |=
                layout.bit(square).map_or(0, |bit| bit.bit().0);
        }
        std::array::from_fn(|number| match number {
            0..6 => by_piece[number] | by_piece[6 + number],
            _ => by_piece[6 * (number - 6)..][..6].iter().fold(0, |all, set| all | set),
        })
    }

    /// The pieces in our layout, and the rooks that the host says may castle.
    #[inline(always)]
    fn outline(&self) -> Result<(Position, Bitboard)> {
        let mut sets = self.sets;
        self.layout.convert(&mut sets);
        let [kinds @ .., white, black, rooks] = sets.map(Bitboard);
        let (mut occupied, mut doubled) = (Bitboard::EMPTY, white & black);
        for kind in kinds {
            doubled |= occupied & kind;
            occupied |= kind;
        }
        match (doubled | (occupied ^ (white | black))).next() {
            Some(square) => Err(no_single_piece(square)),
            None => Ok((Position::outline(kinds, [white, black], self.side_to_move), rooks)),
        }
    }

    /// An outline that is ready to generate moves. Rights that cannot apply are dropped.
    #[inline(always)]
    fn playable_outline(&self) -> Result<Position> {
        let (mut position, rooks) = self.outline()?;
        if !has_kings_and_pawns_in_order(&position) || can_take_king(&position) {
            return Err(why_unplayable(&position));
        }
        let us = self.side_to_move;
        let passed = position.pieces(!us, PieceKind::Pawn).forward(us) & Bitboard::relative_rank(us, 5);
        let passed = passed & !position.occupied() & !position.occupied().forward(!us);
        let en_passant = self.layout.our_square(self.en_passant).filter(|&square| passed.contains(square));
        position.ready_outline(rooks & rooks_beside_kings(&position), en_passant);
        Ok(position)
    }

    /// Brings a position up to this board, as far as an evaluation needs: without keys or en passant.
    /// A search that makes pseudo-legal moves may leave a king in check, so that is let pass.
    #[inline(always)]
    pub(super) fn update(&self, position: &mut Position) -> Result<()> {
        let (outline, rooks) = self.outline()?;
        if !has_kings_and_pawns_in_order(&outline) {
            return Err(why_unplayable(&outline));
        }
        position.follow_outline(&outline);
        position.ready_outline(rooks & rooks_beside_kings(&outline), None);
        Ok(())
    }

    /// A game that starts here. Castling is that of Chess960, which takes in the standard one.
    pub fn to_game(self, halfmove_clock: u16) -> Result<Game> {
        let mut position = self.playable_outline()?;
        reveal_all(&mut position);
        Game::from_setup(&Setup { halfmove_clock, ..position.to_setup() }, Rules::CHESS960)
    }

    /// The result with the clock at zero, if the tables have it.
    pub fn wdl(&self, tablebases: &Tablebases) -> Result<Option<Wdl>> {
        let mut position = self.playable_outline()?;
        if position.occupied().len() > tablebases.max_pieces() {
            return Ok(None);
        }
        reveal_all(&mut position);
        Ok(tablebases.try_wdl(&position))
    }

    /// Hands each legal move of a stage to `receive`.
    #[inline(always)]
    pub fn generate(&self, stage: Stage, receive: impl FnMut(PlainMove)) -> Result<()> {
        let position = self.playable_outline()?;
        position.generate(
            Scalar,
            stage,
            &mut Unpacker { layout: self.layout, kinds: Kinds::of(&position), receive },
        );
        Ok(())
    }

    /// A legal move of this board's `position`, on the host's squares. No move is all zeros.
    pub fn unpack(&self, position: &Position, mv: Option<Move>) -> PlainMove {
        let mut plain = PlainMove::default();
        let mut unpacker =
            Unpacker { layout: self.layout, kinds: Kinds::of(position), receive: |mv| plain = mv };
        match mv {
            Some(mv) if mv.is_plain() => unpacker.piece_moves(mv.from(), mv.to().bit()),
            Some(mv) => unpacker.single(mv),
            None => {}
        }
        plain
    }

    /// The exchange that the piece on `from` starts, of whichever side. The move need not be legal.
    #[inline(always)]
    pub fn exchange(&self, from: Square, to: Square, promotion: PieceKind) -> Result<i32> {
        let (mut position, _) = self.outline()?;
        let mover = position.reveal(from).ok_or_else(|| no_mover(from))?;
        position.give_turn(mover.color());
        let is_pawn = mover.kind() == PieceKind::Pawn;
        let mv = match position.reveal(to) {
            // A king takes its own rook to castle, and nothing is won or lost.
            Some(piece) if piece.color() == mover.color() => return Ok(0),
            _ if is_pawn && Bitboard::BACK_RANKS.contains(to) => Move::promoting(from, to, promotion),
            None if is_pawn && from.file() != to.file() => Move::en_passant(from, to),
            _ => Move::plain(from, to),
        };
        Ok(exchange::evaluate(Scalar, &position, mv))
    }
}

/// Moves can be made in an outline that knows all its squares, though its keys mean nothing.
fn reveal_all(outline: &mut Position) {
    for square in outline.occupied() {
        outline.reveal(square);
    }
}

#[cold]
fn no_single_piece(square: Square) -> Error {
    invalid(format!("the bitboards do not give {square} exactly one colour and one kind, or neither"))
}

#[cold]
fn no_mover(square: Square) -> Error {
    invalid(format!("there is no piece on {square} to move"))
}

#[inline(always)]
fn has_kings_and_pawns_in_order(position: &Position) -> bool {
    let kings = Color::ALL.map(|color| position.pieces(color, PieceKind::King));
    kings.iter().all(|king| king.has_any() && !king.has_several())
        && (position.of_kind(PieceKind::Pawn) & Bitboard::BACK_RANKS).is_empty()
}

#[inline(always)]
fn can_take_king(position: &Position) -> bool {
    let us = position.side_to_move();
    (position.attackers(Scalar, position.king(!us), position.occupied()) & position.of_color(us)).has_any()
}

/// The rooks that share their first rank with their king, as those that may castle do.
#[inline(always)]
fn rooks_beside_kings(position: &Position) -> Bitboard {
    let [white, black] = Color::ALL.map(|color| {
        let at_home = position.of_color(color) & Bitboard::relative_rank(color, 0);
        if (at_home & position.of_kind(PieceKind::King)).has_any() { at_home } else { Bitboard::EMPTY }
    });
    (white | black) & position.of_kind(PieceKind::Rook)
}

#[cold]
fn why_unplayable(position: &Position) -> Error {
    let mut setup = Setup { side_to_move: position.side_to_move(), ..Setup::default() };
    for (color, kind) in Color::ALL.into_iter().flat_map(|color| PieceKind::ALL.map(|kind| (color, kind))) {
        position
            .pieces(color, kind)
            .for_each(|square| setup.board[square.index()] = Some(Piece::new(color, kind)));
    }
    Position::from_setup(&setup, Rules::STANDARD)
        .err()
        .unwrap_or_else(|| invalid("the position is not playable"))
}

/// The three bits of each square's kind, which are quicker to make than an array of squares.
struct Kinds([Bitboard; 3]);

impl Kinds {
    #[inline(always)]
    fn of(position: &Position) -> Kinds {
        let [pawns, knights, bishops, rooks, queens, kings] =
            PieceKind::ALL.map(|kind| position.of_kind(kind));
        Kinds([pawns | bishops | queens, knights | bishops | kings, rooks | queens | kings])
    }

    #[inline(always)]
    fn on(&self, square: Square) -> u8 {
        let [ones, twos, fours] = self.0.map(|set| u8::from(set.contains(square)));
        ones + 2 * twos + 4 * fours
    }
}

struct Unpacker<F> {
    layout: Layout,
    kinds: Kinds,
    receive: F,
}

impl<F: FnMut(PlainMove)> Unpacker<F> {
    #[inline(always)]
    fn plain(&self, from: Square, to: Square, kind: u8) -> PlainMove {
        let (captured, [from, to]) =
            (self.kinds.on(to), [from, to].map(|square| self.layout.host_square(square)));
        PlainMove { from, to, kind, captured, ..PlainMove::default() }
    }
}

const fn number(kind: PieceKind) -> u8 {
    kind as u8 + 1
}

impl<F: FnMut(PlainMove)> Sink for Unpacker<F> {
    #[inline(always)]
    fn single(&mut self, mv: Move) {
        let pawn_move = self.plain(mv.from(), mv.to(), number(PieceKind::Pawn));
        let unpacked = if mv.is_castling() {
            let king_move = self.plain(mv.from(), Castling::of(mv).king_to, number(PieceKind::King));
            PlainMove { captured: 0, rook: Some(pawn_move.to), ..king_move }
        } else if mv.is_en_passant() {
            PlainMove { captured: number(PieceKind::Pawn), is_en_passant: true, ..pawn_move }
        } else {
            PlainMove { promotion: mv.promotion().map_or(0, number), ..pawn_move }
        };
        (self.receive)(unpacked);
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        let kind = self.kinds.on(from);
        for to in targets {
            let unpacked = self.plain(from, to, kind);
            (self.receive)(unpacked);
        }
    }
}
