//! Follows the items of a game into its variations and out again.

use super::{PgnItem, refusal};
use crate::chess::Position;
use crate::cpu::Scalar;
use crate::error::{Error, ErrorKind, Result};
use crate::platform::memory::growth;

const MAX_DEPTH: usize = 1_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor {
    position: Position,
    /// Before the last move of this line, if it has one.
    previous: Option<Position>,
    /// The same two, for each line that a variation has left.
    outer: Vec<(Position, Position)>,
}

impl Cursor {
    pub(super) fn new(start: Position) -> Cursor {
        Cursor { position: start, previous: None, outer: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The variations that are open.
    pub fn depth(&self) -> usize {
        self.outer.len()
    }

    /// The position of the line that a variation has left, until the variation has a move.
    pub(super) fn position_just_left(&self) -> Option<&Position> {
        self.outer.last().filter(|_| self.previous.is_none()).map(|(position, _)| position)
    }

    /// Makes room for so many more variations.
    pub(super) fn reserve(&mut self, variations: usize) -> Result<()> {
        growth::reserve(&mut self.outer, variations.min(MAX_DEPTH))
    }

    pub(super) fn check(&self, item: &PgnItem) -> Result<()> {
        let illegal = |cause: String| Error::new(ErrorKind::IllegalMove, cause);
        Err(match item {
            PgnItem::Move(mv) if !self.position.is_legal(Scalar, *mv) => {
                illegal(format!("the move {mv:?} is not legal in this position"))
            }
            PgnItem::Pass if self.position.in_check() => illegal("a side in check cannot pass".into()),
            PgnItem::BeginVariation if self.previous.is_none() => refusal("a variation follows no move"),
            PgnItem::BeginVariation if self.depth() == MAX_DEPTH => {
                refusal("variations are nested more than 1,000 deep")
            }
            PgnItem::EndVariation if self.outer.is_empty() => refusal("')' ends no variation"),
            _ => return Ok(()),
        })
    }

    /// Steps over an item that has been checked.
    pub(super) fn follow(&mut self, item: &PgnItem) {
        match item {
            PgnItem::Move(mv) => {
                let next = self.position.after(*mv);
                self.previous = Some(std::mem::replace(&mut self.position, next));
            }
            PgnItem::Pass => {
                self.previous = Some(self.position.clone());
                self.position.pass();
            }
            PgnItem::BeginVariation => {
                if let Some(fork) = self.previous.take() {
                    self.outer.push((std::mem::replace(&mut self.position, fork.clone()), fork));
                }
            }
            PgnItem::EndVariation => {
                if let Some((position, fork)) = self.outer.pop() {
                    (self.position, self.previous) = (position, Some(fork));
                }
            }
            PgnItem::Glyph(_) | PgnItem::Comment(_) => {}
        }
    }
}
