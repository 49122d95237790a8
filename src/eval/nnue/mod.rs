//! The neural evaluation. docs/network.md gives the architecture and the file format.

mod accumulators;
mod format;
pub mod heads;
mod network;
mod shape;

pub use accumulators::{Accumulators, MAX_SCORE};
pub use format::{Calibration, HEADER_BYTES, Header, Kind, MAGIC, Schooling};
pub use heads::Heads;
pub use network::Network;
pub use shape::{FEATURES, Feature, Shape, View};
