//! The classical evaluation.
