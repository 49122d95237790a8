//! Forsyth-Edwards notation, with the X-FEN and Shredder forms of castling rights.

use super::symbols::{is_gap, is_lone_dash};
use crate::chess::{Bitboard, Castling, Color, Piece, PieceKind, Position, Rules, Setup, Square, invalid};
use crate::error::{Quoted, Result};

const FIELDS: usize = 6;
const EN_PASSANT_FIELD: usize = 3;

/// How castling rights are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CastlingStyle {
    /// `KQkq` for the outermost rooks and a file for any other: FEN and X-FEN.
    Wings,
    /// Always the rook's file: Shredder-FEN.
    Files,
}

/// Reads a position, and says whether it is one of Chess960.
pub fn parse(text: &str, rules: Rules) -> Result<(Position, bool)> {
    // A semicolon can only end or begin EPD operations.
    let record = text.split(';').next().unwrap_or_default();
    let mut fields = record.split(is_gap).filter(|field| !field.is_empty()).peekable();
    let mut setup = Setup::default();
    parse_board(fields.next().ok_or_else(|| invalid("the FEN is empty"))?, &mut setup)?;
    setup.side_to_move = match fields.next() {
        None | Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        Some(other) => {
            return Err(invalid(format!("the FEN's side to move is {}, not w or b", Quoted(other))));
        }
    };
    let is_counter =
        |field: &&str| field.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit());
    let castling = fields.next_if(|field| !is_counter(field)).unwrap_or("-");
    let chess960 = parse_castling(castling, &mut setup, rules.chess960)?;
    if let Some(field) = fields.next_if(|field| !is_counter(field)).filter(|field| !is_lone_dash(field)) {
        let square = Some(field).filter(|field| field.len() == 2);
        let square = square.and_then(|field| Square::from_name(&field.to_ascii_lowercase()));
        let cause = || invalid(format!("the FEN's en passant field {} is not a square", Quoted(field)));
        setup.en_passant = Some(square.ok_or_else(cause)?);
    }
    for (name, counter) in
        [("halfmove clock", &mut setup.halfmove_clock), ("move number", &mut setup.fullmove_number)]
    {
        if let Some(field) = fields.next_if(is_counter) {
            let cause =
                |_| invalid(format!("the FEN's {name} {} is not a number from 0 to 65535", Quoted(field)));
            *counter = field.parse().map_err(cause)?;
        }
    }
    let mut rules = rules;
    rules.chess960 = chess960;
    Ok((Position::from_setup(&setup, rules)?, chess960))
}

/// Files often fail to say that they hold Chess960. Stale rights in standard chess look different:
/// there, all four never apply to kings and rooks that face each other.
pub(super) fn parse_in_file(text: &str, rules: Rules) -> Result<(Position, bool)> {
    if !rules.chess960
        && let Ok((position, _)) = parse(text, Rules { chess960: true, ..rules })
    {
        let (king, rooks) = (position.king(Color::White), position.castling_rooks());
        if rooks.len() == 4
            && rooks == rooks.relative_to(Color::Black)
            && king.file() == position.king(Color::Black).file()
            && rooks.take(2).any(|rook| !Castling::new(king, rook).is_standard())
        {
            return Ok((position, true));
        }
    }
    parse(text, rules)
}

fn parse_board(field: &str, setup: &mut Setup) -> Result<()> {
    let rows = field.strip_suffix('/').unwrap_or(field).split('/');
    if rows.clone().count() != 8 {
        return Err(invalid(format!("the FEN's board {} does not have 8 ranks", Quoted(field))));
    }
    for (row, rank) in rows.zip((0..8).rev()) {
        let place = || format!("rank {} of the FEN's board", rank + 1);
        let mut file = 0;
        for symbol in row.chars() {
            let piece = Piece::from_letter(symbol);
            let width = match symbol {
                '1'..='8' => symbol as u8 - b'0',
                _ if piece.is_some() => 1,
                _ => return Err(invalid(format!("{} has {symbol:?}, which is no piece or count", place()))),
            };
            if file + width > 8 {
                return Err(invalid(format!("{} has more than 8 squares", place())));
            }
            setup.board[Square::at(file, rank).index()] = piece;
            file += width;
        }
        if file < 8 {
            return Err(invalid(format!("{} has {file} squares, not 8", place())));
        }
    }
    Ok(())
}

