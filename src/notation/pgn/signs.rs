//! The signs that stand for glyphs, alone or after a move.

use crate::chess::Color;
use crate::notation::symbols::{is_dash, is_figurine};

const MOST_SIGNS: usize = 4;

/// With the standard's numbers and, from 140, those of ChessBase and Scid.
#[rustfmt::skip]
const SIGNS: [(&str, u16); 42] = [
    ("!", 1), ("?", 2), ("!!", 3), ("‼", 3), ("??", 4), ("⁇", 4), ("!?", 5), ("⁉", 5), ("?!", 6), ("⁈", 6),
    ("□", 7), ("=", 10), ("∞", 13), ("~", 13), ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15),
    ("⩱", 15), ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+-", 18), ("-+", 19), ("+--", 20), ("--+", 21),
    ("∆", 140), ("Δ", 140), ("△", 140), ("∇", 141), ("⌓", 142), ("≥", 142), ("≤", 143), ("RR", 145),
    ("N", 146), ("TN", 146), ("D", 201), ("⊥", 245), ("⟫", 242), ("⟪", 243),
];

/// Those whose number depends on who has just moved: after White's move, and after Black's.
#[rustfmt::skip]
const SIGNS_BY_SIDE: [(&str, [u16; 2]); 14] = [
    ("⨀", [23, 22]), ("⊙", [23, 22]), ("○", [26, 27]), ("⟳", [32, 33]), ("↑", [36, 37]), ("→", [40, 41]),
    ("->", [40, 41]), ("=/∞", [44, 45]), ("=∞", [44, 45]), ("⯹", [44, 45]), ("⇆", [132, 133]), ("⇄", [132, 133]),
    ("⨁", [138, 139]), ("⊕", [138, 139]),
];

/// The glyphs of a word.
#[derive(Clone, Copy, Default)]
pub struct Glyphs([Option<[u16; 2]>; MOST_SIGNS]);

impl Glyphs {
    pub fn after_move_of(self, mover: Color) -> impl Iterator<Item = u16> {
        self.0.into_iter().flatten().map(move |by_side| by_side[mover as usize])
    }

    /// None if the text has anything but signs and marks of check.
    fn of(mut text: &str) -> Option<Glyphs> {
        let mut glyphs = Glyphs::default();
        let mut places = glyphs.0.iter_mut();
        while !text.is_empty() {
            let Some((glyph, rest)) = first_sign(text) else {
                text = text.strip_prefix(['+', '#', '†', '‡', '.'])?;
                continue;
            };
            *places.next()? = Some(glyph);
            // `!!!` says no more than `!!`.
            text = if text.starts_with(['!', '?']) { rest.trim_start_matches(['!', '?']) } else { rest };
        }
        Some(glyphs)
    }
}

/// The longest sign that the text starts with, and what follows it.
pub fn first_sign(text: &str) -> Option<([u16; 2], &str)> {
    let after = |sign: &str| {
        let mut symbols = text.chars();
        let fits =
            |wanted| symbols.next().is_some_and(|found| found == wanted || (wanted == '-' && is_dash(found)));
        sign.chars().all(fits).then_some(symbols.as_str())
    };
    let signs = SIGNS.iter().map(|&(sign, glyph)| (sign, [glyph; 2])).chain(SIGNS_BY_SIDE);
    signs.filter_map(|(sign, glyph)| Some((glyph, after(sign)?))).min_by_key(|(_, rest)| rest.len())
}

/// A word's move, which may be empty, and the glyphs for the signs after it.
pub fn split(word: &str) -> (&str, Glyphs) {
    if word.ends_with(|symbol: char| symbol.is_ascii_digit()) {
        return (word, Glyphs::default());
    }
    let mut core = word;
    loop {
        core = core.trim_end_matches(|symbol: char| !symbol.is_alphanumeric() && !is_figurine(symbol));
        let mut heads = ["TN", "RR", "N", "D", "Δ"].into_iter().filter_map(|sign| core.strip_suffix(sign));
        match heads.find(|head| may_precede_letter_sign(head)) {
            Some(head) => core = head,
            None => break,
        }
    }
    // The bracket of `e8(Q)` is part of the move.
    let (core, marks) = word.split_at(core.len() + usize::from(word[core.len()..].starts_with(')')));
    Glyphs::of(marks).map_or((word, Glyphs::default()), |glyphs| (core, glyphs))
}

/// The `N` of `Nf3N` and `e4!N` is a novelty, and that of `e8N` and `e8=N` a knight.
fn may_precede_letter_sign(head: &str) -> bool {
    let square = head.strip_suffix(['=', '(', '/']).unwrap_or(head);
    let may_promote = square.ends_with(['1', '8']) && !head.starts_with(['K', 'Q', 'R', 'B', 'N']);
    !may_promote && (head.ends_with("-O") || !head.ends_with(char::is_alphabetic))
}
