//! The export format of the PGN standard.

use std::fmt;

use super::tags::{ROSTER, START_TAGS, known_name};
use super::token;
use super::{Pgn, PgnItem};
use crate::notation::move_list::numbered;
use crate::notation::san;

const LINE_BYTES: usize = 79;

impl fmt::Display for Pgn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tag = |name: &str, value: &str| {
            writeln!(formatter, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))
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
        others.into_iter().try_for_each(|(name, value)| tag(name, value))?;
        write!(formatter, "\n{}\n\n", self.move_text())
    }
}

impl Pgn {
    fn move_text(&self) -> String {
        let (mut page, mut needs_number) = (Page::default(), true);
        self.walk(&mut |item, cursor| {
            let position = cursor.position();
            match item {
                PgnItem::Move(mv) => page.add(&numbered(position, &san::write(position, *mv), needs_number)),
                PgnItem::Pass => page.add(&numbered(position, "--", needs_number)),
                PgnItem::Glyph(glyph) => return page.add(&format!("${glyph}")),
                PgnItem::Comment(text) => page.add_comment(text),
                PgnItem::BeginVariation => page.open(),
                PgnItem::EndVariation => page.close(),
            }
            needs_number = !matches!(item, PgnItem::Move(_) | PgnItem::Pass);
        });
        (0..self.end.depth()).for_each(|_| page.close());
        page.add(self.result());
        page.place_word();
        page.text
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
    fn place_word(&mut self) {
        let column = self.text.len() - self.line_start;
        if column > 0 && !self.word.is_empty() {
            if column + self.word.len() < LINE_BYTES { self.text.push(' ') } else { self.end_line() }
        }
        self.text.push_str(&self.word);
        self.word.clear();
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    fn add(&mut self, word: &str) {
        if !std::mem::take(&mut self.awaits_first_word) || word.len() >= LINE_BYTES {
            self.place_word();
        }
        self.word.push_str(word);
    }

    fn open(&mut self) {
        self.add("(");
        self.awaits_first_word = true;
    }

    fn close(&mut self) {
        if self.word.len() >= LINE_BYTES {
            self.place_word();
        }
        self.word.push(')');
        self.awaits_first_word = false;
    }

    fn add_comment(&mut self, comment: &str) {
        if comment.contains('}') {
            // Braces cannot hold a brace, but the rest of a line can.
            self.add(&format!(";{comment}"));
            self.place_word();
            return self.end_line();
        }
        let text = format!("{{{comment}}}");
        let (mut start, mut is_in_command) = (0, false);
        // A comment that fits a line is kept whole, and so is a command such as `[%clk 0:05:00]`.
        for (index, byte) in text.bytes().enumerate().filter(|_| text.len() > LINE_BYTES) {
            match byte {
                b'[' => is_in_command = text[index..].starts_with("[%"),
                b']' => is_in_command = false,
                b' ' if (!is_in_command || index - start > LINE_BYTES / 2)
                    && may_begin_line(&text[index + 1..]) =>
                {
                    self.add(&text[start..index]);
                    start = index + 1;
                }
                _ => {}
            }
        }
        self.add(&text[start..]);
    }
}

/// At the start of a line, readers take `%` for an escape and a tag for the next game.
fn may_begin_line(text: &str) -> bool {
    !text.starts_with('%') && (!text.starts_with('[') || text.starts_with("[%"))
}
