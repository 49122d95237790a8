//! Static evaluation.

pub mod classical;
pub mod endgame;
pub mod nnue;
pub mod win_model;
