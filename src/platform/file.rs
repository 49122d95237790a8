//! Opening a file that the user named.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::error::{Error, ErrorKind, Quoted, Result};

/// A regular file and its size. The kind is looked at first, because to open a FIFO would block.
pub fn open(path: &Path) -> Result<(File, u64)> {
    let metadata = fs::metadata(path).map_err(io_error)?;
    if !metadata.is_file() {
        let cause = if metadata.is_dir() { "it is a directory" } else { "it is not a regular file" };
        return Err(Error::new(ErrorKind::Io, cause));
    }
    Ok((File::open(path).map_err(io_error)?, metadata.len()))
}

pub fn io_error(error: io::Error) -> Error {
    let no_memory = error.kind() == io::ErrorKind::OutOfMemory;
    Error::new(if no_memory { ErrorKind::OutOfResources } else { ErrorKind::Io }, error.to_string())
}

/// Puts what the file is for, and its path, in front of an error.
pub fn blame(error: Error, role: &str, path: &Path) -> Error {
    error.at(format_args!("{role} {}", Quoted(&path.to_string_lossy())))
}
