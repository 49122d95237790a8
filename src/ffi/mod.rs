//! The C face of the library.
