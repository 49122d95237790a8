//! What it takes to be a guest in another program's process: threads that leave its signals alone,
//! and state that survives its forks.

mod memo;
mod process;
pub mod thread;

pub use memo::Memo;
pub use process::{Process, ProcessBound};
