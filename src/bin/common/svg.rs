//! Text in SVG pictures.

/// For the content of an element. XML cannot hold control characters, even escaped.
pub fn escape(text: &str) -> String {
    let text =
        text.replace(|symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
