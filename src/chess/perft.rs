//! Counts the leaves of the move tree.

use super::movegen::Stage;
use super::{MoveList, Position};
use crate::cpu::{Cpu, Tier, with_search_tier};
use crate::enter;

/// The number of legal move sequences of `depth` plies. Each ply takes about 1 KiB of stack.
pub fn perft(cpu: Cpu, position: &Position, depth: u32) -> u64 {
    with_search_tier!(cpu, |tier| match depth {
        0 => 1,
        1 => position.count_moves(tier) as u64,
        _ => count_leaves(tier, position, depth),
    })
}

#[inline(always)]
fn count_leaves<T: Tier>(tier: T, position: &Position, depth: u32) -> u64 {
    enter!(tier, {
        let mut moves = MoveList::new();
        position.generate(tier, Stage::All, &mut moves);
        let mut leaves = 0;
        if depth == 2 {
            for &mv in moves.iter() {
                let mut child = position.clone();
                child.play(tier, mv);
                leaves += child.count_moves(tier) as u64;
            }
        } else {
            for &mv in moves.iter() {
                leaves += count_leaves(tier, &position.after(mv), depth - 1);
            }
        }
        leaves
    })
}
