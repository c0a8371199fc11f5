//! `IDxcVersionInfo`, `IDxcVersionInfo2` and `IDxcVersionInfo3`, for any class.

use std::ffi::c_char;

use crate::com::{Out, Status, This, method, status};
use crate::system;

/// Clients choose flags and shader models by this, so it is that of the DXC that hlslc follows.
pub(crate) extern "system" fn get_version<T>(
    _: This<T>,
    major: Out<'_, u32>,
    minor: Out<'_, u32>,
) -> Status {
    let (Some(major), Some(minor)) = (major, minor) else { return status::INVALID_ARGUMENT };
    major.write(1);
    minor.write(9);
    status::OK
}

pub(crate) extern "system" fn get_flags<T>(_: This<T>, flags: Out<'_, u32>) -> Status {
    let Some(flags) = flags else { return status::INVALID_ARGUMENT };
    flags.write(0);
    status::OK
}

/// Clients key their shader caches on the commit, so both parts change with hlslc's version.
pub(crate) extern "system" fn get_commit_info<T>(
    _: This<T>,
    count: Out<'_, u32>,
    hash: Out<'_, *mut c_char>,
) -> Status {
    method(|| {
        let (count, hash) = count.zip(hash).ok_or(status::INVALID_ARGUMENT)?;
        let parts = hlslc::VERSION.split(['.', '-']).take(3).filter_map(|it| it.parse().ok());
        let number = parts.fold(0, |number, part: u32| number * 1000 + part);
        hash.write(system::client_string(&format!("{number:08x}"))?);
        count.write(number);
        Ok(())
    })
}

pub(crate) extern "system" fn get_custom_version_string<T>(
    _: This<T>,
    text: Out<'_, *mut c_char>,
) -> Status {
    method(|| {
        let text = text.ok_or(status::INVALID_ARGUMENT)?;
        text.write(system::client_string(&format!("hlslc {}", hlslc::VERSION))?);
        Ok(())
    })
}
