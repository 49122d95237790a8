//! Moves as two squares and a promotion letter: `e2e4`, `e7e8q`.

use super::bad_move;
use crate::chess::{Castling, Move, PieceKind, Position, Square};
use crate::error::Result;

/// Castling ends on the king's new square in standard chess, and on the rook in Chess960. From
/// other squares than the standard ones it always ends on the rook, as nothing else is unambiguous.
pub fn destination(mv: Move, chess960: bool) -> Square {
    let castling = Castling::of(mv);
    if mv.is_castling() && !chess960 && castling.is_standard() { castling.king_to } else { mv.to() }
}

pub fn write(mv: Move, chess960: bool) -> String {
    let mut text = format!("{}{}", mv.from(), destination(mv, chess960));
    text.extend(mv.promotion().map(|kind| kind.letter().to_ascii_lowercase()));
    text
}

/// The legal move between two squares. Chess960 also takes standard castling in its standard form.
pub fn find(
    position: &Position,
    from: Square,
    to: Square,
    promotion: Option<PieceKind>,
    chess960: bool,
) -> Option<Move> {
    position.legal_moves().iter().copied().find(|&mv| {
        mv.from() == from
            && mv.promotion() == promotion
            && [chess960, false].map(|style| destination(mv, style)).contains(&to)
    })
}

/// Reads a legal move, or returns `None` if the text does not have the form of coordinates.
pub fn parse(position: &Position, text: &str, chess960: bool) -> Option<Result<Move>> {
    let (from, to) = (Square::from_name(text.get(..2)?)?, Square::from_name(text.get(2..4)?)?);
    let promotion = match text.as_bytes()[4..] {
        [] => None,
        [letter] => Some(PieceKind::from_letter(letter.into())?),
        _ => return None,
    };
    Some(find(position, from, to, promotion, chess960).ok_or_else(|| {
        let lacks_piece =
            promotion.is_none() && find(position, from, to, Some(PieceKind::Queen), chess960).is_some();
        bad_move(text, if lacks_piece { super::san::NO_PROMOTION_PIECE } else { super::san::ILLEGAL })
    }))
}
