//! Which moves lead to each item of a game, so that finding them takes no look at other variations.

use super::PgnItem;

/// The index of a move or a pass among the items; none at the start of the game.
type Step = Option<u32>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lineage {
    /// For each item, the last step before it in its line.
    before: Vec<Step>,
    /// The last step of the line that is being added to, and of each that a variation has left.
    last: Step,
    outer: Vec<Step>,
}

impl Lineage {
    /// Adds an item that has been checked.
    pub fn follow(&mut self, item: &PgnItem) {
        let index = self.before.len() as u32;
        self.before.push(self.last);
        match item {
            PgnItem::Move(_) | PgnItem::Pass => self.last = Some(index),
            PgnItem::BeginVariation => {
                self.outer.push(self.last);
                self.last = self.last.and_then(|replaced| self.before[replaced as usize]);
            }
            PgnItem::EndVariation => self.last = self.outer.pop().flatten(),
            PgnItem::Glyph(_) | PgnItem::Comment(_) => {}
        }
    }

    pub fn main_line(&self) -> Vec<u32> {
        self.line_ending_in(*self.outer.first().unwrap_or(&self.last))
    }

    /// The steps that lead to an item, or for an index past them all, to the end of the last line.
    pub fn line_before(&self, index: usize) -> Vec<u32> {
        self.line_ending_in(*self.before.get(index).unwrap_or(&self.last))
    }

    fn line_ending_in(&self, last: Step) -> Vec<u32> {
        let mut steps: Vec<u32> = std::iter::successors(last, |&step| self.before[step as usize]).collect();
        steps.reverse();
        steps
    }
}
