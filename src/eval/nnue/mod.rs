//! The neural evaluation.
