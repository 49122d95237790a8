//! A record as the network sees it: the rows that each side adds up, and the value to learn.

use anyhow::{Result, ensure};
use tabiya::internals::chess::Bitboard;
use tabiya::internals::eval::nnue::{Feature, Shape};
use tabiya::{Color, PieceKind};

use super::recipe::Recipe;
use crate::data::Record;

#[derive(Clone, Copy, Default)]
pub struct Sample {
    rows: [[u16; Record::MOST_PIECES]; 2],
    pieces: usize,
    pub head: usize,
    /// The expected result for the side to move, from 0 to 1.
    pub target: f32,
}

pub fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

impl Sample {
    #[inline(always)]
    pub fn new(record: &Record, shape: &Shape, recipe: &Recipe) -> Result<Sample> {
        let (mut features, mut kings, mut pieces) = ([Feature::default(); Record::MOST_PIECES], [0; 2], 0);
        for (square, piece) in record.pieces() {
            features[pieces] = Feature::new(piece, square);
            pieces += 1;
            let king = u64::from(piece.kind() == PieceKind::King) << square.index();
            kings[0] |= king;
            kings[1] |= king * piece.color() as u64;
        }
        let kings = [kings[0] ^ kings[1], kings[1]].map(Bitboard);
        ensure!(kings[0].len() == 1 && kings[1].len() == 1, "a record is damaged");
        let us = record.side_to_move();
        let mut rows = [[0; Record::MOST_PIECES]; 2];
        for (rows, side) in rows.iter_mut().zip([us, !us]) {
            let view = shape.view(side, kings[side as usize].lowest());
            for (row, &feature) in rows.iter_mut().zip(&features) {
                *row = view.row(feature) as u16;
            }
        }
        let by_score = sigmoid(f32::from(record.score()) / recipe.sigmoid_scale as f32);
        let for_white = by_score + recipe.result_share * (f32::from(record.result()) / 2.0 - by_score);
        let target = if us == Color::White { for_white } else { 1.0 - for_white };
        Ok(Sample { rows, pieces, head: shape.output_bucket(pieces), target })
    }

    /// Side 0 is the side to move.
    #[inline(always)]
    pub fn rows(&self, side: usize) -> &[u16] {
        &self.rows[side][..self.pieces]
    }
}
