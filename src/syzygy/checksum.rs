//! The checksum that ends a table: the 128-bit CityHash of the 256-bit CRC CityHash of the rest,
//! both as in version 1.0.3 of that hash. Files of many megabytes are summed in parts, and are not
//! handled here.

use std::num::Wrapping;

pub const CHECKSUM_BYTES: usize = 16;

type Word = Wrapping<u64>;

const K0: Word = Wrapping(0xc3a5_c85c_97cb_3127);
const K1: Word = Wrapping(0xb492_b66f_be98_f273);
const K3: Word = Wrapping(0xc949_d7c7_509e_6557);
const PAIR_MULTIPLIER: Word = Wrapping(0x9ddf_ea08_eb38_2d69);
const CASTAGNOLI: u32 = 0x82f6_3b78;

const LANES: usize = 5;
const ROTATIONS: [u32; LANES] = [41, 27, 41, 33, 25];
const STEP_BYTES: usize = 8 * LANES;
const ROUND_BYTES: usize = 6 * STEP_BYTES;

static CRC_OF_BYTE: [u32; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < table.len() {
        let (mut crc, mut bit) = (byte as u32, 0);
        while bit < 8 {
            crc = (crc >> 1) ^ ((crc & 1) * CASTAGNOLI);
            bit += 1;
        }
        table[byte] = crc;
        byte += 1;
    }
    table
};

/// What the last 16 bytes of a small table are, given the bytes before them.
pub fn checksum(body: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let digest = if body.len() < ROUND_BYTES {
        let mut padded = [0; ROUND_BYTES];
        padded[..body.len()].copy_from_slice(body);
        wide_digest(&padded, !(body.len() as u32))
    } else {
        wide_digest(body, 0)
    };
    let head = fold((digest[0] ^ K3) * K1) * K1;
    let tail = pair(digest[2], rotate(digest[3] + Wrapping(16), 16)) ^ digest[3];
    let low = pair(head, digest[1] * K1 + tail);
    let high = pair(fold(head + digest[2]), digest[1]);
    (u128::from(pair(high, low).0) << 64 | u128::from((low ^ high).0)).to_le_bytes()
}

fn wide_digest(bytes: &[u8], seed: u32) -> [Word; 4] {
    let word = |at: usize| Wrapping(bytes[at..].first_chunk().map_or(0, |&chunk| u64::from_le_bytes(chunk)));
    let (len, seed) = (Wrapping(bytes.len() as u64), Wrapping(u64::from(seed)));
    let salt = [pair(word(96) + K0, len), word(120) * K0 + len];
    // The last is not a lane, but holds the first lane's value of a step ago.
    let mut lanes = [word(56) + K0, word(96) + K0, salt[0], salt[1], word(184) + seed, salt[0] + salt[1]];
    let mut crcs = [seed.0 as u32, 0, 0, 0, 0];
    let whole_rounds = bytes.len() - bytes.len() % ROUND_BYTES;
    for start in (0..bytes.len()).step_by(STEP_BYTES) {
        let light = start < whole_rounds && start % (2 * STEP_BYTES) == 0;
        let multiplier = if light { Wrapping(1) } else { K0 };
        let (start, first) = (start.min(bytes.len() - STEP_BYTES), lanes[0]);
        for lane in 0..LANES {
            let rotated = rotate(lanes[lane + 1], ROTATIONS[lane] ^ u32::from(light));
            lanes[lane] = rotated * multiplier + word(start + 8 * lane);
            crcs[lane] = extend_crc(crcs[lane], lanes[lane]);
        }
        lanes[LANES] = first;
    }
    finish(lanes, crcs.map(|crc| Wrapping(u64::from(crc))), salt)
}

fn finish(lanes: [Word; LANES + 1], crcs: [Word; LANES], salt: [Word; 2]) -> [Word; 4] {
    let (early_crcs, late_crcs) = (crcs[2] + (crcs[1] << 32), crcs[4] + (crcs[3] << 32));
    let stirred = [
        pair(lanes[0], late_crcs),
        lanes[1] + early_crcs,
        pair(lanes[2], crcs[0]) + crcs[3],
        pair(lanes[3], lanes[4] + salt[0]),
    ];
    let outer = pair(stirred[0], stirred[3]) + late_crcs + lanes[4];
    let inner = pair(stirred[1], stirred[2]) + stirred[0];
    let rest = pair(late_crcs + lanes[4], crcs[3] + pair(early_crcs, lanes[5])) + stirred[2];
    let scramble = |word: Word| fold(word * K0) * K0;
    let first = outer + inner + rest + early_crcs;
    let second = scramble(stirred[0] + rest) + stirred[1];
    let third = scramble(second) + stirred[2];
    let base = first + salt[1] + second;
    [first, base, base + third, base + third + scramble(third + outer)]
}

fn extend_crc(crc: u32, word: Word) -> u32 {
    let step = |crc: u32, byte: u8| CRC_OF_BYTE[usize::from(crc as u8 ^ byte)] ^ (crc >> 8);
    word.0.to_le_bytes().into_iter().fold(crc, step)
}

fn pair(first: Word, second: Word) -> Word {
    fold((second ^ fold((first ^ second) * PAIR_MULTIPLIER)) * PAIR_MULTIPLIER) * PAIR_MULTIPLIER
}

fn fold(word: Word) -> Word {
    word ^ (word >> 47)
}

fn rotate(word: Word, bits: u32) -> Word {
    Wrapping(word.0.rotate_right(bits))
}
