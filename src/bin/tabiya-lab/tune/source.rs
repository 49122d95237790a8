//! The weights as Rust source.

use tabiya::internals::eval::classical::features::{FEATURES, GRID_COLUMNS, Shape};

use super::model::Pair;

pub const HEADER: &str = "\
//! The middlegame and endgame weights. `tabiya-lab tune` writes this file; features.rs explains it.
#![cfg_attr(rustfmt, rustfmt::skip)]
";
const PAIRS_IN_A_LINE: usize = 7;

pub fn text(weights: &[Pair]) -> String {
    let mut text = HEADER.to_owned();
    for feature in FEATURES {
        text += &format!("\npub const {}: &[(i16, i16)] = &[\n", feature.name);
        let width = if feature.shape == Shape::Grid { GRID_COLUMNS } else { PAIRS_IN_A_LINE };
        for row in weights[feature.places()].chunks(width) {
            let pairs: Vec<_> =
                row.iter().map(|pair| format!("({:4}, {:4}),", pair[0] as i16, pair[1] as i16)).collect();
            text += &format!("    {}\n", pairs.join(" "));
        }
        text += "];\n";
    }
    text
}
