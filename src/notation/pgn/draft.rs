//! A game while it is being read: where it ends, and whether it is a game at all.

use super::tags::Tags;
use super::token::{self, MAX_WORD_BYTES, Token, UNFINISHED};
use super::{MAX_ITEMS, Pgn, PgnItem, refusal};
use crate::error::{Error, Quoted, Result};
use crate::notation::symbols::unescape;
use crate::notation::{parse_move, san};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Tags,
    Moves,
    /// After the result, where only comments still belong to the game.
    Over,
}

/// After a fault it builds nothing more, but still follows the tokens to the end of the game.
#[derive(Default)]
pub struct Draft {
    /// The line of the first token.
    pub line: Option<u64>,
    last_line: u64,
    stage: Stage,
    tags: Tags,
    has_tags: bool,
    /// Comments that may yet be followed by a tag, and so come before the start is known.
    early_comments: Vec<String>,
    pgn: Option<Pgn>,
    fault: Option<(u64, Error)>,
    /// Whether a blank line came last, or a comment among the tags.
    follows_break: bool,
    follows_number: bool,
    has_numbered_move: bool,
    has_bad_move: bool,
    /// The moves that were made, and the words that looked like moves, even after a fault.
    moves: usize,
    written_moves: usize,
    depth: usize,
    /// Where the outermost variation began.
    variation_line: u64,
}

impl Draft {
    /// Text without tags may be a title or a note, until it has shown itself to be moves.
    pub fn is_surely_game(&self) -> bool {
        self.has_tags
            || self.moves >= 2
            || (self.has_numbered_move && (self.fault.is_none() || self.has_bad_move))
    }

    pub fn is_prose(&self) -> bool {
        self.fault.is_some() && !self.is_surely_game()
    }

    /// A numbered line whose first moves cannot be read is still a game if `rest` goes on like one.
    pub fn reconsider(&mut self, rest: &str) {
        if self.is_prose() && self.stage == Stage::Moves && token::reaches_second_move(rest) {
            (self.has_numbered_move, self.has_bad_move) = (true, true);
        }
    }

    pub fn is_over(&self) -> bool {
        self.stage == Stage::Over
    }

    pub fn note_blank_line(&mut self) {
        self.follows_break = true;
    }

    /// Whether a token belongs to whatever comes after this game.
    pub fn ends_before(&self, token: Token, line: u64) -> bool {
        match (self.stage, token) {
            _ if self.line.is_none() => false,
            (_, Token::BeginComment | Token::LineComment(_)) => false,
            (Stage::Over, _) | (Stage::Moves, Token::Tag(..)) => true,
            // Some programs leave blank lines among the tags, and some games have no moves.
            (Stage::Tags, Token::Tag(name, _)) => {
                !self.has_tags || ((self.follows_break || name == "Event") && self.tags.get(name).is_some())
            }
            (Stage::Moves, Token::Number("1")) => {
                // A list of openings has a game on each line.
                let is_apart = self.follows_break || (!self.has_tags && line > self.last_line);
                is_apart && self.depth == 0 && self.written_moves >= 2
            }
            _ => false,
        }
    }

    /// Keeps the first fault.
    pub fn fail(&mut self, line: u64, error: Error) {
        self.line.get_or_insert(line);
        self.fault.get_or_insert((line, error));
    }

    pub fn take(&mut self, token: Token, line: u64) {
        self.line.get_or_insert(line);
        self.last_line = line;
        if let Err(error) = self.follow(token, line) {
            self.fail(line, error);
        }
        (self.follows_break, self.follows_number) = (false, matches!(token, Token::Number(_)));
    }

