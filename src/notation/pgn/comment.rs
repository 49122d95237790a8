//! What a comment may hold.

use super::{MAX_TEXT_BYTES, refusal};
use crate::error::Result;
use crate::notation::symbols::is_gap;
use crate::platform::memory::growth;

pub fn check_comment(text: &str) -> Result<()> {
    if text.len() > MAX_TEXT_BYTES { Err(refusal("a comment is longer than 1 MiB")) } else { Ok(()) }
}

/// Lines are broken anywhere between words, so their ends carry no meaning.
pub fn tidy(comment: &mut String) -> Result<()> {
    let is_plain = |pair: &[u8]| (b' '..=b'~').contains(&pair[1]) && pair != b"  ";
    if comment.starts_with(|symbol: char| symbol.is_ascii_graphic())
        && comment.as_bytes().windows(2).all(is_plain)
    {
        comment.truncate(comment.trim_end_matches(' ').len());
        return Ok(());
    }
    // A no-break space is part of its word.
    let is_space = |symbol: char| is_gap(symbol) && !matches!(symbol, '\u{a0}' | '\u{202f}');
    let mut words = String::new();
    growth::reserve_text(&mut words, comment.len())?;
    for word in comment.split(is_space).filter(|word| !word.is_empty()) {
        words.extend([if words.is_empty() { "" } else { " " }, word]);
    }
    *comment = words;
    Ok(())
}
