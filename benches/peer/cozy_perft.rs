//! Prints the leaves and the seconds of a perft by cozy-chess, with bulk counting.

use std::time::Instant;

use cozy_chess::Board;

fn perft(board: &Board, depth: u32) -> u64 {
    let mut leaves = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            leaves += moves.len() as u64;
            false
        });
    } else {
        board.generate_moves(|moves| {
            for mv in moves {
                let mut child = board.clone();
                child.play_unchecked(mv);
                leaves += perft(&child, depth - 1);
            }
            false
        });
    }
    leaves
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, fen, depth] = &arguments[..] else { panic!("usage: cozy-perft FEN DEPTH") };
    let (board, depth) = (fen.parse().expect("a FEN"), depth.parse().expect("a depth"));
    let started = Instant::now();
    let leaves = perft(&board, depth);
    println!("{leaves} {}", started.elapsed().as_secs_f64());
}
