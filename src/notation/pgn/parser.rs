//! Cuts lines of PGN into games. It can stop after any line and go on when there are more.

use std::collections::VecDeque;
use std::mem::take;

use super::gathering::{Ending, Extent, Gathering, MAX_GAME_BYTES};
use super::passage::Passage;
use super::token::{self, Token};
use super::{Pgn, prose, refusal};
use crate::error::{Error, ErrorKind, Result};
use crate::notation::lines::Lines;
use crate::notation::symbols::is_gap;
use crate::platform::memory::growth;

/// A game, whole or broken.
pub struct Entry {
    /// Where it begins, or where its fault is.
    pub line: u64,
    pub text: String,
    pub skipped_text: String,
    pub extent: Extent,
    pub game: Result<Pgn>,
    /// What a broken game has before its fault.
    pub partial: Option<Pgn>,
}

impl Entry {
    /// For a fault outside any game.
    fn fault(line: u64, error: Error, ending: Ending) -> Entry {
        let extent = Extent { first_line: line, last_line: line, ending };
        Entry {
            line,
            text: String::new(),
            skipped_text: String::new(),
            extent,
            game: Err(error),
            partial: None,
        }
    }
}

#[derive(Default)]
pub struct Parser {
    passage: Passage,
    /// How much of the passage has been read, unless it is done with.
    offset: Option<usize>,
    /// Why the passage has replacement characters, until a game has been blamed for them.
    garbling: Option<Error>,
    games: Games,
}

/// The games that are under way, and the text between them.
#[derive(Default)]
struct Games {
    /// Never more than a few.
    ready: VecDeque<Entry>,
    /// One that has ended, but may still be followed by comments on it.
    held: Option<Gathering>,
    current: Gathering,
    /// What was passed over since the last game began.
    skipped: String,
    /// The first line that was passed over, for as long as there has been no game.
    first_prose: Option<u64>,
    has_found_game: bool,
}

impl Parser {
    /// The next game, if the lines that are in hold all of it. It fails only for lack of memory.
    pub fn next(&mut self, lines: &mut Lines) -> Result<Option<Entry>> {
        let games = &mut self.games;
        while games.ready.is_empty() {
            let is_new = self.offset.is_none();
            if is_new {
                match self.passage.advance(lines) {
                    Some(Ok(())) => {}
                    Some(Err(error)) if error.kind() == ErrorKind::OutOfResources => return Err(error),
                    Some(Err(error)) if !self.passage.text.is_empty() => self.garbling = Some(error),
                    Some(Err(error)) => {
                        games.lose_line(self.passage.line, error)?;
                        continue;
                    }
                    None => {
                        if lines.has_ended() {
                            games.finish(lines)?
                        } else {
                            games.pause(lines)?
                        }
                        break;
                    }
                }
            }
            let (Passage { text, line, .. }, start) = (&self.passage, self.offset.take().unwrap_or_default());
            let left = if is_new { games.read_line(text, *line) } else { games.read(&text[start..], *line) }?;
            self.offset = left.map(|left| text.len() - left.len());
            let is_garbled =
                |_: &mut Error| text[start..self.offset.unwrap_or(text.len())].contains('\u{fffd}');
            if let Some(error) = self.garbling.take_if(is_garbled) {
                games.blame(*line, error)?;
            }
        }
        Ok(games.ready.pop_front())
    }

    /// What was passed over after the last game.
    pub fn take_skipped_text(&mut self) -> String {
        take(&mut self.games.skipped)
    }
}

