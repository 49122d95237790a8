//! Parts for an engine that keeps its own board, square numbers and moves.

pub mod bits;
mod board;
mod evaluator;
pub mod history;
mod layout;
mod picker;
mod sliders;
pub mod squares;
pub mod table;
mod time;
mod word_tables;

pub use board::{HostBoard, PlainMove};
pub use evaluator::{BoardEvaluator, Scale};
pub use layout::Layout;
pub use picker::{AnyPicker, Ties};
pub use sliders::Slide;
pub use time::Iterations;
