//! Proof numbers and costs are kept as logarithms, in sixteenths of a bit, so that factors add.

pub const BIT: i32 = 16;

/// The logarithm of a count, linear between the powers of two. That of 0 is 0 as well.
#[inline(always)]
pub fn log(count: usize) -> i32 {
    let whole = (count | 1).ilog2();
    whole as i32 * BIT + ((count * BIT as usize) >> whole) as i32 % BIT
}

/// The cost of "any of these", where a cost is the negative logarithm of a chance.
pub fn joint_cost(costs: impl Iterator<Item = i32> + Clone) -> i32 {
    const PRECISION: i32 = 12;
    let least = costs.clone().min().unwrap_or(0);
    let chance = |cost: i32| {
        let excess = (cost - least).min(PRECISION * BIT);
        ((2 * BIT - excess % BIT) << PRECISION >> (excess / BIT)) / (2 * BIT)
    };
    least + PRECISION * BIT - log(costs.map(chance).sum::<i32>() as usize)
}
