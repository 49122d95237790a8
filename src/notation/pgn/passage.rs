//! Joins the lines of a tag that is spread over several, so that tokens never cross from one piece of
//! text to the next.

use super::tags::is_name_symbol;
use crate::error::Result;
use crate::notation::lines::{Lines, MAX_LINE_BYTES};
use crate::notation::symbols::{is_gap, is_quote};
use crate::platform::memory::growth;

/// Nearly always one line.
#[derive(Default)]
pub struct Passage {
    pub text: String,
    /// The number of its first line.
    pub line: u64,
    /// Whether the text ends within a tag, which the next line may go on with.
    is_open: bool,
    next_line: String,
    /// How the reading of the next line went, if that did not belong to the last passage.
    waiting: Option<Result<()>>,
}

impl Passage {
    /// Moves on to the next passage, if the lines that are in hold all of it.
    pub fn advance(&mut self, lines: &mut Lines) -> Option<Result<()>> {
        loop {
            let Some(read) = self.waiting.take().or_else(|| lines.next(&mut self.next_line)) else {
                return (lines.has_ended() && std::mem::take(&mut self.is_open)).then_some(Ok(()));
            };
            if !self.is_open {
                std::mem::swap(&mut self.text, &mut self.next_line);
                self.line = lines.number();
                let starts_with_tag = self.text.trim_start_matches(is_gap).starts_with('[');
                self.is_open = read.is_ok() && starts_with_tag && ends_in_tag(&self.text);
            } else if self.goes_on() {
                if let Err(error) = growth::append(&mut self.text, &["\n", &self.next_line]) {
                    return Some(Err(error));
                }
                self.is_open = read.is_ok() && ends_in_tag(&self.next_line);
            } else {
                (self.waiting, self.is_open) = (Some(read), false);
                return Some(Ok(()));
            }
            if !self.is_open {
                return Some(read);
            }
        }
    }

    /// Whether the next line starts with the part of a tag that is due: its name, value or bracket.
    fn goes_on(&self) -> bool {
        let (text, next) = (self.text.trim_end_matches(is_gap), self.next_line.trim_start_matches(is_gap));
        self.text.len() + self.next_line.len() < MAX_LINE_BYTES
            && ((text.ends_with('[') && next.starts_with(char::is_alphabetic))
                || (text.ends_with(is_name_symbol) && next.starts_with(is_quote))
                || (text.ends_with(is_quote) && next.starts_with(']')))
    }
}

fn ends_in_tag(line: &str) -> bool {
    line.chars().rev().find(|&symbol| matches!(symbol, '[' | ']') || is_quote(symbol)) != Some(']')
}
