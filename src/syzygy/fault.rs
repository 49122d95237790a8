//! Why a probe failed.

use super::file::{TableFile, TableName};
use super::material::MAX_MEN;
use super::reader::Damage;
use crate::error::{Error, ErrorKind};

/// A failure that costs nothing to make. It becomes an `Error` only if somebody wants to read it.
#[derive(Clone, Copy)]
pub enum Fault<'a> {
    CastlingRights,
    TooManyMen(usize),
    Missing(TableName),
    NotLoaded(&'a Error),
    Damaged(&'a TableFile, Damage),
}

pub type Probed<'a, T> = Result<T, Fault<'a>>;

impl From<Fault<'_>> for Error {
    fn from(fault: Fault<'_>) -> Error {
        match fault {
            Fault::CastlingRights => {
                Error::new(ErrorKind::InvalidArgument, "no table has positions with castling rights")
            }
            Fault::TooManyMen(men) => Error::new(
                ErrorKind::InvalidArgument,
                format!("the position has {men} men, and no table has more than {MAX_MEN}"),
            ),
            Fault::Missing((ending, metric)) => {
                Error::new(ErrorKind::Io, format!("the table {ending}.{} is missing", metric.extension()))
            }
            Fault::NotLoaded(error) => error.clone(),
            Fault::Damaged(file, damage) => file.damage_error(damage),
        }
    }
}
