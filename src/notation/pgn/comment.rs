//! What a comment may hold.

use super::{MAX_TEXT_BYTES, refusal};
use crate::error::Result;
use crate::notation::symbols::is_gap;

pub fn check_comment(text: &str) -> Result<()> {
    if text.len() > MAX_TEXT_BYTES { Err(refusal("a comment is longer than 1 MiB")) } else { Ok(()) }
}

/// Lines are broken anywhere between words, so their ends carry no meaning.
pub fn tidy(comment: &mut String) {
    let is_plain = |pair: &[u8]| (b' '..=b'~').contains(&pair[1]) && pair != b"  ";
    if comment.starts_with(|symbol: char| symbol.is_ascii_graphic())
        && comment.as_bytes().windows(2).all(is_plain)
    {
        return comment.truncate(comment.trim_end_matches(' ').len());
    }
    // A no-break space is part of its word.
    let is_space = |symbol: char| is_gap(symbol) && !matches!(symbol, '\u{a0}' | '\u{202f}');
    let mut follows_space = true;
    if comment.contains(|symbol| symbol != ' ' && is_space(symbol)) {
        *comment = comment.replace(is_space, " ");
    }
    comment.retain(|symbol| !(std::mem::replace(&mut follows_space, symbol == ' ') && symbol == ' '));
    comment.truncate(comment.trim_end_matches(' ').len());
}
