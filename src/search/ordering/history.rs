//! What a thread has learnt about moves, and about the errors of the static evaluation.

use crate::chess::{Bitboard, Color, Move, Piece, Position, Square};
use crate::cpu::{prefetch, preload};
use crate::search::parameters as p;

/// No history leaves the range of plus or minus this.
const LIMIT: i32 = 16_384;
const GREATEST_NUDGE: i32 = LIMIT / 4;
const CORRECTIONS: usize = 5;
const CORRECTION_SLOTS: usize = 16_384;
const PAWN_SLOTS: usize = 256;
const ARRIVALS: usize = 12 * 64;

/// A piece and the square that it moved to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Arrival(u16);

impl Arrival {
    /// For a null move, and the time before the root.
    pub const NONE: Arrival = Arrival(ARRIVALS as u16);

    #[inline(always)]
    pub fn new(piece: Piece, to: Square) -> Arrival {
        Arrival(piece as u16 * 64 + to.index() as u16)
    }

    #[inline(always)]
    pub fn square(self) -> Option<Square> {
        (self != Arrival::NONE).then_some(Square::wrapping(self.0.into()))
    }

    #[inline(always)]
    fn row(self) -> usize {
        usize::from(self.0).min(ARRIVALS)
    }
}

/// What a node's moves are looked up by, beside themselves.
#[derive(Clone, Copy)]
pub struct Context {
    /// The squares that the opponent attacks.
    pub threats: Bitboard,
    /// The moves made one, two and four plies ago.
    pub earlier: [Arrival; 3],
    pawn_slot: u16,
}

impl Context {
    pub const BLANK: Context =
        Context { threats: Bitboard::EMPTY, earlier: [Arrival::NONE; 3], pawn_slot: 0 };

    #[inline(always)]
    pub fn new(position: &Position, threats: Bitboard, earlier: [Arrival; 3]) -> Context {
        Context { threats, earlier, pawn_slot: position.pawn_key() as u16 }
    }

    #[inline(always)]
    fn pawn_slot(&self) -> usize {
        usize::from(self.pawn_slot) % PAWN_SLOTS
    }
}

pub struct History {
    /// By side, by whether the two squares are attacked, and by the squares.
    quiet: [[[i16; 64 * 64]; 4]; 2],
    /// By piece, destination and victim.
    noisy: [[[i16; 8]; 64]; 12],
    /// By an earlier move, then by piece and destination.
    continuation: [[[i16; 64]; 12]; ARRIVALS + 1],
    /// By a hash of the pawns, then by piece and destination.
    pawn_structure: [[[i16; 64]; 12]; PAWN_SLOTS],
    /// By what is hashed (see `correction_slots`), then by the hash, then by the side to move.
    correction: [[[i16; 2]; CORRECTION_SLOTS]; CORRECTIONS],
}

// SAFETY: nothing but arrays of integers.
unsafe impl bytemuck::Zeroable for History {}

/// Moves `value` by `bonus`, less and less as it nears the limit, so that old results fade.
#[inline(always)]
fn nudge(value: &mut i16, bonus: i32) {
    let (old, bonus) = (i32::from(*value), bonus.clamp(-GREATEST_NUDGE, GREATEST_NUDGE));
    *value = (old + bonus - old * bonus.abs() / LIMIT) as i16;
}

#[inline(always)]
pub fn bonus(depth: i32) -> i32 {
    (p::history_bonus_slope() * depth - p::history_bonus_base()).min(p::history_bonus_max())
}

#[inline(always)]
fn quiet_place(mv: Move, threats: Bitboard) -> (usize, usize) {
    (
        2 * usize::from(threats.contains(mv.from())) + usize::from(threats.contains(mv.to())),
        usize::from(mv.bits() % 4096),
    )
}

#[inline(always)]
fn victim_column(position: &Position, mv: Move) -> usize {
    position.piece_on(mv.to()).map_or(6, |victim| victim.kind() as usize)
}

/// The pawns, each side's other pieces, the last two moves, and the last alone.
#[inline(always)]
fn correction_slots(position: &Position, earlier: &[Arrival; 3]) -> [usize; CORRECTIONS] {
    let moves = (earlier[0].row() * (ARRIVALS + 1) + earlier[1].row()) as u64;
    let slot = |key: u64| key as usize % CORRECTION_SLOTS;
    [
        slot(position.pawn_key()),
        slot(position.non_pawn_key(Color::White)),
        slot(position.non_pawn_key(Color::Black)),
        slot(moves.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40),
        earlier[0].row(),
    ]
}

/// What orders moves beside their captures and checks.
pub trait Experience {
    fn quiet_score(&self, context: &Context, piece: Piece, mv: Move) -> i32;
    /// Counts for the order of quiet moves, and not for their pruning.
    fn structure_score(&self, context: &Context, piece: Piece, mv: Move) -> i32;
    fn noisy_score(&self, position: &Position, mv: Move) -> i32;
}

