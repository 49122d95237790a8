//! Network files as docs/network.md defines them, sharing no code with the library.

use tabiya::Color;
use tabiya::internals::chess::Position;

pub fn fnv(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

pub fn with_checksum(mut file: Vec<u8>) -> Vec<u8> {
    let sum = fnv(&file[16..]);
    file[12..16].copy_from_slice(&sum.to_le_bytes());
    file
}

/// A network of a random shape. With a small `spread` its sums stay in the ranges that matter, and
/// with `i16::MAX` its numbers are any that fit.
pub fn random_file(version: u32, seed: u64, spread: i16) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    let (width, heads, buckets) = (128 * random.usize(1..=3), random.usize(1..=32), random.usize(1..=3));
    let mut file = b"TABIYANN".to_vec();
    file.extend([version, 0, width as u32, random.u32(..2), heads as u32].map(u32::to_le_bytes).concat());
    match version {
        1 => file.extend([spread.max(255) as u32, 64, 200].map(u32::to_le_bytes).concat()),
        _ => file.extend([16, 32, 200, 170, 3000, 1000, 800, 1200].map(u16::to_le_bytes).concat()),
    }
    file.resize(64, 0);
    file.extend((0..63).map(|_| random.u8(..buckets as u8)).chain([buckets as u8 - 1]));
    let mut put = |count: usize, bytes: usize, gain: i32| {
        let most = if spread == i16::MAX { i32::MAX } else { i32::from(spread) * gain };
        (0..count).for_each(|_| file.extend(&random.i32(-most - 1..=most).to_le_bytes()[..bytes]));
    };
    put(buckets * 768 * width, 1, 1);
    put(width, 2, 1);
    let layers: &[_] = match version {
        1 => &[(2 * width, 2, 1), (1, 4, 1 << 16)],
        _ => &[
            (16 * width, 1, 1),
            (16, 4, 256),
            (32 * 32, 2, 16),
            (32, 4, 1 << 16),
            (32, 2, 16),
            (1, 4, 1 << 16),
        ],
    };
    layers.iter().for_each(|&(count, bytes, gain)| put(heads * count, bytes, gain));
    with_checksum(file)
}

/// The signed little-endian numbers of a file that have yet to be read.
pub struct Numbers<'a>(pub &'a [u8]);

impl Numbers<'_> {
    pub fn take(&mut self, count: usize, bytes: usize) -> Vec<i32> {
        self.take_one_of(1, 0, count, bytes)
    }

    /// The `chosen` one of so many `runs` of `count` numbers each.
    fn take_one_of(&mut self, runs: usize, chosen: usize, count: usize, bytes: usize) -> Vec<i32> {
        let run =
            &self.0.split_off(..runs * count * bytes).unwrap()[chosen * count * bytes..][..count * bytes];
        let number = |bytes: &[u8]| {
            bytes
                .iter()
                .rev()
                .fold(-i32::from(bytes[bytes.len() - 1] >> 7), |high, &low| high << 8 | i32::from(low))
        };
        run.chunks(bytes).map(number).collect()
    }
}

fn accumulator(file: &[u8], width: usize, biases: &[i32], position: &Position, side: Color) -> Vec<i32> {
    let king = position.king(side);
    let flips =
        if side == Color::Black { 56 } else { 0 } | if file[20] == 1 && king.file() > 3 { 7 } else { 0 };
    let first_row = 768 * usize::from(file[64 + (king.index() ^ flips)]);
    let mut sums: Vec<_> = biases.iter().map(|&bias| bias as i16).collect();
    for square in position.occupied() {
        let piece = position.piece_on(square).unwrap();
        let row =
            128 * piece.kind() as usize + 64 * usize::from(piece.color() != side) + (square.index() ^ flips);
        for (sum, weight) in sums.iter_mut().zip(&file[128 + (first_row + row) * width..]) {
            *sum = sum.wrapping_add(weight.cast_signed().into());
        }
    }
    sums.into_iter().map(i32::from).collect()
}

/// The weights of a layer's inputs lie in groups: each output's for one group, then those for the next.
fn layer(inputs: &[i32], group: usize, weights: &[i32], biases: &[i32]) -> Vec<i32> {
    let weight = |input: usize, output: usize| {
        weights[(input / group * biases.len() + output) * group + input % group]
    };
    let sum = |output: usize| {
        (0..inputs.len()).fold(biases[output], |sum, at| sum.wrapping_add(inputs[at] * weight(at, output)))
    };
    (0..biases.len()).map(sum).collect()
}

pub fn by_definition(file: &[u8], position: &Position) -> i32 {
    let (header, us) = (Numbers(&file[8..]).take(8, 4), position.side_to_move());
    let (width, heads) = (header[2] as usize, header[4] as usize);
    let head = (position.occupied().len().min(32) - 1) * heads / 32;
    let buckets = usize::from(*file[64..128].iter().max().unwrap()) + 1;
    let mut rest = Numbers(&file[128 + buckets * 768 * width..]);
    let biases = rest.take(width, 2);
    let sums = [us, !us].map(|side| accumulator(file, width, &biases, position, side)).concat();
    let mut own = |count: usize, bytes: usize| rest.take_one_of(heads, head, count, bytes);
    let score = if header[0] == 1 {
        let values = sums.iter().map(|&sum| sum.clamp(0, header[5]));
        let terms =
            values.zip(own(2 * width, 2)).map(|(value, weight)| i32::from((value * weight) as i16) * value);
        let unit = f64::from(header[7]) / (f64::from(header[5]).powi(2) * f64::from(header[6]));
        (f64::from(terms.fold(own(1, 4)[0], i32::wrapping_add)) * unit) as i64
    } else {
        let factor = |at: usize| sums[at].clamp(0, 127);
        let products: Vec<_> =
            (0..2 * width).filter(|at| at % 128 < 64).map(|at| factor(at) * factor(at + 64) / 128).collect();
        let first = layer(&products, 4, &own(16 * width, 1), &own(16, 4));
        let clipped = first.iter().map(|sum| (sum >> 1).clamp(0, 4096));
        let inputs: Vec<_> = clipped.clone().chain(clipped.map(|value| value * value / 4096)).collect();
        let second = layer(&inputs, 2, &own(32 * 32, 2), &own(32, 4));
        let inputs: Vec<_> = second.iter().map(|sum| (sum >> 10).clamp(0, 4096)).collect();
        let total = i64::from(layer(&inputs, 1, &own(32, 2), &own(1, 4))[0] >> 9) + i64::from(first[0]);
        (total * i64::from(header[6] & 0xffff) + 4096) >> 13
    };
    score.clamp(-20_000, 20_000) as i32
}
