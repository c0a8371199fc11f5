//! C++'s replaceable `operator new` and `operator delete`, so that the validator uses the pool.
//!
//! The forms for arrays and `nothrow` call these. Only a static link makes sure that the C++ runtime
//! sees them too. Since `delete` is not always told a size, each block starts with its own.

use std::alloc::{GlobalAlloc, Layout};
use std::process;

use super::pool::{GRAIN, Pool};

#[unsafe(export_name = "_Znwm")]
extern "C" fn new(size: usize) -> *mut u8 {
    let Ok(layout) = Layout::from_size_align(size.saturating_add(GRAIN), GRAIN) else {
        process::abort()
    };
    // SAFETY: the block has a grain more than was asked for, which holds a `Layout`.
    unsafe {
        let block = Pool.alloc(layout);
        if block.is_null() {
            std::alloc::handle_alloc_error(layout);
        }
        block.cast::<Layout>().write(layout);
        block.add(GRAIN)
    }
}

#[unsafe(export_name = "_ZdlPv")]
unsafe extern "C" fn delete(object: *mut u8) {
    if !object.is_null() {
        // SAFETY: `object` came from `new`.
        unsafe {
            let block = object.sub(GRAIN);
            Pool.dealloc(block, block.cast::<Layout>().read());
        }
    }
}

#[unsafe(export_name = "_ZdlPvm")]
unsafe extern "C" fn delete_sized(object: *mut u8, _size: usize) {
    // SAFETY: the caller's promise is the same.
    unsafe { delete(object) }
}
