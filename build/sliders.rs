//! Builds the bishop and rook tables that `src/chess/sliders.rs` reads. Constant evaluation could
//! do it too, but would add many seconds to every compilation.

use std::fmt::Write;
use std::path::Path;
use std::{fs, io};

use crate::magics;

type Directions = [(i32, i32); 4];

const DIAGONAL: Directions = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const STRAIGHT: Directions = [(1, 0), (-1, 0), (0, 1), (0, -1)];

#[derive(Default)]
struct Tables {
    /// By PEXT index: the attacks, compressed to the squares of the empty-board rays.
    packed_attacks: Vec<u16>,
    /// By magic index: which of the square's distinct attack sets applies.
    set_numbers: Vec<u8>,
    attack_sets: Vec<u64>,
}

pub fn write_tables(out_dir: &Path) -> io::Result<()> {
    let mut tables = Tables::default();
    let mut source = String::new();
    for (name, directions, magics) in
        [("BISHOPS", DIAGONAL, magics::BISHOP), ("ROOKS", STRAIGHT, magics::ROOK)]
    {
        let entries: String =
            (0..64).map(|square| tables.add(square, directions, magics[square as usize])).collect();
        writeln!(source, "static {name}: [Slider; 64] = [\n{entries}];").map_err(io::Error::other)?;
    }
    fs::write(out_dir.join("sliders.rs"), source)?;
    write_padded(
        &out_dir.join("packed_attacks"),
        tables.packed_attacks.iter().flat_map(|a| a.to_le_bytes()),
    )?;
    write_padded(&out_dir.join("set_numbers"), tables.set_numbers.iter().copied())?;
    write_padded(&out_dir.join("attack_sets"), tables.attack_sets.iter().flat_map(|a| a.to_le_bytes()))
}

/// A power-of-two length lets the reader replace a bounds check by a mask.
fn write_padded(path: &Path, bytes: impl Iterator<Item = u8>) -> io::Result<()> {
    let mut bytes: Vec<u8> = bytes.collect();
    bytes.resize(bytes.len().next_power_of_two(), 0);
    fs::write(path, bytes)
}

impl Tables {
    /// Appends one square's rows and returns the source text of its `Slider`.
    fn add(&mut self, square: i32, directions: Directions, magic: u64) -> String {
        let rays = attacks(square, directions, 0);
        let blockers = squares_of(rays)
            .filter(|&bit| attacks(square, directions, bit) != rays)
            .fold(0, |all, bit| all | bit);
        let shift = 64 - blockers.count_ones();
        let (first_row, first_set) = (self.packed_attacks.len(), self.attack_sets.len());
        let mut numbers = vec![None; 1 << blockers.count_ones()];
        let mut occupied = 0u64;
        // Subsets come in the order of their PEXT indices.
        for _ in 0..numbers.len() {
            let attacked = attacks(square, directions, occupied);
            self.packed_attacks.push(compress(attacked, rays));
            let number = self.number_of_set(first_set, attacked);
            let earlier = numbers[(occupied.wrapping_mul(magic) >> shift) as usize].replace(number);
            assert!(earlier.is_none_or(|n| n == number), "the magic of square {square} collides");
            occupied = occupied.wrapping_sub(blockers) & blockers;
        }
        self.set_numbers.extend(numbers.iter().map(|number| number.unwrap_or(0)));
        format!(
            "Slider {{ blockers: {blockers:#x}, rays: {rays:#x}, magic: {magic:#x}, \
             first_row: {first_row}, first_set: {first_set}, shift: {shift} }},\n"
        )
    }

    fn number_of_set(&mut self, first_set: usize, attacked: u64) -> u8 {
        let known = self.attack_sets[first_set..].iter().position(|&set| set == attacked);
        let number = known.unwrap_or_else(|| {
            self.attack_sets.push(attacked);
            self.attack_sets.len() - 1 - first_set
        });
        u8::try_from(number).expect("a square has at most 144 distinct attack sets")
    }
}

fn attacks(square: i32, directions: Directions, occupied: u64) -> u64 {
    let mut attacked = 0;
    for (file_step, rank_step) in directions {
        let (mut file, mut rank) = (square % 8 + file_step, square / 8 + rank_step);
        while (0..8).contains(&file) && (0..8).contains(&rank) {
            let bit = 1 << (rank * 8 + file);
            attacked |= bit;
            if occupied & bit != 0 {
                break;
            }
            (file, rank) = (file + file_step, rank + rank_step);
        }
    }
    attacked
}

fn squares_of(board: u64) -> impl Iterator<Item = u64> {
    (0..64).map(|square| 1 << square).filter(move |bit| board & bit != 0)
}

fn compress(board: u64, mask: u64) -> u16 {
    squares_of(mask).enumerate().map(|(place, bit)| u16::from(board & bit != 0) << place).sum()
}
