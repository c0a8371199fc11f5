//! Acceleration structures.

use std::sync::Arc;

use anyhow::{Result, ensure};
use vulkanalia::prelude::v1_3::*;
use vulkanalia::vk::KhrAccelerationStructureExtensionDeviceCommands;

use crate::Gpu;
use crate::bindings::Descriptor;
use crate::buffer::Buffer;
use crate::format::Format;
use crate::owned::Owned;

/// The transform, three rows of four, that changes nothing.
pub const IDENTITY: [f32; 12] = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0];

/// The largest `minAccelerationStructureScratchOffsetAlignment` that Vulkan allows.
const SCRATCH_ALIGNMENT: u64 = 256;

pub struct Geometry {
    pub primitives: Primitives,
    /// The number of triangles or boxes.
    pub count: u32,
    /// The distance in bytes between vertices or boxes.
    pub stride: u32,
    pub opaque: bool,
}

pub enum Primitives {
    /// `indices` holds a buffer and the size of an index in it, 2 or 4.
    Triangles {
        vertices: Buffer,
        format: Format,
        indices: Option<(Buffer, u32)>,
        transform: [f32; 12],
    },
    Boxes(Buffer),
}

pub struct Instance {
    pub structure: AccelerationStructure,
    pub transform: [f32; 12],
    pub id: u32,
    pub mask: u8,
    pub hit_group_offset: u32,
    /// Bits of `VkGeometryInstanceFlagsKHR`.
    pub flags: u8,
}

impl Instance {
    /// The words of a `VkAccelerationStructureInstanceKHR`.
    fn encode(&self) -> impl Iterator<Item = u32> {
        let pack = |low: u32, high: u8| low & 0xFF_FFFF | u32::from(high) << 24;
        let address = self.structure.address();
        let rest = [pack(self.id, self.mask), pack(self.hit_group_offset, self.flags)];
        self.transform
            .map(f32::to_bits)
            .into_iter()
            .chain(rest)
            .chain([address as u32, (address >> 32) as u32])
    }
}

#[derive(Clone)]
pub struct AccelerationStructure(Arc<Built>);

struct Built {
    structure: Owned<vk::AccelerationStructureKHR>,
    storage: Buffer,
    _children: Vec<AccelerationStructure>,
}

impl Gpu {
    /// Builds a bottom-level structure.
    pub fn bottom_level(&self, geometries: &[Geometry]) -> Result<AccelerationStructure> {
        let boxes = geometries
            .iter()
            .filter(|geometry| matches!(geometry.primitives, Primitives::Boxes(_)))
            .count();
        ensure!(!geometries.is_empty(), "a bottom-level structure needs geometry");
        ensure!(
            boxes == 0 || boxes == geometries.len(),
            "a bottom-level structure cannot mix triangles and boxes"
        );
        let transforms = self.zeroed_buffer(geometries.len() * size_of_val(&IDENTITY))?;
        let inputs = geometries
            .iter()
            .enumerate()
            .map(|(index, geometry)| geometry.input(&transforms, index));
        let counts: Vec<_> = geometries.iter().map(|geometry| geometry.count).collect();
        self.build(
            vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL,
            &inputs.collect::<Vec<_>>(),
            &counts,
            Vec::new(),
        )
    }

    /// Builds a top-level structure, which is what shaders trace against.
    pub fn top_level(&self, instances: &[Instance]) -> Result<AccelerationStructure> {
        // The extra word gives an empty scene a buffer too.
        let words = self
            .buffer(&instances.iter().flat_map(Instance::encode).chain([0]).collect::<Vec<_>>())?;
        let data = vk::AccelerationStructureGeometryInstancesDataKHR::builder()
            .data(at(words.address()))
            .build();
        let input = vk::AccelerationStructureGeometryKHR::builder()
            .geometry_type(vk::GeometryTypeKHR::INSTANCES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { instances: data });
        let children = instances.iter().map(|instance| instance.structure.clone()).collect();
        self.build(
            vk::AccelerationStructureTypeKHR::TOP_LEVEL,
            &[*input],
            &[instances.len() as u32],
            children,
        )
    }

