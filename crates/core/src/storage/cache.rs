//! Shortening the wait for memory, which is most of a large solve's time: prefetching, and tables on
//! huge pages. The `unsafe` calls are hints, and none changes what a program computes.
#![allow(unsafe_code)]

use crate::limits::{Options, Reservation, Result};

const PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;

/// How many look-ups to start at once.
pub(crate) const OVERLAP: usize = 32;

/// Starts to load `item` into the processor's cache. Several such loads overlap, but only if few
/// instructions lie between them: give them a loop of their own.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it neither reads nor writes.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Asks Linux to back a large vector with pages of 2 MiB. With those of 4 KiB, nearly every random
/// access also waits for the page table.
#[inline]
pub(crate) fn prefer_huge_pages<T>(items: &Vec<T>) {
    advise_huge_pages(items.as_ptr().addr(), items.capacity() * size_of::<T>());
}

/// At least `bytes`, for a vector that will grow. Linux keeps the huge pages of a block that it
/// moves only if the block, with the allocator's header, is a whole number of them.
pub(crate) fn whole_huge_pages(bytes: usize) -> usize {
    if bytes < 16 * HUGE_PAGE {
        bytes
    } else {
        (bytes + PAGE).next_multiple_of(HUGE_PAGE) - PAGE / 2
    }
}

#[cfg(target_os = "linux")]
fn advise_huge_pages(address: usize, bytes: usize) {
    if bytes >= 2 * HUGE_PAGE {
        let start = std::ptr::without_provenance_mut(address - address % PAGE);
        // SAFETY: this advice leaves the contents and the validity of all memory as they are. If
        // the kernel refuses it, the pages stay small.
        unsafe { libc::madvise(start, bytes + address % PAGE, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn advise_huge_pages(_: usize, _: usize) {}

/// Hands freed memory back to the system. glibc keeps what a thread has allocated for that thread,
/// so work that starts anew on another would take as much again.
pub fn release_freed_memory() {
    // SAFETY: `malloc_trim` takes no pointer, and touches only memory that is free.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Lengthens a table for random access to `count` items, on huge pages. Filling a gigabyte takes
/// a while, so this looks at the limits as it goes.
pub(crate) fn extend_table<T>(
    table: &mut Vec<T>,
    count: u64,
    mut empty: impl FnMut() -> T,
    memory: &mut Reservation,
    options: &Options,
) -> Result<()> {
    let count = usize::try_from(count).unwrap_or(usize::MAX);
    memory.make_room(table, count.saturating_sub(table.len()))?;
    prefer_huge_pages(table);
    loop {
        table.resize_with(count.min(table.len() + (1 << 20)), &mut empty);
        if table.len() == count {
            return Ok(());
        }
        options.check_limits()?;
    }
}
