//! The time, and chance.

use std::hash::{BuildHasher, RandomState};
#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

#[cfg(target_family = "wasm")]
pub use web_time::Instant;

/// Another number on each call. The time goes into it because a browser gives the hasher fixed keys.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(Instant::now())
}
