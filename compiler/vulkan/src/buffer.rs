//! Buffers that the host can read and write, and that shaders reach by descriptor or by address.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{ptr, slice};

use anyhow::{Result, ensure};
use bytemuck::Pod;
use vulkanalia::prelude::v1_3::*;

use crate::Gpu;
use crate::bindings::Descriptor;
use crate::format::Format;
use crate::owned::Owned;

/// Memory is padded to this with zeros, because drivers round the end of a constant buffer up.
const PADDING: u64 = 256;

/// A buffer that is usable in every way that the device has enabled.
#[derive(Clone)]
pub struct Buffer(Arc<Allocation>);

struct Allocation {
    buffer: Owned<vk::Buffer>,
    _memory: Owned<vk::DeviceMemory>,
    mapping: Mutex<Mapping>,
    address: Option<u64>,
    size: usize,
}

struct Mapping(*mut u8);

// SAFETY: mapped memory belongs to no thread.
unsafe impl Send for Mapping {}

impl Gpu {
    /// Makes a buffer that holds `contents`.
    pub fn buffer<T: Pod>(&self, contents: &[T]) -> Result<Buffer> {
        let buffer = self.zeroed_buffer(size_of_val(contents))?;
        buffer.write(0, contents);
        Ok(buffer)
    }

    /// Makes a buffer of `size` zero bytes.
    pub fn zeroed_buffer(&self, size: usize) -> Result<Buffer> {
        use vk::BufferUsageFlags as Usage;
        let mut usage = Usage::TRANSFER_SRC
            | Usage::TRANSFER_DST
            | Usage::UNIFORM_BUFFER
            | Usage::STORAGE_BUFFER
            | Usage::UNIFORM_TEXEL_BUFFER
            | Usage::STORAGE_TEXEL_BUFFER
            | Usage::VERTEX_BUFFER;
        if self.require(vk::KHR_ACCELERATION_STRUCTURE_EXTENSION).is_ok() {
            usage |= Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR;
        }
        self.special_buffer(size, usage)
    }

    pub(crate) fn special_buffer(
        &self,
        size: usize,
        mut usage: vk::BufferUsageFlags,
    ) -> Result<Buffer> {
        ensure!(size > 0, "a buffer cannot be empty");
        let device = self.device();
        let has_address = self.enables("bufferDeviceAddress");
        usage.set(vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS, has_address);
        let info = vk::BufferCreateInfo::builder().size(size as u64).usage(usage);
        let buffer = self.own(unsafe { device.create_buffer(&info, None) }?);
        let mut requirements = unsafe { device.get_buffer_memory_requirements(*buffer) };
        requirements.size = requirements.size.next_multiple_of(PADDING);
        let coherent =
            vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let memory = self.allocate(requirements, coherent)?;
        unsafe { device.bind_buffer_memory(*buffer, *memory, 0) }?;
        let start = unsafe {
            device.map_memory(*memory, 0, requirements.size, vk::MemoryMapFlags::empty())
        }?
        .cast();
        unsafe { ptr::write_bytes::<u8>(start, 0, requirements.size as usize) };
        let info = vk::BufferDeviceAddressInfo::builder().buffer(*buffer);
        let address = has_address.then(|| unsafe { device.get_buffer_device_address(&info) });
        Ok(Buffer(Arc::new(Allocation {
            buffer,
            _memory: memory,
            mapping: Mutex::new(Mapping(start)),
            address,
            size,
        })))
    }
}

impl Buffer {
    /// The device address of the first byte.
    ///
    /// # Panics
    /// If the device was opened without `bufferDeviceAddress`.
    pub fn address(&self) -> u64 {
        self.0.address.expect("the device has bufferDeviceAddress enabled")
    }

    /// The size in bytes.
    pub fn size(&self) -> usize {
        self.0.size
    }

    /// Copies out as many whole values as the buffer holds.
    pub fn read<T: Pod>(&self) -> Vec<T> {
        let mut values = vec![T::zeroed(); self.size() / size_of::<T>()];
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut values);
        unsafe { ptr::copy_nonoverlapping(self.mapping().0, bytes.as_mut_ptr(), bytes.len()) };
        values
    }

    /// Copies `values` to the byte `offset`.
    ///
    /// # Panics
    /// If they do not fit.
    pub fn write<T: Pod>(&self, offset: usize, values: &[T]) {
        let bytes: &[u8] = bytemuck::cast_slice(values);
        assert!(
            offset.saturating_add(bytes.len()) <= self.size(),
            "the write ends outside the buffer"
        );
        unsafe {
            ptr::copy_nonoverlapping(bytes.as_ptr(), self.mapping().0.add(offset), bytes.len())
        };
    }

    /// Lends the bytes to `access`, which must not use this buffer in another way.
    pub(crate) fn with_bytes<T>(&self, access: impl FnOnce(&mut [u8]) -> T) -> T {
        let mapping = self.mapping();
        access(unsafe { slice::from_raw_parts_mut(mapping.0, self.size()) })
    }

    /// Describes this as a structured, byte-address or texture buffer, or as a counter.
    pub fn storage(&self) -> Descriptor {
        Descriptor::StorageBuffer(self.clone())
    }

    /// Describes this as a constant buffer.
    pub fn uniform(&self) -> Descriptor {
        Descriptor::UniformBuffer(self.clone())
    }

    /// Describes this as a `Buffer<T>`.
    pub fn texels(&self, format: Format) -> Descriptor {
        Descriptor::UniformTexelBuffer(self.clone(), format)
    }

    /// Describes this as an `RWBuffer<T>`.
    pub fn storage_texels(&self, format: Format) -> Descriptor {
        Descriptor::StorageTexelBuffer(self.clone(), format)
    }

    pub(crate) fn handle(&self) -> vk::Buffer {
        *self.0.buffer
    }

    pub(crate) fn range(&self) -> vk::DeviceAddressRangeEXT {
        vk::DeviceAddressRangeEXT { address: self.address(), size: self.size() as u64 }
    }

    fn mapping(&self) -> MutexGuard<'_, Mapping> {
        self.0.mapping.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
