//! The trainer that `train` and `teach` share. docs/network.md describes the method.

pub mod arguments;
pub mod checkpoint;
pub mod export;
mod forward;
pub mod import;
mod input_gradient;
mod kernels;
mod migration;
pub mod model;
mod neuron_order;
pub mod optimiser;
pub mod recipe;
mod rotation;
mod rounded;
mod sample;
pub mod table;
mod worker;
