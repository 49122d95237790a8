//! One stable sort for the whole library. The standard sorts are compiled anew for each type and
//! key, at about 10 KB a call.

use std::cmp::Ordering;

/// As `slice::sort_by_key`.
pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// As `slice::sort_by`.
pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut order = sorted_indices(items.len(), &|a, b| compare(&items[a], &items[b]));
    permute(&mut order, &mut |a, b| items.swap(a, b));
}

/// An insertion sort, for a handful of items in code that must not allocate.
pub fn few_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for mut place in 1..items.len() {
        while place > 0 && key(&items[place]) < key(&items[place - 1]) {
            items.swap(place, place - 1);
            place -= 1;
        }
    }
}

/// Sorts indices by what they point to, and equal ones by their own value. It allocates nothing.
#[inline(never)]
pub fn indices(indices: &mut [usize], compare: &dyn Fn(usize, usize) -> Ordering) {
    indices.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
}

#[inline(never)]
fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    indices(&mut order, compare);
    order
}

/// Brings the item at `order[place]` to each place, one cycle of the permutation at a time.
#[inline(never)]
fn permute(order: &mut [usize], swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        while order[place] != start {
            let source = std::mem::replace(&mut order[place], place);
            swap(place, source);
            place = source;
        }
        order[place] = place;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..300 {
            let mut items: Vec<(u8, usize)> = (0..length).map(|index| (random.u8(..20), index)).collect();
            let (mut expected, mut inserted) = (items.clone(), items.clone());
            expected.sort_by_key(|item| item.0);
            super::by_key(&mut items, |item| item.0);
            super::few_by_key(&mut inserted, |item| item.0);
            assert_eq!((&items, &inserted), (&expected, &expected));
        }
    }
}
