//! A read-only `IStream` over a blob.

use std::sync::Mutex;

use crate::blob::AnyBlob;
use crate::com::{
    Address, Class, Com, Guid, Out, Status, Table, This, Ulong, interface, method, offer, status,
    table,
};

pub(crate) struct Stream {
    blob: AnyBlob<Com>,
    /// The final zero of a UTF-8 string does not count.
    size: usize,
    position: Mutex<usize>,
}

/// `STATSTG`.
#[derive(Default)]
#[repr(C)]
struct Statistics {
    name: usize,
    kind: u32,
    size: u64,
    times: [[u32; 2]; 3],
    mode: u32,
    locks: u32,
    class: [u8; size_of::<Guid>()],
    state: [u32; 2],
}

impl Stream {
    pub(crate) fn new(blob: AnyBlob<Com>) -> Stream {
        let is_string = blob.0.query(&interface::BLOB_UTF8).is_ok();
        let size = blob.bytes().len().saturating_sub(is_string.into());
        Stream { blob, size, position: Mutex::new(0) }
    }
}

impl Class for Stream {
    const TABLES: &[Table] = &[table!([SEQUENTIAL_STREAM, STREAM]:
        read, write, seek, set_size, copy_to, commit, revert, lock_region, lock_region, stat, clone,
    )];
}

extern "system" fn read(
    this: This<Stream>,
    target: *mut u8,
    wanted: Ulong,
    count: Out<'_, Ulong>,
) -> Status {
    method(|| {
        let count = count.filter(|_| !target.is_null()).ok_or(status::POINTER)?;
        let mut position = this.position.lock().map_err(|_| status::UNEXPECTED)?;
        let rest = &this.blob.bytes()[*position..this.size];
        let length = rest.len().min(wanted as usize);
        // SAFETY: the client has room for as many bytes as it wants.
        unsafe { target.copy_from(rest.as_ptr(), length) };
        *position += length;
        if *count.write(length as Ulong) == wanted { Ok(()) } else { Err(status::FALSE) }
    })
}

extern "system" fn seek(
    this: This<Stream>,
    distance: i64,
    origin: u32,
    reached: Out<'_, u64>,
) -> Status {
    method(|| {
        let mut position = this.position.lock().map_err(|_| status::UNEXPECTED)?;
        let origins = [0, *position, this.size];
        let origin = origins.get(origin as usize).ok_or(status::STREAM_INVALID_FUNCTION)?;
        let target = isize::try_from(distance).ok().and_then(|it| origin.checked_add_signed(it));
        *position = target.filter(|&target| target <= this.size).ok_or(status::FAIL)?;
        offer(reached, *position as u64);
        Ok(())
    })
}

extern "system" fn stat(this: This<Stream>, place: Out<'_, Statistics>, _flags: u32) -> Status {
    const STREAM_KIND: u32 = 2;
    let Some(place) = place else { return status::POINTER };
    place.write(Statistics { kind: STREAM_KIND, size: this.size as u64, ..Statistics::default() });
    status::OK
}

extern "system" fn write(_: This<Stream>, _: *const u8, _: Ulong, _: *mut Ulong) -> Status {
    status::STREAM_ACCESS_DENIED
}

extern "system" fn set_size(_: This<Stream>, _: u64) -> Status {
    status::STREAM_ACCESS_DENIED
}

// DXC's stream lacks the rest too.

extern "system" fn copy_to(
    _: This<Stream>,
    _: Address,
    _: u64,
    _: *mut u64,
    _: *mut u64,
) -> Status {
    status::NOT_IMPLEMENTED
}

extern "system" fn commit(_: This<Stream>, _: u32) -> Status {
    status::NOT_IMPLEMENTED
}

extern "system" fn revert(_: This<Stream>) -> Status {
    status::NOT_IMPLEMENTED
}

extern "system" fn lock_region(_: This<Stream>, _: u64, _: u64, _: u32) -> Status {
    status::NOT_IMPLEMENTED
}

extern "system" fn clone(_: This<Stream>, _: Address) -> Status {
    status::NOT_IMPLEMENTED
}
