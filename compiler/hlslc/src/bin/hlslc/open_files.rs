//! Replacing a file that another program has open, which Windows restricts.
//!
//! A virus scanner or an indexer lets go after a moment. An engine that keeps the file open with
//! `fopen` forbids the rename but allows writing, which is what DXC does.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;
use std::{io, thread};

use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION};

const RETRIES: u32 = 40;
const PAUSE: Duration = Duration::from_millis(50);

/// Fails if `file` is read-only or locked, so that no other output is replaced first.
pub(crate) fn check_replaceable(file: &Path) -> io::Result<()> {
    match fs::metadata(file) {
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => retry_while_busy(|| File::options().write(true).open(file)).map(drop),
        Err(_) => Ok(()),
    }
}

/// Moves `temporary`, which holds `bytes`, to `file`.
pub(crate) fn replace(temporary: &Path, file: &Path, bytes: &[u8]) -> io::Result<()> {
    match retry_while_busy(|| fs::rename(temporary, file)) {
        // The temporary file goes first, which leaves room for the bytes on a full disk.
        Err(error) if is_busy(&error) => {
            fs::remove_file(temporary).and_then(|()| fs::write(file, bytes))
        }
        result => result,
    }
}

fn retry_while_busy<T>(attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    for _ in 0..RETRIES {
        match attempt() {
            Err(error) if is_busy(&error) => thread::sleep(PAUSE),
            result => return result,
        }
    }
    attempt()
}

fn is_busy(error: &io::Error) -> bool {
    let code = error.raw_os_error().map(i32::cast_unsigned);
    matches!(code, Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
}
