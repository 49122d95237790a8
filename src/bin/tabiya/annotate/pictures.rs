//! Names the files of the graphs and pages, so that none takes the place of another game's or of a person's work.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tabiya::Pgn;
use tabiya::internals::review::{checksum, turns};

/// The last line of a picture, which ties it to its game and shows any change to it.
fn seal(pgn: &Pgn, picture: &str) -> String {
    let tag = |name| pgn.tag(name).filter(|value| !value.starts_with('?')).unwrap_or_default();
    let tags = ["Event", "Site", "Date", "Round", "White", "Black", "FEN"].map(tag).join("\n");
    let moves = format!("{:?}", turns::main_line(pgn.items()));
    format!("<!-- tabiya {:08x} -->\n", checksum::of(&[&tags, &moves, picture]))
}

fn is_picture_of(pgn: &Pgn, path: &Path) -> bool {
    let text = path.is_file().then(|| fs::read_to_string(path).ok()).flatten().unwrap_or_default();
    text.rfind("<!--").is_some_and(|start| text[start..] == seal(pgn, &text[..start]))
}

/// Writes `game-00001.svg` or, if that is taken, the first of `game-00001-2.svg` and so on that is not.
/// Returns the path if it is not the first.
pub fn save(
    directory: &Path,
    number: u64,
    extension: &str,
    pgn: &Pgn,
    picture: &str,
) -> Result<Option<PathBuf>> {
    let text = picture.to_owned() + &seal(pgn, picture);
    let mut copy = 1;
    loop {
        let suffix = if copy > 1 { format!("-{copy}") } else { String::new() };
        let path = directory.join(format!("game-{number:05}{suffix}.{extension}"));
        let file = if is_picture_of(pgn, &path) { File::create(&path) } else { File::create_new(&path) };
        if file.as_ref().is_err_and(|error| error.kind() == ErrorKind::AlreadyExists) {
            copy += 1;
            continue;
        }
        let written: io::Result<()> = file.and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
        return Ok((copy > 1).then_some(path));
    }
}