/// Scores moves as a history that has learnt nothing does, without its megabyte of zeros.
pub struct NoHistory;

impl Experience for NoHistory {
    fn quiet_score(&self, _: &Context, _: Piece, _: Move) -> i32 {
        0
    }

    fn structure_score(&self, _: &Context, _: Piece, _: Move) -> i32 {
        0
    }

    fn noisy_score(&self, _: &Position, _: Move) -> i32 {
        0
    }
}

impl Experience for History {
    #[inline(always)]
    fn quiet_score(&self, context: &Context, piece: Piece, mv: Move) -> i32 {
        let (threatened, squares) = quiet_place(mv, context.threats);
        let after = |ago: usize| {
            i32::from(self.continuation[context.earlier[ago].row()][piece as usize][mv.to().index()])
        };
        i32::from(self.quiet[piece.color() as usize][threatened][squares])
            + after(0)
            + after(1)
            + after(2) / p::old_continuation_divisor()
    }

    #[inline(always)]
    fn structure_score(&self, context: &Context, piece: Piece, mv: Move) -> i32 {
        self.pawn_structure[context.pawn_slot()][piece as usize][mv.to().index()].into()
    }

    #[inline(always)]
    fn noisy_score(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[position.mover(mv) as usize][mv.to().index()][victim_column(position, mv)].into()
    }
}

impl History {
    /// What held for the last position holds less for this one.
    pub fn age(&mut self) {
        let values = self.quiet.as_flattened_mut().as_flattened_mut();
        values.iter_mut().for_each(|value| *value -= *value / p::history_ageing_divisor() as i16);
    }

    #[inline(always)]
    pub fn reward_capture(&mut self, piece: Piece, to: Square, victim: Piece, bonus: i32) {
        nudge(&mut self.noisy[piece as usize][to.index()][victim.kind() as usize], bonus);
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, context: &Context, piece: Piece, mv: Move, bonus: i32) {
        self.reward_squares(context, piece.color(), mv, bonus);
        self.reward_continuations(context, piece, mv, bonus);
        self.reward_structure(context, piece, mv, bonus);
    }

    #[inline(always)]
    pub fn reward_structure(&mut self, context: &Context, piece: Piece, mv: Move, bonus: i32) {
        nudge(&mut self.pawn_structure[context.pawn_slot()][piece as usize][mv.to().index()], bonus);
    }

    #[inline(always)]
    pub fn reward_squares(&mut self, context: &Context, side: Color, mv: Move, bonus: i32) {
        let (threatened, squares) = quiet_place(mv, context.threats);
        nudge(&mut self.quiet[side as usize][threatened][squares], bonus);
    }

    #[inline(always)]
    pub fn reward_continuations(&mut self, context: &Context, piece: Piece, mv: Move, bonus: i32) {
        for earlier in context.earlier {
            if earlier != Arrival::NONE {
                nudge(&mut self.continuation[earlier.row()][piece as usize][mv.to().index()], bonus);
            }
        }
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        nudge(
            &mut self.noisy[position.mover(mv) as usize][mv.to().index()][victim_column(position, mv)],
            bonus,
        );
    }

    /// For a move that is likely to be rewarded.
    #[inline(always)]
    pub fn prefetch_quiet(&self, context: &Context, piece: Piece, mv: Move) {
        for earlier in context.earlier {
            prefetch(&self.continuation[earlier.row()][piece as usize][mv.to().index()]);
        }
        prefetch(&self.pawn_structure[context.pawn_slot()][piece as usize][mv.to().index()]);
    }

    #[inline(always)]
    pub fn preload_correction(&self, position: &Position, earlier: &[Arrival; 3]) {
        for (kind, slot) in correction_slots(position, earlier).into_iter().enumerate() {
            preload(&self.correction[kind][slot]);
        }
    }

    /// By how much searches of positions like this one have differed from their static evaluation.
    #[inline(always)]
    pub fn correction(&self, position: &Position, earlier: &[Arrival; 3]) -> i32 {
        let weights = [
            p::correction_pawn(),
            p::correction_non_pawn(),
            p::correction_non_pawn(),
            p::correction_moves(),
            p::correction_last_move(),
        ];
        let mut sum = 0;
        for (kind, slot) in correction_slots(position, earlier).into_iter().enumerate() {
            sum += weights[kind] * i32::from(self.correction[kind][slot][position.side_to_move() as usize]);
        }
        sum / LIMIT
    }

    #[inline(always)]
    pub fn learn_correction(&mut self, position: &Position, earlier: &[Arrival; 3], error: i32, depth: i32) {
        let bonus =
            p::correction_rate() * error.clamp(-p::correction_max_error(), p::correction_max_error()) * depth;
        for (kind, slot) in correction_slots(position, earlier).into_iter().enumerate() {
            nudge(&mut self.correction[kind][slot][position.side_to_move() as usize], bonus);
        }
    }
}
