//! The search. A `job` says what to search; `pvs` is the main search, and `methods` holds the others.
//! The rest serves them all.

mod control;
mod evaluator;
mod findings;
mod handicap;
mod job;
mod limits;
pub mod methods;
pub mod ordering;
pub mod parameters;
mod pvs;
pub mod score;
pub mod short_mates;
pub mod table;
mod time;

pub use control::Control;
pub use evaluator::{Evaluation, Evaluator, HostEvaluation};
pub use findings::{Findings, RawLine, elect};
pub use handicap::Handicap;
pub use job::{Job, RootMove};
pub use limits::{Clock, Limits};
pub use methods::proof::MateVerdict;
pub use methods::{Algorithm, run};
pub use pvs::ThreadMemory;
pub use score::Bound;
pub use time::{TimeBudget, Trend};
