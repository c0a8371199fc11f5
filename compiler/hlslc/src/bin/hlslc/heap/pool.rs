//! Free lists of small blocks, one for each size and thread.
//!
//! A small block is cut from a slab, which is never returned to the system. Once freed, it belongs to
//! the thread that freed it. All other blocks are the system allocator's.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;

/// The alignment of small blocks, and the step between their sizes.
pub(super) const GRAIN: usize = 16;
const LARGEST_SMALL: usize = 512;
const SLAB: Layout = Layout::new::<Slab>();

#[repr(align(16))]
struct Slab(#[expect(dead_code, reason = "only its layout is used")] [u8; 32 << 10]);

struct Lists {
    /// The first free block of each number of grains. A free block starts with the address of the next.
    free: [Cell<*mut u8>; LARGEST_SMALL / GRAIN + 1],
    /// The uncut end of the newest slab, and its length.
    rest: Cell<(*mut u8, usize)>,
}

thread_local! {
    static LISTS: Lists = const {
        Lists { free: [const { Cell::new(ptr::null_mut()) }; _], rest: Cell::new((ptr::null_mut(), 0)) }
    };
}

impl Lists {
    #[inline]
    fn take(&self, grains: usize) -> *mut u8 {
        let block = self.free[grains].get();
        if block.is_null() {
            return self.cut(grains * GRAIN);
        }
        // SAFETY: `put` wrote the link, and nobody has had the block since.
        self.free[grains].set(unsafe { block.cast::<*mut u8>().read() });
        block
    }

    /// # Safety
    /// `block` came from `take` with the same `grains`, on any thread, and is no longer used.
    #[inline]
    unsafe fn put(&self, block: *mut u8, grains: usize) {
        // SAFETY: a block is large enough and aligned for an address.
        unsafe { block.cast::<*mut u8>().write(self.free[grains].replace(block)) };
    }

    #[inline(never)]
    fn cut(&self, size: usize) -> *mut u8 {
        let (mut block, mut len) = self.rest.get();
        if len < size {
            // SAFETY: a slab's size is not zero.
            (block, len) = (unsafe { System.alloc(SLAB) }, SLAB.size());
        }
        if !block.is_null() {
            self.rest.set((block.wrapping_add(size), len - size));
        }
        block
    }
}

/// The size in grains of a small block.
#[inline]
fn grains(size: usize, align: usize) -> Option<usize> {
    (size <= LARGEST_SMALL && align <= GRAIN).then(|| size.div_ceil(GRAIN))
}

pub(super) struct Pool;

// SAFETY: a layout alone decides who serves a block, so the same one takes it back.
unsafe impl GlobalAlloc for Pool {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match grains(layout.size(), layout.align()) {
            Some(grains) => LISTS.with(|lists| lists.take(grains)),
            None => unsafe { System.alloc(layout) },
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match grains(layout.size(), layout.align()) {
            Some(grains) => LISTS.with(|lists| unsafe { lists.put(block, grains) }),
            None => unsafe { System.dealloc(block, layout) },
        }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        match (grains(layout.size(), layout.align()), grains(size, layout.align())) {
            (None, None) => unsafe { System.realloc(block, layout, size) },
            (old, new) if old == new => block,
            _ => unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                    self.dealloc(block, layout);
                }
                moved
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The test program allocates from the pool too.
    #[test]
    fn blocks_keep_their_contents_through_growth_and_reuse() {
        let mut blocks: Vec<Vec<u8>> = vec![Vec::new(); 251];
        for step in 0..20_000usize {
            let (owner, len) = (step * 7 % blocks.len(), step * step % (3 * LARGEST_SMALL));
            assert!(blocks[owner].iter().all(|&byte| byte == owner as u8), "step {step}");
            blocks[owner].resize(len, owner as u8);
            blocks[owner].shrink_to_fit();
        }
        std::thread::spawn(|| drop(blocks)).join().unwrap();
    }

    #[test]
    fn a_wide_alignment_is_honoured() {
        #[repr(align(64))]
        struct Line(u8);

        let lines: Vec<_> = (0..8).map(|index| (Box::new(index), Box::new(Line(index)))).collect();
        for (index, line) in &lines {
            assert_eq!((ptr::from_ref::<Line>(line).addr() % 64, line.0), (0, **index));
        }
    }
}
