//! The text protocols of chess GUIs. `uci` and `cecp` are state machines, which hear commands and the news of
//! searches, and do no I/O. A driver feeds them: the `threaded` one, or the `sliced` one without threads.

mod cecp;
mod conversation;
mod driver;
mod input;
mod session;
mod sliced;
mod text;
#[cfg(not(target_family = "wasm"))]
mod threaded;
mod uci;

pub use sliced::SlicedProtocol;
#[cfg(not(target_family = "wasm"))]
pub use threaded::Protocol;
