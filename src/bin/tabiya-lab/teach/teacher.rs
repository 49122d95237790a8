//! The teacher's static score. Each side's sums are updated from the last board that had its king on
//! the same square, so nobody has to tell it of moves.

use std::sync::Arc;

use anyhow::Result;
use tabiya::internals::chess::{Bitboard, MoveList, Position, exchange};
use tabiya::internals::cpu::{Tier, prefetch};
use tabiya::internals::eval::nnue::MAX_SCORE;
use tabiya::internals::nn::input::{self, CHUNK, Chunk};
use tabiya::internals::nn::sparse::{BLOCK, INPUT_STEP};
use tabiya::internals::nn::{pairwise, sparse};
use tabiya::internals::platform::Block;
use tabiya::{Color, PieceKind, Square};

use super::teacher_file::{FIRST, HEADS, ROWS_PER_KING_SQUARE, TeacherNetwork};

/// What the knights, bishops, rooks and queens of the starting position are worth.
const STARTING_PIECES: i32 = 6200;

type Rows = MoveList<u16, 64>;

/// The two parts of a score, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub material: i32,
    pub positional: i32,
}

#[derive(Clone)]
struct Seen {
    position: Option<Position>,
    material: [i32; HEADS],
}

pub struct Teacher {
    network: Arc<TeacherNetwork>,
    /// By side and king's square.
    seen: Vec<Seen>,
    sums: Block<Chunk>,
    products: Block<i32>,
}

/// Adds to `rows` those that `side` has for the pieces on some `squares`.
#[inline(always)]
fn list_rows(network: &TeacherNetwork, position: &Position, side: Color, squares: Bitboard, rows: &mut Rows) {
    let king = position.king(side);
    let flips = if side == Color::Black { 56 } else { 0 } | if king.file() < 4 { 7 } else { 0 };
    let seen = Square::wrapping(king.index() ^ flips);
    let first = ROWS_PER_KING_SQUARE * usize::from(4 * (7 - seen.rank()) + 7 - seen.file());
    for square in squares & position.occupied() {
        let Some(piece) = position.piece_on(square) else { continue };
        let plane = (2 * piece.kind() as usize + usize::from(piece.color() != side))
            .min(2 * PieceKind::King as usize);
        let row = first + 64 * plane + (square.index() ^ flips);
        // Most rows come from memory, so all of them should be on their way before the first is needed.
        prefetch(&network.rows[row * network.biases.len()]);
        prefetch(&network.material[row]);
        rows.push(row as u16);
    }
}

impl Teacher {
    pub fn new(network: Arc<TeacherNetwork>) -> Result<Teacher> {
        let seen = vec![Seen { position: None, material: [0; HEADS] }; 2 * 64];
        let chunks_per_row = network.biases.len();
        let mut sums = Block::zeroed(seen.len() * chunks_per_row)?;
        sums.chunks_mut(chunks_per_row).for_each(|sums| sums.copy_from_slice(&network.biases));
        Ok(Teacher { network, seen, sums, products: Block::zeroed(chunks_per_row * CHUNK / BLOCK)? })
    }

    /// The score for the side to move, on the scale of our networks.
    #[inline(always)]
    pub fn centipawns<T: Tier>(&mut self, tier: T, position: &Position) -> i32 {
        let Verdict { material, positional } = self.judge(tier, position);
        let worth = |kind: PieceKind| position.of_kind(kind).len() as i32 * exchange::value(kind);
        let pieces = worth(PieceKind::Knight)
            + worth(PieceKind::Bishop)
            + worth(PieceKind::Rook)
            + worth(PieceKind::Queen);
        let [least, most] = self.network.thousandths;
        let thousandths = least + (most - least) * pieces.min(STARTING_PIECES) / STARTING_PIECES;
        (material + positional).clamp(-MAX_SCORE, MAX_SCORE) * thousandths / 1000
    }

    #[inline(always)]
    pub fn judge<T: Tier>(&mut self, tier: T, position: &Position) -> Verdict {
        let (network, us) = (&*self.network, position.side_to_move());
        let place = |side: Color| 64 * side as usize + position.king(side).index();
        let mut changes = [(Rows::new(), Rows::new()), (Rows::new(), Rows::new())];
        for (side, (added, removed)) in [us, !us].into_iter().zip(&mut changes) {
            let before = &mut self.seen[place(side)].position;
            let changed = before.as_ref().map_or(Bitboard::FULL, |before| before.squares_unlike(position));
            list_rows(network, position, side, changed, added);
            if let Some(before) = before {
                list_rows(network, before, side, changed, removed);
            }
            *before = Some(position.clone());
        }
        let rows = input::Rows { chunks: &network.rows, chunks_per_row: network.biases.len() };
        let products = bytemuck::cast_slice_mut(&mut self.products).as_chunks_mut().0;
        for ((side, (added, removed)), products) in
            [us, !us].into_iter().zip(&changes).zip(products.chunks_mut(rows.chunks_per_row))
        {
            let sums = &mut self.sums[place(side) * rows.chunks_per_row..][..rows.chunks_per_row];
            input::update_by_lists(tier, rows, sums, added, removed);
            for (chunk, products) in sums.iter().zip(products) {
                pairwise::multiply(tier, chunk, products);
            }
            let material = &mut self.seen[place(side)].material;
            for (rows, sign) in [(added, 1), (removed, -1)] {
                for &row in rows.iter() {
                    for (sum, value) in material.iter_mut().zip(network.material[usize::from(row)]) {
                        *sum = sum.wrapping_add(value.wrapping_mul(sign));
                    }
                }
            }
        }
        let head = ((position.occupied().len() - 1) / 4).min(HEADS - 1);
        let lead = self.seen[place(us)].material[head].wrapping_sub(self.seen[place(!us)].material[head]);
        Verdict { material: lead / 2 / 16, positional: self.positional(tier, head) }
    }

    #[inline(always)]
    fn positional<T: Tier>(&self, tier: T, head: usize) -> i32 {
        const PASSED_ON: usize = FIRST - 1;
        let (head, clip) = (&self.network.heads[head], |sum: i32| (sum >> 6).clamp(0, 127));
        let first = sparse::forward(tier, &self.products, &head.first.blocks, &head.first.biases);
        let mut inputs = [0_u8; INPUT_STEP];
        // No larger sum has a square below the limit.
        inputs[..FIRST].copy_from_slice(&first.map(|sum| (sum.clamp(-8191, 8191).pow(2) >> 19) as u8));
        inputs[PASSED_ON..][..PASSED_ON].copy_from_slice(&first.map(|sum| clip(sum) as u8)[..PASSED_ON]);
        let blocks: [i32; INPUT_STEP / BLOCK] = bytemuck::cast(inputs);
        let second = sparse::forward(tier, &blocks, &head.second.blocks, &head.second.biases);
        let third: i32 =
            second.iter().zip(head.third_weights).map(|(&sum, weight)| clip(sum) * i32::from(weight)).sum();
        let skipped = i64::from(first[PASSED_ON]) * 9600 / 8128;
        ((i64::from(third) + i64::from(head.third_bias) + skipped) / 16) as i32
    }
}
