//! The main search. `driver` deepens it, `root` and `alpha_beta` list the steps of a node, and `rules`
//! decide what to leave out. Each step is a method of one thread's `walker`.

mod alpha_beta;
mod appraisal;
mod driver;
mod learning;
mod move_loop;
mod node;
mod quiescence;
mod root;
mod rules;
mod shortcuts;
mod thread_memory;
mod walker;

pub use driver::run;
pub use node::{Candidate, Kind, Question};
pub use rules::table_cutoff;
pub use thread_memory::ThreadMemory;
pub use walker::Walker;
