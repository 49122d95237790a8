//! The rules of chess.

pub mod attacks;
mod bitboard;
mod castling;
mod chess960;
pub mod exchange;
mod game;
pub(crate) mod glance;
mod legality;
mod magics;
pub mod movegen;
mod moves;
mod perft;
mod piece;
mod position;
mod setup;
mod sliders;
mod square;
mod zobrist;

pub use bitboard::Bitboard;
pub use castling::Castling;
pub use game::{Game, Outcome};
pub use moves::{MAX_MOVES, Move, MoveList};
pub use perft::perft;
pub use piece::{Color, Piece, PieceKind};
pub use position::{FIFTY_MOVES, Position};
pub(crate) use setup::invalid;
pub use setup::{Rules, Setup};
pub use square::Square;
