//! A table's file, which is looked at when it is found and loaded when it is first needed.

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use once_cell::race::OnceBox;

use super::checksum::{CHECKSUM_BYTES, checksum};
use super::material::Material;
use super::metric::Metric;
use super::reader::Damage;
use super::table::Table;
use crate::error::{Error, ErrorKind, Result};
use crate::platform::file::{self, Contents, File, io_error};

/// What comes before the checksum is padded to a multiple of this.
const BODY_MULTIPLE: u64 = 64;
/// Up to this size a file is read whole and its checksum is verified. To do so with a larger one
/// would stall the search that first needs it.
const LARGEST_VERIFIED: u64 = 512 << 10;

/// A normalized ending, and which of its two tables is meant.
pub type TableName = (Material, Metric);

/// The table that a file is named for, if any.
pub fn table_name(path: &Path) -> Option<TableName> {
    let extension = path.extension()?;
    let metric =
        [Metric::Wdl, Metric::Dtz].into_iter().find(|m| extension.eq_ignore_ascii_case(m.extension()))?;
    Some((Material::from_name(path.file_stem()?.to_str()?)?.normalized(), metric))
}

pub struct TableFile {
    path: PathBuf,
    name: TableName,
    is_small: bool,
    /// No thread waits for another to load it, since a fork may have left that one behind.
    table: OnceBox<Result<Table>>,
    is_reported: AtomicBool,
}

impl TableFile {
    /// Checks the size and the magic number.
    pub fn new(path: PathBuf, name: TableName) -> Result<TableFile> {
        let file =
            TableFile { path, name, is_small: false, table: OnceBox::new(), is_reported: false.into() };
        let (_, size) = file.open().map_err(|error| file.blame(error))?;
        Ok(TableFile { is_small: size <= LARGEST_VERIFIED, ..file })
    }

    /// A table that is loaded at once from a copy of `bytes`. `path` only names it.
    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<TableFile> {
        let blame = |error| file::blame(error, "the table", path);
        let unnamed =
            || Error::new(ErrorKind::InvalidArgument, "it is not named as a table is, such as KRvK.rtbw");
        let name = table_name(path).ok_or_else(unnamed).map_err(blame)?;
        let size = bytes.len() as u64;
        let table = check_start(&mut &*bytes, size, name.1)
            .and_then(|()| read_verified(bytes, size))
            .and_then(|bytes| Table::new(bytes, name.0, name.1).map_err(damaged));
        let table = OnceBox::with_value(Box::new(Ok(table.map_err(blame)?)));
        Ok(TableFile { path: path.into(), name, is_small: true, table, is_reported: false.into() })
    }

    pub fn name(&self) -> TableName {
        self.name
    }

    /// Whether it is quick to load.
    pub fn is_small(&self) -> bool {
        self.is_small
    }

    /// Checks all that loading does, and keeps nothing in memory.
    pub fn verify(&self) -> Result<()> {
        self.load().map(drop).map_err(|error| self.blame(error))
    }

    /// Why it failed to load, the first time that this is asked after the failure.
    pub fn take_fault(&self) -> Option<Error> {
        self.table.get()?.as_ref().err().filter(|_| !self.is_reported.swap(true, Relaxed)).cloned()
    }

    /// A failure to load is remembered, so that a search does not try again at every node.
    pub fn table(&self) -> std::result::Result<&Table, &Error> {
        self.table.get_or_init(|| Box::new(self.load().map_err(|error| self.blame(error)))).as_ref()
    }

    pub fn damage_error(&self, damage: Damage) -> Error {
        self.blame(damaged(damage))
    }

    fn blame(&self, error: Error) -> Error {
        file::blame(error, "the table", &self.path)
    }

    fn open(&self) -> Result<(File, u64)> {
        let (mut file, size) = file::open(&self.path)?;
        check_start(&mut file, size, self.name.1)?;
        file.rewind().map_err(io_error)?;
        Ok((file, size))
    }

    fn load(&self) -> Result<Table> {
        let (file, size) = self.open()?;
        let bytes =
            if size <= LARGEST_VERIFIED { read_verified(file, size)? } else { Contents::map(file, size)? };
        Table::new(bytes, self.name.0, self.name.1).map_err(damaged)
    }
}

fn check_start(source: &mut dyn Read, size: u64, metric: Metric) -> Result<()> {
    if size < BODY_MULTIPLE || size % BODY_MULTIPLE != CHECKSUM_BYTES as u64 {
        return Err(damaged(&format!("no table has a size of {size} bytes")));
    }
    let mut magic = [0; 4];
    source.read_exact(&mut magic).map_err(io_error)?;
    if magic == metric.magic() { Ok(()) } else { Err(damaged("it has the wrong magic number")) }
}

fn read_verified(source: impl Read, size: u64) -> Result<Contents> {
    let bytes = Contents::read(source, size)?;
    let (body, stored) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
    if checksum(body) == stored { Ok(bytes) } else { Err(damaged("its checksum is wrong")) }
}

fn damaged(cause: &str) -> Error {
    Error::new(ErrorKind::InvalidData, format!("truncated or damaged: {cause}"))
}