impl Games {
    fn read_line<'a>(&mut self, text: &'a str, line: u64) -> Result<Option<&'a str>> {
        let is_in_game = self.current.has_begun() && !self.current.draft.is_over();
        if self.current.loses_comment_at(text) {
            self.give_out_all()?;
        } else if self.current.is_in_comment() {
            // Nothing at the start of a line means anything there.
        } else if text.chars().all(is_gap) {
            self.current.draft.note_blank_line();
            if self.current.draft.is_over() {
                self.hold();
            } else if !is_in_game && self.skipped.is_empty() {
                self.give_notes_to_held()?;
            }
        } else if text.trim_start_matches('\u{feff}').starts_with('%') {
            let game = &mut self.current;
            if !is_in_game {
                return self.skip(text, line).map(|()| None);
            }
            game.record(text, line)?;
            if game.extent.ending != Ending::Limit {
                growth::append(&mut game.escaped_lines, &[text, "\n"])?;
            }
            return Ok(None);
        }
        self.read(text, line)
    }

    /// Reads a line up to where a game begins or ends, and returns what is left.
    fn read<'a>(&mut self, text: &'a str, line: u64) -> Result<Option<&'a str>> {
        let Some(left) = self.current.read(text, line)? else { return Ok(None) };
        if self.current.has_begun() {
            self.hold();
            return Ok(Some(left));
        } else if let Some((Token::Markup, rest)) = token::first(left) {
            return Ok(Some(rest));
        }
        let (prose, rest) = left.split_at(prose::length(left));
        if token::first(prose).is_none() && !rest.is_empty() {
            self.begin(line)?;
            return Ok(Some(left));
        }
        match &mut self.held {
            // Such as the last word of `1-0 time`.
            Some(game) if game.draft.ended_in(line) && rest.is_empty() => {
                game.take_comment(prose, line);
                game.text.pop();
                game.record(prose, line)?;
            }
            _ => {
                self.first_prose.get_or_insert(line);
                self.skip(prose, line)?;
            }
        }
        if !rest.is_empty() && !matches!(token::first(rest), Some((Token::Markup, _))) {
            self.begin(line)?;
        }
        Ok(Some(rest).filter(|rest| !rest.is_empty()))
    }

    fn begin(&mut self, line: u64) -> Result<()> {
        self.give_out_held()?;
        (self.current.draft.line, self.current.preamble) = (Some(line), take(&mut self.skipped));
        self.has_found_game = true;
        Ok(())
    }

    fn skip(&mut self, text: &str, line: u64) -> Result<()> {
        if self.skipped.len() + text.len() > MAX_GAME_BYTES {
            self.give_out_held()?;
            let error = refusal("more than 16 MiB of text holds no game");
            let skipped_text = take(&mut self.skipped);
            self.ready.push_back(Entry { skipped_text, ..Entry::fault(line, error, Ending::Gap) });
        }
        growth::append(&mut self.skipped, &[text.trim_matches(is_gap), "\n"])
    }

    fn hold(&mut self) {
        self.held = Some(take(&mut self.current)).filter(|game| !game.is_reported);
    }

    fn give_notes_to_held(&mut self) -> Result<()> {
        match &mut self.held {
            Some(game) if !self.current.text.is_empty() => game.adopt(take(&mut self.current)),
            _ => Ok(()),
        }
    }

    /// Bytes that could not be decoded break the game that has them.
    fn blame(&mut self, line: u64, error: Error) -> Result<()> {
        let has_line = |game: &&mut Gathering| game.extent.last_line >= line;
        if let Some(game) = Some(&mut self.current).filter(has_line).or(self.held.as_mut().filter(has_line)) {
            game.draft.fail(line, error);
            return Ok(());
        }
        self.give_out_held()?;
        self.ready.push_back(Entry::fault(line, error, Ending::Gap));
        Ok(())
    }

    /// A line that cannot be read is reported at once, as it may never end. It breaks the game that it
    /// stands in, and no other.
    fn lose_line(&mut self, line: u64, error: Error) -> Result<()> {
        self.has_found_game = true;
        let (mut entry, game) = (Entry::fault(line, error.clone(), Ending::Limit), &mut self.current);
        if game.has_begun() && !game.draft.is_over() {
            game.lose_line(line, error);
            (entry.text, entry.skipped_text) = (take(&mut game.text), take(&mut game.preamble));
            entry.extent.first_line = game.extent.first_line;
        } else if game.has_begun() || game.is_in_comment() {
            self.give_out_all()?;
        } else {
            self.give_out_held()?;
        }
        self.ready.push_back(entry);
        Ok(())
    }

    /// A host that follows a live stream should not have to wait for the next game to get this one.
    fn pause(&mut self, lines: &Lines) -> Result<()> {
        let starts_game = |byte: &u8| *byte == b'[' || byte.is_ascii_digit();
        let awaits_note = !self.current.text.is_empty() || !lines.unread().first().is_none_or(starts_game);
        if lines.has_more_at_hand || awaits_note { Ok(()) } else { self.give_out_held() }
    }

    fn finish(&mut self, lines: &Lines) -> Result<()> {
        let game = &mut self.current;
        if !game.has_begun() && !game.is_in_comment() {
            self.give_notes_to_held()?;
        } else if game.extent.ending == Ending::Gap
            && (game.extent.last_line == lines.number() || !game.draft.has_moves())
        {
            game.extent.ending = if lines.lacks_line_end() { Ending::PartOfLine } else { Ending::LastLine };
        }
        self.give_out_all()?;
        if let Some(line) = self.first_prose.take().filter(|_| !self.has_found_game) {
            self.ready.push_back(Entry::fault(
                line,
                refusal("the text is not PGN: it holds no game"),
                Ending::Gap,
            ));
        }
        Ok(())
    }

    /// Gives out the current game too, or as a broken game the comments that have none to go with.
    fn give_out_all(&mut self) -> Result<()> {
        self.give_out_held()?;
        let game = &mut self.current;
        game.end_comment();
        if !game.has_begun() {
            if game.text.is_empty() {
                return Ok(());
            }
            let cause = if self.has_found_game {
                "a comment has no game"
            } else {
                "the text is not PGN: it holds no game"
            };
            game.draft.fail(game.extent.first_line, refusal(cause));
            self.begin(self.current.extent.first_line)?;
        }
        self.hold();
        self.give_out_held()
    }

    fn give_out_held(&mut self) -> Result<()> {
        let Some(Gathering { draft, mut text, mut extent, preamble, escaped_lines, .. }) = self.held.take()
        else {
            return Ok(());
        };
        if draft.is_over() && extent.ending != Ending::Limit {
            extent.ending = Ending::Result;
        }
        text.truncate(text.trim_end().len());
        let (line, mut skipped_text) = (draft.line.unwrap_or_default(), preamble);
        let (line, game, partial) = match draft.finish() {
            Ok(pgn) => {
                growth::append(&mut skipped_text, &[&escaped_lines]).map(|()| (line, Ok(pgn), None))?
            }
            Err(fault) if fault.error.kind() == ErrorKind::OutOfResources => return Err(fault.error),
            Err(fault) => (fault.line, Err(fault.error), fault.partial),
        };
        self.ready.push_back(Entry { line, text, skipped_text, extent, game, partial });
        Ok(())
    }
}
