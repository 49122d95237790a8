//! What both protocols need to read their commands.

use std::num::IntErrorKind;

use crate::error::{Error, ErrorKind, Quoted, Result};
use crate::notation::is_gap;

pub fn malformed(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidArgument, cause)
}

/// A line without what editors and shells put around it: white space, a byte-order mark in any
/// encoding, NULs and other control characters.
pub fn clean(line: &str) -> String {
    line.trim_start_matches(|c| is_gap(c) || c == char::REPLACEMENT_CHARACTER)
        .trim_end_matches(is_gap)
        .replace('\0', "")
}

/// The first word, and the rest from its next word on.
pub fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// A depth or a number of moves, for which the greatest is as good as any greater.
pub fn as_count(number: u64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

/// Clocks run below zero, and some GUIs send fractions or numbers too large for any integer.
pub fn whole_number(name: &str, text: &str) -> Result<u64> {
    let is_fraction = |(_, fraction): &(&str, &str)| fraction.bytes().all(|digit| digit.is_ascii_digit());
    match text.split_once('.').filter(is_fraction).map_or(text, |(whole, _)| whole).parse::<i64>() {
        Ok(number) => Ok(number.max(0) as u64),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(u64::MAX),
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => Ok(0),
        Err(_) if text.is_empty() => Err(malformed(format!("{name} needs a number"))),
        Err(_) => Err(malformed(format!("{name} needs a number, not {}", Quoted(text)))),
    }
}
