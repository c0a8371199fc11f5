//! Rust values as COM objects.
//!
//! An interface pointer leads to a [`Face`], which holds a table of methods and the address of its
//! object. An object has one face for each chain of interfaces that derive from one another.

use std::ffi::c_void;
use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU32, Ordering};

use super::{Com, Guid, Out, Status, Ulong, deliver, interface, status};

/// The most faces that a class has.
const FACES: usize = 4;

pub(crate) trait Class: Sized + 'static {
    /// The first also serves `IUnknown`.
    const TABLES: &[Table];

    /// Whether this value has an interface that one of its class's tables lists.
    fn has(&self, _interface: &Guid) -> bool {
        true
    }
}

/// The methods of a chain of interfaces, in the order of their slots.
pub(crate) struct Table {
    pub(crate) interfaces: &'static [Guid],
    pub(crate) methods: &'static [*const c_void],
}

/// A [`Table`] of the class `Self`: the interfaces, and the methods after those of `IUnknown`.
macro_rules! table {
    ([$($interface:ident),+]: $($method:expr),+ $(,)?) => {
        $crate::com::Table {
            interfaces: &[$($crate::com::interface::$interface),+],
            methods: &[
                $crate::com::This::<Self>::query_interface as *const _,
                $crate::com::This::<Self>::add_ref as *const _,
                $crate::com::This::<Self>::release as *const _,
                $($method as *const _),+
            ],
        }
    };
}
pub(crate) use table;

#[repr(C)]
struct Face<T> {
    methods: *const *const c_void,
    object: *mut Object<T>,
}

struct Object<T> {
    faces: [Option<Face<T>>; FACES],
    references: AtomicU32,
    value: T,
}

impl Com {
    /// Makes an object of `value`, and gives its first face.
    pub(crate) fn new<T: Class>(value: T) -> Com {
        const { assert!(T::TABLES.len() <= FACES) };
        let faces = [const { None }; FACES];
        let object = Box::into_raw(Box::new(Object { faces, references: 1.into(), value }));
        // SAFETY: nothing else knows the object yet, and the pointer gets its one reference.
        unsafe {
            for (face, table) in (*object).faces.iter_mut().zip(T::TABLES) {
                *face = Some(Face { methods: table.methods.as_ptr(), object });
            }
            Com::adopt((*object).face(0))
        }
    }
}

impl<T> Object<T> {
    fn face(&self, index: usize) -> NonNull<c_void> {
        NonNull::from(self.faces[index].as_ref().expect("each table has a face")).cast()
    }
}

/// The first parameter of each method of the class `T`.
#[repr(transparent)]
pub(crate) struct This<T>(NonNull<Face<T>>);

impl<T> Deref for This<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.object().value
    }
}

impl<T> This<T> {
    fn object(&self) -> &Object<T> {
        // SAFETY: the client holds a reference for as long as a method runs.
        unsafe { &*self.0.as_ref().object }
    }
}

impl<T: Class> This<T> {
    pub(crate) extern "system" fn query_interface(
        self,
        wanted: Option<&Guid>,
        found: Out<'_, Option<Com>>,
    ) -> Status {
        deliver(found, status::POINTER, || {
            let wanted = wanted.ok_or(status::INVALID_ARGUMENT)?;
            let serves = |table: &Table| {
                *wanted == interface::UNKNOWN
                    || table.interfaces.contains(wanted) && self.has(wanted)
            };
            let index = T::TABLES.iter().position(serves).ok_or(status::NO_INTERFACE)?;
            let face = self.object().face(index);
            self.add_ref();
            // SAFETY: the reference has just been added.
            Ok(unsafe { Com::adopt(face) })
        })
    }

    pub(crate) extern "system" fn add_ref(self) -> Ulong {
        Ulong::from(self.object().references.fetch_add(1, Ordering::Relaxed) + 1)
    }

    pub(crate) extern "system" fn release(self) -> Ulong {
        let left = self.object().references.fetch_sub(1, Ordering::AcqRel) - 1;
        if left == 0 {
            // SAFETY: it came from `Box::into_raw`, and this was the last reference.
            drop(unsafe { Box::from_raw(self.0.as_ref().object) });
        }
        Ulong::from(left)
    }
}
