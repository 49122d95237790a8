//! The pawn structure, and the table that remembers it.

use super::features::*;
use super::geometry::{from_edge, grid_index, path, rank_for};
use super::score::Score;
use super::shelter;
use super::trace::{Tally, Tracer};
use crate::chess::Color::{Black, White};
use crate::chess::PieceKind::Pawn;
use crate::chess::{Bitboard, Color, Position, Square, attacks};
use crate::error::Result;
use crate::platform::memory;

const TABLE_ENTRIES: usize = 8192;

/// All that follows from the pawns and the kings alone. The default is right for no pawns.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
pub(super) struct PawnEntry {
    /// The pawns themselves are the key, so that no collision can change an evaluation.
    pawns: [Bitboard; 2],
    structure: Score,
    /// The passed pawns of both sides.
    pub passed: Bitboard,
    kings: [Option<Square>; 2],
    king_scores: [Score; 2],
}

/// One thread's memory of pawn structures: 512 KiB.
pub struct PawnTable(Vec<PawnEntry>);

impl PawnTable {
    pub fn new() -> Result<PawnTable> {
        memory::filled(PawnEntry::default(), TABLE_ENTRIES).map(PawnTable)
    }

    #[inline(always)]
    pub(super) fn slot(&mut self, position: &Position) -> &mut PawnEntry {
        &mut self.0[position.pawn_key() as usize % TABLE_ENTRIES]
    }
}

impl PawnEntry {
    /// Brings the entry up to date with the position, and gives its score for White.
    #[inline(always)]
    pub fn refresh<R: Tracer>(&mut self, position: &Position, tracer: &mut R) -> Score {
        let pawns = [position.pieces(White, Pawn), position.pieces(Black, Pawn)];
        // Comparing the arrays whole would be a call.
        if ((self.pawns[0] ^ pawns[0]) | (self.pawns[1] ^ pawns[1])).has_any() {
            *self = PawnEntry { pawns, ..PawnEntry::default() };
            self.structure = self.survey(White, tracer) - self.survey(Black, tracer);
        }
        self.structure + self.king_score(position, White, tracer) - self.king_score(position, Black, tracer)
    }

    #[inline(always)]
    fn king_score<R: Tracer>(&mut self, position: &Position, us: Color, tracer: &mut R) -> Score {
        let king = Some(position.king(us));
        if self.kings[us as usize] != king {
            self.kings[us as usize] = king;
            self.king_scores[us as usize] = shelter::evaluate(position, us, self.passed, tracer);
        }
        self.king_scores[us as usize]
    }

    /// Scores one side's pawns, and notes the passed ones.
    #[inline(always)]
    fn survey<R: Tracer>(&mut self, us: Color, tracer: &mut R) -> Score {
        let (ours, theirs) = (self.pawns[us as usize], self.pawns[!us as usize]);
        let mut tally = Tally::new(us, tracer);
        tally.add_times(MATERIAL, Pawn as usize, ours.len());
        for square in ours {
            let pawn = Surroundings::of(us, square, ours, theirs);
            let step = rank_for(us, square) - 1;
            tally.add(PAWN_SQUARE, grid_index(us, square) - GRID_COLUMNS);
            tally.add_if(PHALANX, step, pawn.phalanx.has_any());
            tally.add_times(SUPPORTED, step, pawn.support.len());
            tally.add_if(DOUBLED, 0, pawn.is_doubled);
            tally.add_if(ISOLATED, usize::from(!pawn.is_opposed), pawn.neighbours.is_empty());
            tally.add_if(BACKWARD, usize::from(!pawn.is_opposed), pawn.is_backward());
            if pawn.is_opposed || pawn.is_doubled {
                continue;
            }
            if pawn.sentries.is_empty() {
                self.passed |= square.bit();
                tally.add(PASSED, step);
                tally.add_if(CONNECTED_PASSED, step, (pawn.phalanx | pawn.support).has_any());
                tally.add_times(PASSER_FILE, 0, from_edge(square.file()));
            } else if pawn.helpers.len() >= pawn.sentries.len() {
                tally.add(CANDIDATE, step);
            }
        }
        tally.sum
    }
}

/// The pawns that matter to one pawn.
struct Surroundings {
    /// Own pawns on the next files.
    neighbours: Bitboard,
    /// The neighbours that are level with it or behind.
    helpers: Bitboard,
    phalanx: Bitboard,
    support: Bitboard,
    /// Enemy pawns ahead on the next files.
    sentries: Bitboard,
    is_opposed: bool,
    is_doubled: bool,
    is_held_back: bool,
}

impl Surroundings {
    #[inline(always)]
    fn of(us: Color, square: Square, ours: Bitboard, theirs: Bitboard) -> Surroundings {
        let (path, stop) = (path(us, square), square.offset(us.forward()));
        let neighbours = ours & Bitboard::file(square.file()).beside();
        Surroundings {
            neighbours,
            helpers: neighbours & !path.beside(),
            phalanx: neighbours & Bitboard::rank(square.rank()),
            support: ours & attacks::pawn(!us, square),
            sentries: theirs & path.beside(),
            is_opposed: (theirs & path).has_any(),
            is_doubled: (ours & path).has_any(),
            is_held_back: (theirs & (attacks::pawn(us, stop) | stop.bit())).has_any(),
        }
    }

    #[inline(always)]
    fn is_backward(&self) -> bool {
        self.neighbours.has_any() & self.helpers.is_empty() & self.is_held_back
    }
}
