//! Game review: what the board alone tells, then analyses, then their results.

mod opening;

mod motifs;

mod analysis;

mod moves;

mod reason;

mod puzzles;
