//! A game while it is being read: what its tokens mean, and where it ends.

use super::prose::Run;
use super::tags::Tags;
use super::token::{self, MAX_WORD_BYTES, Token, UNFINISHED};
use super::{MAX_ITEMS, Pgn, PgnItem, refusal, signs};
use crate::chess::{Color, Position};
use crate::error::{Error, ErrorKind, Quoted, Result};
use crate::notation::symbols::unescape;
use crate::notation::{parse_move, san};
use crate::platform::memory::growth;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Tags,
    Moves,
    /// After the result, where notes on the last move may still come.
    Over,
}

/// What stands before a move, as in `12...`.
#[derive(Clone, Copy, Default)]
struct Label {
    number: Option<i64>,
    has_ellipsis: bool,
}

/// Why a game is broken, and what was read of it.
pub struct Fault {
    pub line: u64,
    pub error: Error,
    pub partial: Option<Pgn>,
}

/// After a fault it builds nothing more, but still follows the tokens to the end of the game.
#[derive(Default)]
pub struct Draft {
    /// The line of the first token that is no comment.
    pub line: Option<u64>,
    last_line: u64,
    stage: Stage,
    /// They move into the game once that is begun.
    tags: Tags,
    has_tags: bool,
    /// Comments that may yet be followed by a tag, and so come before the start is known.
    early_comments: Vec<String>,
    pgn: Option<Pgn>,
    result: Option<&'static str>,
    fault: Option<(u64, Error)>,
    /// Whether a blank line came last, or a comment among the tags.
    follows_break: bool,
    follows_number: bool,
    label: Label,
    /// How far the main line's numbers run ahead of those of its positions, if it has any.
    number_offset: Option<i64>,
    /// Whether the moves are numbered as in `1) e4`.
    brackets_numbers: bool,
    /// The words that looked like moves, even after a fault.
    written_moves: usize,
    depth: usize,
    /// Where the outermost variation began.
    variation_line: u64,
}

fn move_or_pass(position: &Position, text: &str, chess960: bool) -> Result<PgnItem> {
    if token::is_pass(text) {
        Ok(PgnItem::Pass)
    } else {
        parse_move(position, text, chess960).map(PgnItem::Move)
    }
}

impl Draft {
    pub fn is_over(&self) -> bool {
        self.stage == Stage::Over && self.depth == 0
    }

    pub fn has_moves(&self) -> bool {
        self.stage != Stage::Tags
    }

    /// The failure that must end the input, if there was one.
    pub fn lack_of_memory(&self) -> Option<&Error> {
        self.fault.as_ref().map(|(_, error)| error).filter(|error| error.kind() == ErrorKind::OutOfResources)
    }

    pub fn note_blank_line(&mut self) {
        self.follows_break = true;
    }

    /// Whether a token belongs to whatever comes after this game. `text` starts with the token.
    pub fn ends_before(&self, token: Token, text: &str, line: u64) -> bool {
        match (self.stage, token) {
            (_, Token::BeginComment | Token::LineComment(_)) => false,
            (Stage::Moves | Stage::Over, Token::Tag(..) | Token::Markup) => true,
            _ if self.is_over() => !self.goes_on_after_result(token, text, line),
            // Some programs leave blank lines among the tags, and some games have no moves.
            (Stage::Tags, Token::Tag(name, _)) if self.has_tags => {
                let has_it = |tags: &Tags| tags.get(name).is_some();
                (self.follows_break || name == "Event")
                    && (has_it(&self.tags) || self.pgn.as_ref().is_some_and(|pgn| has_it(&pgn.tags)))
            }
            (Stage::Moves, Token::Number("1")) => {
                // A list of openings has a game on each line.
                let is_apart = self.follows_break || (!self.has_tags && line > self.last_line);
                is_apart && self.depth == 0 && self.written_moves >= 2
            }
            _ => false,
        }
    }

    /// People add variations and glyphs after the result, and use a star for a footnote.
    fn goes_on_after_result(&self, token: Token, text: &str, line: u64) -> bool {
        let is_in_same_line = line == self.last_line;
        match token {
            Token::Glyph(_) => return true,
            Token::Result(result) => return is_in_same_line && self.result == Some(result),
            Token::Word(word) if signs::split(word).0.is_empty() => return is_in_same_line,
            Token::EndVariation => return false,
            _ => {}
        }
        let run = Run::at(text);
        let begins_game = match run.number {
            Some(number) => number == "1" && !run.has_ellipsis,
            None => run.can_open_game() && !(is_in_same_line && self.number_offset.is_some()),
        };
        let is_legal = || match &self.pgn {
            Some(pgn) if self.fault.is_none() => {
                parse_move(pgn.end.position(), run.first_move, pgn.chess960).is_ok()
            }
            _ => true,
        };
        run.is_play() && (token == Token::BeginVariation || (!begins_game && is_legal()))
    }

