//! The include callback.

use std::ffi::{CString, c_char, c_void};
use std::io;
use std::path::{Path, PathBuf};

/// The contents of an included file, while a callback supplies them.
pub struct HlslcFile {
    bytes: Vec<u8>,
}

/// Supplies an included file: passes the contents of `path` to `hlslc_file_append` and returns
/// true, or returns false if there is no such file, and the search goes on in the next folder.
///
/// Each compilation asks anew, once for each path. The callback runs on the thread and the stack that
/// called `hlslc_compile`, in their floating-point environment. It may compile, with the same compiler
/// too. It must not throw or jump out.
pub type HlslcIncludeCallback = Option<
    unsafe extern "C" fn(user: *mut c_void, path: *const c_char, file: *mut HlslcFile) -> bool,
>;

/// Copies `size` bytes to the end of `file`.
///
/// # Safety
/// `file` is the argument of a running callback, and `data` points to `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlslc_file_append(file: *mut HlslcFile, data: *const c_void, size: usize) {
    // SAFETY: the caller's promise.
    if let (Some(file), Some(bytes)) = unsafe { (file.as_mut(), slice(data.cast(), size)) } {
        file.bytes.extend_from_slice(bytes);
    }
}

/// The array at `data`, which may be null only if it is empty.
///
/// # Safety
/// `data` is null or points to `count` elements that outlive `'a`.
pub(crate) unsafe fn slice<'a, T>(data: *const T, count: usize) -> Option<&'a [T]> {
    match (data.is_null(), count) {
        (_, 0) => Some(&[]),
        (true, _) => None,
        // SAFETY: the caller's promise.
        (false, _) => Some(unsafe { std::slice::from_raw_parts(data, count) }),
    }
}

pub(crate) struct Callback {
    pub(crate) function: unsafe extern "C" fn(*mut c_void, *const c_char, *mut HlslcFile) -> bool,
    pub(crate) user: *mut c_void,
}

// SAFETY: whoever uses a compiler on several threads promises that its callback allows that.
unsafe impl Send for Callback {}
// SAFETY: as above.
unsafe impl Sync for Callback {}

impl hlslc::Includes for Callback {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let path = CString::new(path.to_string_lossy().as_bytes())?;
        let mut file = HlslcFile { bytes: Vec::new() };
        // SAFETY: the promise of `hlslc_compiler_new`; both pointers outlive the call.
        let found = unsafe { (self.function)(self.user, path.as_ptr(), &mut file) };
        if found { Ok(file.bytes) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    fn canonical_path(&self, path: &Path) -> Option<PathBuf> {
        Some(path.to_owned())
    }
}
