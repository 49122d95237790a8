//! Games with their tags, comments, glyphs and variations.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::game::tabiya_game;
use super::library::tabiya_status;
use super::moves::{move_number, move_of, tabiya_move};
use super::pointers::*;
use super::reader::{nth_name, tabiya_reader};
use crate::notation::pgn::Cursor;
use crate::notation::{Pgn, PgnItem, coordinate, san};
use crate::platform::memory::growth;

/// A game as PGN has it: tags, and items in the order of the text. Every move in it is legal.
pub struct tabiya_pgn(pub(super) Pgn);

/// PGN item: a move.
pub const TABIYA_PGN_MOVE: u32 = 1;
/// PGN item: a null move, by a side that is not in check.
pub const TABIYA_PGN_PASS: u32 = 2;
/// PGN item: a numeric annotation glyph, such as 2 for "$2" or "?".
pub const TABIYA_PGN_GLYPH: u32 = 3;
/// PGN item: a comment.
pub const TABIYA_PGN_COMMENT: u32 = 4;
/// PGN item: takes the last move back, for the items up to the matching end.
pub const TABIYA_PGN_BEGIN_VARIATION: u32 = 5;
/// PGN item: returns to the line that the variation left.
pub const TABIYA_PGN_END_VARIATION: u32 = 6;

/// For tabiya_pgn_game: the end of the main line.
pub const TABIYA_PGN_MAIN_LINE: u32 = 0xffff_ffff;

/// One thing in the text of a game.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tabiya_pgn_item {
    pub size: u32,
    /// A TABIYA_PGN_ kind of item.
    pub kind: u32,
    /// The variations that it stands in: 0 in the main line. A variation includes its begin and end.
    pub depth: u32,
    /// The move number and the side to move before the item.
    pub move_number: u32,
    pub side_to_move: u32,
    /// These are zero or empty unless the item is of their kind. A pass is "--" and "0000".
    pub r#move: tabiya_move,
    pub glyph: u32,
    pub san: [c_char; 12],
    pub uci: [c_char; 8],
}

// SAFETY: a size, then integers.
unsafe impl Growable for tabiya_pgn_item {}

fn describe(item: &PgnItem, cursor: &Cursor, chess960: bool) -> tabiya_pgn_item {
    let position = cursor.position();
    let of_kind = |kind| tabiya_pgn_item {
        kind,
        depth: cursor.depth() as u32 + u32::from(kind == TABIYA_PGN_BEGIN_VARIATION),
        move_number: position.fullmove_number().into(),
        side_to_move: position.side_to_move() as u32,
        ..Growable::ZERO
    };
    match *item {
        PgnItem::Move(mv) => tabiya_pgn_item {
            r#move: move_number(mv),
            san: fixed_text(&san::write(position, mv)),
            uci: fixed_text(&coordinate::write(mv, chess960)),
            ..of_kind(TABIYA_PGN_MOVE)
        },
        PgnItem::Pass => {
            tabiya_pgn_item { san: fixed_text("--"), uci: fixed_text("0000"), ..of_kind(TABIYA_PGN_PASS) }
        }
        PgnItem::Glyph(glyph) => tabiya_pgn_item { glyph: glyph.into(), ..of_kind(TABIYA_PGN_GLYPH) },
        PgnItem::Comment(_) => of_kind(TABIYA_PGN_COMMENT),
        PgnItem::BeginVariation => of_kind(TABIYA_PGN_BEGIN_VARIATION),
        PgnItem::EndVariation => of_kind(TABIYA_PGN_END_VARIATION),
    }
}

/// ======== PGN ========
///
/// Reads the next game. `pgn` receives NULL at the end, or if the reader must first be fed.
///
/// A broken game, or one of another variant than chess and Chess960, gives
/// TABIYA_ERROR_INVALID_DATA and a message with its line; the next call goes on after it. Any other
/// failure ends the input. A game may have 16 MiB of text, 1000 tags, a million items, and
/// variations 1000 deep; a tag or a comment may have 1 MiB. Comments between games go with the game
/// beside them; for other text there, see tabiya_reader_skipped_text.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_reader_next_pgn(
    reader: Option<&mut tabiya_reader>,
    pgn: Option<&mut MaybeUninit<Option<Box<tabiya_pgn>>>>,
) -> tabiya_status {
    call(|| put(need!(pgn), need!(reader).0.next_pgn().transpose()?.map(|pgn| Box::new(tabiya_pgn(pgn)))))
}

/// After a broken game, gives its tags and all items before the fault. `pgn` receives NULL if the
/// last game was whole, if the fault came before the moves, or if it has been taken already.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_reader_take_partial_pgn(
    reader: Option<&mut tabiya_reader>,
    pgn: Option<&mut MaybeUninit<Option<Box<tabiya_pgn>>>>,
) -> tabiya_status {
    call(|| put(need!(pgn), need!(reader).0.take_partial_pgn().map(|pgn| Box::new(tabiya_pgn(pgn)))))
}

/// Makes a PGN game of a game's moves, with the tags that its start needs.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_pgn_new(
    game: Option<&tabiya_game>,
    pgn: Option<&mut MaybeUninit<Box<tabiya_pgn>>>,
) -> tabiya_status {
    call(|| put(need!(pgn), Box::new(tabiya_pgn(Pgn::from_game(&need!(game).0)?))))
}

/// Frees a PGN game.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_pgn_free(pgn: Option<Box<tabiya_pgn>>) {
    drop(pgn);
}

