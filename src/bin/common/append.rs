//! Adds to a file of games, which must never end in the middle of one.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

/// Adds all of the text or, on a full disk, none of it.
pub fn whole(mut file: &File, text: &str) -> io::Result<()> {
    // A pipe has no end to go back to.
    let end = file.seek(SeekFrom::End(0));
    file.write_all(text.as_bytes()).inspect_err(|_| drop(end.and_then(|end| file.set_len(end))))
}
