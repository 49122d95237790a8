//! Quantised layers, one kind to a file, and the files that networks are kept in. Nothing here knows
//! chess. All sums wrap, so any weights give a result, and the same one on every tier.

pub mod activation;
pub mod dense;
pub mod file;
pub mod input;
pub mod output;
pub mod pairwise;
pub mod sparse;
pub mod squares;
mod tensor;

pub use tensor::{Source, Tensor};
