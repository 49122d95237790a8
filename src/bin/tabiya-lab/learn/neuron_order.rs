//! An order of the pairs in which zeros fall together, so that the sparse layer skips more blocks.

use tabiya::internals::nn::sparse::BLOCK;

/// Each pair's bits say in which of some trials its product was not zero.
pub type Activity = Vec<u64>;

fn count(block: impl Iterator<Item = u64>) -> u32 {
    block.map(u64::count_ones).sum()
}

/// Fills one block at a time: with the busiest pair that is left, and then with those that add least
/// to the block for what they would cost elsewhere.
pub fn by_activity(pairs: &[Activity]) -> Vec<usize> {
    let busyness: Vec<i64> = pairs.iter().map(|bits| count(bits.iter().copied()).into()).collect();
    let (mut left, mut order): (Vec<_>, Vec<_>) = ((0..pairs.len()).collect(), Vec::new());
    let mut block = Activity::new();
    while !left.is_empty() {
        if order.len() % BLOCK == 0 {
            block = vec![0; pairs[0].len()];
        }
        let is_first = order.len() % BLOCK == 0;
        let cost = |pair: usize| {
            let added = i64::from(count(pairs[pair].iter().zip(&block).map(|(own, block)| own & !block)));
            if is_first { -busyness[pair] } else { 4 * added - 3 * busyness[pair] }
        };
        let pair = left.remove((0..left.len()).min_by_key(|&at| cost(left[at])).unwrap_or(0));
        block.iter_mut().zip(&pairs[pair]).for_each(|(block, own)| *block |= own);
        order.push(pair);
    }
    order
}

/// The share of blocks that are not all zeros in this order.
pub fn density(pairs: &[Activity], order: &[usize], trials: usize) -> f64 {
    let active = |block: &[usize]| {
        count((0..pairs[0].len()).map(|word| block.iter().fold(0, |bits, &pair| bits | pairs[pair][word])))
    };
    order.chunks(BLOCK).map(|block| f64::from(active(block))).sum::<f64>()
        / (order.len() / BLOCK * trials) as f64
}
