//! The characters that editors and word processors put in place of plain ones.

use crate::error::Result;
use crate::platform::memory::growth;

/// White space, or what editors leave unseen.
#[inline]
pub fn is_gap(symbol: char) -> bool {
    !symbol.is_ascii_graphic()
        && (symbol.is_whitespace() || symbol.is_control() || matches!(symbol, '\u{feff}' | '\u{200b}'))
}

/// Word processors turn straight quotes into curly ones.
#[inline]
pub fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '“' | '”' | '„')
}

/// They also turn a hyphen into a dash or a minus sign.
#[inline]
pub fn is_dash(symbol: char) -> bool {
    matches!(symbol, '-' | '\u{2010}'..='\u{2014}' | '−')
}

pub fn is_figurine(symbol: char) -> bool {
    ('♔'..='♟').contains(&symbol)
}

pub fn is_lone_dash(word: &str) -> bool {
    word.strip_prefix(is_dash) == Some("")
}

/// Takes the backslash from before a quote or another backslash. Any other is a character itself.
pub fn unescape(text: &str) -> Result<String> {
    if !text.contains('\\') {
        return growth::copy_text(text);
    }
    let mut symbols = text.chars().peekable();
    let mut plain = String::new();
    growth::reserve_text(&mut plain, text.len())?;
    while let Some(symbol) = symbols.next() {
        plain.push(symbols.next_if(|next| symbol == '\\' && matches!(next, '\\' | '"')).unwrap_or(symbol));
    }
    Ok(plain)
}
