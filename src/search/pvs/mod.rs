//! The main search. `driver` deepens it, `root` and `alpha_beta` list the steps of a node, and `rules`
//! decide what to leave out. Each step is a method of a `SearchThread`.

mod alpha_beta;
mod driver;
mod learning;
mod move_loop;
mod node;
mod node_entry;
mod pruning;
mod quiescence;
mod root;
mod rules;
mod thread;
mod thread_memory;

pub use driver::run;
pub use node::{Candidate, NodeType, Window};
pub use rules::hash_cutoff;
pub use thread::{Assignment, SearchThread};
pub use thread_memory::ThreadMemory;
