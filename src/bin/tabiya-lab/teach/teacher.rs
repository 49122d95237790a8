//! The teacher's static score. Each side's sums are updated from the last board that had its king on
//! the same square, so nobody has to tell it of moves.

use std::sync::Arc;

use anyhow::Result;
use tabiya::internals::chess::{Bitboard, MoveList, Position};
use tabiya::internals::cpu::{Tier, prefetch};
use tabiya::internals::nn::input::{self, CHUNK};
use tabiya::internals::nn::sparse::{BLOCK, INPUT_STEP};
use tabiya::internals::nn::{pairwise, sparse};
use tabiya::internals::platform::Block;
use tabiya::{Color, PieceKind, Square};

use super::teacher_file::{FIRST, HEADS, ROWS_PER_KING_SQUARE, Row, TeacherNetwork, WIDTH};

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
    sums: Block<Row>,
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
        prefetch(&network.rows[row]);
        prefetch(&network.material[row]);
        rows.push(row as u16);
    }
}

impl Teacher {
    pub fn new(network: Arc<TeacherNetwork>) -> Result<Teacher> {
        let mut sums = Block::zeroed(2 * 64)?;
        sums.fill(network.biases);
        let seen = vec![Seen { position: None, material: [0; HEADS] }; sums.len()];
        Ok(Teacher { network, seen, sums, products: Block::zeroed(WIDTH / BLOCK)? })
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
        let products = bytemuck::cast_slice_mut(&mut self.products).as_chunks_mut().0;
        for ((side, (added, removed)), products) in
            [us, !us].into_iter().zip(&changes).zip(products.chunks_mut(WIDTH / CHUNK))
        {
            let sums = &mut self.sums[place(side)];
            let rows = input::Rows { chunks: network.rows.as_flattened(), chunks_per_row: sums.len() };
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
