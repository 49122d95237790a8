//! Tabiya is a chess engine to embed. This is its Rust face; `include/tabiya.h` is its C face.
//!
//! | To | Start at |
//! |---|---|
//! | Set up a position, and make, read and write moves | [`Game`] |
//! | Search, blocking or in the background | [`Engine`], [`Limits`] |
//! | Read and write PGN, and read EPD | [`Reader`], [`Pgn`], [`Epd`] |
//! | Speak UCI or CECP | [`Protocol`] |
//!
//! What this documentation shows stays as it is in every version 1.x. What it hides serves the
//! project's own programs and tests, and changes without notice.

mod book;
mod chess;
mod cpu;
mod engine;
mod error;
mod eval;
mod ffi;
mod nn;
mod notation;
mod parts;
mod platform;
mod protocol;
mod search;
mod sort;
mod syzygy;

pub use chess::{Color, Game, Move, Outcome, Piece, PieceKind, Rules, Setup, Square};
pub use engine::{Engine, Event, Line, OptionInfo, OptionKind, Report, Score, Search};
pub use error::{Error, ErrorKind, Result};
pub use notation::{Epd, Notation, Pgn, PgnItem, Reader};
pub use protocol::Protocol;
pub use search::{Bound, Clock, Limits, MateVerdict};

/// The version of the library.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// For the project's own programs, tests and benchmarks.
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident),+) => {$(
            pub mod $module {
                pub use crate::$module::*;
            }
        )+};
    }

    expose!(book, chess, cpu, eval, nn, notation, parts, platform, search, syzygy);
}