    pub fn take_comment(&mut self, text: String, line: u64) {
        let is_early = self.stage == Stage::Tags && self.pgn.is_none() && self.fault.is_none();
        if is_early && self.early_comments.len() < MAX_ITEMS {
            self.early_comments.push(text);
            self.follows_break = true;
        } else if let Err(error) = self.push(PgnItem::Comment(text)) {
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
                self.tags.add(name, &unescape(value.filter(|_| self.fault.is_none()).unwrap_or_default()))?;
                value
                    .map(drop)
                    .ok_or_else(|| refusal(format!("the tag is not of the form [{name} \"value\"]")))
            }
            Token::BeginComment | Token::LineComment(_) => Ok(()),
            Token::BeginVariation => {
                if self.depth == 0 {
                    self.variation_line = line;
                }
                self.depth += 1;
                self.push(PgnItem::BeginVariation)
            }
            Token::EndVariation => {
                self.depth = self.depth.saturating_sub(1);
                self.push(PgnItem::EndVariation)
            }
            Token::Glyph(glyph) => self.push(PgnItem::Glyph(glyph)),
            Token::Number(_) => {
                self.stage = Stage::Moves;
                Ok(())
            }
            Token::Result(UNFINISHED) if self.depth > 0 => Ok(()),
            Token::Result(result) if self.depth > 0 => self.push(PgnItem::Comment(result.into())),
            Token::Result(result) => {
                self.stage = Stage::Over;
                self.build(|pgn| {
                    if pgn.result() == UNFINISHED && result != UNFINISHED {
                        pgn.tags.put("Result", result);
                    }
                    Ok(())
                })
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

    fn take_word(&mut self, word: &str) -> Result<()> {
        // A forfeit may be written as `0-0`, in the tag and after the moves.
        let is_own_result = |pgn: &Pgn| pgn.tag("Result") == Some(word);
        let (text, glyphs) = if token::is_pass(word) { (word, [None; 2]) } else { token::split_marks(word) };
        let (mut has_moved, is_in_main_line, mut is_result) = (false, self.depth == 0, false);
        let built = self.build(|pgn| {
            let position = pgn.end.position();
            let item = match text {
                "" | "ep" | "e.p" => None,
                _ if token::is_pass(text) => Some(PgnItem::Pass),
                _ => match parse_move(position, text, pgn.chess960) {
                    Ok(mv) => Some(PgnItem::Move(mv)),
                    Err(_) if is_in_main_line && is_own_result(pgn) => {
                        is_result = true;
                        return Ok(());
                    }
                    Err(error) => {
                        let (side, number) = (position.side_to_move(), position.fullmove_number());
                        return Err(error.at(format_args!("{side}'s move {number}")));
                    }
                },
            };
            has_moved = matches!(item, Some(PgnItem::Move(_)));
            let glyphs = glyphs.into_iter().flatten().map(PgnItem::Glyph);
            item.into_iter().chain(glyphs).try_for_each(|item| pgn.push(item))
        });
        self.moves += usize::from(has_moved);
        if is_result {
            self.stage = Stage::Over;
        } else if has_moved || san::has_form(text) {
            self.stage = Stage::Moves;
            self.written_moves += 1;
            self.has_numbered_move |= self.follows_number;
            self.has_bad_move |= !has_moved;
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
            let mut pgn = Pgn::starting(self.tags.clone(), start, chess960);
            self.early_comments.drain(..).try_for_each(|text| pgn.push(PgnItem::Comment(text)))?;
            Ok(pgn)
        });
        match begun {
            Ok(pgn) => self.pgn = Some(pgn),
            Err(error) => self.fail(self.line.unwrap_or_default(), error),
        }
    }

    /// The game, or its fault with the line of that.
    pub fn finish(mut self) -> std::result::Result<Pgn, (u64, Error)> {
        if self.pgn.is_none() && self.fault.is_none() {
            self.begin();
        }
        match (self.fault, self.pgn) {
            (Some(fault), _) => Err(fault),
            (None, Some(pgn)) if self.depth == 0 => Ok(pgn),
            (None, _) => Err((self.variation_line, refusal("a variation lacks its ')'"))),
        }
    }
}
