//! Keeps the stages' recursion and faults away from the caller, and the caller's floating-point
//! environment away from the stages.

mod floats;
mod stack;

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

use hlslc_source::{Diagnostic, Span};

pub(crate) use self::floats::with_default_floats;
use self::stack::{NoStack, STACK_BYTES, on_own_stack};
pub(crate) use self::stack::{as_host, with_more_stack};
use crate::{VERSION, codes};

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    /// Where the last panic under guard happened.
    static PANIC_PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs `work` on a large stack in the default floating-point environment, and
/// turns a panic into an internal error.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    silence_guarded_panics();
    let outer = GUARDED.replace(true);
    let (mut work, mut result) = (Some(work), None);
    let started = on_own_stack(&mut || {
        result = work.take().map(|it| panic::catch_unwind(AssertUnwindSafe(it)))
    });
    GUARDED.set(outer);
    let (Ok(()), Some(result)) = (started, result) else { return Err(no_stack()) };
    result.map_err(|payload| {
        if payload.is::<NoStack>() {
            return no_stack();
        }
        let message = payload.downcast_ref::<String>().map(String::as_str);
        let message = message.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        internal_error(message, PANIC_PLACE.take())
    })
}

fn no_stack() -> Diagnostic {
    let message =
        format!("cannot reserve {} MiB of address space for the stack", STACK_BYTES >> 20);
    Diagnostic::new(&codes::NO_STACK, Span::NONE, message)
}

/// The diagnostic of a fault in hlslc.
pub(crate) fn internal_error(message: &str, details: Option<String>) -> Diagnostic {
    let message = format!("internal compiler error: {message}");
    let mut diagnostic = Diagnostic::new(&codes::INTERNAL, Span::NONE, message);
    diagnostic.notes.extend(details);
    diagnostic.note(format!(
        "this is a fault in hlslc {VERSION}, not in your shader. Please report it with this \
         message, your flags, and the output of the same command with `-P`"
    ))
}

/// Rust's panic hook prints, and there is only one for the process. This wraps it so that it still
/// gets every panic except ours.
fn silence_guarded_panics() {
    static WRAP: Once = Once::new();
    // Changing the hook during a panic would abort.
    if cfg!(panic = "unwind") && !std::thread::panicking() {
        WRAP.call_once(|| {
            let hook = panic::take_hook();
            panic::set_hook(Box::new(move |info| match GUARDED.get() {
                true => PANIC_PLACE.set(describe_place(info)),
                false => hook(info),
            }));
        });
    }
}

fn describe_place(info: &PanicHookInfo<'_>) -> Option<String> {
    let place = format!("at {}, line {}", info.location()?.file(), info.location()?.line());
    let backtrace = Backtrace::capture();
    Some(match backtrace.status() {
        BacktraceStatus::Captured => format!("{place}\n{backtrace}"),
        _ => place,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_internal_error() {
        let diagnostic = guarded(|| panic!("lost value {}", 7)).unwrap_err();
        assert_eq!(diagnostic.message, "internal compiler error: lost value 7");
        assert!(diagnostic.notes[0].contains("guard"), "{:?}", diagnostic.notes);
    }

    #[test]
    fn the_callers_stack_may_be_small() {
        fn descend(depth: u32) -> u32 {
            let frame = std::hint::black_box([1u8; 4096]);
            if depth == 0 {
                0
            } else {
                descend(depth - 1) + u32::from(std::hint::black_box(&frame)[0])
            }
        }
        let thread = std::thread::Builder::new().stack_size(128 << 10);
        let depth = thread.spawn(|| guarded(|| descend(1000))).unwrap().join().unwrap();
        assert_eq!(depth, Ok(1000));
    }
}
