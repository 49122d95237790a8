//! The position file: a 16-byte header, then records of 32 bytes. docs/lab.md gives the layout.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use tabiya::internals::chess::{Bitboard, Position};
use tabiya::{Color, Piece, PieceKind, Rules, Setup, Square};

use crate::progress;

const MAGIC: &[u8; 8] = b"TABIYAPD";
const VERSION: u32 = 1;
const HEADER_BYTES: u64 = 16;
const RECORD_BYTES: usize = 32;
const RECORDS_PER_SCAN_STEP: usize = 1 << 15;
/// The piece code of a rook that may still castle.
const CASTLING_ROOK: u8 = 6;

/// A position of up to 32 pieces, with a score and the result of its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Record([u8; RECORD_BYTES]);

impl Record {
    pub const MOST_PIECES: usize = 32;

    /// `score` is for White. The result is a draw until it is set.
    pub fn new(position: &Position, score: i16) -> Option<Record> {
        let occupied = Some(position.occupied()).filter(|occupied| occupied.len() <= Record::MOST_PIECES)?;
        let mut bytes = [0; RECORD_BYTES];
        bytes[..8].copy_from_slice(&occupied.0.to_le_bytes());
        for (index, square) in occupied.enumerate() {
            let piece = position.piece_on(square)?;
            let kind =
                if position.castling_rooks().contains(square) { CASTLING_ROOK } else { piece.kind() as u8 };
            bytes[8 + index / 2] |= (kind | (piece.color() as u8) << 3) << (index % 2 * 4);
        }
        bytes[24..26].copy_from_slice(&score.to_le_bytes());
        bytes[26] = 1;
        bytes[27] = position.side_to_move() as u8;
        bytes[28] = position.halfmove_clock().min(255) as u8;
        bytes[29] = position.en_passant().map_or(64, |square| square.index() as u8);
        bytes[30..].copy_from_slice(&position.fullmove_number().to_le_bytes());
        Some(Record(bytes))
    }

    /// The score for White.
    pub fn score(&self) -> i16 {
        i16::from_le_bytes([self.0[24], self.0[25]])
    }

    /// White's half points: 0, 1 or 2.
    pub fn result(&self) -> u8 {
        self.0[26].min(2)
    }

    pub fn set_result(&mut self, half_points: u8) {
        self.0[26] = half_points;
    }

    #[inline]
    pub fn side_to_move(&self) -> Color {
        Color::ALL[usize::from(self.0[27] & 1)]
    }

    pub fn fullmove_number(&self) -> u16 {
        u16::from_le_bytes([self.0[30], self.0[31]])
    }

    #[inline(always)]
    fn occupied(&self) -> Bitboard {
        Bitboard(u64::from_le_bytes(self.0.as_chunks().0[0]))
    }

    #[inline(always)]
    pub fn piece_count(&self) -> usize {
        self.occupied().len()
    }

    #[inline]
    fn codes(&self) -> impl Iterator<Item = (Square, u8)> {
        self.occupied()
            .zip((0..Record::MOST_PIECES).map(|index| self.0[8 + index / 2] >> (index % 2 * 4) & 15))
    }

    #[inline]
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.codes().map(|(square, code)| {
            let kind = PieceKind::ALL.get(usize::from(code & 7)).unwrap_or(&PieceKind::Rook);
            (square, Piece::new(Color::ALL[usize::from(code >> 3)], *kind))
        })
    }

    pub fn position(&self) -> Result<Position> {
        let mut setup = Setup::default();
        self.pieces().for_each(|(square, piece)| setup.board[square.index()] = Some(piece));
        setup.side_to_move = self.side_to_move();
        setup.castling_rooks =
            self.codes().filter(|(_, code)| code & 7 == CASTLING_ROOK).map(|(square, _)| square).collect();
        setup.halfmove_clock = self.0[28].into();
        setup.en_passant = Square::from_index(self.0[29].into());
        setup.fullmove_number = self.fullmove_number();
        Position::from_setup(&setup, Rules::CHESS960).context("a record is damaged")
    }
}

/// What a position file starts with.
pub fn header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes(), &(RECORD_BYTES as u32).to_le_bytes()].concat()
}

pub fn bytes(records: &[Record]) -> Vec<u8> {
    records.iter().flat_map(|record| record.0).collect()
}

/// An open position file. A last record that an interrupt cut short does not count.
pub struct DataFile {
    file: File,
    records: u64,
}

impl DataFile {
    pub fn open(path: &Path) -> Result<DataFile> {
        File::open(path)
            .map_err(Into::into)
            .and_then(DataFile::check)
            .with_context(|| path.display().to_string())
    }

    /// Opens a file to add to, and makes it if it is missing or empty.
    pub fn open_to_append(path: &Path) -> Result<DataFile> {
        let open = || {
            let mut file =
                OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
            // A file system without locks is no reason to refuse.
            ensure!(
                !matches!(file.try_lock(), Err(TryLockError::WouldBlock)),
                "another program is adding to it"
            );
            if file.metadata()?.len() == 0 {
                file.write_all(&header())?;
                file.rewind()?;
            }
            DataFile::check(file)
        };
        open().with_context(|| path.display().to_string())
    }

    fn check(mut file: File) -> Result<DataFile> {
        let mut header = [0; HEADER_BYTES as usize];
        if file.read_exact(&mut header).is_err() || !header.starts_with(MAGIC) {
            bail!("not a Tabiya position file");
        }
        let [version, record_bytes] = [2, 3].map(|word| u32::from_le_bytes(header.as_chunks().0[word]));
        ensure!(version == VERSION, "position file version {version}; this program reads version {VERSION}");
        ensure!(record_bytes as usize == RECORD_BYTES, "the header is damaged");
        let records = (file.metadata()?.len() - HEADER_BYTES) / RECORD_BYTES as u64;
        Ok(DataFile { file, records })
    }

    pub fn records(&self) -> u64 {
        self.records
    }

    fn seek_to(&mut self, record: u64) -> std::io::Result<u64> {
        self.file.seek(SeekFrom::Start(HEADER_BYTES + record * RECORD_BYTES as u64))
    }

    /// Reads up to `count` records, from number `first` on.
    pub fn read(&mut self, first: u64, count: usize) -> Result<Vec<Record>> {
        let count = self.records.saturating_sub(first).min(count as u64) as usize;
        let mut rows = vec![[0; RECORD_BYTES]; count];
        self.seek_to(first)?;
        self.file.read_exact(rows.as_flattened_mut())?;
        Ok(rows.into_iter().map(Record).collect())
    }

    /// Visits every record with its number, in little memory, unless an interrupt comes first.
    pub fn scan(&mut self, mut visit: impl FnMut(u64, Record) -> Result<()>) -> Result<()> {
        let bar = progress::bar(0, self.records, "positions read");
        for first in (0..self.records).step_by(RECORDS_PER_SCAN_STEP) {
            ensure!(!progress::interrupted(), "interrupted");
            bar.set_position(first);
            let records = self.read(first, RECORDS_PER_SCAN_STEP)?;
            (first..).zip(records).try_for_each(|(number, record)| visit(number, record))?;
        }
        bar.finish_and_clear();
        Ok(())
    }

    pub fn append(&mut self, records: &[Record]) -> Result<()> {
        self.seek_to(self.records)?;
        self.file.write_all(&bytes(records))?;
        self.records += records.len() as u64;
        Ok(())
    }
}
