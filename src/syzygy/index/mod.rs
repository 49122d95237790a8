//! Where a position is in a table.
//!
//! The men fall into groups: the leading men, the other side's pawns, and each set of like pieces.
//! Each group's placing has a number among the squares that the groups before it leave free, and
//! those numbers are the digits of the index, in an order that the table chooses.

mod lead;
#[cfg(test)]
mod tests;

use super::material::{MAX_MEN, Material};
use super::reader::Damage;
use crate::chess::{Bitboard, Piece, PieceKind, Square};
pub use lead::pawn_file;
use lead::{Lead, PAWN_SQUARES, place_among};

const BAD_ORDER: Damage = "its order of men is impossible";

/// Pascal's triangle, as far as a group of like men needs it.
static BINOMIALS: [[u32; MAX_MEN]; 65] = {
    let mut rows = [[0; MAX_MEN]; 65];
    let mut n = 0;
    while n < rows.len() {
        rows[n][0] = 1;
        let mut k = 1;
        while n > 0 && k < MAX_MEN {
            rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    rows
};

fn choose(n: usize, k: usize) -> u64 {
    BINOMIALS[n][k].into()
}

struct Group {
    men: usize,
    squares: Bitboard,
    placings: u64,
    /// What a step of the group's number adds to the index.
    stride: u64,
}

/// How one section of a table numbers its positions.
pub struct Layout {
    pieces: Vec<Piece>,
    lead: Lead,
    groups: Vec<Group>,
}

impl Layout {
    /// `pieces` are an ending's men in the section's order, and `file` is that of its outermost
    /// leading pawn. `digits` has the digit of the leading men, counted from the least significant,
    /// and then that of the other side's pawns if both have some.
    pub fn new(pieces: Vec<Piece>, file: u8, digits: &[u8]) -> Result<Layout, Damage> {
        let lead = find_lead(&pieces, file).ok_or(BAD_ORDER)?;
        let mut groups =
            vec![Group { men: lead.men(), squares: Bitboard::FULL, placings: lead.placings(), stride: 0 }];
        let mut placed = lead.men();
        for like in pieces[placed..].chunk_by(Piece::eq) {
            let (squares, room) = match like[0].kind() {
                PieceKind::Pawn if groups.len() < digits.len() => (!Bitboard::BACK_RANKS, PAWN_SQUARES),
                PieceKind::Pawn => return Err(BAD_ORDER),
                _ => (Bitboard::FULL, Bitboard::FULL.len()),
            };
            groups.push(Group {
                men: like.len(),
                squares,
                placings: choose(room - placed, like.len()),
                stride: 0,
            });
            placed += like.len();
        }

        let (mut in_turn, mut stride) = (digits.len().., 1);
        for digit in 0..groups.len() {
            let group =
                digits.iter().position(|&named| usize::from(named) == digit).or_else(|| in_turn.next());
            let group = group.and_then(|group| groups.get_mut(group)).ok_or(BAD_ORDER)?;
            group.stride = stride;
            stride *= group.placings;
        }
        Ok(Layout { pieces, lead, groups })
    }

    pub fn first_piece(&self) -> Piece {
        self.pieces[0]
    }

    /// How many indices there are.
    pub fn size(&self) -> u64 {
        self.groups.iter().map(|group| group.placings).product()
    }

    /// The index of a position with this layout's men, given where each piece stands.
    pub fn index(&self, squares_of: impl Fn(Piece) -> Bitboard) -> u64 {
        let (mut men, mut seen) = ([Square::wrapping(0); MAX_MEN], Bitboard::EMPTY);
        for (man, &piece) in men.iter_mut().zip(&self.pieces) {
            *man = (squares_of(piece) & !seen).lowest();
            seen |= man.bit();
        }
        let mut index = self.groups[0].stride * self.lead.orient_and_number(&mut men[..self.pieces.len()]);
        let mut rest = men.into_iter();
        let mut taken: Bitboard = rest.by_ref().take(self.lead.men()).collect();
        for group in &self.groups[1..] {
            let like: Bitboard = rest.by_ref().take(group.men).collect();
            let places = like.map(|man| place_among(group.squares & !taken, man) as usize);
            index += group.stride * places.zip(1..).map(|(place, nth)| choose(place, nth)).sum::<u64>();
            taken |= like;
        }
        index
    }
}

fn find_lead(pieces: &[Piece], file: u8) -> Option<Lead> {
    let material: Material = pieces.iter().copied().collect();
    let (lead, kind) = if material.sides_with_pawns() > 0 {
        (Lead::Pawns { count: material.count(pieces[0]), file }, PieceKind::Pawn)
    } else if material.single_men() >= Lead::Trio.men() {
        return Some(Lead::Trio);
    } else {
        (Lead::Kings, PieceKind::King)
    };
    pieces[..lead.men()].iter().all(|piece| piece.kind() == kind).then_some(lead)
}
