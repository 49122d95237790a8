//! What it takes to be a guest in another program's process: threads that leave its signals alone,
//! and state that survives its forks.

pub mod file;
mod memo;
pub mod memory;
mod process;
pub mod thread;

pub use memo::Memo;
pub use process::{Process, ProcessBound};
