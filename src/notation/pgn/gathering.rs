//! Gathers the lines of one game, with the comments before it.

use super::comment::check_comment;
use super::draft::Draft;
use super::token::{self, Token};
use super::{MAX_TEXT_BYTES, refusal};
use crate::error::{Error, Result};
use crate::notation::symbols::is_gap;
use crate::platform::memory::growth;

pub const MAX_GAME_BYTES: usize = 16 << 20;

/// Where a game stood in the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub first_line: u64,
    pub last_line: u64,
    pub ending: Ending,
}

/// What ended a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    Result,
    /// The next game, or a blank line and the end of the input.
    #[default]
    Gap,
    /// The input ended straight after a line of it, or within one.
    LastLine,
    PartOfLine,
    /// It is too long for its text to be kept whole.
    Limit,
}

#[derive(Default)]
pub struct Gathering {
    pub draft: Draft,
    pub text: String,
    pub extent: Extent,
    /// What was passed over before it, and its own `%` lines.
    pub preamble: String,
    pub escaped_lines: String,
    /// A comment that awaits its brace, and the line that it began on.
    comment: Option<(String, u64)>,
    /// Whether the last line, within that comment, looked like the end of a game.
    may_have_ended: bool,
    /// Whether it has been given out as broken, so that only its end is left to find.
    pub is_reported: bool,
}

impl Gathering {
    /// Whether it has more than comments.
    pub fn has_begun(&self) -> bool {
        self.draft.line.is_some()
    }

    pub fn is_in_comment(&self) -> bool {
        self.comment.is_some()
    }

    /// Without this, one lost brace would swallow the games after it.
    pub fn loses_comment_at(&self, line: &str) -> bool {
        self.is_in_comment()
            && (self.may_have_ended || !self.has_begun())
            && line.trim_start_matches('\u{feff}').starts_with('[')
            && matches!(token::first(line), Some((Token::Tag(_, Some(_)), _)))
    }

    /// Breaks the game if a comment is open.
    pub fn end_comment(&mut self) {
        if let Some((_, line)) = self.comment.take() {
            self.draft.fail(line, refusal("a comment lacks its '}'"));
        }
    }

    /// Breaks the game at a line that cannot be had.
    pub fn lose_line(&mut self, line: u64, error: Error) {
        self.draft.fail(line, error);
        self.draft.note_blank_line();
        (self.comment, self.is_reported, self.extent.ending) = (None, true, Ending::Limit);
    }

    /// Takes the comments that follow the game.
    pub fn adopt(&mut self, notes: Gathering) -> Result<()> {
        self.draft.adopt(notes.draft);
        self.record("", notes.extent.first_line)?;
        self.record(notes.text.trim_end(), notes.extent.first_line)?;
        self.extent.last_line = notes.extent.last_line;
        Ok(())
    }

    /// Adds to the text as it stood.
    pub fn record(&mut self, text: &str, line: u64) -> Result<()> {
        let text = if self.text.is_empty() { text.trim_start_matches(is_gap) } else { text };
        if self.text.len() + text.len() > MAX_GAME_BYTES {
            self.draft.fail(line, refusal("the game is longer than 16 MiB"));
            self.extent.ending = Ending::Limit;
            return Ok(());
        }
        if !text.chars().all(is_gap) {
            self.extent.first_line = if self.text.is_empty() { line } else { self.extent.first_line };
            // Only a tag is spread over lines.
            self.extent.last_line = line + text.bytes().filter(|&byte| byte == b'\n').count() as u64;
        } else if self.text.is_empty() {
            return Ok(());
        }
        growth::append(&mut self.text, &[text, "\n"])
    }

    /// Reads to the end of a line. If the game ends sooner or has not begun, it returns what is left.
    pub fn read<'a>(&mut self, text: &'a str, line: u64) -> Result<Option<&'a str>> {
        let left = self.read_tokens(text, line);
        let ends_in_result =
            || text.split_whitespace().next_back().is_none_or(|word| token::result_of(word).is_some());
        self.may_have_ended = self.is_in_comment() && ends_in_result();
        let used = &text[..text.len() - left.map_or(0, str::len)];
        if left.is_none() || !used.is_empty() {
            self.record(used, line)?;
        }
        self.draft.lack_of_memory().map_or(Ok(left), |error| Err(error.clone()))
    }

    fn read_tokens<'a>(&mut self, mut text: &'a str, line: u64) -> Option<&'a str> {
        loop {
            if self.comment.is_some() {
                text = self.read_comment(text)?;
            }
            let (token, rest) = token::first(text)?;
            match token {
                Token::BeginComment => self.comment = Some((String::new(), line)),
                Token::LineComment(_) => {}
                _ if !self.has_begun() || self.draft.ends_before(token, text, line) => return Some(text),
                _ => {}
            }
            self.draft.take(token, line);
            if let Token::LineComment(comment) = token {
                self.take_comment(comment, line);
            }
            text = rest;
        }
    }

    pub fn take_comment(&mut self, comment: &str, line: u64) {
        match check_comment(comment).and_then(|()| growth::copy_text(comment)) {
            Ok(comment) => self.draft.take_comment(comment, line),
            Err(error) => self.draft.fail(line, error),
        }
    }

    /// Returns the text after the comment, if that ends here.
    fn read_comment<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let (mut comment, line) = self.comment.take()?;
        let (part, rest) = text.split_once('}').map_or((text, None), |(part, rest)| (part, Some(rest)));
        let part = if comment.is_empty() { part.trim_start_matches(' ') } else { part };
        let parts = [part, if rest.is_none() { " " } else { "" }];
        let added =
            if comment.len() <= MAX_TEXT_BYTES { growth::append(&mut comment, &parts) } else { Ok(()) };
        if let Err(error) = added.and_then(|()| check_comment(&comment)) {
            self.draft.fail(line, error);
        }
        match rest {
            Some(_) => self.draft.take_comment(comment, line),
            None => self.comment = Some((comment, line)),
        }
        rest
    }
}
