//! The arithmetic for five to seven men, checked by counting, as no such table is at hand.

use super::*;

fn layout(letters: &str, file: u8, digits: &[u8]) -> Result<Layout, Damage> {
    Layout::new(letters.chars().filter_map(Piece::from_letter).collect(), file, digits)
}

fn index(layout: &Layout, men: &[Square]) -> u64 {
    let placed = || layout.pieces.iter().zip(men);
    layout.index(|piece| placed().filter(|(other, _)| **other == piece).map(|(_, &man)| man).collect())
}

/// Calls `visit` with `men` and every set of `count` more squares out of `free`.
fn each_set(men: &mut Vec<Square>, mut free: Bitboard, count: usize, visit: &mut dyn FnMut(&[Square])) {
    if count == 0 {
        return visit(men);
    }
    while let Some(square) = free.next() {
        men.push(square);
        each_set(men, free, count - 1, visit);
        men.pop();
    }
}

fn assert_covers(mut numbers: Vec<u64>, count: u64) {
    numbers.sort_unstable();
    numbers.dedup();
    assert!(numbers.into_iter().eq(0..count));
}

#[test]
fn leading_pieces_have_a_number_for_each_placing_up_to_symmetry() {
    let (mut kings, mut trios) = (Vec::new(), Vec::new());
    for first in Bitboard::FULL {
        for second in !first.bit() {
            if first.distance(second) > 1 {
                kings.push(Lead::Kings.orient_and_number(&mut [first, second]));
            }
            let thirds = !(first.bit() | second.bit());
            trios.extend(thirds.map(|third| Lead::Trio.orient_and_number(&mut [first, second, third])));
        }
    }
    assert_covers(kings, 462);
    assert_covers(trios, 31_332);
}

#[test]
fn up_to_five_leading_pawns_are_numbered_one_to_one() {
    for count in 1..=5 {
        let mut numbers = [const { Vec::new() }; 4];
        each_set(&mut Vec::new(), !Bitboard::BACK_RANKS, count, &mut |pawns| {
            let outermost = pawns.iter().min_by_key(|p| (p.file().min(7 - p.file()), p.rank(), p.file()));
            if let Some(file) = outermost.map(|pawn| pawn.file()).filter(|&file| file < 4) {
                assert_eq!(pawn_file(pawns.iter().copied().collect()), file);
                let number = Lead::Pawns { count, file }.orient_and_number(&mut pawns.to_vec());
                numbers[usize::from(file)].push(number);
            }
        });
        for (numbers, file) in numbers.into_iter().zip(0..) {
            let placings = Lead::Pawns { count, file }.placings();
            assert_eq!(numbers.len() as u64, placings);
            assert_covers(numbers, placings);
        }
    }
}

#[test]
fn a_last_group_of_like_men_fills_its_digit_one_to_one() {
    // Each layout makes its last group the least significant digit. The kings do not matter here.
    for (letters, digits, fixed, squares) in [
        ("KkQnnn", &[1][..], &[1, 30, 44][..], Bitboard::FULL),
        ("KkRRRR", &[1], &[2, 50], Bitboard::FULL),
        ("PPppp", &[1, 0], &[8, 35], !Bitboard::BACK_RANKS),
        ("PppNN", &[2, 1], &[16, 9, 55], Bitboard::FULL),
    ] {
        let layout = layout(letters, 0, digits).unwrap();
        let mut men: Vec<Square> = fixed.iter().map(|&square| Square::wrapping(square)).collect();
        let free = squares & !men.iter().copied().collect::<Bitboard>();
        let mut indices = Vec::new();
        each_set(&mut men, free, letters.len() - fixed.len(), &mut |men| indices.push(index(&layout, men)));
        let (lowest, count) = (*indices.iter().min().unwrap(), indices.len() as u64);
        assert_eq!((layout.groups.last().unwrap().placings, lowest % count), (count, 0), "{letters}");
        assert_covers(indices.into_iter().map(|index| index - lowest).collect(), count);
    }
}

#[test]
fn seven_men_get_wide_indices_that_only_mirror_images_share() {
    let mut random = fastrand::Rng::with_seed(7);
    for (letters, digits, size) in [
        ("KQkRBrn", &[2][..], 31_332 * 61 * 60 * 59 * 58_u64),
        ("KkRRRnn", &[1], 462 * 37_820 * 1_711),
        ("pPPKRkr", &[4, 1], 6 * 1_081 * 61 * 60 * 59 * 58),
    ] {
        let layout = layout(letters, 0, digits).unwrap();
        assert_eq!(layout.size(), size);
        let mut seen = std::collections::HashMap::new();
        let mut squares: Vec<Square> = (!Bitboard::BACK_RANKS).collect();
        for _ in 0..5_000 {
            random.shuffle(&mut squares);
            let men = &squares[..MAX_MEN];
            if men[0].distance(men[1]) > 1 {
                let mirrored: Vec<Square> = men.iter().map(|man| Square::wrapping(man.index() ^ 7)).collect();
                let index = index(&layout, men);
                assert!(index < size && index == self::index(&layout, &mirrored));
                // The pawn's file is not in the index, but chooses the section.
                assert_eq!(seen.insert((index, pawn_file(men[0].bit())), men.to_vec()), None);
            }
        }
        assert!(seen.keys().any(|&(index, _)| index > u32::MAX.into()));
    }
}

#[test]
fn impossible_orders_are_refused() {
    for (letters, digits) in [
        ("KPk", &[0][..]),
        ("PKPk", &[0]),
        ("PKpk", &[0, 1]),
        ("PpKk", &[1, 1]),
        ("KRRk", &[0]),
        ("KQkr", &[2]),
    ] {
        assert!(layout(letters, 0, digits).is_err(), "{letters}");
    }
}