/// The number of tags.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_pgn_tag_count(
    pgn: Option<&tabiya_pgn>,
    count: Option<&mut MaybeUninit<u32>>,
) -> tabiya_status {
    call(|| put(need!(count), need!(pgn).0.tags().len() as u32))
}

/// Writes the name of a tag. They are numbered from 0, in the order in which they were read or set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_pgn_tag_name(
    pgn: Option<&tabiya_pgn>,
    index: u32,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    // SAFETY: the rule for text.
    call(|| unsafe { put_text(text, capacity, length, nth_name(need!(pgn).0.tags(), index)?) })
}

/// Writes the value of a tag, or empty text if there is none. Names are compared without regard to
/// case. "Result" has the result after the moves, unless the tag itself named a win or a draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_pgn_get_tag(
    pgn: Option<&tabiya_pgn>,
    name: *const c_char,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    // SAFETY: the rule for text.
    call(|| unsafe {
        put_text(text, capacity, length, need!(pgn).0.tag(utf8(name, "name")?).unwrap_or_default())
    })
}

/// Adds a tag or replaces it. Line ends in the value become spaces. "FEN" and "Variant" must still
/// describe the game's start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_pgn_set_tag(
    pgn: Option<&mut tabiya_pgn>,
    name: *const c_char,
    value: *const c_char,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rule for text.
        let (name, value) = unsafe { (utf8(name, "name")?, utf8(value, "value")?) };
        Ok(need!(pgn).0.set_tag(name, value)?)
    })
}

/// Lists the moves, glyphs, comments and variations.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_pgn_items(
    pgn: Option<&tabiya_pgn>,
    items: *mut tabiya_pgn_item,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    call(|| {
        // SAFETY: the rules for lists and structs.
        let (pgn, items) =
            (&need!(pgn).0, unsafe { Buffer::new(items, capacity, Some(need!(count)), "items") }?);
        if capacity < pgn.items().len() {
            // Only the count is wanted, which needs no replay.
            return items.put_structs(std::iter::repeat_n(Growable::ZERO, pgn.items().len()));
        }
        items.put_structs(pgn.walk(|item, cursor| describe(item, cursor, pgn.is_chess960()))?)
    })
}

/// Writes the comment that is the item with this index. It has single spaces between its words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_pgn_comment(
    pgn: Option<&tabiya_pgn>,
    index: u32,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    call(|| match need!(pgn).0.items().get(index as usize) {
        // SAFETY: the rule for text.
        Some(PgnItem::Comment(comment)) => unsafe { put_text(text, capacity, length, comment) },
        _ => Err(invalid("index", format_args!("is {index}, which is not that of a comment"))),
    })
}

/// Sets `game` to the game as it stands before the item with this index, in whatever variation that
/// is. 0 gives the start, the count of items the game after the last, and TABIYA_PGN_MAIN_LINE the
/// end of the main line. A tabiya_game cannot pass, so after a null move it starts anew.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_pgn_game(
    pgn: Option<&tabiya_pgn>,
    index: u32,
    game: Option<&mut tabiya_game>,
) -> tabiya_status {
    call(|| {
        let (pgn, game) = (&need!(pgn).0, need!(game));
        game.0 = match index {
            TABIYA_PGN_MAIN_LINE => pgn.try_game(None)?,
            _ if index as usize <= pgn.items().len() => pgn.try_game(Some(index as usize))?,
            _ => return Err(invalid("index", format_args!("is {index}, which is past the items"))),
        };
        Ok(())
    })
}

/// Adds an item of any kind but a comment at the end, if it can stand there. `value` is the
/// tabiya_move or the glyph, and otherwise 0. Variations that are left open end with the game.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_pgn_add(pgn: Option<&mut tabiya_pgn>, kind: u32, value: u32) -> tabiya_status {
    call(|| {
        let pgn = &mut need!(pgn).0;
        let item = match (kind, u16::try_from(value)) {
            (TABIYA_PGN_MOVE, _) => PgnItem::Move(move_of(value)?),
            (TABIYA_PGN_GLYPH, Ok(glyph)) => PgnItem::Glyph(glyph),
            (TABIYA_PGN_PASS, Ok(0)) => PgnItem::Pass,
            (TABIYA_PGN_BEGIN_VARIATION, Ok(0)) => PgnItem::BeginVariation,
            (TABIYA_PGN_END_VARIATION, Ok(0)) => PgnItem::EndVariation,
            _ => return Err(invalid("kind", format_args!("{kind} with the value {value} cannot be added"))),
        };
        Ok(pgn.push(item)?)
    })
}

/// Adds a comment at the end. Any text stays text, even with braces or line ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_pgn_add_comment(
    pgn: Option<&mut tabiya_pgn>,
    text: *const c_char,
) -> tabiya_status {
    // SAFETY: the rule for text.
    call(|| Ok(need!(pgn).0.push(PgnItem::Comment(growth::copy_text(unsafe { utf8(text, "text") }?)?))?))
}

/// Removes all items, as for an edit that adds them again. The tags stay.
#[unsafe(no_mangle)]
pub extern "C" fn tabiya_pgn_clear_items(pgn: Option<&mut tabiya_pgn>) -> tabiya_status {
    call(|| {
        need!(pgn).0.take_items();
        Ok(())
    })
}

/// Writes the game in the export format of the PGN standard, with a blank line after it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tabiya_pgn_write(
    pgn: Option<&tabiya_pgn>,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> tabiya_status {
    // SAFETY: the rule for text.
    call(|| unsafe { put_text(text, capacity, length, &need!(pgn).0.text()?) })
}
