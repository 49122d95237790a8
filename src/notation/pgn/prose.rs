//! Tells games without tags from the titles and notes around them.

use super::signs;
use super::token::{self, Token};
use crate::chess::Position;
use crate::notation::{is_gap, parse_move, san};

/// So many moves in a row are a game, whatever stands round them.
const SURE_MOVES: usize = 4;
/// Keeps a line from being scanned again for each of its tokens.
const MOST_TOKENS: usize = 32;
const MOST_COMMENT_BYTES: usize = 1024;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum End {
    #[default]
    Line,
    Result,
    Prose,
}

/// The words at the start of a text that look like moves.
#[derive(Default)]
pub struct Run<'a> {
    /// The number of the first move, and whether an ellipsis gives that to Black.
    pub number: Option<&'a str>,
    pub has_ellipsis: bool,
    pub first_move: &'a str,
    moves: usize,
    end: End,
}

impl<'a> Run<'a> {
    pub fn at(mut text: &'a str) -> Run<'a> {
        let mut run = Run::default();
        for _ in 0..MOST_TOKENS {
            let Some((token, rest)) = token::first(text).filter(|_| run.moves < SURE_MOVES) else { break };
            text = rest;
            match token {
                // The first was the number of a game or of a page.
                Token::Number(_) if run.moves == 0 && run.number.is_some() => return Run::default(),
                Token::Number(number) if run.moves == 0 => run.number = Some(number),
                Token::Ellipsis => run.has_ellipsis |= run.moves == 0,
                Token::Word(word) => match signs::split(word).0 {
                    core if resembles_move(core) || (token::is_pass(word) && run.has_started()) => {
                        run.first_move = if run.moves == 0 { core } else { run.first_move };
                        run.moves += 1;
                    }
                    core if run.moves > 0 && token::names_no_move(core) => {}
                    _ => return Run { end: End::Prose, ..run },
                },
                Token::BeginComment => match after_comment(rest) {
                    Some(rest) => text = rest,
                    None => break,
                },
                Token::Result(_) => return Run { end: End::Result, ..run },
                Token::Tag(..) | Token::Markup | Token::LineComment(_) => break,
                Token::Number(_) | Token::Glyph(_) | Token::BeginVariation | Token::EndVariation => {}
            }
        }
        run
    }

    fn has_started(&self) -> bool {
        self.number.is_some() || self.moves > 0
    }

    /// Whether it is more than a move that a sentence starts with.
    pub fn is_play(&self) -> bool {
        self.moves >= 2 || (self.moves == 1 && self.end != End::Prose)
    }

    pub fn can_open_game(&self) -> bool {
        parse_move(&Position::start(), self.first_move, false).is_ok()
    }

    /// `heading` is what stands before it in its line.
    fn is_game(&self, heading: &str) -> bool {
        if !self.is_play() {
            return false;
        }
        // Bullets, numbers and signs alone are no heading.
        let heading = if heading.rfind(char::is_alphabetic).is_some() { heading.trim_end() } else { "" };
        let (is_numbered, is_set_off) = (self.number.is_some(), heading.is_empty() || heading.ends_with(':'));
        match (self.moves, self.end) {
            (SURE_MOVES.., _) | (_, End::Result) => true,
            (_, End::Prose) => heading.is_empty() && (is_numbered || self.can_open_game()),
            // A title may be `A4`.
            (1, End::Line) if !is_numbered => {
                heading.is_empty() && san::has_form(self.first_move) && self.can_open_game()
            }
            (1, End::Line) => is_set_off,
            (_, End::Line) => is_numbered || heading.is_empty() || (is_set_off && self.can_open_game()),
        }
    }
}

/// What follows a comment whose brace has been passed, if that ends soon.
fn after_comment(text: &str) -> Option<&str> {
    text.bytes().take(MOST_COMMENT_BYTES).position(|byte| byte == b'}').map(|end| &text[end + 1..])
}

/// In any case, in any language, or in descriptive notation, such as `P-K4`.
fn resembles_move(word: &str) -> bool {
    let is_descriptive = word.starts_with(['P', 'N', 'B', 'R', 'Q', 'K'])
        && word.contains(['-', 'x'])
        && word.chars().all(|symbol| "PNBRQKt-x12345678".contains(symbol));
    is_descriptive || san::has_loose_form(word)
}

/// Where a tag or a game without tags begins in a line, or else the end of the line.
pub fn length(text: &str) -> usize {
    let (mut rest, mut first_move) = (text, None);
    loop {
        // In a title, a semicolon hides nothing.
        rest = rest.trim_start_matches(|symbol| is_gap(symbol) || matches!(symbol, ';' | ','));
        let Some((token, after)) = token::first(rest) else { return text.len() };
        let place = text.len() - rest.len();
        match token {
            Token::Tag(..) | Token::Markup => return place,
            Token::Number(_) | Token::Word(_) => {
                first_move = if token == Token::Number("1") { Some(place) } else { first_move };
                let run = Run::at(rest);
                // The first moves may be what cannot be read.
                if let Some(first) = first_move.filter(|_| run.number == Some("2") && run.is_play()) {
                    return first;
                } else if run.is_game(&text[..place]) {
                    return first_move.filter(|_| run.number.is_some()).unwrap_or(place);
                }
            }
            _ => {}
        }
        rest = (token == Token::BeginComment).then(|| after_comment(after)).flatten().unwrap_or(after);
    }
}
