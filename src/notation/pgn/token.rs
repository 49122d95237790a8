//! The tokens of a line of PGN.

use super::tags::is_name_symbol;
use crate::chess::Square;
use crate::notation::san;
use crate::notation::symbols::{is_dash, is_gap, is_quote};

pub const UNFINISHED: &str = "*";
const SPACED_RESULTS: [&str; 4] = ["1 - 0", "0 - 1", "1/2 - 1/2", "½ - ½"];
/// A longer word is cut just past this, so that no line is scanned again for each of its tokens.
pub const MAX_WORD_BYTES: usize = 255;

/// Signs that stand for glyphs, with those of the standard's numbers and, from 140, of ChessBase's.
#[rustfmt::skip]
const SIGNS: [(&str, u16); 31] = [
    ("!", 1), ("?", 2), ("!!", 3), ("‼", 3), ("??", 4), ("⁇", 4), ("!?", 5), ("⁉", 5), ("?!", 6), ("⁈", 6),
    ("□", 7), ("=", 10), ("∞", 13), ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+-", 18), ("+−", 18), ("-+", 19), ("−+", 19),
    ("+--", 20), ("--+", 21), ("∆", 140), ("N", 146),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    /// A name, and a value with its escapes if the tag is whole.
    Tag(&'a str, Option<&'a str>),
    BeginComment,
    /// From a semicolon to the end of the line.
    LineComment(&'a str),
    BeginVariation,
    EndVariation,
    Glyph(u16),
    /// A move number, without leading zeros.
    Number(&'a str),
    Result(&'static str),
    /// A move with its marks, or anything else.
    Word(&'a str),
}

pub fn result_of(word: &str) -> Option<&'static str> {
    let halves = word.split_once(|symbol| is_dash(symbol) || symbol == ':');
    match halves.map_or((word.trim(), None), |(white, black)| (white.trim(), Some(black.trim()))) {
        ("1", Some("0")) => Some("1-0"),
        ("0", Some("1")) => Some("0-1"),
        ("1/2" | "½", None | Some("1/2" | "½")) | ("0.5", Some("0.5")) => Some("1/2-1/2"),
        (UNFINISHED, None) => Some(UNFINISHED),
        _ => None,
    }
}

pub fn is_pass(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@" | "–" | "—")
}

fn glyph_of(sign: &str) -> Option<u16> {
    SIGNS.iter().find(|(known, _)| *known == sign).map(|&(_, glyph)| glyph)
}

/// A word's move, which may be empty, and the glyphs for the signs after it.
pub fn split_marks(word: &str) -> (&str, [Option<u16>; 2]) {
    let core =
        word.trim_end_matches(|symbol: char| !symbol.is_alphanumeric() && !('♔'..='♟').contains(&symbol));
    if word == "N" {
        return ("", [glyph_of(word), None]);
    } else if core.len() == word.len() {
        return (word, [None; 2]);
    }
    let marks = word[core.len()..].trim_start_matches('.');
    let without_check = |marks| match glyph_of(marks) {
        Some(_) => marks,
        None => str::trim_start_matches(marks, ['+', '#', '†', '‡']),
    };
    let marks = without_check(marks);
    let verdict = marks.trim_start_matches(['!', '?']);
    let judgement = glyph_of(&marks[..(marks.len() - verdict.len()).min(2)]);
    match without_check(verdict) {
        "" => (core, [judgement, None]),
        verdict => glyph_of(verdict).map_or((word, [None; 2]), |glyph| (core, [judgement, Some(glyph)])),
    }
}

/// The first token and the text after it.
pub fn first(text: &str) -> Option<(Token<'_>, &str)> {
    let text = text.trim_start_matches(|symbol| is_gap(symbol) || matches!(symbol, '.' | '…' | ','));
    let mut symbols = text.chars();
    let (initial, rest) = (symbols.next()?, symbols.as_str());
    let word = || {
        let ends_word =
            |symbol| is_gap(symbol) || matches!(symbol, '{' | '}' | '(' | ')' | '[' | ';' | '$' | ',' | '*');
        // A period ends a move, as in `e4...e5`, but belongs to `e.p.` and `0.5`.
        let mut has_period = false;
        let mut ends_move = |index: usize| {
            let head = &text[..initial.len_utf8() + index];
            !std::mem::replace(&mut has_period, true) && san::has_form(split_marks(head).0)
        };
        let end = rest.char_indices().find(|&(index, symbol)| {
            ends_word(symbol) || index >= MAX_WORD_BYTES || (matches!(symbol, '.' | '…') && ends_move(index))
        });
        text.split_at(initial.len_utf8() + end.map_or(rest.len(), |(index, _)| index))
    };
    let special = match initial {
        '{' => Some((Token::BeginComment, rest)),
        ';' => {
            let (comment, rest) = rest.split_once('\n').unwrap_or((rest, ""));
            Some((Token::LineComment(comment), rest))
        }
        '(' => Some((Token::BeginVariation, rest)),
        ')' => Some((Token::EndVariation, rest)),
        '*' => Some((Token::Result(UNFINISHED), rest)),
        '[' => tag(rest).or_else(|| {
            let (brackets, rest) = text.split_at(text.find(']').map_or(text.len(), |end| end + 1));
            Some((Token::Word(brackets), rest))
        }),
        '$' => {
            let (digits, rest) = split_digits(rest);
            digits.parse().ok().map(|glyph| (Token::Glyph(glyph), rest))
        }
        '0'..='9' | '½' => {
            let (digits, after_digits) = split_digits(text);
            // Zeros also begin castling, passes and results.
            let number = digits.trim_start_matches('0');
            let is_move_zero = digits == "0" && !after_digits.starts_with(".5");
            if (!number.is_empty() || is_move_zero) && after_digits.starts_with(['.', '…']) {
                return Some((Token::Number(number), after_digits));
            }
            let is_number = !digits.is_empty() && number == digits;
            let spaced = SPACED_RESULTS.iter().find(|result| text.starts_with(**result));
            let (word, rest) = spaced.map_or_else(word, |result| text.split_at(result.len()));
            let result = result_of(word.trim_end_matches('.'));
            let number = is_number.then_some((Token::Number(digits), after_digits));
            result.map(|result| (Token::Result(result), rest)).or(number)
        }
        _ => None,
    };
    special.or_else(|| {
        let (word, rest) = word();
        Some((Token::Word(word), rest))
    })
}

/// Whether text soon has a move numbered 2, whatever its letters for the pieces.
pub fn reaches_second_move(text: &str) -> bool {
    const TOKENS_AHEAD: usize = 4;
    let tokens = std::iter::successors(first(text), |(_, rest)| first(rest)).take(TOKENS_AHEAD);
    let mut from_number = tokens.map(|(token, _)| token).skip_while(|&token| token != Token::Number("2"));
    let Some(Token::Word(word)) = from_number.nth(1) else { return false };
    let (core, _) = split_marks(word);
    core.get(core.len().saturating_sub(2)..).and_then(Square::from_name).is_some()
}

/// Takes no digits if there are too many for a word.
fn split_digits(text: &str) -> (&str, &str) {
    let count = text.bytes().take(MAX_WORD_BYTES + 1).take_while(u8::is_ascii_digit).count();
    text.split_at(if count > MAX_WORD_BYTES { 0 } else { count })
}

/// What follows a `[`, if that is meant as a tag.
fn tag(text: &str) -> Option<(Token<'_>, &str)> {
    let text = text.trim_start_matches(is_gap);
    let (name, rest) = text.split_at(text.find(|symbol| !is_name_symbol(symbol)).unwrap_or(text.len()));
    let rest = rest.trim_start_matches(is_gap);
    let is_curly = !rest.starts_with('"');
    let Some(quoted) = rest.strip_prefix(is_quote).filter(|_| !name.is_empty()) else {
        return (name == "Event").then_some((Token::Tag(name, None), ""));
    };
    // Many programs escape neither quotes nor a last backslash, so only `"]` ends a value.
    let (mut is_escaped, mut found) = (false, (Token::Tag(name, None), ""));
    for (index, symbol) in quoted.char_indices() {
        if is_quote(symbol)
            && let Some(rest) =
                quoted[index + symbol.len_utf8()..].trim_start_matches(is_gap).strip_prefix(']')
        {
            if is_curly || (symbol == '"' && !is_escaped) {
                return Some((Token::Tag(name, Some(&quoted[..index])), rest));
            }
            found = (Token::Tag(name, Some(&quoted[..index])), rest);
        }
        is_escaped = !is_escaped && symbol == '\\';
    }
    Some(found)
}
