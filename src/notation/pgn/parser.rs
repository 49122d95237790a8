//! Cuts lines of PGN into games. It can stop after any line and go on when there are more.

use super::comment::check_comment;
use super::draft::Draft;
use super::passage::Passage;
use super::token::{self, Token};
use super::{MAX_TEXT_BYTES, Pgn, refusal};
use crate::error::{Error, Result};
use crate::notation::lines::Lines;
use crate::notation::symbols::is_gap;

const MAX_GAME_BYTES: usize = 16 << 20;

/// A game, whole or broken.
pub struct Entry {
    /// Where it begins, or where its fault is.
    pub line: u64,
    pub text: String,
    pub game: Result<Pgn>,
}

#[derive(Default)]
pub struct Parser {
    passage: Passage,
    /// How much of the passage has been read, unless it is done with.
    offset: Option<usize>,
    game: Gathering,
    /// A fault that showed just as a whole game ended.
    waiting: Option<Entry>,
    /// The first line that was passed over, for as long as there has been no game.
    first_prose: Option<u64>,
    has_found_game: bool,
}

/// All that belongs to one game.
#[derive(Default)]
struct Gathering {
    draft: Draft,
    text: String,
    /// A comment that awaits its brace, and the line that it began on.
    comment: Option<(String, u64)>,
    /// Whether the last line, within that comment, looked like the end of a game.
    may_have_ended: bool,
    /// Whether it has been given out as broken, so that only its end is left to find.
    is_reported: bool,
}

impl Parser {
    /// The next game, if the lines that are in hold all of it.
    pub fn next(&mut self, lines: &mut Lines) -> Option<Entry> {
        if let Some(entry) = self.waiting.take() {
            return Some(entry);
        }
        loop {
            if self.offset.is_none() {
                match self.passage.advance(lines) {
                    Some(Ok(())) => self.offset = Some(0),
                    Some(Err(error)) => return Some(self.lose_line(error)),
                    None if lines.has_ended() => return self.close().or_else(|| self.object_to_prose()),
                    None => return None,
                }
            }
            let offset = self.offset.take().unwrap_or_default();
            let Passage { text, line, .. } = &self.passage;
            if let Some(rest) = self.game.read(&text[offset..], offset == 0, *line) {
                self.offset = Some(text.len() - rest.len());
                if let Some(entry) = self.close() {
                    return Some(entry);
                }
            }
        }
    }

    /// A line that cannot be read is reported at once, as it may never end. It breaks the game that it
    /// stands in, and no other.
    fn lose_line(&mut self, error: Error) -> Entry {
        self.has_found_game = true;
        let line = self.passage.line;
        let game = &mut self.game;
        if game.draft.is_surely_game() && !game.draft.is_over() {
            game.draft.fail(line, error.clone());
            game.draft.note_blank_line();
            (game.comment, game.is_reported) = (None, true);
            return Entry { line, text: std::mem::take(&mut game.text), game: Err(error) };
        }
        let fault = Entry { line, text: String::new(), game: Err(error) };
        let Some(finished) = self.close() else { return fault };
        self.waiting = Some(fault);
        finished
    }

    fn close(&mut self) -> Option<Entry> {
        let Gathering { mut draft, mut text, comment, is_reported, .. } = std::mem::take(&mut self.game);
        let first_line = draft.line.filter(|_| !is_reported)?;
        if !draft.is_surely_game() {
            self.first_prose.get_or_insert(first_line);
            return None;
        }
        if let Some((_, line)) = comment {
            draft.fail(line, refusal("a comment lacks its '}'"));
        }
        self.has_found_game = true;
        text.truncate(text.trim_end().len());
        Some(match draft.finish() {
            Ok(pgn) => Entry { line: first_line, text, game: Ok(pgn) },
            Err((line, error)) => Entry { line, text, game: Err(error) },
        })
    }

    fn object_to_prose(&mut self) -> Option<Entry> {
        let line = self.first_prose.take().filter(|_| !self.has_found_game)?;
        Some(Entry { line, text: String::new(), game: Err(refusal("the text is not PGN: it holds no game")) })
    }
}

impl Gathering {
    /// Reads to the end of a line. If the game ends sooner, it returns what is left.
    fn read<'a>(&mut self, text: &'a str, is_whole_line: bool, line: u64) -> Option<&'a str> {
        let left = if is_whole_line { self.read_line(text, line) } else { self.read_tokens(text, line) };
        let used = &text[..text.len() - left.map_or(0, str::len)];
        if self.text.len() + used.len() > MAX_GAME_BYTES {
            self.draft.fail(line, refusal("the game is longer than 16 MiB"));
        } else if self.draft.line.is_some() {
            self.text.push_str(if self.text.is_empty() { used.trim_start_matches(is_gap) } else { used });
            self.text.push('\n');
        }
        left
    }

    fn read_line<'a>(&mut self, text: &'a str, line: u64) -> Option<&'a str> {
        let is_blank = text.chars().all(is_gap);
        if self.comment.is_some() {
            // Without this, one lost brace would swallow the games after it.
            let is_tag = text.trim_start_matches('\u{feff}').starts_with('[')
                && matches!(token::first(text), Some((Token::Tag(_, Some(_)), _)));
            if is_tag && (self.may_have_ended || !self.draft.is_surely_game()) {
                return Some(text);
            }
        } else if is_blank {
            self.draft.note_blank_line();
            return self.draft.is_over().then_some(text);
        } else if text.trim_start_matches('\u{feff}').starts_with('%') {
            return None;
        }
        let left = self.read_tokens(text, line);
        let ends_in_result = || text.split_whitespace().next_back().and_then(token::result_of).is_some();
        self.may_have_ended = self.comment.is_some() && (is_blank || ends_in_result());
        left
    }

    fn read_tokens<'a>(&mut self, mut text: &'a str, line: u64) -> Option<&'a str> {
        loop {
            if self.comment.is_some() {
                text = self.read_comment(text)?;
            }
            let (token, rest) = token::first(text)?;
            if self.draft.ends_before(token, line) {
                return Some(text);
            }
            self.draft.take(token, line);
            match token {
                Token::BeginComment => self.comment = Some((String::new(), line)),
                Token::LineComment(comment) => self.draft.take_comment(comment.into(), line),
                _ => {}
            }
            self.draft.reconsider(rest);
            if self.draft.is_prose() {
                return Some(&rest[rest.find('[').unwrap_or(rest.len())..]);
            }
            text = rest;
        }
    }

    /// Returns the text after the comment, if that ends here.
    fn read_comment<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let (mut comment, line) = self.comment.take()?;
        let (part, rest) = text.split_once('}').map_or((text, None), |(part, rest)| (part, Some(rest)));
        if comment.len() <= MAX_TEXT_BYTES {
            comment.push_str(if comment.is_empty() { part.trim_start_matches(' ') } else { part });
            comment.extend(rest.is_none().then_some(' '));
        }
        if let Err(error) = check_comment(&comment) {
            self.draft.fail(line, error);
        }
        match rest {
            Some(_) => self.draft.take_comment(comment, line),
            None => self.comment = Some((comment, line)),
        }
        rest
    }
}
