//! Large allocations that report failure, where Rust's usual ones would abort the host.

pub mod growth;

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU16, AtomicU64};

use memmap2::MmapMut;

use crate::error::{Error, ErrorKind, Result};

const SMALLEST_PAGE: usize = 4096;
const HUGE_PAGE: usize = 2 << 20;
/// For the small allocations that follow a large one, which would abort the host if they failed.
const HEADROOM: usize = 4 << 20;

/// A type for which all-zero bytes are a value, and which needs no drop.
///
/// # Safety
/// Implement it only for such types.
pub unsafe trait Zeroable: Send + Sync {}

macro_rules! zeroable {
    ($($type:ty),+) => {$(
        // SAFETY: every bit pattern is a number.
        unsafe impl Zeroable for $type {}
    )+};
}

zeroable!(i8, u8, i16, u16, i32, u32, u64, f32, AtomicU16, AtomicU64);

// SAFETY: an array is nothing but its elements.
unsafe impl<T: Zeroable, const N: usize> Zeroable for [T; N] {}

fn out_of_memory(bytes: usize) -> Error {
    Error::new(ErrorKind::OutOfResources, format!("{} KiB of memory could not be had", bytes / 1024))
}

/// `len` copies of `value`.
pub fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| out_of_memory(len.saturating_mul(size_of::<T>())))?;
    items.resize(len, value);
    Ok(items)
}

/// Systems promise more memory than they have, and kill the process that takes them at their word.
pub fn require_megabytes(megabytes: u64) -> Result<()> {
    match physical_bytes().map(|bytes| (bytes >> 20) / 8 * 7) {
        Some(most) if megabytes > most => {
            let cause =
                format!("the change needs {megabytes} MB, and this machine can spare at most {most} MB");
            Err(Error::new(ErrorKind::OutOfResources, cause))
        }
        _ => Ok(()),
    }
}

/// Fails unless the process can take `bytes` more and still have some left.
pub fn require_headroom(bytes: usize) -> Result<()> {
    MmapMut::map_anon(bytes.saturating_add(HEADROOM)).map(drop).map_err(|_| out_of_memory(bytes))
}

/// The machine's physical memory in bytes, where the system tells.
pub fn physical_bytes() -> Option<u64> {
    #[cfg(unix)]
    // SAFETY: `sysconf` has no preconditions.
    let (pages, page_size) =
        unsafe { (libc::sysconf(libc::_SC_PHYS_PAGES), libc::sysconf(libc::_SC_PAGESIZE)) };
    #[cfg(not(unix))]
    let (pages, page_size) = (-1, -1);
    u64::try_from(pages).ok()?.checked_mul(u64::try_from(page_size).ok()?)
}

/// A zeroed slice that starts on a page, and is in huge pages where the system gives them.
///
/// It comes straight from the system: malloc would keep freed tables, and cut them up for small blocks.
pub struct Block<T: Zeroable> {
    start: NonNull<T>,
    len: usize,
    _pages: MmapMut,
}

// SAFETY: a block owns its items, as a `Vec` does, and `Zeroable` items are `Send` and `Sync`.
unsafe impl<T: Zeroable> Send for Block<T> {}
// SAFETY: as above.
unsafe impl<T: Zeroable> Sync for Block<T> {}

impl<T: Zeroable> Block<T> {
    pub fn zeroed(len: usize) -> Result<Block<T>> {
        const { assert!(align_of::<T>() <= SMALLEST_PAGE) };
        let bytes = len.saturating_mul(size_of::<T>()).max(1);
        let slack = if bytes >= HUGE_PAGE { HUGE_PAGE } else { 0 };
        let mut pages = MmapMut::map_anon(bytes.saturating_add(slack)).map_err(|_| out_of_memory(bytes))?;
        require_headroom(0).map_err(|_| out_of_memory(bytes))?;
        let skipped = pages.as_ptr().addr().wrapping_neg().checked_rem(slack).unwrap_or(0);
        // It is only advice, so failure is harmless.
        #[cfg(target_os = "linux")]
        let _ = pages.advise_range(memmap2::Advice::HugePage, skipped, bytes);
        let mut block = Block { start: NonNull::from(&mut pages[skipped..]).cast(), len, _pages: pages };
        // The pages are zero already, but a search should not have to wait for them.
        block.zero();
        Ok(block)
    }

    pub fn zero(&mut self) {
        // SAFETY: the pages hold `len` items, and zero bytes are a `T`.
        unsafe { self.start.write_bytes(0, self.len) }
    }
}

impl<T: Zeroable> Deref for Block<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `zeroed` allocated and initialised `len` items.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }
}

impl<T: Zeroable> DerefMut for Block<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `&mut self` makes the borrow unique.
        unsafe { std::slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}
