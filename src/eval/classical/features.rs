//! The features that the evaluation counts, and the one table that holds all their weights.

use super::score::Score;
use super::weights;

/// What a feature is about. Every group adds centipawns, but for two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Material,
    Squares,
    Mobility,
    Pieces,
    Pawns,
    PassedPawns,
    Threats,
    KingShelter,
    /// Adds to the danger of the enemy king, which counts by its square.
    KingAttack,
    /// Adds to the factor that the whole evaluation is multiplied by.
    Scaling,
    Tempo,
}

/// Which of a feature's weights are neighbours, and so should be alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// None are.
    List,
    /// Each and the next.
    Curve,
    /// Rows of [`GRID_COLUMNS`], by rank from the side's own first.
    Grid,
}

/// A grid has the files a to d, and h to e share their weights.
pub const GRID_COLUMNS: usize = 4;

/// A named run of weights.
#[derive(Clone, Copy, Debug)]
pub struct Feature {
    pub name: &'static str,
    pub group: Group,
    pub shape: Shape,
    /// The place of its first weight among all of them.
    pub first: usize,
    pub weights: &'static [(i16, i16)],
}

impl Feature {
    /// The places of its weights among all of them.
    pub const fn places(&self) -> std::ops::Range<usize> {
        self.first..self.first + self.weights.len()
    }
}

const fn total_length(runs: &[&[(i16, i16)]], count: usize) -> usize {
    let (mut total, mut index) = (0, 0);
    while index < count {
        total += runs[index].len();
        index += 1;
    }
    total
}

pub const WEIGHT_COUNT: usize = total_length(RUNS, RUNS.len());

pub(super) static WEIGHTS: [Score; WEIGHT_COUNT] = {
    let mut table = [Score::ZERO; WEIGHT_COUNT];
    let (mut place, mut run) = (0, 0);
    while place < WEIGHT_COUNT {
        let feature = &FEATURES[run];
        let (middlegame, endgame) = feature.weights[place - feature.first];
        table[place] = Score::new(middlegame as i32, endgame as i32);
        place += 1;
        run += (place == feature.places().end) as usize;
    }
    table
};

