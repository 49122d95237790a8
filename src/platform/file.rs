//! The files and directories that the user names.

use std::fs;
pub use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use super::memory::Block;
use crate::error::{Error, ErrorKind, Quoted, Result};

/// The bytes of a file.
pub enum Contents {
    Copied(Block<u8>),
    #[cfg(not(target_family = "wasm"))]
    Mapped(memmap2::Mmap),
}

impl Contents {
    pub fn read(mut source: impl Read, size: u64) -> Result<Contents> {
        let mut bytes = Block::zeroed(usize::try_from(size).unwrap_or(usize::MAX))?;
        source.read_exact(&mut bytes).map_err(io_error)?;
        Ok(Contents::Copied(bytes))
    }

    /// For a large file that is read here and there. It must not change meanwhile.
    #[cfg(not(target_family = "wasm"))]
    pub fn map(file: File, _size: u64) -> Result<Contents> {
        // SAFETY: a mapping is sound while nobody changes the file, which the manual asks of the user.
        // Nothing that the bytes say is trusted: every read is checked against the mapping's length.
        let bytes = unsafe { memmap2::Mmap::map(&file) }.map_err(io_error)?;
        // Reading ahead only fills the memory with pages that nobody wants. It is a hint, and may fail.
        #[cfg(unix)]
        let _ = bytes.advise(memmap2::Advice::Random);
        Ok(Contents::Mapped(bytes))
    }

    #[cfg(target_family = "wasm")]
    pub fn map(file: File, size: u64) -> Result<Contents> {
        Contents::read(file, size)
    }
}

impl Deref for Contents {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        match self {
            Contents::Copied(bytes) => bytes,
            #[cfg(not(target_family = "wasm"))]
            Contents::Mapped(bytes) => bytes,
        }
    }
}

/// The directories of a list that is separated as in the `PATH` variable.
pub fn directories(list: &str) -> Vec<PathBuf> {
    // The standard library panics where the system has no such variable.
    let all =
        if cfg!(target_family = "wasm") { vec![list.into()] } else { std::env::split_paths(list).collect() };
    all.into_iter().filter(|directory: &PathBuf| !directory.as_os_str().is_empty()).collect()
}

/// What a directory holds, by name.
pub fn list(directory: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(directory).map_err(io_error)?;
    let mut paths = entries.map(|entry| Ok(entry.map_err(io_error)?.path())).collect::<Result<Vec<_>>>()?;
    crate::sort::by(&mut paths, Ord::cmp);
    Ok(paths)
}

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
