//! Lists the places of the values that are above zero, without a branch on any of them.

use super::Tier;

/// The values that a byte can number.
pub const MOST_PLACES: usize = 1 << u8::BITS;

/// Places are written in whole steps, so there is room for one more.
pub type Places = [u8; MOST_PLACES + 16];

/// The places of a byte's set bits, one in each byte from the lowest up.
static OF_BITS: [u64; 256] = {
    let (mut table, mut bits) = ([0; 256], 1_usize);
    while bits < table.len() {
        table[bits] = table[bits & (bits - 1)] << u8::BITS | bits.trailing_zeros() as u64;
        bits += 1;
    }
    table
};

/// [`Tier::list_positive`] for a tier that cannot compress a vector of bytes.
#[inline(always)]
pub(super) fn list_by_table<T: Tier>(tier: T, values: &[[i32; 16]], places: &mut Places) -> usize {
    let (mut count, mut first) = (0, 0);
    for step in values {
        for bits in (tier.positive_values(step) as u16).to_le_bytes() {
            let eight = OF_BITS[usize::from(bits)] + first;
            places[count % MOST_PLACES..][..8].copy_from_slice(&eight.to_le_bytes());
            count += bits.count_ones() as usize;
            first = first.wrapping_add(u64::from_le_bytes([8; 8]));
        }
    }
    count
}