    /// Whether the game is over and ended in this line, so that the rest of the line is about it.
    pub fn ended_in(&self, line: u64) -> bool {
        self.is_over() && self.last_line == line
    }

    /// Keeps the first fault, unless memory has run out.
    pub fn fail(&mut self, line: u64, error: Error) {
        if self.fault.is_none() || error.kind() == ErrorKind::OutOfResources {
            self.fault = Some((line, error));
        }
    }

    pub fn take(&mut self, token: Token, line: u64) {
        self.last_line = line;
        if let Err(error) = self.follow(token, line) {
            self.fail(line, error);
        }
        (self.follows_break, self.follows_number) = (false, matches!(token, Token::Number(_)));
    }

    pub fn take_comment(&mut self, text: String, line: u64) {
        let is_early = self.stage == Stage::Tags && self.pgn.is_none() && self.fault.is_none();
        let taken = if is_early && self.early_comments.len() < MAX_ITEMS {
            self.follows_break = true;
            growth::push(&mut self.early_comments, text)
        } else {
            self.push(PgnItem::Comment(text))
        };
        if let Err(error) = taken {
            self.fail(line, error);
        }
    }

    /// Takes the comments of a draft that has nothing else.
    pub fn adopt(&mut self, notes: Draft) {
        notes.early_comments.into_iter().for_each(|text| self.take_comment(text, notes.last_line));
        if let Some((line, error)) = notes.fault {
            self.fail(line, error);
        }
    }

    fn follow(&mut self, token: Token, line: u64) -> Result<()> {
        match token {
            Token::Tag(name, value) => {
                if self.pgn.is_some() {
                    self.fail(line, refusal("text that is no comment stands among the tags"));
                }
                self.has_tags = true;
                // A broken game needs only the names, and its values could fill a gigabyte.
                self.tags
                    .add(name, &unescape(value.filter(|_| self.fault.is_none()).unwrap_or_default())?)?;
                value
                    .map(drop)
                    .ok_or_else(|| refusal(format!("the tag is not of the form [{name} \"value\"]")))
            }
            Token::BeginComment | Token::LineComment(_) | Token::Markup => Ok(()),
            Token::BeginVariation => {
                if self.depth == 0 {
                    self.variation_line = line;
                }
                (self.depth, self.label) = (self.depth + 1, Label::default());
                self.push(PgnItem::BeginVariation)
            }
            Token::EndVariation if self.follows_number && (self.depth == 0 || self.brackets_numbers) => {
                self.brackets_numbers = true;
                Ok(())
            }
            Token::EndVariation => {
                (self.depth, self.label) = (self.depth.saturating_sub(1), Label::default());
                self.build(Pgn::end_variation)
            }
            Token::Glyph(glyph) => self.push(PgnItem::Glyph(glyph)),
            Token::Number(number) => {
                self.label = Label { number: number.parse::<u32>().ok().map(i64::from), has_ellipsis: false };
                self.enter_moves()
            }
            Token::Ellipsis => {
                self.label.has_ellipsis = true;
                Ok(())
            }
            Token::Result(UNFINISHED) if self.depth > 0 => Ok(()),
            Token::Result(result) if self.depth > 0 => {
                self.push(PgnItem::Comment(growth::copy_text(result)?))
            }
            Token::Result(result) => {
                (self.stage, self.result) = (Stage::Over, Some(result));
                Ok(())
            }
            Token::Word(word) if word.starts_with('[') => {
                Err(refusal(format!("{} is not a tag of the form [Name \"value\"]", Quoted(word))))
            }
            Token::Word(word) if word.len() > MAX_WORD_BYTES => {
                Err(refusal(format!("the word {} is longer than 255 bytes", Quoted(word))))
            }
            Token::Word(word) => self.take_word(word),
        }
    }

    /// A result that the main line goes on after was none, and is kept as a comment.
    fn enter_moves(&mut self) -> Result<()> {
        if self.stage == Stage::Over && self.depth > 0 {
            return Ok(());
        }
        self.stage = Stage::Moves;
        self.result.take().map_or(Ok(()), |result| self.push(PgnItem::Comment(growth::copy_text(result)?)))
    }