/// Returns whether the game is Chess960: by request, or by a file letter that only it can explain.
fn parse_castling(field: &str, setup: &mut Setup, chess960: bool) -> Result<bool> {
    if is_lone_dash(field) {
        return Ok(chess960);
    }
    let malformed =
        || invalid(format!("the FEN's castling field {} is not made of KQkq or file letters", Quoted(field)));
    if field.len() > 8 {
        return Err(malformed());
    }
    let back_rank = |letter: char| {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let rooks = setup.squares_of(color, PieceKind::Rook) & Bitboard::relative_rank(color, 0);
        (color, setup.squares_of(color, PieceKind::King).lowest(), rooks)
    };
    let named_rook = |letter: char, color| {
        let file = ('a'..='h').position(|file| file == letter.to_ascii_lowercase())?;
        Some(Square::at(file as u8, 0).relative_to(color))
    };
    let chess960 = chess960
        || field.chars().any(|letter| {
            let (color, king, rooks) = back_rank(letter);
            named_rook(letter, color).is_some_and(|rook| {
                rooks.contains(rook) && rook.rank() == king.rank() && !Castling::new(king, rook).is_standard()
            })
        });
    let rook_of = |letter: char| {
        let (color, king, rooks) = back_rank(letter);
        let (outermost, corner) = match letter.to_ascii_lowercase() {
            'k' => (rooks.filter(|&rook| rook > king).last(), 'h'),
            'q' => (rooks.min().filter(|&rook| rook < king), 'a'),
            file => (None, file),
        };
        outermost.filter(|_| chess960).or_else(|| named_rook(corner, color)).ok_or_else(malformed)
    };
    setup.castling_rooks =
        field.chars().filter(|&letter| letter != '-').map(rook_of).collect::<Result<_>>()?;
    Ok(chess960)
}

/// Writes all six fields. The en passant square is named only where the capture is legal.
pub fn write(position: &Position, style: CastlingStyle) -> String {
    let side = if position.side_to_move() == Color::White { 'w' } else { 'b' };
    let en_passant = position.en_passant().map_or_else(|| "-".into(), |square| square.to_string());
    let (clock, number) = (position.halfmove_clock(), position.fullmove_number());
    format!(
        "{} {side} {} {en_passant} {clock} {number}",
        write_board(position),
        write_castling(position, style)
    )
}

/// Whether text is a FEN of this position that any program can read: one that would be written here,
/// but that it may name an en passant square where no capture is legal.
pub(super) fn is_canonical(text: &str, position: &Position) -> bool {
    let fits = |(index, (field, written)): (usize, (&str, &str))| {
        field == written || (index == EN_PASSANT_FIELD && Square::from_name(field).is_some())
    };
    text.split(' ').count() == FIELDS
        && [CastlingStyle::Wings, CastlingStyle::Files]
            .into_iter()
            .any(|style| text.split(' ').zip(write(position, style).split(' ')).enumerate().all(fits))
}

fn write_board(position: &Position) -> String {
    let mut text = String::with_capacity(72);
    for rank in (0..8).rev() {
        let mut next_file = 0;
        let gap = |from: u8, to: u8| (to > from).then(|| char::from(b'0' + to - from));
        for square in position.occupied() & Bitboard::rank(rank) {
            text.extend(gap(next_file, square.file()));
            text.extend(position.piece_on(square).map(Piece::letter));
            next_file = square.file() + 1;
        }
        text.extend(gap(next_file, 8));
        text.extend((rank > 0).then_some('/'));
    }
    text
}

fn write_castling(position: &Position, style: CastlingStyle) -> String {
    let mut text = String::new();
    for color in Color::ALL {
        let rooks = position.pieces(color, PieceKind::Rook) & Bitboard::relative_rank(color, 0);
        let rights = position.castling_rooks() & rooks;
        for (wing, outermost) in [('k', rooks.highest()), ('q', rooks.lowest())] {
            for rook in rights.filter(|&rook| (rook > position.king(color)) == (wing == 'k')) {
                let letter = if style == CastlingStyle::Wings && rook == outermost {
                    wing
                } else {
                    rook.file_letter()
                };
                text.push(if color == Color::White { letter.to_ascii_uppercase() } else { letter });
            }
        }
    }
    if text.is_empty() { "-".into() } else { text }
}
