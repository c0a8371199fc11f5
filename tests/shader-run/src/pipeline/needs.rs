//! What a device must have enabled to run a description.

use std::collections::HashSet;
use std::mem;

use super::data::Blob;
use super::kind::Kind;
use super::schema::{Pipeline, Resource, TopologyName};
use crate::{AddressMode, HeapForm, Needs, Shape, Stage};

impl Pipeline {
    /// What reflection asks for in `modules`, and what the host needs to make this pipeline's objects.
    pub fn needs(&self, modules: &[impl AsRef<[u32]>]) -> Needs {
        let mut needs = Needs::default();
        for module in modules {
            needs.add_module(module.as_ref());
        }
        // The format is Direct3D's, where an access past the end of a resource is harmless.
        needs.add(&["robustBufferAccess", "robustImageAccess"]);
        self.add_draw_needs(&mut needs);
        self.add_resource_needs(&mut needs);
        self.add_heap_needs(&mut needs);
        needs
    }

    fn add_draw_needs(&self, needs: &mut Needs) {
        if self.has_stage(Stage::Vertex) || self.has_stage(Stage::Mesh) {
            needs.add(&["dynamicRendering"]);
        }
        // Gives points a size, which shaders that are written for Direct3D do not set.
        if matches!(self.bindings.topology, TopologyName::Points) {
            needs.add(&["VK_KHR_maintenance5", "maintenance5"]);
        }
    }

    fn add_resource_needs(&self, needs: &mut Needs) {
        if self.has_addresses() || self.checks.is_some() || self.has_stage(Stage::RayGeneration) {
            needs.add(&["bufferDeviceAddress"]);
        }
        if !self.acceleration_structures.is_empty() {
            needs.add(&[
                "VK_KHR_acceleration_structure",
                "accelerationStructure",
                "bufferDeviceAddress",
            ]);
        }
        if self
            .resources()
            .any(|it| matches!(it.kind, Kind::Texture { shape: Shape::CubeArray, .. }))
        {
            needs.add(&["imageCubeArray"]);
        }
        if self.samplers.iter().any(|it| matches!(it.state().address, AddressMode::MirrorOnce)) {
            needs.add(&["samplerMirrorClampToEdge"]);
        }
    }

    fn add_heap_needs(&self, needs: &mut Needs) {
        if self.heaps.form == HeapForm::Native {
            let features = ["descriptorHeap", "maintenance5", "bufferDeviceAddress"];
            needs.add(&["VK_EXT_descriptor_heap"]);
            return needs.add(&features);
        }
        let mut descriptor_types = HashSet::new();
        for resource in self.resources().filter(|it| it.heap_index.or(it.slot).is_some()) {
            needs.add(&["descriptorBindingPartiallyBound"]);
            match resource.kind {
                Kind::Sampler => false,
                kind @ Kind::Texture { usage, .. } => {
                    descriptor_types.insert((mem::discriminant(&kind), Some(usage)))
                }
                kind => descriptor_types.insert((mem::discriminant(&kind), None)),
            };
        }
        if descriptor_types.len() > 1 {
            needs.add(&["VK_EXT_mutable_descriptor_type", "mutableDescriptorType"]);
        }
    }

    fn has_addresses(&self) -> bool {
        let pushed = self.push_constants.iter().flat_map(|block| &block.values);
        // The run reports values that cannot be encoded.
        let mut pushed = pushed.filter_map(|values| Blob::encode(values.format, &values.data).ok());
        let mut stored = self.buffers.iter().flat_map(|buffer| &buffer.elements);
        pushed.any(|blob| !blob.addresses.is_empty())
            || stored.any(|blob| !blob.addresses.is_empty())
    }

    fn resources(&self) -> impl Iterator<Item = &Resource> {
        self.descriptor_sets.iter().flat_map(|set| &set.resources)
    }
}