    fn build(
        &self,
        level: vk::AccelerationStructureTypeKHR,
        inputs: &[vk::AccelerationStructureGeometryKHR],
        counts: &[u32],
        children: Vec<AccelerationStructure>,
    ) -> Result<AccelerationStructure> {
        self.require(vk::KHR_ACCELERATION_STRUCTURE_EXTENSION)?;
        let device = self.device();
        let mut flags = vk::BuildAccelerationStructureFlagsKHR::PREFER_FAST_TRACE;
        let fetches_positions = self.require(vk::KHR_RAY_TRACING_POSITION_FETCH_EXTENSION).is_ok();
        flags.set(vk::BuildAccelerationStructureFlagsKHR::ALLOW_DATA_ACCESS, fetches_positions);
        let build = vk::AccelerationStructureBuildGeometryInfoKHR::builder()
            .type_(level)
            .flags(flags)
            .geometries(inputs);
        let mut sizes = vk::AccelerationStructureBuildSizesInfoKHR::default();
        let on_device = vk::AccelerationStructureBuildTypeKHR::DEVICE;
        unsafe {
            device.get_acceleration_structure_build_sizes_khr(on_device, &build, counts, &mut sizes)
        };

        let size = sizes.acceleration_structure_size;
        let storage = self.special_buffer(
            size as usize,
            vk::BufferUsageFlags::ACCELERATION_STRUCTURE_STORAGE_KHR,
        )?;
        let info = vk::AccelerationStructureCreateInfoKHR::builder()
            .buffer(storage.handle())
            .size(size)
            .type_(level);
        let structure = self.own(unsafe { device.create_acceleration_structure_khr(&info, None) }?);

        let scratch =
            self.zeroed_buffer((sizes.build_scratch_size + SCRATCH_ALIGNMENT) as usize)?;
        let device_address = scratch.address().next_multiple_of(SCRATCH_ALIGNMENT);
        let build = build
            .dst_acceleration_structure(*structure)
            .scratch_data(vk::DeviceOrHostAddressKHR { device_address });
        let range =
            |&count| vk::AccelerationStructureBuildRangeInfoKHR::builder().primitive_count(count);
        let ranges: Vec<_> = counts.iter().map(range).collect();
        self.run_once(|device, commands| unsafe {
            device.cmd_build_acceleration_structures_khr(commands, &[build], &[&ranges]);
        })?;
        Ok(AccelerationStructure(Arc::new(Built { structure, storage, _children: children })))
    }
}

fn at(device_address: u64) -> vk::DeviceOrHostAddressConstKHR {
    vk::DeviceOrHostAddressConstKHR { device_address }
}

impl Geometry {
    /// Describes the geometry, and stores its transform as entry `index` of `transforms`.
    fn input(&self, transforms: &Buffer, index: usize) -> vk::AccelerationStructureGeometryKHR {
        let stride = u64::from(self.stride);
        let (geometry_type, geometry) = match &self.primitives {
            Primitives::Boxes(boxes) => {
                let aabbs = *vk::AccelerationStructureGeometryAabbsDataKHR::builder()
                    .data(at(boxes.address()))
                    .stride(stride);
                (vk::GeometryTypeKHR::AABBS, vk::AccelerationStructureGeometryDataKHR { aabbs })
            }
            Primitives::Triangles { vertices, format, indices, transform } => {
                let offset = index * size_of_val(transform);
                transforms.write(offset, transform);
                let (index_type, index_address) = match indices {
                    None => (vk::IndexType::NONE_KHR, 0),
                    Some((buffer, 2)) => (vk::IndexType::UINT16, buffer.address()),
                    Some((buffer, _)) => (vk::IndexType::UINT32, buffer.address()),
                };
                let triangles = *vk::AccelerationStructureGeometryTrianglesDataKHR::builder()
                    .vertex_format(format.vulkan())
                    .vertex_data(at(vertices.address()))
                    .vertex_stride(stride)
                    .max_vertex((vertices.size() as u32 - 1) / self.stride.max(1))
                    .index_type(index_type)
                    .index_data(at(index_address))
                    .transform_data(at(transforms.address() + offset as u64));
                (
                    vk::GeometryTypeKHR::TRIANGLES,
                    vk::AccelerationStructureGeometryDataKHR { triangles },
                )
            }
        };
        let flags =
            if self.opaque { vk::GeometryFlagsKHR::OPAQUE } else { vk::GeometryFlagsKHR::empty() };
        vk::AccelerationStructureGeometryKHR {
            geometry_type,
            geometry,
            flags,
            ..Default::default()
        }
    }
}

impl AccelerationStructure {
    pub fn address(&self) -> u64 {
        let info = vk::AccelerationStructureDeviceAddressInfoKHR::builder()
            .acceleration_structure(self.handle());
        unsafe {
            self.0.structure.gpu.device().get_acceleration_structure_device_address_khr(&info)
        }
    }

    pub fn descriptor(&self) -> Descriptor {
        Descriptor::AccelerationStructure(self.clone())
    }

    pub(crate) fn handle(&self) -> vk::AccelerationStructureKHR {
        *self.0.structure
    }

    pub(crate) fn range(&self) -> vk::DeviceAddressRangeEXT {
        vk::DeviceAddressRangeEXT { address: self.address(), size: self.0.storage.size() as u64 }
    }
}
