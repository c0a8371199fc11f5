//! The handler notes the signal, and ends the process at once if no thread is writing. Otherwise the
//! last writer does so when its files are in place, and no other may start. Each side first stores
//! and then loads what the other stores, so at least one of them sees the other. This needs no thread,
//! whose start would cost a small shader a good part of its time.

use std::sync::Once;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicUsize};

use libc::{SIG_DFL, SIG_IGN, c_int, sighandler_t};

const SIGNALS: &[c_int] =
    &[libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT, libc::SIGXFSZ];

/// The signal that has arrived, or 0.
static SIGNAL: AtomicI32 = AtomicI32::new(0);
static WRITERS: AtomicUsize = AtomicUsize::new(0);

/// Runs `write` to its end before any signal takes effect, or not at all if one has arrived.
pub(crate) fn uninterrupted<T>(write: impl FnOnce() -> T) -> T {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(install_handler);

    WRITERS.fetch_add(1, SeqCst);
    let result = (SIGNAL.load(SeqCst) == 0).then(write);
    let was_last = WRITERS.fetch_sub(1, SeqCst) == 1;
    match (SIGNAL.load(SeqCst), result) {
        (0, Some(result)) => result,
        (signal, _) if was_last => {
            raise_with_default_action(signal);
            // SAFETY: no memory is involved. The first process of a container outlives the signal.
            unsafe { libc::_exit(128 + signal) }
        }
        _ => loop {
            std::thread::park();
        },
    }
}

fn install_handler() {
    for &signal in SIGNALS {
        // SAFETY: the handler uses only atomics and functions that are safe in a handler.
        unsafe {
            // A signal that the caller ignores, as `nohup` does, stays ignored.
            if libc::signal(signal, handle as extern "C" fn(c_int) as sighandler_t) == SIG_IGN {
                libc::signal(signal, SIG_IGN);
            }
        }
    }
}

extern "C" fn handle(signal: c_int) {
    SIGNAL.store(signal, SeqCst);
    if WRITERS.load(SeqCst) == 0 {
        raise_with_default_action(signal);
    }
}

/// A shell or a build system stops only if the process has died of the signal itself.
fn raise_with_default_action(signal: c_int) {
    // SAFETY: neither call involves memory.
    unsafe {
        libc::signal(signal, SIG_DFL);
        libc::raise(signal);
    }
}
