//! The squares of 0x88 and 10x12 boards. Each conversion keeps the corner that the host starts from.

pub const OFF_0X88: u32 = 0x88;
pub const OFF_10X12: u32 = 0;
const FIRST_10X12: u32 = 21;

pub fn from_0x88(index: u32) -> Option<u32> {
    (index & !0x77 == 0).then(|| (index + (index & 7)) / 2)
}

pub fn to_0x88(square: u32) -> u32 {
    if square < 64 { square + (square & 56) } else { OFF_0X88 }
}

pub fn from_10x12(index: u32) -> Option<u32> {
    let place = index.checked_sub(FIRST_10X12)?;
    (place < 80 && place % 10 < 8).then(|| place - place / 10 * 2)
}

pub fn to_10x12(square: u32) -> u32 {
    if square < 64 { FIRST_10X12 + square + square / 8 * 2 } else { OFF_10X12 }
}
