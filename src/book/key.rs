//! The key that a Polyglot book files a position under.

use super::numbers::NUMBERS;
use crate::chess::{Bitboard, Color, Game, PieceKind, Position, Square};

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

/// The Polyglot key of the game's current position.
pub fn key(game: &Game) -> u64 {
    let position = game.position();
    let pieces = position.occupied().filter_map(|square| {
        let piece = position.piece_on(square)?;
        Some(64 * (2 * piece.kind() as usize + !piece.color() as usize) + square.index())
    });
    let castling = position.castling_rooks().map(|rook| castling_number(position, rook));
    let en_passant = en_passant_file(game).map(|file| EN_PASSANT + usize::from(file));
    let turn = (position.side_to_move() == Color::White).then_some(WHITE_TO_MOVE);
    pieces.chain(castling).chain(en_passant).chain(turn).fold(0, |key, number| key ^ NUMBERS[number])
}

/// A key cannot say which rook of a wing may castle, so the format has it mean the outermost, and
/// leaves other positions out.
pub fn is_left_out(position: &Position) -> bool {
    Color::ALL.into_iter().any(|color| {
        let rooks = position.pieces(color, PieceKind::Rook) & Bitboard::relative_rank(color, 0);
        let outermost = |rook| if rook > position.king(color) { rooks.highest() } else { rooks.lowest() };
        (position.castling_rooks() & rooks).any(|rook| rook != outermost(rook))
    })
}

fn castling_number(position: &Position, rook: Square) -> usize {
    let color = if position.of_color(Color::White).contains(rook) { Color::White } else { Color::Black };
    CASTLING + 2 * color as usize + usize::from(rook < position.king(color))
}

/// The format counts an en passant capture even if it is illegal. A position forgets such a one,
/// so the last move has to tell.
fn en_passant_file(game: &Game) -> Option<u8> {
    let position = game.position();
    let Some(last) = game.moves().last() else {
        return position.en_passant().map(Square::file);
    };
    let double_step = position.of_kind(PieceKind::Pawn).contains(last.to())
        && last.from().rank().abs_diff(last.to().rank()) == 2;
    let capturers = last.to().bit().beside() & position.pieces(position.side_to_move(), PieceKind::Pawn);
    (double_step && capturers.has_any()).then_some(last.to().file())
}
