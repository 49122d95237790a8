//! The men of an ending, which name its table.

use std::fmt;

use crate::chess::{Color, Piece, PieceKind, Position};

/// The most men that the format has tables for.
pub const MAX_MEN: usize = 7;

/// How many there are of each piece, by colour and kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material([[u8; 6]; 2]);

impl Material {
    pub fn of(position: &Position) -> Material {
        position.occupied().filter_map(|square| position.piece_on(square)).collect()
    }

    /// The ending with a name such as `KRPvKR`, in either case.
    pub fn from_name(name: &str) -> Option<Material> {
        let (white, black) = name.split_once(['v', 'V']).filter(|_| name.len() <= MAX_MEN + 1)?;
        let pieces = Color::ALL.into_iter().zip([white, black]).flat_map(|(color, letters)| {
            letters.chars().map(move |letter| Some(Piece::new(color, PieceKind::from_letter(letter)?)))
        });
        let material: Material = pieces.collect::<Option<_>>()?;
        material.0.iter().all(|side| side[PieceKind::King as usize] == 1).then_some(material)
    }

    pub fn count(self, piece: Piece) -> usize {
        self.0[piece.color() as usize][piece.kind() as usize].into()
    }

    pub fn men(self) -> usize {
        self.0.as_flattened().iter().map(|&count| usize::from(count)).sum()
    }

    pub fn sides_with_pawns(self) -> usize {
        self.0.iter().filter(|side| side[PieceKind::Pawn as usize] > 0).count()
    }

    /// How many men are the only one of their colour and kind. The kings always are.
    pub fn single_men(self) -> usize {
        self.0.as_flattened().iter().filter(|&&count| count == 1).count()
    }

    pub fn is_symmetric(self) -> bool {
        self.0[0] == self.0[1]
    }

    /// The ending with its colours as file names have them: first the side with more men, or else
    /// the one with the better men.
    pub fn normalized(self) -> Material {
        let strength = |mut side: [u8; 6]| {
            side.reverse();
            (side.iter().sum::<u8>(), side)
        };
        let [white, black] = self.0;
        if strength(white) < strength(black) { Material([black, white]) } else { self }
    }
}

impl FromIterator<Piece> for Material {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Material {
        let mut material = Material::default();
        for piece in pieces {
            material.0[piece.color() as usize][piece.kind() as usize] += 1;
        }
        material
    }
}

impl fmt::Display for Material {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] = self.0.map(|side| {
            let letters = |kind: PieceKind| std::iter::repeat_n(kind.letter(), side[kind as usize].into());
            PieceKind::ALL.into_iter().rev().flat_map(letters).collect::<String>()
        });
        write!(formatter, "{white}v{black}")
    }
}
