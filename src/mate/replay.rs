//! Checks a proof by playing it out against every defence.
//!
//! It shares nothing with the solver but the plain move generator: it has its own rules for mates and
//! draws, and believes no move, length or table entry that it has not played to the end itself.

use crate::chess::{Move, Position};

/// Who claims that there is a mate.
pub trait Witness {
    /// The attacker's move toward a mate within `plies`, and how many plies that is said to take.
    fn suggest(&mut self, position: &Position, plies: usize) -> Option<(Move, usize)>;
    /// Whether the attacker is known to have no mate within `plies`. It only chooses the line to show.
    fn holds_out(&self, position: &Position, plies: usize) -> bool;
    /// Keeps one of the replay's own results, for as long as there is room.
    fn keep_note(&mut self, key: u64, checked: (Move, usize));
    /// A note for this key that is no longer than `plies`.
    fn note(&self, key: u64, plies: usize) -> Option<(Move, usize)>;
}

pub struct Replay<'a> {
    pub witness: &'a mut dyn Witness,
    /// The positions of the game that could stand again, ending with the root.
    pub history: &'a [Position],
}

/// A defence with the plies to the mate after it, and the line once that is known.
struct Branch {
    mv: Move,
    position: Position,
    plies: usize,
    line: Option<Vec<Move>>,
}

fn joined(first: Move, mut rest: Vec<Move>) -> Vec<Move> {
    rest.insert(0, first);
    rest
}

impl Replay<'_> {
    /// The line against the longest defence, if `first` at the root leads to a forced mate within
    /// `plies`: by the side to move if that is odd, else by its opponent.
    pub fn line(&mut self, first: Move, plies: usize) -> Option<Vec<Move>> {
        let root = self.history.last().filter(|root| plies > 0 && root.legal_moves().contains(&first))?;
        let child = root.after(first);
        let rest = if plies % 2 == 1 {
            self.defence_line(&child, plies - 1)
        } else {
            self.attack_line(&child, plies - 1)
        };
        Some(joined(first, rest?)).filter(|line| !self.is_cut_short(line))
    }

    /// Elsewhere in the tree a strategy may pass a position twice, since it could as well play at the
    /// first visit what it plays at the last. But the line that is shown must be playable as it is.
    fn is_cut_short(&self, line: &[Move]) -> bool {
        let mut positions = self.history.to_vec();
        line.iter().any(|&mv| {
            let next = positions[positions.len() - 1].after(mv);
            let stands_a_third_time = has_stood_twice(&positions, &next);
            positions.push(next);
            stands_a_third_time
        })
    }

    fn is_drawn(&self, position: &Position) -> bool {
        position.halfmove_clock() >= 100 || has_stood_twice(self.history, position)
    }

    /// The attacker's move and the plies that the mate takes at most.
    fn attack(&mut self, position: &Position, plies: usize) -> Option<(Move, usize)> {
        if self.is_drawn(position) {
            return None;
        }
        let clock = position.halfmove_clock();
        let clock_matters = usize::from(clock) + plies > 100;
        let key = position.key().wrapping_add(if clock_matters { u64::from(clock + 1) << 40 } else { 0 });
        if let Some(checked) = self.witness.note(key, plies) {
            return Some(checked);
        }
        let (mv, claimed) = self.witness.suggest(position, plies)?;
        if !(1..=plies).contains(&claimed) || claimed % 2 == 0 || !position.legal_moves().contains(&mv) {
            return None;
        }
        let checked = (mv, 1 + self.defence(&position.after(mv), claimed - 1)?);
        if checked.1 > 1 {
            self.witness.keep_note(key, checked);
        }
        Some(checked)
    }

    /// The plies that the longest defence lasts.
    fn defence(&mut self, position: &Position, plies: usize) -> Option<usize> {
        let replies = position.legal_moves();
        if replies.is_empty() {
            return position.in_check().then_some(0);
        }
        if plies == 0 || self.is_drawn(position) {
            return None;
        }
        replies
            .iter()
            .try_fold(0, |longest, &mv| Some(longest.max(1 + self.attack(&position.after(mv), plies - 1)?.1)))
    }

    fn attack_line(&mut self, position: &Position, plies: usize) -> Option<Vec<Move>> {
        let (mv, plies) = self.attack(position, plies)?;
        Some(joined(mv, self.defence_line(&position.after(mv), plies - 1)?))
    }

    fn defence_line(&mut self, position: &Position, plies: usize) -> Option<Vec<Move>> {
        if self.defence(position, plies)? == 0 {
            return Some(Vec::new());
        }
        let mut branches = Vec::new();
        for &mv in position.legal_moves().iter() {
            let position = position.after(mv);
            branches.push(Branch { mv, plies: self.attack(&position, plies - 1)?.1, position, line: None });
        }
        // A line can turn out shorter than its bound, and then another defence may be the longest.
        loop {
            let is_tight =
                |branch: &Branch| self.witness.holds_out(&branch.position, branch.plies.saturating_sub(2));
            let longest = branches.iter_mut().max_by_key(|branch| (branch.plies, is_tight(branch)))?;
            if let Some(line) = longest.line.take() {
                return Some(joined(longest.mv, line));
            }
            let line = self.attack_line(&longest.position, longest.plies)?;
            (longest.plies, longest.line) = (line.len(), Some(line));
        }
    }
}

fn has_stood_twice(earlier: &[Position], position: &Position) -> bool {
    let since_last_capture_or_pawn_move = earlier.iter().rev().take(position.halfmove_clock().into());
    since_last_capture_or_pawn_move.filter(|other| other.key() == position.key()).count() >= 2
}
