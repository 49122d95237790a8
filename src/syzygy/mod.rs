//! Syzygy endgame tablebases of up to seven men.

mod checksum;
mod conversion;
mod distance;
mod fault;
mod file;
mod index;
mod lookup;
mod material;
mod metric;
mod packed;
mod reader;
mod root;
mod table;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Neg;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

use crate::chess::{PieceKind, Position};
use crate::error::{Error, ErrorKind, Quoted, Result};
use crate::file::{blame, io_error};
pub use checksum::checksum;
use file::{TableFile, TableName};
use metric::Metric;
pub use root::{Probe, RankedMove};

/// A result with best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// A loss.
    Loss = -2,
    /// A draw that would be a loss if no draw could be claimed.
    BlessedLoss = -1,
    /// A draw.
    Draw = 0,
    /// A draw that would be a win if no draw could be claimed.
    CursedWin = 1,
    /// A win.
    Win = 2,
}

impl Wdl {
    const ALL: [Wdl; 5] = [Wdl::Loss, Wdl::BlessedLoss, Wdl::Draw, Wdl::CursedWin, Wdl::Win];

    /// Whether the game ends in mate.
    pub fn is_decisive(self) -> bool {
        matches!(self, Wdl::Win | Wdl::Loss)
    }

    fn sign(self) -> i32 {
        (self as i32).signum()
    }

    /// The result if the loser gets to claim a draw.
    fn spoiled(self) -> Wdl {
        self.clamp(Wdl::BlessedLoss, Wdl::CursedWin)
    }
}

impl Neg for Wdl {
    type Output = Wdl;

    fn neg(self) -> Wdl {
        Wdl::ALL[(Wdl::Win as i32 - self as i32) as usize]
    }
}

/// A set of tables, for any number of threads to probe at once. Each is loaded when first needed.
pub struct Tablebases {
    files: BTreeMap<TableName, TableFile>,
    max_pieces: usize,
}

impl Tablebases {
    /// Finds the tables in directories that are separated as in `PATH`. Where a table is in several,
    /// the first counts.
    pub fn open(paths: &str) -> Result<Tablebases> {
        let mut files = BTreeMap::new();
        for directory in env::split_paths(paths).filter(|directory| !directory.as_os_str().is_empty()) {
            let listed =
                list(&directory).map_err(|e| blame(io_error(e), "the tablebase directory", &directory))?;
            for path in listed {
                let Some(name) = file::table_name(&path) else { continue };
                if let Entry::Vacant(place) = files.entry(name) {
                    place.insert(TableFile::new(path, name)?);
                }
            }
        }
        let sizes = files.keys().filter(|(_, metric)| *metric == Metric::Wdl).map(|(ending, _)| ending.men());
        let Some(max_pieces) = sizes.max() else {
            return Err(Error::new(
                ErrorKind::Io,
                format!("no Syzygy tables (.rtbw) are in {}", Quoted(paths)),
            ));
        };
        Ok(Tablebases { files, max_pieces })
    }

    /// The men, kings included, of the largest ending that has a WDL table.
    pub fn max_pieces(&self) -> usize {
        self.max_pieces
    }

    /// How many endings have a WDL table.
    pub fn table_count(&self) -> usize {
        self.files.keys().filter(|(_, metric)| *metric == Metric::Wdl).count()
    }

    /// Whether the position's ending has a DTZ table, or needs none.
    pub fn has_dtz(&self, position: &Position) -> bool {
        has_bare_kings(position) || self.file(position, Metric::Dtz).is_ok()
    }

    /// The result if the halfmove clock were zero.
    pub fn wdl(&self, position: &Position) -> Result<Wdl> {
        Ok(self.result(position)?)
    }

    /// [`Tablebases::wdl`] for the search. Apart from the loading of a table, which is tried once,
    /// it allocates nothing, even when it fails.
    pub fn try_wdl(&self, position: &Position) -> Option<Wdl> {
        self.result(position).ok()
    }

    /// The plies to the next capture, pawn move or mate with best play, as if the halfmove clock
    /// were zero: positive for a win, negative for a loss (-1 when mated), zero for a draw, and
    /// beyond 100 for a cursed win or a blessed loss. A table that counts whole moves may give one
    /// ply too few.
    pub fn dtz(&self, position: &Position) -> Result<i32> {
        match self.result(position)? {
            Wdl::Draw => Ok(0),
            wdl => Ok(wdl.sign() * self.distance(position, wdl)?.plies),
        }
    }
}

impl fmt::Debug for Tablebases {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Tablebases of {} endings", self.table_count())
    }
}

fn list(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(directory)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn has_bare_kings(position: &Position) -> bool {
    position.occupied() == position.of_kind(PieceKind::King)
}

/// The plies that may yet be made before the fifty-move rule draws the game.
fn plies_left(position: &Position) -> i32 {
    distance::CLOCK_LIMIT - i32::from(position.halfmove_clock())
}
