//! Standard algebraic notation.

use super::bad_move;
use super::languages::{Foreign, foreign_letter};
use super::symbols::{is_dash, is_figurine};
use crate::chess::{Bitboard, Castling, Move, PieceKind, Position, Square};
use crate::cpu::Scalar;
use crate::error::Result;

pub(super) const ILLEGAL: &str = "is not a legal move in this position";
pub(super) const NO_PROMOTION_PIECE: &str = "does not name the piece to promote to";
/// In bytes. A longer word is a move in no case and no language.
const LONGEST_MOVE: usize = 24;

/// Writes a legal move.
pub fn write(position: &Position, mv: Move) -> String {
    let mut text = if mv.is_castling() {
        String::from(if Castling::of(mv).is_kingside() { "O-O" } else { "O-O-O" })
    } else {
        write_piece_move(position, mv)
    };
    let next = position.after(mv);
    if next.in_check() {
        text.push(if next.legal_moves().is_empty() { '#' } else { '+' });
    }
    text
}

fn write_piece_move(position: &Position, mv: Move) -> String {
    let (mover, from, captures) = (position.mover(mv), mv.from(), position.victim(mv).is_some());
    let mut text = String::new();
    if mover.kind() == PieceKind::Pawn {
        text.extend(captures.then(|| from.file_letter()));
    } else {
        let moves = position.legal_moves();
        let rivals = moves
            .iter()
            .filter(|&&other| other != mv && other.to() == mv.to() && position.mover(other) == mover);
        let shares_file = rivals.clone().any(|other| other.from().file() == from.file());
        let shares_rank = rivals.clone().any(|other| other.from().rank() == from.rank());
        text.push(mover.kind().letter());
        text.extend((rivals.count() > 0 && (shares_rank || !shares_file)).then(|| from.file_letter()));
        text.extend(shares_file.then(|| from.rank_digit()));
    }
    text.extend(captures.then_some('x'));
    text.extend([mv.to().file_letter(), mv.to().rank_digit()]);
    text.extend(mv.promotion().into_iter().flat_map(|kind| ['=', kind.letter()]));
    text
}

/// Reads a legal move. Beside strict SAN it takes what people write: `0-0`, `Ng1-f3`, `e8Q`,
/// `exd6e.p.`, figurines, a missing `x`, any marks of check or judgement, and letters in the wrong
/// case where only one move fits.
pub fn parse(position: &Position, text: &str) -> Result<Move> {
    if let Some(mv) = common_move(position, text) {
        return Ok(mv);
    }
    let marks = ['+', '#', '!', '?'];
    let core = ["e.p.", "e.p", "ep"].into_iter().fold(text.trim_end_matches(marks), str::trim_end_matches);
    let core = core.trim_end().trim_end_matches(marks);
    let moves = position.legal_moves();
    if let Some(kingside) = castling_wing(core) {
        let found = moves.iter().find(|&&mv| mv.is_castling() && Castling::of(mv).is_kingside() == kingside);
        return found.copied().ok_or_else(|| bad_move(text, ILLEGAL));
    }
    let pattern = Pattern::parse(core);
    if let Some(Foreign { letter, meaning, .. }) = foreign(core).filter(|_| pattern.is_none()) {
        let cause = "has another language's piece letter";
        return Err(bad_move(
            text,
            &format!("{cause}: {letter} is {meaning}; use the English K, Q, R, B and N"),
        ));
    }
    let as_written = find(position, &moves, pattern.as_slice());
    // Nobody writes a pawn's step as `bb5`. And `Bxc3` is as SAN should be, so it is never a pawn's move.
    let is_settled = match as_written {
        Ok(_) => !core.starts_with("bb"),
        Err(_) => pattern.is_some() && core.starts_with('B'),
    };
    let readings = if is_settled { Vec::new() } else { Pattern::in_any_case(core) };
    let found = if readings.is_empty() { as_written } else { find(position, &moves, &readings) };
    found.map_err(|cause| bad_move(text, cause))
}

/// The one legal move that fits any of the patterns, or why there is none.
fn find(
    position: &Position,
    moves: &[Move],
    patterns: &[Pattern],
) -> std::result::Result<Move, &'static str> {
    let fitting = |mv: Move| patterns.iter().filter(move |pattern| pattern.fits_squares(position, mv));
    let mut exact =
        moves.iter().filter(|&&mv| fitting(mv).any(|pattern| pattern.promotion == mv.promotion()));
    let lacks_piece = |&mv: &Move| fitting(mv).any(|pattern| pattern.promotion.is_none());
    match (exact.next(), exact.next()) {
        (Some(&mv), None) => Ok(mv),
        (Some(_), Some(_)) => Err("is ambiguous: more than one piece can make it"),
        _ if patterns.is_empty() => Err("is not a move"),
        _ if moves.iter().any(lacks_piece) => Err(NO_PROMOTION_PIECE),
        _ => Err(ILLEGAL),
    }
}

