//! The settings that decide what a run learns. A run resumes only with the recipe that it began with.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use tabiya::internals::eval::nnue::Shape;

#[derive(clap::Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// Neurons for each side, a multiple of 128
    #[arg(long, default_value_t = 512)]
    pub width: usize,
    /// Do not mirror the board for a king on files e to h
    #[arg(long)]
    pub no_mirror: bool,
    /// The king's bucket on each square from a1 on, as digits in base 32: four to a rank, or eight
    /// without mirroring. Slashes are ignored, and the last digit fills the rest of the board
    #[arg(long, default_value = "0", value_name = "DIGITS")]
    pub king_buckets: String,
    /// Heads: sets of the layers after the accumulators, chosen by the number of pieces
    #[arg(long, default_value_t = 8)]
    pub output_buckets: usize,
    /// How many positions to learn from, repeats included; rounded up to whole batches
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..1 << 60))]
    pub samples: u64,
    /// Positions in each step of the optimiser
    #[arg(long, default_value_t = 16_384, value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    pub batch: u32,
    /// The first learning rate; it falls linearly to zero
    #[arg(long, default_value_t = 0.002)]
    pub rate: f32,
    /// AdamW's weight decay
    #[arg(long, default_value_t = 0.01)]
    pub decay: f32,
    /// Run AdamW in the eigenbases of the gradients. A step costs more, so use it with a batch of 65536 or more
    #[arg(long)]
    #[serde(default)]
    pub soap: bool,
    /// The share of the game's result in the target; the rest is the teacher's score
    #[arg(long, default_value_t = 0.0)]
    pub result_share: f32,
    /// The centipawns that make one unit of the sigmoid
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(10..=2000))]
    pub sigmoid_scale: u32,
    /// Positions that are shuffled together, at 32 bytes of memory each
    #[arg(long, default_value_t = 1 << 22, value_parser = clap::value_parser!(u32).range(1..=1 << 28))]
    pub shuffle_buffer: u32,
    /// Decides the first weights and the order of the positions
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

impl Recipe {
    pub fn check_rates(&self) -> Result<()> {
        ensure!(self.rate > 0.0 && self.rate <= 1.0, "--rate must be above 0 and at most 1");
        ensure!((0.0..=1.0).contains(&self.decay), "--decay must be from 0 to 1");
        ensure!((0.0..=1.0).contains(&self.result_share), "--result-share must be from 0 to 1");
        Ok(())
    }

    pub fn shape(&self) -> Result<Shape> {
        let (width, output_buckets) = (self.width, self.output_buckets);
        let shape = Shape { width, mirrored: !self.no_mirror, king_map: self.king_map()?, output_buckets };
        shape.check()?;
        Ok(shape)
    }

    fn king_map(&self) -> Result<[u8; 64]> {
        let files = if self.no_mirror { 8 } else { 4 };
        let letters = self.king_buckets.chars().filter(|&letter| letter != '/');
        let digits: Option<Vec<u32>> =
            letters.map(|digit| digit.to_digit(Shape::MAX_BUCKETS as u32)).collect();
        let digits = digits.unwrap_or_default();
        ensure!(
            (1..=8 * files).contains(&digits.len()),
            "--king-buckets needs 1 to {} digits, from 0 to 9 and a to v",
            8 * files
        );
        Ok(std::array::from_fn(|square| {
            let (rank, file) = (square / 8, square % 8);
            let seen_file = if file < files { file } else { 7 - file };
            digits[(rank * files + seen_file).min(digits.len() - 1)] as u8
        }))
    }
}
