//! The export format of the PGN standard.

use std::fmt;

use super::tags::{ROSTER, START_TAGS, known_name};
use super::token;
use super::{Pgn, PgnItem};
use crate::error::Result;
use crate::notation::move_list::numbered;
use crate::notation::san;
use crate::platform::memory::growth;

const LINE_BYTES: usize = 79;

impl fmt::Display for Pgn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text().map_err(|_| fmt::Error)?)
    }
}

impl Pgn {
    /// It fails only for lack of memory.
    pub(crate) fn text(&self) -> Result<String> {
        let mut page = Page::default();
        self.write_tags(&mut page.text)?;
        page.end_line()?;
        self.write_moves(&mut page)?;
        growth::append(&mut page.text, &["\n\n"])?;
        Ok(page.text)
    }

    fn write_tags(&self, text: &mut String) -> Result<()> {
        let mut tag = |name: &str, value: &str| {
            growth::append(text, &["[", name, " \""])?;
            growth::reserve_text(text, value.len() + value.matches(['\\', '"']).count())?;
            for symbol in value.chars() {
                text.extend(matches!(symbol, '\\' | '"').then_some('\\').into_iter().chain([symbol]));
            }
            growth::append(text, &["\"]\n"])
        };
        for (name, unknown) in ROSTER {
            let value = self.tag(name).unwrap_or(unknown);
            let is_plain_result =
                name == "Result" && (token::result_of(value).is_some() || matches!(value, "" | "?"));
            tag(name, if is_plain_result { self.result() } else { value })?;
        }
        // Inserting keeps tags of one name in their order, in far less code than the library's sort.
        let mut others: Vec<(&str, &str)> = Vec::new();
        let start = START_TAGS.into_iter().filter_map(|name| Some((name, self.tag(name)?)));
        for other in self.tags().filter(|(name, _)| known_name(name).is_none()).chain(start) {
            others.insert(others.partition_point(|(name, _)| *name <= other.0), other);
        }
        others.into_iter().try_for_each(|(name, value)| tag(name, value))
    }

    fn write_moves(&self, page: &mut Page) -> Result<()> {
        let mut needs_number = true;
        let written = self.walk(|item, cursor| {
            let position = cursor.position();
            match item {
                PgnItem::Move(mv) => {
                    page.add(&[&numbered(position, &san::write(position, *mv), needs_number)])
                }
                PgnItem::Pass => page.add(&[&numbered(position, "--", needs_number)]),
                PgnItem::Glyph(glyph) => return page.add(&[&format!("${glyph}")]),
                PgnItem::Comment(text) => page.add_comment(text),
                PgnItem::BeginVariation => page.open(),
                PgnItem::EndVariation => page.close(),
            }?;
            needs_number = !matches!(item, PgnItem::Move(_) | PgnItem::Pass);
            Ok(())
        });
        written?.collect::<Result<()>>()?;
        (0..self.end.depth()).try_for_each(|_| page.close())?;
        page.add(&[self.result()])?;
        page.place_word()
    }
}

/// Fills lines with words.
#[derive(Default)]
struct Page {
    text: String,
    line_start: usize,
    /// The last word, which is held back because a bracket may join it.
    word: String,
    awaits_first_word: bool,
}

impl Page {
    fn place_word(&mut self) -> Result<()> {
        let column = self.text.len() - self.line_start;
        let is_after_word = column > 0 && !self.word.is_empty();
        let fits = column + self.word.len() < LINE_BYTES;
        if is_after_word && !fits {
            self.end_line()?;
        }
        growth::append(&mut self.text, &[if is_after_word && fits { " " } else { "" }, &self.word])?;
        self.word.clear();
        Ok(())
    }

    fn end_line(&mut self) -> Result<()> {
        growth::append(&mut self.text, &["\n"])?;
        self.line_start = self.text.len();
        Ok(())
    }

    /// Adds one word, made of these parts.
    fn add(&mut self, parts: &[&str]) -> Result<()> {
        let length: usize = parts.iter().map(|part| part.len()).sum();
        if !std::mem::take(&mut self.awaits_first_word) || length >= LINE_BYTES {
            self.place_word()?;
        }
        growth::append(&mut self.word, parts)
    }

    fn open(&mut self) -> Result<()> {
        self.add(&["("])?;
        self.awaits_first_word = true;
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        if self.word.len() >= LINE_BYTES {
            self.place_word()?;
        }
        self.awaits_first_word = false;
        growth::append(&mut self.word, &[")"])
    }

    fn add_comment(&mut self, comment: &str) -> Result<()> {
        if comment.contains('}') {
            // Braces cannot hold a brace, but the rest of a line can.
            self.add(&[";", comment])?;
            self.place_word()?;
            return self.end_line();
        }
        let mut text = String::new();
        growth::append(&mut text, &["{", comment, "}"])?;
        let (mut start, mut is_in_command) = (0, false);
        // A comment that fits a line is kept whole, and so is a command such as `[%clk 0:05:00]`.
        for (index, byte) in text.bytes().enumerate().filter(|_| text.len() > LINE_BYTES) {
            match byte {
                b'[' => is_in_command = text[index..].starts_with("[%"),
                b']' => is_in_command = false,
                b' ' if (!is_in_command || index - start > LINE_BYTES / 2)
                    && may_begin_line(&text[index + 1..]) =>
                {
                    self.add(&[&text[start..index]])?;
                    start = index + 1;
                }
                _ => {}
            }
        }
        self.add(&[&text[start..]])
    }
}

/// At the start of a line, readers take `%` for an escape and a tag for the next game.
fn may_begin_line(text: &str) -> bool {
    !text.starts_with('%') && (!text.starts_with('[') || text.starts_with("[%"))
}