/// `Dxe5` counts, though it could be the d-pawn's move: to guess would change the game unseen.
fn foreign(text: &str) -> Option<Foreign> {
    let is_foreign = |foreign: &Foreign| Pattern::parse(&foreign.stand_in).is_some();
    let starts_with_square =
        text.as_bytes().get(1).is_some_and(u8::is_ascii_digit) && text.starts_with(char::is_uppercase);
    (text.len() <= LONGEST_MOVE && !starts_with_square)
        .then(|| foreign_letter(text))
        .flatten()
        .filter(is_foreign)
}

/// Most moves are like `Nf3`, `Bxc6`, `e4` or `exd5`, and are found without listing the legal ones.
fn common_move(position: &Position, text: &str) -> Option<Move> {
    let (head, square) = text.split_at_checked(text.len().checked_sub(2)?)?;
    let (us, to) = (position.side_to_move(), Square::from_name(square)?);
    let pawns_on = |file| position.pieces(us, PieceKind::Pawn) & Bitboard::file(file);
    let origins = match *head.as_bytes() {
        [] => pawns_on(to.file()),
        [file @ b'a'..=b'h', b'x'] => pawns_on(file - b'a'),
        [letter @ b'A'..=b'Z'] | [letter @ b'A'..=b'Z', b'x'] => {
            let kind = PieceKind::from_letter(letter.into()).filter(|&kind| kind != PieceKind::Pawn)?;
            position.pieces(us, kind)
        }
        _ => return None,
    };
    let mut legal = origins.map(|from| Move::plain(from, to)).filter(|&mv| position.is_legal(Scalar, mv));
    let first = legal.next()?;
    legal.next().is_none().then_some(first)
}

/// Whether text without marks could be a move in some position.
pub(super) fn has_form(text: &str) -> bool {
    castling_wing(text).is_some() || Pattern::parse(text).is_some()
}

/// The same, in any case and with any language's letters.
pub(super) fn has_loose_form(text: &str) -> bool {
    has_form(text) || !Pattern::in_any_case(text).is_empty() || foreign(text).is_some()
}

/// Whether castling is meant on the king's wing, if the text is castling at all.
fn castling_wing(text: &str) -> Option<bool> {
    let mut circles = text.chars().filter(|&c| !is_dash(c));
    match circles.try_fold(0, |count, c| matches!(c, 'O' | 'o' | '0').then_some(count + 1))? {
        2 => Some(true),
        3 => Some(false),
        _ => None,
    }
}

fn piece_named(symbol: char) -> Option<PieceKind> {
    match symbol {
        _ if is_figurine(symbol) => Some(PieceKind::ALL[5 - (symbol as usize - '♔' as usize) % 6]),
        _ => PieceKind::from_letter(symbol),
    }
}

/// What the text says of a move.
struct Pattern {
    kind: Option<PieceKind>,
    from_file: Option<u8>,
    from_rank: Option<u8>,
    to: Square,
    promotion: Option<PieceKind>,
}

impl Pattern {
    fn parse(text: &str) -> Option<Pattern> {
        let is_filler = |c: &char| is_dash(*c) || matches!(c, 'x' | ':' | '=' | '(' | ')' | '×');
        let mut symbols = text.chars().filter(|c| !is_filler(c)).rev().peekable();
        let coordinate =
            |first: char, symbol: char| (symbol as u32).checked_sub(first as u32).filter(|&n| n < 8);
        let promotion = match symbols.next_if(|c| !c.is_ascii_digit()) {
            Some(symbol) => Some(piece_named(symbol)?),
            None => None,
        };
        let mut take = |first| {
            let symbol = symbols.next_if(|&symbol| coordinate(first, symbol).is_some())?;
            coordinate(first, symbol).map(|n| n as u8)
        };
        let (to_rank, to_file) = (take('1')?, take('a')?);
        let (from_rank, from_file) = (take('1'), take('a'));
        let kind = match symbols.next() {
            Some(symbol) => Some(piece_named(symbol)?),
            None => None,
        };
        let to = Square::at(to_file, to_rank);
        symbols.next().is_none().then_some(Pattern { kind, from_file, from_rank, to, promotion })
    }

    /// A first `b` may be a file or a bishop.
    fn in_any_case(text: &str) -> Vec<Pattern> {
        if text.len() > LONGEST_MOVE || text.starts_with('X') {
            return Vec::new();
        }
        let lower = text.to_ascii_lowercase();
        let after_bishop =
            lower.strip_prefix('b').filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
        let as_bishop = after_bishop.and_then(|rest| Pattern::parse(&format!("B{rest}")));
        Pattern::parse(&lower).into_iter().chain(as_bishop).collect()
    }

    fn fits_squares(&self, position: &Position, mv: Move) -> bool {
        let names_square = self.from_file.is_some() && self.from_rank.is_some();
        let kind = self.kind.or((!names_square).then_some(PieceKind::Pawn));
        // A bare square is a pawn's move straight ahead.
        let from_file = self.from_file.or(self.kind.is_none().then_some(self.to.file()));
        mv.to() == self.to
            && !mv.is_castling()
            && kind.is_none_or(|kind| kind == position.mover(mv).kind())
            && from_file.is_none_or(|file| file == mv.from().file())
            && self.from_rank.is_none_or(|rank| rank == mv.from().rank())
    }
}
