//! COM as DXC has it: the real thing on Windows, and an imitation with other integer sizes elsewhere.

mod ids;
mod object;
mod pointer;
pub(crate) mod status;

use std::ffi::c_ulong;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use widestring::{WideCStr, WideChar};

pub(crate) use self::ids::{Guid, class, interface};
pub(crate) use self::object::{Class, Table, This, table};
pub(crate) use self::pointer::{Borrowed, Com, Unknown, call};
pub(crate) use self::status::{Answer, Status};

/// `ULONG`, which has 64 bits outside Windows.
pub(crate) type Ulong = c_ulong;

/// `BOOL`, which is C++'s `bool` outside Windows.
#[cfg(windows)]
pub(crate) type Bool = i32;
#[cfg(not(windows))]
pub(crate) type Bool = u8;

/// A pointer that is ignored, or only passed on.
pub(crate) type Address = *mut std::ffi::c_void;

/// Where a method writes a value. What the place held before is neither read nor released.
pub(crate) type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

/// A string of `wchar_t` that ends in a zero, or null.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct WideText<'a>(*const WideChar, PhantomData<&'a WideCStr>);

impl<'a> WideText<'a> {
    pub(crate) const NULL: Self = WideText(std::ptr::null(), PhantomData);

    pub(crate) fn new(text: &'a WideCStr) -> Self {
        WideText(text.as_ptr(), PhantomData)
    }

    pub(crate) fn get(self) -> Option<&'a WideCStr> {
        // SAFETY: it came from `new`, or from a client as a string.
        (!self.0.is_null()).then(|| unsafe { WideCStr::from_ptr_str(self.0) })
    }
}

/// The start of a client's array, whose length is another argument. It may be null if that is 0.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Array<'a, T>(*const T, PhantomData<&'a [T]>);

impl<'a, T> Array<'a, T> {
    /// # Safety
    /// `length` is the one that the client gave with the array.
    pub(crate) unsafe fn get(self, length: usize) -> Answer<&'a [T]> {
        let fits = length <= isize::MAX as usize / size_of::<T>();
        match length {
            0 => Ok(&[]),
            _ if self.0.is_null() || !fits => Err(status::INVALID_ARGUMENT),
            // SAFETY: the caller's promise.
            _ => Ok(unsafe { std::slice::from_raw_parts(self.0, length) }),
        }
    }

    /// For the methods in which DXC takes null for an empty array, whatever the length.
    ///
    /// # Safety
    /// As for [`Array::get`].
    pub(crate) unsafe fn get_or_none(self, length: usize) -> &'a [T] {
        // SAFETY: the caller's promise.
        unsafe { self.get(length) }.unwrap_or_default()
    }

    pub(crate) fn start(self) -> *const T {
        self.0
    }
}

/// Runs the body of a method, so that no panic reaches the client.
pub(crate) fn method(body: impl FnOnce() -> Answer<()>) -> Status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(answer) => answer.err().unwrap_or(status::OK),
        Err(_) => status::UNEXPECTED,
    }
}

/// Runs a method that makes one object. After a failure the client finds null in its place.
pub(crate) fn deliver(
    place: Out<'_, Option<Com>>,
    if_no_place: Status,
    make: impl FnOnce() -> Answer<Com>,
) -> Status {
    method(|| {
        let place = place.ok_or(if_no_place)?.write(None);
        *place = Some(make()?);
        Ok(())
    })
}

/// Writes a value that the client need not ask for.
pub(crate) fn offer<T>(place: Out<'_, T>, value: T) {
    if let Some(place) = place {
        place.write(value);
    }
}

/// Calls a method of another's that makes one object. Success without an object is a failure.
pub(crate) fn receive(call: impl FnOnce(Out<'_, Option<Com>>) -> Status) -> Answer<Com> {
    let mut place = MaybeUninit::new(None);
    call(Some(&mut place)).check()?;
    // SAFETY: it began as null, and the method may only have put an object there.
    unsafe { place.assume_init() }.ok_or(status::POINTER)
}
