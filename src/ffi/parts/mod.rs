//! The parts for an engine that keeps its own board. Scans, attacks, histories and tables cannot
//! panic, so they are not wrapped in `call`.

// The header lists the modules in this order, and the blank lines keep rustfmt from sorting them.
mod bits;

mod attacks;

mod bitboards;

mod evaluator;

mod probes;

mod time;

mod ordering;

mod table;

mod evaluation;
