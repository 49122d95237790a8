//! Takes the weights that come beside the module.

use tabiya::ErrorKind;
use tabiya::internals::platform::{Asset, Block};
use wasm_bindgen::prelude::*;

use crate::failure::{Refusal, Result};

/// Rows back to the same piece one file to the left, one rank down, and in the king bucket before.
const NEIGHBOURS: [usize; 3] = [1, 8, 768];

/// `coded` starts with two 32-bit numbers, the bytes in a row and an end. Up to that end, each byte of the file that
/// follows is given as its difference from a mean of the neighbouring rows' bytes, which compresses better.
fn supply(asset: Asset, coded: &[u8]) -> Result<()> {
    let damaged = || Refusal::new(ErrorKind::InvalidData, "a file of weights is damaged");
    let (header, differences) = coded.split_first_chunk::<8>().ok_or_else(damaged)?;
    let header = u64::from_le_bytes(*header);
    let (row, end) = (header as u32 as usize, (header >> u32::BITS) as usize);
    let mut file = Block::<u8>::zeroed(differences.len())?;
    file.copy_from_slice(differences);
    let coded_part = file.get_mut(..end).ok_or_else(damaged)?;
    let distances = NEIGHBOURS.map(|rows| rows.saturating_mul(row));
    for at in 0..end {
        let before =
            |distance| at.checked_sub(distance).map_or(0, |at| i32::from(coded_part[at].cast_signed()));
        let [file, rank, bucket] = distances.map(before);
        coded_part[at] = coded_part[at].wrapping_add(((file + rank + 2 * bucket + 2) >> 2) as u8);
    }
    asset.supply(Box::leak(Box::new(file)));
    Ok(())
}

#[wasm_bindgen(js_name = supplyNetwork)]
pub fn supply_network(coded: &[u8]) -> Result<()> {
    supply(Asset::Network, coded)
}

#[wasm_bindgen(js_name = supplyPeople)]
pub fn supply_people(coded: &[u8]) -> Result<()> {
    supply(Asset::PeopleModel, coded)
}
