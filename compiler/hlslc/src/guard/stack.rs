//! The stack on which the stages run, and the way back to the host's for its callbacks.
//!
//! The stages run as a coroutine on the calling thread. To call the host, the coroutine yields the
//! call, which its resumer makes. A callback thus finds its own stack and floating-point environment,
//! as the runtimes of managed languages demand.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::{mem, ptr};

use corosensei::stack::{DefaultStack, Stack};
use corosensei::{Coroutine, CoroutineResult, Yielder};

use super::floats::with_default_floats;

/// Twice what the deepest calls take, unoptimized. Only the pages in use take memory, or count as
/// committed on Windows.
pub(super) const STACK_BYTES: usize = 48 << 20;

/// Three times what the deepest expression takes, unoptimized.
const EXPRESSION_BYTES: usize = 16 << 20;

/// The system has no room for a stack.
pub(super) struct NoStack;

/// A call that the coroutine waits for.
type Call = *mut dyn FnMut();

thread_local! {
    /// The way to the host, while this thread is on the compiler's stack. Otherwise it is null.
    static HOST: Cell<*const Yielder<(), Call>> = const { Cell::new(ptr::null()) };
    /// The lowest address of the stack that the stages are on.
    static LIMIT: Cell<usize> = const { Cell::new(0) };
}

/// Runs `work`, which must not panic, on the compiler's stack. It makes one unless this is one.
pub(super) fn on_own_stack(work: &mut dyn FnMut()) -> Result<(), NoStack> {
    if !HOST.get().is_null() {
        work();
        return Ok(());
    }
    let stack = DefaultStack::new(STACK_BYTES).map_err(|_| NoStack)?;
    LIMIT.set(stack.limit().get());
    let body = |host: &Yielder<(), Call>, ()| {
        HOST.set(host);
        work();
        HOST.set(ptr::null());
    };
    // SAFETY: the coroutine ends before this function does, and so before what it borrows.
    let mut coroutine = unsafe { Coroutine::with_stack_unchecked(stack, body) };
    while let CoroutineResult::Yield(call) = with_default_floats(|| coroutine.resume(())) {
        // SAFETY: `as_host` keeps the call alive until the coroutine is resumed.
        unsafe { (*call)() };
    }
    Ok(())
}

/// Runs `work` on a further stack, if this one lacks room for the deepest expression. If there can be
/// none, it unwinds with [`NoStack`].
pub(crate) fn with_more_stack(work: &mut dyn FnMut()) {
    let limit = LIMIT.get();
    let here = ptr::from_ref(&limit).addr();
    if here - limit >= EXPRESSION_BYTES {
        return work();
    }
    let Ok(stack) = DefaultStack::new(STACK_BYTES) else { panic::resume_unwind(Box::new(NoStack)) };
    LIMIT.set(stack.limit().get());
    let result = corosensei::on_stack(stack, || panic::catch_unwind(AssertUnwindSafe(work)));
    LIMIT.set(limit);
    result.unwrap_or_else(|payload| panic::resume_unwind(payload));
}

/// Runs `callback` on the host's stack, in the host's floating-point environment.
pub(crate) fn as_host<T>(callback: impl FnOnce() -> T) -> T {
    // SAFETY: the pointer is set only while its coroutine runs.
    let Some(host) = (unsafe { HOST.replace(ptr::null()).as_ref() }) else { return callback() };
    let (mut callback, mut result) = (Some(callback), None);
    let call: &mut dyn FnMut() =
        &mut || result = callback.take().map(|it| panic::catch_unwind(AssertUnwindSafe(it)));
    let limit = LIMIT.get();
    // SAFETY: this only extends the lifetime, and the pointer is not used after `suspend` returns.
    host.suspend(unsafe { mem::transmute::<&mut dyn FnMut(), Call>(call) });
    HOST.set(host);
    LIMIT.set(limit);
    result
        .expect("the resumer makes the call")
        .unwrap_or_else(|payload| panic::resume_unwind(payload))
}