    fn take_word(&mut self, word: &str) -> Result<()> {
        let (text, glyphs) =
            if token::is_pass(word) { (word, Default::default()) } else { signs::split(word) };
        if !token::names_no_move(text) {
            self.take_move(word, text)?;
        }
        self.build(|pgn| {
            let mover = !pgn.end.position().side_to_move();
            glyphs.after_move_of(mover).try_for_each(|glyph| pgn.push(PgnItem::Glyph(glyph)))
        })
    }

    fn take_move(&mut self, word: &str, text: &str) -> Result<()> {
        if self.is_over() {
            self.enter_moves()?;
        }
        let (label, offset) = (std::mem::take(&mut self.label), self.number_offset.unwrap_or(0));
        let (is_in_main_line, mut is_result, mut number) = (self.depth == 0, false, None);
        let built = self.build(|pgn| {
            if label.continues_line(pgn, text, offset) {
                pgn.repeat_replaced_move()?;
            }
            let position = pgn.end.position();
            let (side, fullmove) = (position.side_to_move(), position.fullmove_number());
            match move_or_pass(position, text, pgn.chess960) {
                Ok(item) => pgn.push(item).map(|()| number = Some(i64::from(fullmove))),
                // A forfeit may be written as `0-0`, in the tag and after the moves.
                Err(_) if is_in_main_line && pgn.tag("Result") == Some(word) => {
                    is_result = true;
                    Ok(())
                }
                Err(error) => Err(error.at(format_args!("{side}'s move {fullmove}"))),
            }
        });
        if let Some((written, number)) = label.number.zip(number).filter(|_| is_in_main_line) {
            self.number_offset = Some(written - number);
        }
        if is_result {
            self.stage = Stage::Over;
        } else if number.is_some() || san::has_loose_form(text) {
            self.written_moves += 1;
            self.enter_moves()?;
        }
        built
    }

    fn push(&mut self, item: PgnItem) -> Result<()> {
        self.build(|pgn| pgn.push(item))
    }

    /// Changes the game, which the first change makes from the tags, unless there has been a fault.
    fn build(&mut self, change: impl FnOnce(&mut Pgn) -> Result<()>) -> Result<()> {
        if self.pgn.is_none() && self.fault.is_none() {
            self.begin();
        }
        self.pgn.as_mut().filter(|_| self.fault.is_none()).map_or(Ok(()), change)
    }

    fn begin(&mut self) {
        let begun = self.tags.start().and_then(|(start, chess960)| {
            let pgn = self.pgn.insert(Pgn::starting(std::mem::take(&mut self.tags), start, chess960));
            std::mem::take(&mut self.early_comments)
                .into_iter()
                .try_for_each(|text| pgn.push(PgnItem::Comment(text)))
        });
        if let Err(error) = begun {
            self.fail(self.line.unwrap_or(self.last_line), error);
        }
    }

    pub fn finish(mut self) -> std::result::Result<Pgn, Box<Fault>> {
        if self.depth > 0 {
            self.fail(self.variation_line, refusal("a variation lacks its ')'"));
        }
        let result = self.result.filter(|&result| result != UNFINISHED);
        let ended = self.build(|pgn| match result {
            Some(result) if pgn.result() == UNFINISHED => {
                pgn.tags.put("Result", result);
                Ok(())
            }
            // The tag counts, but somebody wrote the other result too.
            Some(result) if pgn.result() != result => pgn.push(PgnItem::Comment(result.into())),
            _ => Ok(()),
        });
        if let Err(error) = ended {
            self.fail(self.last_line, error);
        }
        match (self.fault, self.pgn) {
            (None, Some(pgn)) => Ok(pgn),
            (Some((line, error)), partial) => Err(Box::new(Fault { line, error, partial })),
            (None, None) => unreachable!("building leaves a game or a fault"),
        }
    }
}

impl Label {
    /// Whether a move begins a variation that goes on after the last move, as in `4. d3 (4... O-O)`,
    /// and does not replace it. Numbers are often wrong, so they decide only what legality leaves open.
    fn continues_line(self, pgn: &Pgn, text: &str, offset: i64) -> bool {
        let Some(after) = pgn.end.position_just_left() else { return false };
        let next_number = i64::from(after.fullmove_number()) + offset;
        let (says_after, says_before) = match after.side_to_move() {
            Color::Black => (self.has_ellipsis, self.number.is_some()),
            Color::White => (
                !self.has_ellipsis && self.number == Some(next_number),
                self.has_ellipsis || self.number == Some(next_number - 1),
            ),
        };
        let fits = |position| move_or_pass(position, text, pgn.chess960).is_ok();
        if says_after {
            fits(after) || !fits(pgn.end.position())
        } else {
            !says_before && !fits(pgn.end.position()) && fits(after)
        }
    }
}
