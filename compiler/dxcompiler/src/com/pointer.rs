//! Pointers to COM objects, whether ours, the client's or DXC's.

use std::ffi::c_void;
use std::ops::Deref;
use std::ptr::NonNull;

use super::{Answer, Guid, Out, Status, Ulong, receive};

/// Calls the method in a slot of an object's table: `call!(object, slot, (value: Type, ..) -> Type)`.
/// It is unsafe, since the object must have such a method there.
macro_rules! call {
    ($object:expr, $slot:expr, ($($value:tt: $parameter:ty),* $(,)?) -> $result:ty) => {{
        let object: &$crate::com::Unknown = &$object;
        let method = std::mem::transmute::<
            *const std::ffi::c_void,
            unsafe extern "system" fn(*mut std::ffi::c_void, $($parameter),*) -> $result,
        >(object.slot($slot));
        method(object.address(), $($value),*)
    }};
}
pub(crate) use call;

const QUERY_INTERFACE: usize = 0;
const ADD_REF: usize = 1;
const RELEASE: usize = 2;

/// A pointer to any interface of a live object.
#[repr(transparent)]
pub(crate) struct Unknown(NonNull<c_void>);

impl Unknown {
    pub(crate) fn address(&self) -> *mut c_void {
        self.0.as_ptr()
    }

    /// # Safety
    /// The interface has that many methods.
    pub(crate) unsafe fn slot(&self, index: usize) -> *const c_void {
        // SAFETY: an interface starts with the address of its table.
        unsafe { *self.0.cast::<*const *const c_void>().read().add(index) }
    }

    pub(crate) fn query(&self, interface: &Guid) -> Answer<Com> {
        // SAFETY: every interface has this method.
        receive(|found| unsafe {
            call!(self, QUERY_INTERFACE, (interface: &Guid, found: Out<'_, Option<Com>>) -> Status)
        })
    }

    /// Takes a new reference.
    pub(crate) fn share(&self) -> Com {
        // SAFETY: every interface has this method.
        unsafe { call!(self, ADD_REF, () -> Ulong) };
        Com(Unknown(self.0))
    }
}

/// A pointer that owns one reference.
#[repr(transparent)]
pub(crate) struct Com(Unknown);

impl Com {
    /// # Safety
    /// `interface` comes with a reference, which nothing else releases.
    pub(super) unsafe fn adopt(interface: NonNull<c_void>) -> Com {
        Com(Unknown(interface))
    }
}

impl Deref for Com {
    type Target = Unknown;

    fn deref(&self) -> &Unknown {
        &self.0
    }
}

impl Drop for Com {
    fn drop(&mut self) {
        // SAFETY: every interface has this method.
        unsafe { call!(self, RELEASE, () -> Ulong) };
    }
}

/// A pointer that a client lends for one call.
#[repr(transparent)]
pub(crate) struct Borrowed<'a>(Unknown, std::marker::PhantomData<&'a Unknown>);

impl Deref for Borrowed<'_> {
    type Target = Unknown;

    fn deref(&self) -> &Unknown {
        &self.0
    }
}
