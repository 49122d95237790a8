//! What every network file starts with: a magic number, a version, and a checksum of the rest.

use std::ops::RangeInclusive;

use crate::error::{Error, ErrorKind, Result};

pub type Magic = [u8; 8];

const VERSION_AT: usize = 8;
const CHECKSUM_AT: usize = 12;
/// Where a format's own contents begin.
pub const BODY_AT: usize = 16;

/// 32-bit FNV-1a.
pub fn checksum(bytes: &[u8]) -> u32 {
    const BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    bytes.iter().fold(BASIS, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(PRIME))
}

pub(crate) fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(ErrorKind::InvalidData, fault())) }
}

/// The bytes of the number at an offset, which must lie within `file`.
pub fn field<const BYTES: usize>(file: &[u8], at: usize) -> [u8; BYTES] {
    std::array::from_fn(|byte| file[at + byte])
}

/// A whole file.
pub fn seal(magic: &Magic, version: u32, body: &[u8]) -> Vec<u8> {
    [&magic[..], &version.to_le_bytes(), &checksum(body).to_le_bytes(), body].concat()
}

/// The version of a file, from its `start`, which must hold a header of `header_bytes`.
pub fn version(start: &[u8], magic: &Magic, header_bytes: usize, known: RangeInclusive<u32>) -> Result<u32> {
    require(!start.is_empty(), || "the network is empty".into())?;
    require(start.iter().zip(magic).all(|(a, b)| a == b), || "not a Tabiya network".into())?;
    require(start.len() >= header_bytes.max(BODY_AT), || {
        "the network is truncated inside its header".into()
    })?;
    let version = u32::from_le_bytes(field(start, VERSION_AT));
    require(known.contains(&version), || {
        let (oldest, newest) = known.clone().into_inner();
        format!("the network has format version {version}; this library reads versions {oldest} to {newest}")
    })?;
    Ok(version)
}

/// Checks the whole of a file whose version has been read.
pub fn verify(file: &[u8]) -> Result<()> {
    require(checksum(&file[BODY_AT..]) == u32::from_le_bytes(field(file, CHECKSUM_AT)), || {
        "the network is damaged: its checksum does not match".into()
    })
}
