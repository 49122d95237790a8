//! Lists and text whose size depends on the input, and so must be able to fail to grow.

use std::cell::Cell;
use std::collections::TryReserveError;
use std::hint::black_box;

use super::out_of_memory;
use crate::error::Result;

/// Growth must leave this much for small allocations, such as the message that says that it failed.
const SPARE_BYTES: usize = 1 << 20;
const BYTES_BETWEEN_CHECKS: usize = SPARE_BYTES / 8;
/// What an allocator adds to a block.
const BLOCK_OVERHEAD: usize = 32;

thread_local! {
    /// Many small blocks use memory up as surely as one large one.
    static UNCHECKED_BYTES: Cell<usize> = const { Cell::new(0) };
}

#[inline(never)]
fn allocate(
    bytes: usize,
    reserve: &mut dyn FnMut() -> std::result::Result<(), TryReserveError>,
) -> Result<()> {
    let unchecked = UNCHECKED_BYTES.get().saturating_add(bytes).saturating_add(BLOCK_OVERHEAD);
    let (is_due, mut spare) = (unchecked >= BYTES_BETWEEN_CHECKS, Vec::<u8>::new());
    let reserved = spare.try_reserve_exact(if is_due { SPARE_BYTES } else { 0 }).and_then(|()| reserve());
    drop(black_box(spare));
    reserved.map_err(|_| out_of_memory(bytes.max(SPARE_BYTES)))?;
    UNCHECKED_BYTES.set(if is_due { 0 } else { unchecked });
    Ok(())
}

/// For a result that is made of many small blocks: fails unless there is room for some more.
pub fn require_spare() -> Result<()> {
    allocate(BYTES_BETWEEN_CHECKS, &mut || Ok(()))
}

/// Makes room for `more` items, so that adding them allocates nothing.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    if items.capacity() - items.len() >= more {
        return Ok(());
    }
    let bytes = items.len().saturating_add(more).saturating_mul(size_of::<T>());
    allocate(bytes, &mut || items.try_reserve(more))
}

#[inline]
pub fn reserve_text(text: &mut String, more: usize) -> Result<()> {
    if text.capacity() - text.len() >= more {
        return Ok(());
    }
    allocate(text.len().saturating_add(more), &mut || text.try_reserve(more))
}

#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1).map(|()| items.push(item))
}

/// Adds all of the parts or none.
pub fn append(text: &mut String, parts: &[&str]) -> Result<()> {
    reserve_text(text, parts.iter().map(|part| part.len()).sum())?;
    parts.iter().for_each(|part| text.push_str(part));
    Ok(())
}

pub fn copy_text(text: &str) -> Result<String> {
    let mut copy = String::new();
    append(&mut copy, &[text]).map(|()| copy)
}

pub fn copy<T: Clone>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = Vec::new();
    reserve(&mut copy, items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}
