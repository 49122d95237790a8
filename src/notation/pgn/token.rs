//! The tokens of a line of PGN.

use super::signs;
use super::tags::is_name_symbol;
use crate::notation::san;
use crate::notation::symbols::{is_dash, is_gap, is_quote};

pub const UNFINISHED: &str = "*";
/// What forums and chats put round a game.
const MARKUP_NAMES: [&str; 3] = ["pgn", "code", "pre"];
/// A longer word is cut just past this, so that no line is scanned again for each of its tokens.
pub const MAX_WORD_BYTES: usize = 255;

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
    /// Before a move, it says that the move is Black's.
    Ellipsis,
    Result(&'static str),
    /// Such as `[pgn]` and `[/pgn]`.
    Markup,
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

/// Whether what is left of a word without its signs is nothing, or only says that a capture was en passant.
pub fn names_no_move(core: &str) -> bool {
    ["", "ep", "e.p", "e. p"].iter().any(|known| known.eq_ignore_ascii_case(core))
}

/// The first token and the text after it.
pub fn first(whole: &str) -> Option<(Token<'_>, &str)> {
    let text = whole.trim_start_matches(|symbol| is_gap(symbol) || matches!(symbol, '.' | '…' | ','));
    let lead = &whole[..whole.len() - text.len()];
    if lead.len() > 1 && (lead.contains('…') || lead.matches('.').nth(1).is_some()) {
        return Some((Token::Ellipsis, text));
    }
    let mut symbols = text.chars();
    let (initial, rest) = (symbols.next()?, symbols.as_str());
    let special = match initial {
        '{' => Some((Token::BeginComment, rest)),
        ';' => {
            let (comment, rest) = rest.split_once('\n').unwrap_or((rest, ""));
            Some((Token::LineComment(comment), rest))
        }
        '(' => remark(rest).or(Some((Token::BeginVariation, rest))),
        ')' => Some((Token::EndVariation, rest)),
        '*' => Some((Token::Result(UNFINISHED), rest)),
        '[' => markup(rest, ']').or_else(|| tag(rest)).or_else(|| {
            let (brackets, rest) = text.split_at(text.find(']').map_or(text.len(), |end| end + 1));
            Some((Token::Word(brackets), rest))
        }),
        '<' => markup(rest, '>'),
        '`' => text.strip_prefix("```").map(|rest| (Token::Markup, rest.strip_prefix("pgn").unwrap_or(rest))),
        '$' => {
            let (digits, rest) = split_digits(rest);
            digits.parse().ok().map(|glyph| (Token::Glyph(glyph), rest))
        }
        '0'..='9' | '½' => number_or_result(text),
        'e' if rest.starts_with(". p.") => Some((Token::Word(&text[..5]), &text[5..])),
        _ if initial.is_ascii() => None,
        // A sign may stand hard before its move, as in `∆Nf3`.
        _ => signs::first_sign(text)
            .filter(|(_, rest)| rest.starts_with(|symbol: char| symbol.is_ascii_alphanumeric()))
            .map(|(_, rest)| (Token::Word(&text[..text.len() - rest.len()]), rest)),
    };
    special.or_else(|| {
        let (word, rest) = split_word(text);
        Some((Token::Word(word), rest))
    })
}

/// Takes at least one character.
fn split_word(text: &str) -> (&str, &str) {
    let is_move = |head: &str| san::has_loose_form(signs::split(head).0);
    // The brackets of `e8(Q)` begin no variation.
    let is_promotion = |start: usize| {
        matches!(text.as_bytes()[start..], [b'1' | b'8', b'(', b'Q' | b'R' | b'B' | b'N', b')', ..])
            && text.starts_with(|file| ('a'..='h').contains(&file))
    };
    let mut has_period = false;
    let ends_word = |&(index, symbol): &(usize, char)| match symbol {
        _ if index > MAX_WORD_BYTES => true,
        '{' | '}' | '[' | ';' | '$' | ',' | '*' | '`' => true,
        '(' => !is_promotion(index - 1),
        ')' => !index.checked_sub(3).is_some_and(is_promotion),
        '<' => markup(&text[index + 1..], '>').is_some(),
        // A period ends a move, as in `e4...e5`, but belongs to `e.p.` and `0.5`.
        '.' | '…' => !std::mem::replace(&mut has_period, true) && is_move(&text[..index]),
        // So does a result, as in `Qh4#0-1`.
        '0' | '1' | '½' => index > 1 && result(&text[index..]).is_some() && is_move(&text[..index]),
        _ => is_gap(symbol),
    };
    text.split_at(text.char_indices().skip(1).find(ends_word).map_or(text.len(), |(index, _)| index))
}

/// A result at the start of the text, with any dash and with or without spaces round that.
fn result(text: &str) -> Option<(Token<'_>, &str)> {
    const MOST_SPACES: usize = 3;
    fn after_points(text: &str) -> Option<&str> {
        ["1/2", "½", "0.5", "1", "0"].iter().find_map(|points| text.strip_prefix(points))
    }
    fn after_spaces(text: &str) -> &str {
        (0..MOST_SPACES).fold(text, |text, _| text.strip_prefix(char::is_whitespace).unwrap_or(text))
    }
    let after_white = after_points(text)?;
    let after_dash = after_spaces(after_white).strip_prefix(|symbol| is_dash(symbol) || symbol == ':');
    let rest = after_dash.and_then(|rest| after_points(after_spaces(rest))).unwrap_or(after_white);
    let goes_on = |symbol: char| symbol.is_alphanumeric() || is_dash(symbol) || symbol == '/';
    let result = result_of(&text[..text.len() - rest.len()]).filter(|_| !rest.starts_with(goes_on))?;
    Some((Token::Result(result), rest))
}

fn number_or_result(text: &str) -> Option<(Token<'_>, &str)> {
    let (digits, rest) = split_digits(text);
    // Zeros also begin castling, passes and results.
    let number = digits.trim_start_matches('0');
    let is_move_zero = digits == "0" && !rest.starts_with(".5");
    if (!number.is_empty() || is_move_zero) && rest.starts_with(['.', '…']) {
        return Some((Token::Number(number), rest));
    }
    let is_number = !digits.is_empty() && number == digits;
    result(text).or(is_number.then(|| (Token::Number(digits), rest.strip_prefix(':').unwrap_or(rest))))
}

/// What follows a `(`, if the brackets hold no variation but only such as `e.p.` or `!?`.
fn remark(text: &str) -> Option<(Token<'_>, &str)> {
    const LONGEST: usize = 8;
    let end = text.bytes().take(LONGEST + 1).position(|byte| byte == b')')?;
    let word = text[..end].trim();
    (!is_pass(word) && names_no_move(signs::split(word).0)).then(|| (Token::Word(word), &text[end + 1..]))
}

/// What follows an opening bracket, if that is markup, which may have settings: `[pgn flip=1]`.
fn markup(text: &str, closing: char) -> Option<(Token<'_>, &str)> {
    let text = text.strip_prefix('/').unwrap_or(text);
    let rest = MARKUP_NAMES.iter().find_map(|name| {
        text.split_at_checked(name.len()).filter(|(start, _)| start.eq_ignore_ascii_case(name))
    });
    let rest = rest?.1;
    let (end, _) = rest.char_indices().take(MAX_WORD_BYTES).find(|&(_, symbol)| symbol == closing)?;
    let is_setting = |word: &str| word.contains('=') && !word.starts_with(is_quote);
    let has_settings =
        rest.starts_with([' ', '=']) && rest[..end].split_whitespace().next().is_some_and(is_setting);
    (end == 0 || has_settings).then(|| (Token::Markup, &rest[end + 1..]))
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
        let whole = oddly_quoted(rest).filter(|_| !name.is_empty());
        let whole = whole.map(|(value, rest)| (Token::Tag(name, Some(value)), rest));
        return whole.or((name == "Event").then_some((Token::Tag(name, None), "")));
    };
    // Many programs escape neither quotes nor a last backslash, so only `"]` ends a value.
    let (mut is_escaped, mut found) = (false, None);
    for (index, symbol) in quoted.char_indices() {
        let after = &quoted[index + symbol.len_utf8()..];
        if is_quote(symbol)
            && let Some(rest) = after.trim_start_matches(is_gap).strip_prefix(']')
        {
            found = Some((&quoted[..index], rest));
            if is_curly || (symbol == '"' && !is_escaped) {
                break;
            }
        } else if symbol == ']' && starts_with_tag(after) {
            found = found.or(Some((&quoted[..index], after)));
            break;
        }
        is_escaped = !is_escaped && symbol == '\\';
    }
    // The closing quote was forgotten.
    let unclosed = || split_at_bracket(quoted).filter(|(_, rest)| !rest.contains(is_quote));
    let (value, rest) = found.or_else(unclosed).unzip();
    Some((Token::Tag(name, value), rest.unwrap_or_default()))
}

/// At the first `]` that closes no `[` of the text.
fn split_at_bracket(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    text.split_once(|symbol| {
        depth += i32::from(symbol == '[') - i32::from(symbol == ']');
        depth < 0
    })
}

/// A value in single quotes or without its opening quote, and the text after its tag.
fn oddly_quoted(text: &str) -> Option<(&str, &str)> {
    let (value, rest) = text.split_once(']')?;
    let value = value.trim_end_matches(is_gap);
    let in_single_quotes = value.strip_prefix(['\'', '‘']).and_then(|value| value.strip_suffix(['\'', '’']));
    let unopened = value.strip_suffix(is_quote).filter(|value| !value.contains(is_quote));
    Some((in_single_quotes.or(unopened)?, rest))
}

/// Whether a name and the opening quote of a value come next, rather than the end of a tag.
fn starts_with_tag(text: &str) -> bool {
    let Some(text) = text.trim_start_matches(is_gap).strip_prefix('[') else { return false };
    let after_name = text.trim_start_matches(is_name_symbol);
    let value = after_name.strip_prefix(" \"").filter(|_| after_name.len() < text.len());
    value.is_some_and(|value| !value.trim_start_matches(is_gap).starts_with(']'))
}
