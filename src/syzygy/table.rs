//! One table: its header, and the values that it stores.
//!
//! A table has a section for each file from a to d if it has pawns, and for each side to move if it
//! is a WDL table of unequal sides.

use super::Wdl;
use super::checksum::CHECKSUM_BYTES;
use super::compressed::Compressed;
use super::distance::{Distance, Scale};
use super::index::{self, Layout};
use super::material::Material;
use super::metric::Metric;
use super::reader::{Damage, Reader};
use crate::chess::{Bitboard, Color, Piece, PieceKind, Position};
use crate::platform::file::Contents;

const WRONG_ENDING: Damage = "its men are not those of its name";
/// The flag of a section whose positions all have one value.
const UNIFORM: u8 = 0x80;
const BLACK_PIECE: u8 = 8;
const PAWN_FILES: u8 = 4;

enum Values {
    Uniform(u8),
    Compressed(Compressed),
}

struct Section {
    layout: Layout,
    values: Values,
    scale: Scale,
}

pub struct Table {
    bytes: Contents,
    /// With the colours that the table gives the sides.
    material: Material,
    sides: usize,
    /// By file, then by side.
    sections: Vec<Section>,
}

/// A position with the colours that a table gives the sides.
struct View<'a> {
    position: &'a Position,
    /// The side that is White in the table.
    white: Color,
}

impl View<'_> {
    fn swap(&self, color: Color) -> Color {
        if self.white == Color::White { color } else { !color }
    }

    fn side_to_move(&self) -> Color {
        self.swap(self.position.side_to_move())
    }

    fn squares_of(&self, piece: Piece) -> Bitboard {
        self.position.pieces(self.swap(piece.color()), piece.kind()).relative_to(self.white)
    }
}

impl Table {
    /// `ending` is normalized, and `bytes` have a table's magic number and size.
    pub fn new(bytes: Contents, ending: Material, metric: Metric) -> Result<Table, Damage> {
        let mut reader = Reader::new(&bytes[..bytes.len().saturating_sub(CHECKSUM_BYTES)]);
        // The magic number, and a byte that repeats what the name says.
        reader.skip(1, metric.magic().len() + 1)?;
        let sides = if metric == Metric::Wdl && !ending.is_symmetric() { 2 } else { 1 };
        let (material, layouts) = read_layouts(&mut reader, ending, sides)?;
        let sections = layouts.into_iter().map(|layout| read_section(&mut reader, layout, metric));
        let mut sections = sections.collect::<Result<Vec<_>, _>>()?;
        if metric == Metric::Dtz {
            sections.iter_mut().try_for_each(|section| section.scale.locate_dictionaries(&mut reader))?;
            reader.align(2)?;
        }
        each_compressed(&mut sections, |compressed, size| compressed.locate_signposts(&mut reader, size))?;
        each_compressed(&mut sections, |compressed, _| compressed.locate_directory(&mut reader))?;
        each_compressed(&mut sections, |compressed, _| compressed.locate_blocks(&mut reader))?;
        Ok(Table { bytes, material, sides, sections })
    }

    /// What a WDL table stores. It knows nothing of en passant, and where a capture is best it may
    /// store any result that is no better.
    pub fn result(&self, position: &Position) -> Result<Wdl, Damage> {
        let view = self.view(position);
        let value = self.value(self.section(&view), &view)?;
        Wdl::ALL.get(usize::from(value)).copied().ok_or("it holds a value that is no result")
    }

    /// What a DTZ table stores, unless it has only the other side to move. It may store anything
    /// for a draw, and where a capture or a pawn move is best.
    pub fn distance(&self, position: &Position, wdl: Wdl) -> Result<Option<Distance>, Damage> {
        let view = self.view(position);
        let section = self.section(&view);
        if section.scale.side_to_move() != view.side_to_move() && !self.material.is_symmetric() {
            return Ok(None);
        }
        section.scale.distance(&self.bytes, self.value(section, &view)?, wdl).map(Some)
    }

    fn view<'a>(&self, position: &'a Position) -> View<'a> {
        let white = if self.material.is_symmetric() {
            position.side_to_move()
        } else if self.material == Material::of(position) {
            Color::White
        } else {
            Color::Black
        };
        View { position, white }
    }

    fn section(&self, view: &View) -> &Section {
        let first = self.sections[0].layout.first_piece();
        let file = if first.kind() == PieceKind::Pawn { index::pawn_file(view.squares_of(first)) } else { 0 };
        &self.sections[usize::from(file) * self.sides + view.side_to_move() as usize % self.sides]
    }

    fn value(&self, section: &Section, view: &View) -> Result<u16, Damage> {
        match &section.values {
            Values::Uniform(value) => Ok((*value).into()),
            Values::Compressed(compressed) => {
                compressed.value(&self.bytes, section.layout.index(|piece| view.squares_of(piece)))
            }
        }
    }
}

/// Each byte here has White's half in its low four bits, and Black's in the high ones.
fn read_layouts(
    reader: &mut Reader,
    ending: Material,
    sides: usize,
) -> Result<(Material, Vec<Layout>), Damage> {
    let (mut material, mut layouts) = (None, Vec::new());
    for file in 0..if ending.sides_with_pawns() > 0 { PAWN_FILES } else { 1 } {
        let digits = reader.items::<1>(ending.sides_with_pawns().max(1))?;
        let codes = reader.items::<1>(ending.men())?;
        for side in 0..sides {
            let half = |&[byte]: &[u8; 1]| byte >> (4 * side) & 15;
            let pieces: Vec<Piece> = codes.iter().map(half).filter_map(piece_of_code).collect();
            let men: Material = pieces.iter().copied().collect();
            if men.normalized() != ending || men != *material.get_or_insert(men) {
                return Err(WRONG_ENDING);
            }
            layouts.push(Layout::new(pieces, file, &digits.iter().map(half).collect::<Vec<_>>())?);
        }
    }
    reader.align(2)?;
    Ok((material.ok_or(WRONG_ENDING)?, layouts))
}

fn piece_of_code(code: u8) -> Option<Piece> {
    let kind = PieceKind::ALL.get(usize::from(code & !BLACK_PIECE).checked_sub(1)?)?;
    Some(Piece::new(if code & BLACK_PIECE == 0 { Color::White } else { Color::Black }, *kind))
}

fn read_section(reader: &mut Reader, layout: Layout, metric: Metric) -> Result<Section, Damage> {
    let flags = reader.u8()?;
    let values = if flags & UNIFORM == 0 {
        Values::Compressed(Compressed::read(reader)?)
    } else {
        // The one value of a DTZ section is zero, whatever the byte says.
        let value = reader.u8()?;
        Values::Uniform(if metric == Metric::Wdl { value } else { 0 })
    };
    Ok(Section { layout, values, scale: Scale::new(flags) })
}

/// Visits the compressed sections, each with its number of values.
fn each_compressed(
    sections: &mut [Section],
    mut visit: impl FnMut(&mut Compressed, u64) -> Result<(), Damage>,
) -> Result<(), Damage> {
    sections.iter_mut().try_for_each(|section| match &mut section.values {
        Values::Compressed(compressed) => visit(compressed, section.layout.size()),
        Values::Uniform(_) => Ok(()),
    })
}
