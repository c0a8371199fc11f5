//! The host's side of checked shaders.

use std::ffi::{c_char, c_void};
use std::ptr;

use hlslc::checks::Monitor;
use hlslc::internal::job::Outcome;
use hlslc::{Error, internal};

use crate::HlslcResult;
use crate::compiler::{misuse, text};
use crate::includes::slice;
use crate::result::c_string;

/// Prepares the report buffer of shaders that are compiled with "-fsanitize", and explains the
/// failures that they leave in it. One monitor and one buffer serve any number of shaders.
///
/// Only one thread may use it at a time. A function that returns false has changed nothing, and
/// `hlslc_monitor_error` says why. A NULL monitor makes each function fail.
#[derive(Default)]
pub struct HlslcMonitor {
    inner: Monitor,
    error: std::ffi::CString,
}

/// Does `work`, and keeps the text of its error.
fn attempt(
    monitor: Option<&mut HlslcMonitor>,
    work: impl FnOnce(&mut Monitor) -> Result<(), Error>,
) -> bool {
    let Some(monitor) = monitor else { return false };
    let done = work(&mut monitor.inner);
    done.map_err(|error| monitor.error = c_string(&format!("{error}\n"))).is_ok()
}

/// Makes a monitor, which the caller frees with `hlslc_monitor_free`. Never returns NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_monitor_new() -> *mut HlslcMonitor {
    Box::into_raw(Box::default())
}

/// Frees a monitor. Its results stay valid.
///
/// # Safety
/// `monitor` is NULL, or a monitor that nothing uses from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlslc_monitor_free(monitor: *mut HlslcMonitor) {
    if !monitor.is_null() {
        // SAFETY: it came from `Box::into_raw` above.
        drop(unsafe { Box::from_raw(monitor) });
    }
}

/// The text of the monitor's latest error, or an empty one. It is valid until the next error, or
/// until the monitor is freed. Never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_monitor_error(monitor: Option<&HlslcMonitor>) -> *const c_char {
    monitor.map_or(c"the monitor is NULL\n".as_ptr(), |monitor| monitor.error.as_ptr())
}

/// Learns the checks of a shader from its reflection, which `hlslc_result_reflection` gave or
/// "--reflect" wrote. A shader without checks is no error.
///
/// If the shader has checks and `address_ids` is not NULL, that gets the ids of the specialization
/// constants that take the low and the high 32 bits of the report buffer's device address. The
/// address must be a multiple of 16.
///
/// # Safety
/// `json` is a string, and `address_ids` is NULL or points to room for two numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlslc_monitor_add_json(
    monitor: Option<&mut HlslcMonitor>,
    json: *const c_char,
    address_ids: *mut u32,
) -> bool {
    attempt(monitor, |monitor| {
        // SAFETY: the caller's promise.
        let json = unsafe { text(json, "the reflection") }?;
        let ids = internal::catch_fault(|| monitor.add_json(json))??;
        if let Some(ids) = ids.filter(|_| !address_ids.is_null()) {
            // SAFETY: the caller's promise.
            unsafe { ptr::write(address_ids.cast(), ids) };
        }
        Ok(())
    })
}

/// Registers `size` bytes at a device address, which messages call `name` unless that is NULL. They
/// must not overlap a live allocation. Once there is an allocation, the "address" check fails for
/// all memory that is not registered.
///
/// # Safety
/// `name` is NULL or a string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlslc_monitor_add_allocation(
    monitor: Option<&mut HlslcMonitor>,
    address: u64,
    size: u64,
    name: *const c_char,
) -> bool {
    attempt(monitor, |monitor| {
        // SAFETY: the caller's promise.
        let name = if name.is_null() { "" } else { unsafe { text(name, "the name") }? };
        monitor.allocate(address, size, name)
    })
}

/// Ends the live allocation that starts at `address`.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_monitor_end_allocation(
    monitor: Option<&mut HlslcMonitor>,
    address: u64,
) -> bool {
    attempt(monitor, |monitor| monitor.free(address))
}

/// Sets how many indices of `ResourceDescriptorHeap` and of `SamplerDescriptorHeap` are valid. With
/// UINT32_MAX, which is the default, all are.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_monitor_set_heap_sizes(
    monitor: Option<&mut HlslcMonitor>,
    resources: u32,
    samplers: u32,
) {
    if let Some(monitor) = monitor {
        monitor.inner.set_heap_sizes(resources, samplers);
    }
}

/// The size in bytes of a report buffer with room for this many live allocations. Freed ones take
/// the room that is left.
#[unsafe(no_mangle)]
pub extern "C" fn hlslc_monitor_buffer_size(
    monitor: Option<&HlslcMonitor>,
    allocations: usize,
) -> usize {
    monitor.map_or(0, |monitor| monitor.inner.buffer_size(allocations))
}

/// Writes the allocations and the sizes of the heaps into a report buffer, and clears its failures.
///
/// # Safety
/// `buffer` points to `size` bytes, which no shader uses meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlslc_monitor_write(
    monitor: Option<&mut HlslcMonitor>,
    buffer: *mut c_void,
    size: usize,
) -> bool {
    attempt(monitor, |monitor| match buffer.is_null() {
        true => Err(misuse("the report buffer is NULL")),
        // SAFETY: the caller's promise.
        false => monitor.write(unsafe { std::slice::from_raw_parts_mut(buffer.cast(), size) }),
    })
}

/// Reads a report buffer. The result has one diagnostic for each check that has failed since
/// `hlslc_monitor_write`, the earliest first, or else one that says why the buffer cannot be read.
/// Its status is success only if it has none.
///
/// Returns a result, never NULL, which the caller frees with `hlslc_result_free`.
///
/// # Safety
/// `buffer` points to `size` bytes, which no shader uses meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hlslc_monitor_read(
    monitor: Option<&HlslcMonitor>,
    buffer: *const c_void,
    size: usize,
) -> *mut HlslcResult {
    // SAFETY: the caller's promise.
    let buffer = unsafe { slice(buffer.cast(), size) };
    HlslcResult::of_work(|| {
        let monitor = monitor.ok_or_else(|| misuse("the monitor is NULL"))?;
        let failures =
            monitor.inner.read(buffer.ok_or_else(|| misuse("the report buffer is NULL"))?)?;
        internal::fail_with(failures).map(|()| Outcome::default())
    })
}
