//! The letters that other languages have for the pieces.

/// Only those that are not English piece letters too.
const LETTERS: [(&str, &str); 19] = [
    ("S", "the knight in German"),
    ("L", "the bishop in German and Dutch"),
    ("T", "the rook in German, French and Spanish"),
    ("D", "the queen in German, French and Spanish"),
    ("C", "the knight in French, Spanish and Italian"),
    ("F", "the bishop in French"),
    ("A", "the bishop in Spanish and Italian"),
    ("H", "the queen in Polish"),
    ("W", "the rook in Polish"),
    ("G", "the bishop in Polish"),
    ("J", "the knight in Czech"),
    ("V", "the rook in Czech"),
    ("Ş", "the king in Turkish"),
    ("Кр", "the king in Russian"),
    ("Kp", "the king in Russian"),
    ("Ф", "the queen in Russian"),
    ("Л", "the rook in Russian"),
    ("С", "the bishop in Russian"),
    ("К", "the knight in Russian"),
];

/// A word with another language's letter for the piece that moves, or for the one that a pawn becomes.
pub struct Foreign {
    pub letter: &'static str,
    pub meaning: &'static str,
    /// The word with some English letter in its place.
    pub stand_in: String,
}

pub fn foreign_letter(word: &str) -> Option<Foreign> {
    LETTERS.into_iter().find_map(|(letter, meaning)| {
        let mover = word.strip_prefix(letter).map(|rest| format!("N{rest}"));
        let stand_in = mover.or_else(|| word.strip_suffix(letter).map(|rest| format!("{rest}N")))?;
        Some(Foreign { letter, meaning, stand_in })
    })
}
