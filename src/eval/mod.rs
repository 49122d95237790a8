//! Static evaluation.

pub mod classical;
pub mod nnue;
pub mod win_model;
