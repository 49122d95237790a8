//! Four methods that work inside the main search, which reaches them all through the `adviser`.

mod adviser;
pub mod analogies;
pub mod illogical;
pub mod influence;
pub mod parameters;
pub mod refutation;
pub mod same_threat;

pub use adviser::MethodAdviser;
pub use influence::InfluenceMode;

use crate::chess::{Castling, Move, Piece, Square};

/// Which methods work inside the main search.
#[derive(Clone, Copy, Debug, Default)]
pub struct InSearch {
    pub influence: InfluenceMode,
    pub illogical: bool,
    pub analogies: bool,
    pub same_threat: bool,
    pub switches: Switches,
}

/// What only experiments change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Switches {
    pub no_late_move_reductions: bool,
    pub no_aspiration_windows: bool,
    /// The influence board and Schneider's test mark the same share of moves, but at random.
    pub at_random: bool,
    /// The methods mark and count, but the search goes on as if they were off.
    pub audit: bool,
}

/// What one method did. For the extension, the moves are the threats that null moves revealed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    /// The moves that it judged.
    pub judged: u64,
    /// Those that it would skip, reduce or extend for.
    pub marked: u64,
    /// The judged moves that were searched and beat alpha.
    pub good: u64,
    /// The marked ones among those: in an audit, the wrong skips.
    pub wrong: u64,
}

/// The index of a method's [`Count`].
#[derive(Clone, Copy)]
pub enum Method {
    Influence,
    Illogical,
    Analogies,
    /// The same, without the lemmas that were proved in the very position.
    AnalogiesElsewhere,
    SameThreat,
}

pub const METHODS: usize = Method::SameThreat as usize + 1;

/// A move on the way to a position, by where its piece came to stand.
#[derive(Clone, Copy)]
pub struct Played {
    pub piece: Piece,
    pub from: Square,
    pub to: Square,
}

impl Played {
    pub fn new((mover, mv): (Piece, Move)) -> Played {
        let piece = mv.promotion().map_or(mover, |kind| Piece::new(mover.color(), kind));
        Played {
            piece,
            from: mv.from(),
            to: if mv.is_castling() { Castling::of(mv).king_to } else { mv.to() },
        }
    }
}
