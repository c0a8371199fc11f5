//! Windows calls the handler of Ctrl-C, Ctrl-Break and a closing console on a thread of its own, so
//! the handler can simply wait for the writers.

use std::sync::{Once, RwLock};

use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Threading::{GetCurrentProcess, TerminateProcess};
use windows_sys::core::BOOL;

/// The writers share it, and the handler takes it for good.
static WRITING: RwLock<()> = RwLock::new(());

/// Runs `write` to its end before any event takes effect, or not at all if one has arrived.
pub(crate) fn uninterrupted<T>(write: impl FnOnce() -> T) -> T {
    static INSTALL: Once = Once::new();
    // SAFETY: the handler is a function of the program, so it lives as long as the process.
    INSTALL.call_once(|| _ = unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) });

    let _writing = WRITING.read();
    write()
}

/// The exit status tells a build system to stop. Windows' own handler would give it, but Wine's gives 0.
extern "system" fn handle(_event: u32) -> BOOL {
    let _no_writers = WRITING.write();
    // `ExitProcess` would run the DLLs' clean-up, and hang on a lock that a killed thread held.
    // SAFETY: no memory is involved.
    unsafe { TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT.cast_unsigned()) }
}
