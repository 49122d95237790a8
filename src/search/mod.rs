//! The search. `driver` deepens it, `root` and `alpha_beta` walk the tree, `rules` decide what to
//! leave out, and `parameters` holds their numbers.

mod alpha_beta;
pub mod any_picker;
mod control;
mod driver;
mod evaluator;
mod handicap;
mod history;
mod limits;
pub mod methods;
mod move_loop;
mod node;
mod ordering;
mod pace;
pub mod parameters;
pub mod picker;
mod quiescence;
mod root;
mod rules;
pub mod score;
pub mod selection_scan;
mod shortcuts;
pub mod table;
mod time;
mod vote;
mod walker;

pub use control::Control;
pub use driver::{Findings, Job, RawLine};
pub use evaluator::{Evaluation, Evaluator, HostEvaluation};
pub use handicap::Handicap;
pub use limits::{Clock, Limits};
pub use methods::proof::MateVerdict;
pub use methods::{Algorithm, run};
pub use root::RootMove;
pub use score::Bound;
pub use time::TimeBudget;
pub use vote::elect;
pub use walker::ThreadMemory;
