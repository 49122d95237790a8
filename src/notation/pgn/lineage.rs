//! Which moves lead to each item of a game, so that finding them takes no look at other variations.

use super::PgnItem;
use crate::error::Result;
use crate::platform::memory::growth;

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
    /// Makes room for one more item.
    pub fn reserve(&mut self) -> Result<()> {
        growth::reserve(&mut self.before, 1)
    }

    /// Forgets items that have no step among them.
    pub fn truncate(&mut self, length: usize) {
        self.before.truncate(length);
    }

    /// The step that the innermost open variation takes back.
    pub fn replaced(&self) -> Step {
        *self.outer.last()?
    }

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

    pub fn main_line(&self) -> Result<Vec<u32>> {
        self.line_ending_in(*self.outer.first().unwrap_or(&self.last))
    }

    /// The steps that lead to an item, or for an index past them all, to the end of the last line.
    pub fn line_before(&self, index: usize) -> Result<Vec<u32>> {
        self.line_ending_in(*self.before.get(index).unwrap_or(&self.last))
    }

    fn line_ending_in(&self, last: Step) -> Result<Vec<u32>> {
        let mut steps = Vec::new();
        std::iter::successors(last, |&step| self.before[step as usize])
            .try_for_each(|step| growth::push(&mut steps, step))?;
        steps.reverse();
        Ok(steps)
    }
}
