//! Scans by a table for each 16-bit word of the board. The 576 KiB are zeros until their first use,
//! so until then they take no room in the file and no page of memory.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::platform::Memo;

type Table = [AtomicU8; 1 << 16];

struct Tables {
    first: [Table; 4],
    last: [Table; 4],
    count: Table,
}

const fn blank() -> Table {
    [const { AtomicU8::new(0) }; _]
}

static TABLES: Tables =
    Tables { first: [const { blank() }; 4], last: [const { blank() }; 4], count: blank() };
static FILLED: Memo<()> = Memo::new();

#[inline(always)]
fn tables() -> &'static Tables {
    FILLED.get_or_init(|| {
        for word in 1..=u16::MAX {
            let index = usize::from(word);
            TABLES.count[index].store(word.count_ones() as u8, Relaxed);
            for (place, offset) in [0, 16, 32, 48].into_iter().enumerate() {
                TABLES.first[place][index].store((offset + word.trailing_zeros()) as u8, Relaxed);
                TABLES.last[place][index].store((offset + word.ilog2()) as u8, Relaxed);
            }
        }
    });
    &TABLES
}

#[inline(always)]
fn look_up(table: &Table, board: u64, place: usize) -> u32 {
    table[usize::from((board >> (16 * place)) as u16)].load(Relaxed).into()
}

/// Of a board that is not empty.
#[inline(always)]
pub fn first(board: u64) -> u32 {
    let in_word = |place: usize| look_up(&tables().first[place], board, place);
    if board as u32 != 0 {
        if board as u16 != 0 { in_word(0) } else { in_word(1) }
    } else if board << 16 != 0 {
        in_word(2)
    } else {
        in_word(3)
    }
}

/// Of a board that is not empty.
#[inline(always)]
pub fn last(board: u64) -> u32 {
    let in_word = |place: usize| look_up(&tables().last[place], board, place);
    if board >> 32 != 0 {
        if board >> 48 != 0 { in_word(3) } else { in_word(2) }
    } else if board >> 16 != 0 {
        in_word(1)
    } else {
        in_word(0)
    }
}

#[inline(always)]
pub fn count(board: u64) -> u32 {
    let table = &tables().count;
    (0..4).map(|place| look_up(table, board, place)).sum()
}
