//! The Vulkan features and extensions that a module needs.

use std::collections::BTreeSet;

use hlslc_hir::Scalar;
use hlslc_ir::AtomicOp;
use hlslc_options::{BufferLayout, Stage};
use spirv::{Capability, ExecutionMode};

use super::usage::{Memory, Usage};
use super::{Collector, vulkan};
use crate::model::{EntryPoint, Reflection, Requirements};

/// Sorted names. An empty one stands for nothing.
#[derive(Default)]
struct Needs {
    features: BTreeSet<String>,
    extensions: BTreeSet<String>,
}

impl Needs {
    fn add(&mut self, (feature, extension): (&str, &str)) {
        self.features.insert(feature.to_owned());
        self.extensions.insert(extension.to_owned());
    }
}

impl Collector<'_> {
    pub(super) fn requirements(&self, reflection: &Reflection) -> Requirements {
        let mut needs = Needs::default();
        let mut capabilities = Vec::new();
        for &number in &self.declared.capabilities {
            let known = Capability::from_u32(number);
            needs.add(known.map_or(("", ""), vulkan::of_capability));
            capabilities.push(known.map_or(number.to_string(), |it| format!("{it:?}")));
        }
        for extension in &self.declared.extensions {
            let (feature, extension) = vulkan::of_extension(extension);
            needs.add((feature, &extension));
        }
        self.add_target_needs(&mut needs);
        self.add_memory_needs(reflection, &mut needs);
        self.add_code_needs(&mut needs);
        for (index, entry) in reflection.entry_points.iter().enumerate() {
            self.add_entry_needs(index, entry, reflection, &mut needs);
        }

        let target = self.options.target_env;
        let is_extra = |name: &String| {
            !name.is_empty()
                && vulkan::core_since(name).is_none_or(|it| it > target.vulkan_version())
        };
        Requirements {
            vulkan_version: target.vulkan_version(),
            spirv_version: target.spirv_version(),
            capabilities,
            spirv_extensions: self.declared.extensions.clone(),
            device_extensions: needs.extensions.into_iter().filter(is_extra).collect(),
            features: needs.features.into_iter().filter(|name| !name.is_empty()).collect(),
        }
    }

    fn add_target_needs(&self, needs: &mut Needs) {
        if self.options.target_env.spirv_version() == (1, 4) {
            needs.add(("", "VK_KHR_spirv_1_4"));
        }
    }

    fn add_memory_needs(&self, reflection: &Reflection, needs: &mut Needs) {
        match self.options.layout {
            _ if !self.types.is_loose => {}
            BufferLayout::Gl => {}
            BufferLayout::Relaxed => needs.add(("", "VK_KHR_relaxed_block_layout")),
            _ => needs.add(("scalarBlockLayout", "VK_EXT_scalar_block_layout")),
        }
        for heap in reflection.heaps.iter().filter(|heap| heap.slot.is_some()) {
            if heap.resources.windows(2).any(|it| it[0].descriptor_type != it[1].descriptor_type) {
                needs.add(("mutableDescriptorType", "VK_EXT_mutable_descriptor_type"));
            }
        }
    }

    fn add_code_needs(&self, needs: &mut Needs) {
        for usage in &self.usages {
            add_atomic_needs(usage, needs);
            usage.features.iter().for_each(|&feature| needs.add(feature));
        }
        // Ray queries bring primitive culling with them, and pipelines do not.
        let has = |capability| self.declared.capabilities.contains(&(capability as u32));
        if has(Capability::RayTraversalPrimitiveCullingKHR) && !has(Capability::RayQueryKHR) {
            needs.add(("rayTraversalPrimitiveCulling", ""));
        }
    }

    fn add_entry_needs(
        &self,
        index: usize,
        entry: &EntryPoint,
        reflection: &Reflection,
        needs: &mut Needs,
    ) {
        let (usage, types) = (&self.usages[index], &self.module.types);
        let mut bound = reflection.bindings.iter().filter(|it| it.entry_points.contains(&index));
        let mut from_heaps = usage.from_heaps.iter().filter_map(|&(_, ty)| types.as_object(ty));
        let may_write = usage.writes_pointee
            || bound.any(|binding| binding.resource.writable)
            || from_heaps.any(|object| object.kind.is_writable());
        let feature = match entry.stage {
            Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry if may_write => {
                "vertexPipelineStoresAndAtomics"
            }
            Stage::Pixel if may_write => "fragmentStoresAndAtomics",
            Stage::Mesh => "meshShader",
            Stage::Amplification => "taskShader",
            _ => "",
        };
        needs.add((feature, ""));
        if entry.outputs.iter().any(|it| it.built_in.as_deref() == Some("PrimitiveShadingRateKHR"))
        {
            needs.add(("primitiveFragmentShadingRate", ""));
        }
        let modes = &self.module.entry_points[index].modes;
        if modes.iter().any(|it| it.mode == ExecutionMode::LocalSizeId as u32) {
            needs.add(("maintenance4", "VK_KHR_maintenance4"));
        }
    }
}

/// One capability covers the atomics of all kinds of memory, but each kind has its own feature.
fn add_atomic_needs(usage: &Usage, needs: &mut Needs) {
    for &(memory, scalar, op) in &usage.atomics {
        let place = match memory {
            Memory::Buffer => "Buffer",
            Memory::Shared => "Shared",
            Memory::Image => "Image",
        };
        let (name, extension) = match (scalar, op) {
            (Scalar::I64 | Scalar::U64, _) if memory == Memory::Image => {
                ("Atomics", "VK_EXT_shader_image_atomic_int64")
            }
            (Scalar::I64 | Scalar::U64, _) => ("Atomics", "VK_KHR_shader_atomic_int64"),
            _ if !scalar.is_float() => continue,
            (_, AtomicOp::Min | AtomicOp::Max) => ("AtomicMinMax", "VK_EXT_shader_atomic_float2"),
            (_, AtomicOp::Add | AtomicOp::Subtract) => ("AtomicAdd", "VK_EXT_shader_atomic_float"),
            _ => ("Atomics", "VK_EXT_shader_atomic_float"),
        };
        let kind = if scalar.is_float() { "Float" } else { "Int" };
        let extension =
            if scalar == Scalar::F16 { "VK_EXT_shader_atomic_float2" } else { extension };
        needs.add((&format!("shader{place}{kind}{}{name}", scalar.bits()), extension));
    }
}
