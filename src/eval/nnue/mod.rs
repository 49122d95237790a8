//! The neural evaluation. docs/network.md gives the architecture and the file format.

mod accumulators;
mod format;
mod kernels;
mod network;
mod shape;

pub use accumulators::{Accumulators, MAX_SCORE};
pub use format::{MAGIC, Scales, Weights, checksum};
pub use network::Network;
pub use shape::{FEATURES, Feature, Shape, View};
