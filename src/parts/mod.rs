//! Parts for an engine that keeps its own board, square numbers and moves.

pub mod bits;
mod board;
pub mod history;
mod layout;
mod picker;
mod sliders;
pub mod squares;
pub mod table;
mod word_tables;

pub use board::{HostBoard, PlainMove};
pub use layout::Layout;
pub use picker::AnyPicker;
pub use sliders::Slide;
