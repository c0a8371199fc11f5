//! Vulkan's structures of features, filled from names.

use std::any::Any;
use std::collections::BTreeMap;
use std::ffi::c_void;

use vulkanalia::prelude::v1_3::*;

use crate::adapter::Adapter;
use crate::needs::Needs;

/// What to ask for when creating the device.
pub struct Features<'a> {
    pub head: vk::PhysicalDeviceFeatures2,
    pub extensions: Vec<vk::ExtensionName>,
    adapter: &'a Adapter,
    /// `None` asks for everything.
    needs: Option<&'a Needs>,
    /// The structures that `head.next` leads through.
    links: Vec<Box<dyn Any>>,
    /// The needed features that are not enabled so far, by [`key`].
    pending: BTreeMap<String, &'a str>,
}

/// What a member's name in C and its name in vulkanalia have in common.
fn key(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// Of a structure of supported features, keeps those that are needed. Only the listed ones can be.
macro_rules! select {
    ($features:ident, $supported:expr; $structure:ident { $($member:ident),* }) => {
        match ($features.needs, $supported) {
            (None, supported) => supported,
            (Some(_), supported) => vk::$structure {
                $($member: $features.take(stringify!($member), supported.$member),)*
                ..Default::default()
            },
        }
    };
}

/// Puts structures at the front of the chain.
macro_rules! chain {
    ($features:ident; $($structure:ident $members:tt,)*) => {$(
        let selected = select!($features, $features.query::<vk::$structure>(); $structure $members);
        $features.link(|next| vk::$structure { next, ..selected });
    )*};
}

/// Enables each extension that is wanted and supported, and chains its structure if it has one.
macro_rules! enable {
    ($features:ident; $($extension:ident $(: $structure:ident $members:tt)?,)*) => {$(
        if $features.enable(&vk::$extension.name.to_string_lossy()) {
            $(chain!($features; $structure $members,);)?
        }
    )*};
}

impl<'a> Features<'a> {
    /// Those of `needs` that the device has, or without `needs`, all that it has for shaders.
    pub fn new(adapter: &'a Adapter, needs: Option<&'a Needs>) -> Self {
        let pending = needs.into_iter().flat_map(Needs::features).map(|name| (key(name), name));
        let (head, extensions, links) = Default::default();
        let mut features =
            Self { head, extensions, adapter, needs, links, pending: pending.collect() };
        features.chain_core();
        features.chain_extensions();
        for extension in needs.into_iter().flat_map(Needs::extensions) {
            features.enable(extension);
        }
        features
    }

    /// The needs that are left out.
    pub fn lacking(&self) -> impl Iterator<Item = &str> {
        let extensions = self.needs.into_iter().flat_map(Needs::extensions);
        self.pending.values().copied().chain(extensions.filter(|name| !self.adapter.supports(name)))
    }

    fn chain_core(&mut self) {
        let supported =
            unsafe { self.adapter.instance().get_physical_device_features(self.adapter.handle) };
        self.head.features = select! { self, supported;
            PhysicalDeviceFeatures {
                robust_buffer_access, image_cube_array, geometry_shader, tessellation_shader,
                sample_rate_shading, dual_src_blend, multi_viewport,
                vertex_pipeline_stores_and_atomics,
                fragment_stores_and_atomics, shader_tessellation_and_geometry_point_size,
                shader_image_gather_extended, shader_storage_image_multisample,
                shader_storage_image_read_without_format, shader_storage_image_write_without_format,
                shader_uniform_buffer_array_dynamic_indexing,
                shader_sampled_image_array_dynamic_indexing,
                shader_storage_buffer_array_dynamic_indexing,
                shader_storage_image_array_dynamic_indexing, shader_clip_distance,
                shader_cull_distance, shader_float64, shader_int64, shader_int16,
                shader_resource_residency, shader_resource_min_lod
            }
        };
        chain! { self;
            PhysicalDeviceVulkan11Features {
                storage_buffer_16bit_access, uniform_and_storage_buffer_16bit_access,
                storage_push_constant16, storage_input_output16, multiview,
                variable_pointers_storage_buffer, variable_pointers, shader_draw_parameters
            },
            PhysicalDeviceVulkan12Features {
                sampler_mirror_clamp_to_edge, storage_buffer_8bit_access,
                uniform_and_storage_buffer_8bit_access, storage_push_constant8,
                shader_buffer_int64_atomics, shader_shared_int64_atomics, shader_float16,
                shader_int8, descriptor_indexing, shader_input_attachment_array_dynamic_indexing,
                shader_uniform_texel_buffer_array_dynamic_indexing,
                shader_storage_texel_buffer_array_dynamic_indexing,
                shader_uniform_buffer_array_non_uniform_indexing,
                shader_sampled_image_array_non_uniform_indexing,
                shader_storage_buffer_array_non_uniform_indexing,
                shader_storage_image_array_non_uniform_indexing,
                shader_input_attachment_array_non_uniform_indexing,
                shader_uniform_texel_buffer_array_non_uniform_indexing,
                shader_storage_texel_buffer_array_non_uniform_indexing,
                descriptor_binding_partially_bound, runtime_descriptor_array, scalar_block_layout,
                uniform_buffer_standard_layout, shader_subgroup_extended_types,
                buffer_device_address, vulkan_memory_model, vulkan_memory_model_device_scope,
                shader_output_viewport_index, shader_output_layer, subgroup_broadcast_dynamic_id
            },
            PhysicalDeviceVulkan13Features {
                shader_demote_to_helper_invocation, shader_terminate_invocation, synchronization2,
                shader_zero_initialize_workgroup_memory, dynamic_rendering,
                shader_integer_dot_product, maintenance4, robust_image_access
            },
        }
    }

    fn chain_extensions(&mut self) {
        // Only a checked module for Vulkan 1.0 needs this, which later versions replace.
        self.enable("VK_EXT_shader_subgroup_vote");
        enable! { self;
            EXT_DESCRIPTOR_HEAP_EXTENSION: PhysicalDeviceDescriptorHeapFeaturesEXT {
                descriptor_heap
            },
            EXT_FRAGMENT_SHADER_INTERLOCK_EXTENSION: PhysicalDeviceFragmentShaderInterlockFeaturesEXT {
                fragment_shader_sample_interlock, fragment_shader_pixel_interlock,
                fragment_shader_shading_rate_interlock
            },
            EXT_MESH_SHADER_EXTENSION: PhysicalDeviceMeshShaderFeaturesEXT {
                task_shader, mesh_shader, primitive_fragment_shading_rate_mesh_shader
            },
            EXT_MUTABLE_DESCRIPTOR_TYPE_EXTENSION: PhysicalDeviceMutableDescriptorTypeFeaturesEXT {
                mutable_descriptor_type
            },
            EXT_POST_DEPTH_COVERAGE_EXTENSION,
            EXT_RAY_TRACING_INVOCATION_REORDER_EXTENSION: PhysicalDeviceRayTracingInvocationReorderFeaturesEXT {
                ray_tracing_invocation_reorder
            },
            EXT_SHADER_ATOMIC_FLOAT2_EXTENSION: PhysicalDeviceShaderAtomicFloat2FeaturesEXT {
                shader_buffer_float16_atomics, shader_buffer_float16_atomic_add,
                shader_buffer_float16_atomic_min_max, shader_buffer_float32_atomic_min_max,
                shader_buffer_float64_atomic_min_max, shader_shared_float16_atomics,
                shader_shared_float16_atomic_add, shader_shared_float16_atomic_min_max,
                shader_shared_float32_atomic_min_max, shader_shared_float64_atomic_min_max,
                shader_image_float32_atomic_min_max
            },
            EXT_SHADER_ATOMIC_FLOAT_EXTENSION: PhysicalDeviceShaderAtomicFloatFeaturesEXT {
                shader_buffer_float32_atomics, shader_buffer_float32_atomic_add,
                shader_buffer_float64_atomics, shader_buffer_float64_atomic_add,
                shader_shared_float32_atomics, shader_shared_float32_atomic_add,
                shader_shared_float64_atomics, shader_shared_float64_atomic_add,
                shader_image_float32_atomics, shader_image_float32_atomic_add
            },
            EXT_SHADER_IMAGE_ATOMIC_INT64_EXTENSION: PhysicalDeviceShaderImageAtomicInt64FeaturesEXT {
                shader_image_int64_atomics
            },
            EXT_SHADER_LONG_VECTOR_EXTENSION: PhysicalDeviceShaderLongVectorFeaturesEXT {
                long_vector
            },
            EXT_SHADER_REPLICATED_COMPOSITES_EXTENSION: PhysicalDeviceShaderReplicatedCompositesFeaturesEXT {
                shader_replicated_composites
            },
            EXT_SHADER_STENCIL_EXPORT_EXTENSION,
            EXT_SHADER_SUBGROUP_PARTITIONED_EXTENSION: PhysicalDeviceShaderSubgroupPartitionedFeaturesEXT {
                shader_subgroup_partitioned
            },
            EXT_SHADER_VIEWPORT_INDEX_LAYER_EXTENSION,
            GOOGLE_DECORATE_STRING_EXTENSION,
            GOOGLE_HLSL_FUNCTIONALITY1_EXTENSION,
            GOOGLE_USER_TYPE_EXTENSION,
            KHR_ACCELERATION_STRUCTURE_EXTENSION: PhysicalDeviceAccelerationStructureFeaturesKHR {
                acceleration_structure
            },
            KHR_COMPUTE_SHADER_DERIVATIVES_EXTENSION: PhysicalDeviceComputeShaderDerivativesFeaturesKHR {
                compute_derivative_group_quads, compute_derivative_group_linear
            },
            KHR_COOPERATIVE_MATRIX_EXTENSION: PhysicalDeviceCooperativeMatrixFeaturesKHR {
                cooperative_matrix
            },
            KHR_DEFERRED_HOST_OPERATIONS_EXTENSION,
            KHR_DYNAMIC_RENDERING_LOCAL_READ_EXTENSION: PhysicalDeviceDynamicRenderingLocalReadFeatures {
                dynamic_rendering_local_read
            },
            KHR_FRAGMENT_SHADER_BARYCENTRIC_EXTENSION: PhysicalDeviceFragmentShaderBarycentricFeaturesKHR {
                fragment_shader_barycentric
            },
            KHR_FRAGMENT_SHADING_RATE_EXTENSION: PhysicalDeviceFragmentShadingRateFeaturesKHR {
                pipeline_fragment_shading_rate, primitive_fragment_shading_rate,
                attachment_fragment_shading_rate
            },
            KHR_MAINTENANCE5_EXTENSION: PhysicalDeviceMaintenance5Features { maintenance5 },
            KHR_MAINTENANCE8_EXTENSION: PhysicalDeviceMaintenance8FeaturesKHR { maintenance8 },
            KHR_MAINTENANCE9_EXTENSION: PhysicalDeviceMaintenance9FeaturesKHR { maintenance9 },
            KHR_RAY_QUERY_EXTENSION: PhysicalDeviceRayQueryFeaturesKHR { ray_query },
            KHR_RAY_TRACING_MAINTENANCE1_EXTENSION: PhysicalDeviceRayTracingMaintenance1FeaturesKHR {
                ray_tracing_maintenance1
            },
            KHR_RAY_TRACING_PIPELINE_EXTENSION: PhysicalDeviceRayTracingPipelineFeaturesKHR {
                ray_tracing_pipeline, ray_traversal_primitive_culling
            },
            KHR_RAY_TRACING_POSITION_FETCH_EXTENSION: PhysicalDeviceRayTracingPositionFetchFeaturesKHR {
                ray_tracing_position_fetch
            },
            KHR_SHADER_CLOCK_EXTENSION: PhysicalDeviceShaderClockFeaturesKHR {
                shader_subgroup_clock, shader_device_clock
            },
            KHR_SHADER_EXPECT_ASSUME_EXTENSION: PhysicalDeviceShaderExpectAssumeFeatures {
                shader_expect_assume
            },
            KHR_SHADER_FLOAT_CONTROLS2_EXTENSION: PhysicalDeviceShaderFloatControls2Features {
                shader_float_controls2
            },
            KHR_SHADER_FMA_EXTENSION: PhysicalDeviceShaderFmaFeaturesKHR {
                shader_fma_float16, shader_fma_float32, shader_fma_float64
            },
            KHR_SHADER_MAXIMAL_RECONVERGENCE_EXTENSION: PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR {
                shader_maximal_reconvergence
            },
            KHR_SHADER_QUAD_CONTROL_EXTENSION: PhysicalDeviceShaderQuadControlFeaturesKHR {
                shader_quad_control
            },
            KHR_SHADER_RELAXED_EXTENDED_INSTRUCTION_EXTENSION: PhysicalDeviceShaderRelaxedExtendedInstructionFeaturesKHR {
                shader_relaxed_extended_instruction
            },
            KHR_SHADER_SUBGROUP_ROTATE_EXTENSION: PhysicalDeviceShaderSubgroupRotateFeatures {
                shader_subgroup_rotate, shader_subgroup_rotate_clustered
            },
            KHR_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_EXTENSION: PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR {
                shader_subgroup_uniform_control_flow
            },
            KHR_SHADER_UNTYPED_POINTERS_EXTENSION: PhysicalDeviceShaderUntypedPointersFeaturesKHR {
                shader_untyped_pointers
            },
            KHR_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_EXTENSION: PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR {
                workgroup_memory_explicit_layout,
                workgroup_memory_explicit_layout_scalar_block_layout,
                workgroup_memory_explicit_layout_8bit_access,
                workgroup_memory_explicit_layout_16bit_access
            },
            NV_COMPUTE_SHADER_DERIVATIVES_EXTENSION,
            NV_SHADER_SUBGROUP_PARTITIONED_EXTENSION,
        }
    }

    fn enable(&mut self, extension: &str) -> bool {
        let name = vk::ExtensionName::from_bytes(extension.as_bytes());
        let is_wanted = self.needs.is_none_or(|needs| needs.contains(extension));
        let enables =
            is_wanted && self.adapter.supports(extension) && !self.extensions.contains(&name);
        self.extensions.extend(enables.then_some(name));
        enables
    }

    fn query<T>(&self) -> T
    where
        T: Default + vk::Cast<Target = T> + vk::ExtendsPhysicalDeviceFeatures2,
    {
        let mut supported = T::default();
        let mut all = vk::PhysicalDeviceFeatures2::builder().push_next(&mut supported);
        unsafe {
            self.adapter.instance().get_physical_device_features2(self.adapter.handle, &mut all)
        };
        supported
    }

    fn take(&mut self, member: &str, supported: vk::Bool32) -> vk::Bool32 {
        (supported == vk::TRUE && self.pending.remove(&key(member)).is_some()).into()
    }

    /// Puts a structure, made from the rest of the chain, at the front.
    fn link<T: Any>(&mut self, make: impl FnOnce(*mut c_void) -> T) {
        let link = self.links.push_mut(Box::new(make(self.head.next)));
        self.head.next = (&raw mut **link).cast();
    }
}
