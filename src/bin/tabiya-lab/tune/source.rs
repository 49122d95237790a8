//! The weights as Rust source.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tabiya::internals::eval::classical::features::{FEATURES, GRID_COLUMNS, Shape};

use super::model::Pair;

const HEADER: &str = "\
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

/// Fails, before any work is done, if the weights should not or cannot go to `path`.
pub fn check_place(path: &Path) -> Result<()> {
    let check = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(Path::is_dir), "its folder does not exist");
        if path.try_exists()? {
            ensure!(path.is_file(), "not a regular file");
            let mut start = Vec::new();
            File::open(path)?.take(HEADER.len() as u64).read_to_end(&mut start)?;
            let start = String::from_utf8_lossy(&start);
            let first_line = start.trim_start_matches('\u{feff}').lines().next();
            let is_ours = first_line.is_none() || first_line == HEADER.lines().next();
            ensure!(is_ours, "not a file of weights, so it is left as it is");
        }
        Ok(())
    };
    check().with_context(|| path.display().to_string())
}