macro_rules! features {
    ($($group:ident { $($(#[$doc:meta])* $name:ident: $shape:ident,)+ })+) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "the constants' own names")]
        enum Order { $($($name,)+)+ }

        const RUNS: &[&[(i16, i16)]] = &[$($(weights::$name,)+)+];
        pub const FEATURES: &[Feature] = &[$($($name,)+)+];

        $($(
            $(#[$doc])*
            pub const $name: Feature = Feature {
                name: stringify!($name),
                group: Group::$group,
                shape: Shape::$shape,
                first: total_length(RUNS, Order::$name as usize),
                weights: weights::$name,
            };
        )+)+
    };
}

features! {
    Material {
        /// Pawn to queen.
        MATERIAL: List,
        /// Two or more knights, bishops, rooks.
        PIECE_PAIR: List,
        /// Knight to queen, times the side's pawns.
        PIECE_WITH_PAWN: List,
    }
    Squares {
        /// From the second rank.
        PAWN_SQUARE: Grid,
        KNIGHT_SQUARE: Grid,
        BISHOP_SQUARE: Grid,
        ROOK_SQUARE: Grid,
        QUEEN_SQUARE: Grid,
        KING_SQUARE: Grid,
    }
    Mobility {
        /// By the number of squares.
        KNIGHT_MOBILITY: Curve,
        BISHOP_MOBILITY: Curve,
        ROOK_MOBILITY: Curve,
        /// By half the number of squares.
        QUEEN_MOBILITY: Curve,
        /// Each safe central square behind a pawn.
        SPACE: List,
        /// Each square contested with an enemy piece.
        RESTRICTION: List,
    }
    Pieces {
        /// Knight, bishop.
        OUTPOST: List,
        REACHABLE_OUTPOST: List,
        /// Knight, bishop.
        MINOR_BEHIND_PAWN: List,
        /// Knight, bishop, for each step from their own king.
        MINOR_KING_DISTANCE: List,
        /// Each own pawn on the bishop's shade, and more for a blocked one.
        BISHOP_PAWNS: List,
        LONG_DIAGONAL: List,
        /// Half open, open.
        ROOK_FILE: List,
        TRAPPED_ROOK: List,
    }
    Pawns {
        /// On a closed file, on a half-open one.
        ISOLATED: List,
        /// On a closed file, on a half-open one.
        BACKWARD: List,
        DOUBLED: List,
        /// By rank, from the second.
        PHALANX: Curve,
        /// By rank, from the second.
        SUPPORTED: Curve,
    }
    PassedPawns {
        /// By rank, from the second, as are all the curves of this group.
        CANDIDATE: Curve,
        PASSED: Curve,
        CONNECTED_PASSED: Curve,
        /// For each file from the edge.
        PASSER_FILE: List,
        /// For each step between the king and the square ahead of the pawn.
        PASSER_OWN_KING: Curve,
        PASSER_ENEMY_KING: Curve,
        PASSER_BLOCKED: Curve,
        PASSER_SAFE_STEP: Curve,
        PASSER_DEFENDED_STEP: Curve,
        PASSER_FREE_PATH: Curve,
        ROOK_BEHIND_PASSER: List,
        UNSTOPPABLE: List,
    }
    Threats {
        /// On a knight, bishop, rook, queen.
        PAWN_THREAT: List,
        /// On a pawn, knight, bishop, rook, queen.
        KNIGHT_THREAT: List,
        BISHOP_THREAT: List,
        ROOK_THREAT: List,
        /// On a pawn, on a piece.
        KING_THREAT: List,
        /// A pawn, a piece.
        HANGING: List,
        PAWN_PUSH_THREAT: List,
        /// Each safe square from which a knight, or a bishop or rook, would attack the queen.
        QUEEN_HARASSMENT: List,
        /// Each enemy piece that is pinned to its king.
        PIN: List,
    }
    KingShelter {
        /// The nearest own pawn on each of three files: on the second rank to the fifth or beyond, or none.
        SHIELD: Grid,
        /// The nearest enemy pawn on those files: on the third rank or nearer to the sixth or beyond.
        STORM: Grid,
        /// The same, where an own pawn stands in its way.
        BLOCKED_STORM: Curve,
        /// Half open, open.
        KING_FILE: List,
        /// For each step to the nearest pawn.
        KING_PAWN_DISTANCE: List,
        CASTLING_RIGHT: List,
    }
    KingAttack {
        /// With a queen, without.
        DANGER_BASE: List,
        /// Each knight, bishop, rook, queen that attacks the king's zone.
        DANGER_ATTACKER: List,
        /// Each attack on a square next to the king.
        DANGER_ZONE_ATTACK: List,
        DANGER_WEAK_SQUARE: List,
        /// By a knight, bishop, rook, queen.
        DANGER_SAFE_CHECK: List,
        DANGER_UNSAFE_CHECK: List,
        /// Each attacked square in the king's quarter of the board.
        DANGER_FLANK_ATTACK: List,
        /// Each pawn, each minor piece in the zone.
        DANGER_DEFENDER: List,
    }
    Scaling {
        /// No pawn, and at most a minor piece ahead.
        SCALE_PAWNLESS: List,
        /// Otherwise by the number of pawns, up to five.
        SCALE_BY_PAWNS: Curve,
        /// One pawn, which an enemy minor piece can be given for.
        SCALE_LAST_PAWN: List,
        /// With no other pieces, with others.
        SCALE_OPPOSITE_BISHOPS: List,
        /// Each passed pawn, up to three.
        SCALE_PASSER: List,
        SCALE_ONE_FLANK: List,
        /// One rook each, and at most a pawn ahead.
        SCALE_ROOK_ENDING: List,
        SCALE_PAWN_ENDING: List,
    }
    Tempo {
        TEMPO: List,
    }
}
