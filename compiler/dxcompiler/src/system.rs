//! What differs between Windows and the other systems, beyond the sizes of types.

use std::ffi::c_char;

pub(crate) use self::platform::{free, own_path, stay_loaded};
use crate::com::{Answer, status};

/// A copy of `text` that the client frees with `CoTaskMemFree`, which is `free` outside Windows.
pub(crate) fn client_string(text: &str) -> Answer<*mut c_char> {
    let bytes = [text.as_bytes(), &[0]].concat();
    // SAFETY: any size may be asked for.
    let block = unsafe { platform::allocate(bytes.len()) }.cast::<u8>();
    if block.is_null() {
        return Err(status::OUT_OF_MEMORY);
    }
    // SAFETY: the block has this size.
    unsafe { block.copy_from(bytes.as_ptr(), bytes.len()) };
    Ok(block.cast())
}

#[cfg(unix)]
mod platform {
    use std::ffi::{CStr, OsStr};
    use std::os::unix::ffi::OsStrExt;
    use std::path::{Path, PathBuf};

    pub(crate) use libc::free;
    pub(super) use libc::malloc as allocate;

    /// The file of this library.
    pub(crate) fn own_path() -> Option<PathBuf> {
        // SAFETY: zeros are a valid `Dl_info`, and after a success it names a file.
        let name = unsafe {
            let mut info: libc::Dl_info = std::mem::zeroed();
            let is_found = libc::dladdr(own_path as *const _, &mut info) != 0;
            is_found.then(|| CStr::from_ptr(info.dli_fname))?
        };
        std::path::absolute(Path::new(OsStr::from_bytes(name.to_bytes()))).ok()
    }

    /// The linker has seen to that; see `build.rs`.
    pub(crate) fn stay_loaded() {}
}

#[cfg(windows)]
mod platform {
    use std::ffi::{OsString, c_void};
    use std::os::windows::ffi::OsStringExt;
    use std::path::PathBuf;

    #[link(name = "ole32")]
    unsafe extern "system" {
        #[link_name = "CoTaskMemAlloc"]
        pub(super) fn allocate(size: usize) -> *mut c_void;
        #[link_name = "CoTaskMemFree"]
        pub(crate) fn free(block: *mut c_void);
    }

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, address: *const c_void, module: *mut usize) -> i32;
        fn GetModuleFileNameW(module: usize, name: *mut u16, capacity: u32) -> u32;
    }

    const LONGEST_PATH: u32 = 1 << 15;

    fn pinned_module() -> Option<usize> {
        const PIN: u32 = 1;
        const FROM_ADDRESS: u32 = 4;
        let mut module = 0;
        // SAFETY: the address lies in this library.
        let status =
            unsafe { GetModuleHandleExW(PIN | FROM_ADDRESS, own_path as *const _, &mut module) };
        (status != 0).then_some(module)
    }

    /// The file of this library.
    pub(crate) fn own_path() -> Option<PathBuf> {
        let mut name = vec![0; LONGEST_PATH as usize];
        // SAFETY: the buffer has this capacity.
        let length =
            unsafe { GetModuleFileNameW(pinned_module()?, name.as_mut_ptr(), LONGEST_PATH) };
        (length != 0).then(|| OsString::from_wide(&name[..length as usize]).into())
    }

    /// Some clients unload the library after each shader, which would lose the header cache.
    pub(crate) fn stay_loaded() {
        pinned_module();
    }
}
