//! A game as the moves of its main line, each with the glyphs, comments and variations after it.

use std::ops::Range;

use crate::error::Result;
use crate::notation::{Pgn, PgnItem};

pub type Turn = Vec<PgnItem>;

/// Each item with whether it stands in the main line. A variation's begin and end do not.
pub fn with_main_line(items: &[PgnItem]) -> impl Iterator<Item = (&PgnItem, bool)> {
    items.iter().scan(0, |depth, item| {
        *depth += i32::from(*item == PgnItem::BeginVariation);
        let is_main = *depth == 0;
        *depth -= i32::from(*item == PgnItem::EndVariation);
        Some((item, is_main))
    })
}

pub fn is_step(item: &PgnItem) -> bool {
    matches!(item, PgnItem::Move(_) | PgnItem::Pass)
}

/// The moves and passes that stand in no variation.
pub fn main_line(items: &[PgnItem]) -> Vec<PgnItem> {
    with_main_line(items)
        .filter(|&(item, is_main)| is_main && is_step(item))
        .map(|(item, _)| item.clone())
        .collect()
}

/// The first has what stands before any move.
pub fn split(pgn: &Pgn) -> Vec<Turn> {
    let mut turns = vec![Vec::new()];
    for (item, is_main) in with_main_line(pgn.items()) {
        match turns.last_mut() {
            Some(turn) if !(is_main && is_step(item)) => turn.push(item.clone()),
            _ => turns.push(vec![item.clone()]),
        }
    }
    turns
}

/// Those that start with a move, and not with a pass.
pub fn of_moves(turns: &mut [Turn]) -> impl Iterator<Item = &mut Turn> {
    turns.iter_mut().filter(|turn| matches!(turn.first(), Some(PgnItem::Move(_))))
}

/// The game with these turns in place of its items.
pub fn join(pgn: &Pgn, turns: Vec<Turn>) -> Result<Pgn> {
    let mut pgn = pgn.clone();
    pgn.take_items();
    turns.into_iter().flatten().try_for_each(|item| pgn.push(item))?;
    Ok(pgn)
}

/// Each variation of the turn's own move, as the range of the items within its brackets.
pub fn variations(turn: &[PgnItem]) -> Vec<Range<usize>> {
    let (mut ranges, mut depth, mut start) = (Vec::new(), 0, 0);
    for (index, item) in turn.iter().enumerate() {
        start = if depth == 0 { index } else { start };
        depth += i32::from(*item == PgnItem::BeginVariation) - i32::from(*item == PgnItem::EndVariation);
        ranges.extend((depth == 0 && start < index).then_some(start + 1..index));
    }
    ranges
}

/// Removes the variations whose items are unwanted.
pub fn remove_variations(turn: &mut Turn, is_unwanted: impl Fn(&[PgnItem]) -> bool) {
    for range in variations(turn).into_iter().rev() {
        if is_unwanted(&turn[range.clone()]) {
            turn.drain(range.start - 1..=range.end);
        }
    }
}
