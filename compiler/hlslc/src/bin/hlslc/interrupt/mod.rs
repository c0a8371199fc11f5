//! Holds back Ctrl-C and its kin, for as long as temporary files exist.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(crate) use self::unix::uninterrupted;
#[cfg(windows)]
pub(crate) use self::windows::uninterrupted;
