//! Pages from the allocator, for a target that maps no memory.

use std::ptr::NonNull;

use super::SMALLEST_PAGE;

#[repr(align(4096))]
pub struct Page {
    _bytes: [u8; SMALLEST_PAGE],
}

pub type Pages = Vec<Page>;

/// The zeroed pages, and where the `bytes` start in them.
pub fn allocate(bytes: usize) -> Option<(Pages, NonNull<u8>)> {
    let mut pages = reserve(bytes)?;
    pages.resize_with(bytes.div_ceil(SMALLEST_PAGE), || Page { _bytes: [0; _] });
    let start = NonNull::new(pages.as_mut_ptr())?.cast();
    Some((pages, start))
}

pub fn can_have(bytes: usize) -> bool {
    std::hint::black_box(reserve(bytes)).is_some()
}

fn reserve(bytes: usize) -> Option<Pages> {
    let mut pages = Pages::new();
    pages.try_reserve_exact(bytes.div_ceil(SMALLEST_PAGE)).ok()?;
    Some(pages)
}
