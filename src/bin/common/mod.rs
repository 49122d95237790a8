//! What both programs use. Each also takes in `progress.rs`, as `crate::progress`.

pub mod append;
pub mod arguments;
pub mod problem;
pub mod reports;
pub mod svg;
pub mod workers;
