//! Finds every feature and extension of a device that a shader can use.

use std::any::Any;
use std::ffi::{c_char, c_void};

use anyhow::Result;
use vulkanalia::Version;
use vulkanalia::prelude::v1_3::*;

/// What to ask for when creating the device.
pub struct Features {
    pub head: vk::PhysicalDeviceFeatures2,
    pub extensions: Vec<*const c_char>,
    /// The structures that `head.next` leads through.
    links: Vec<Box<dyn Any>>,
    available: Vec<vk::ExtensionName>,
}

/// Enables each available extension, and chains its feature structure if it has one.
macro_rules! enable {
    ($features:ident; $($extension:ident $(: $structure:ident)?,)*) => {$(
        if $features.enable(&vk::$extension.name) {
            $($features.chain(|next| vk::$structure { next, ..Default::default() });)?
        }
    )*};
}

impl Features {
    pub fn supported(
        instance: &Instance,
        device: vk::PhysicalDevice,
        version: Version,
    ) -> Result<Self> {
        let available = unsafe { instance.enumerate_device_extension_properties(device, None) }?;
        let available = available.iter().map(|extension| extension.extension_name).collect();
        let mut features =
            Self { head: Default::default(), extensions: Vec::new(), links: Vec::new(), available };
        features.chain_core(version);
        features.chain_extensions();
        unsafe { instance.get_physical_device_features2(device, &mut features.head) };
        Ok(features)
    }

    fn chain_core(&mut self, version: Version) {
        self.chain(|next| vk::PhysicalDeviceVulkan11Features { next, ..Default::default() });
        self.chain(|next| vk::PhysicalDeviceVulkan12Features { next, ..Default::default() });
        self.chain(|next| vk::PhysicalDeviceVulkan13Features { next, ..Default::default() });
        if version >= super::NEWEST_VULKAN {
            self.chain(|next| vk::PhysicalDeviceVulkan14Features { next, ..Default::default() });
        } else {
            enable! { self;
                KHR_MAINTENANCE5_EXTENSION: PhysicalDeviceMaintenance5Features,
                KHR_SHADER_EXPECT_ASSUME_EXTENSION: PhysicalDeviceShaderExpectAssumeFeatures,
                KHR_SHADER_FLOAT_CONTROLS2_EXTENSION: PhysicalDeviceShaderFloatControls2Features,
                KHR_SHADER_SUBGROUP_ROTATE_EXTENSION: PhysicalDeviceShaderSubgroupRotateFeatures,
            }
        }
    }

    fn chain_extensions(&mut self) {
        enable! { self;
            EXT_DESCRIPTOR_HEAP_EXTENSION: PhysicalDeviceDescriptorHeapFeaturesEXT,
            EXT_FRAGMENT_SHADER_INTERLOCK_EXTENSION: PhysicalDeviceFragmentShaderInterlockFeaturesEXT,
            EXT_MESH_SHADER_EXTENSION: PhysicalDeviceMeshShaderFeaturesEXT,
            EXT_MUTABLE_DESCRIPTOR_TYPE_EXTENSION: PhysicalDeviceMutableDescriptorTypeFeaturesEXT,
            EXT_POST_DEPTH_COVERAGE_EXTENSION,
            EXT_SHADER_ATOMIC_FLOAT_EXTENSION: PhysicalDeviceShaderAtomicFloatFeaturesEXT,
            EXT_SHADER_ATOMIC_FLOAT2_EXTENSION: PhysicalDeviceShaderAtomicFloat2FeaturesEXT,
            EXT_SHADER_IMAGE_ATOMIC_INT64_EXTENSION: PhysicalDeviceShaderImageAtomicInt64FeaturesEXT,
            EXT_SHADER_REPLICATED_COMPOSITES_EXTENSION: PhysicalDeviceShaderReplicatedCompositesFeaturesEXT,
            EXT_SHADER_STENCIL_EXPORT_EXTENSION,
            EXT_SHADER_SUBGROUP_PARTITIONED_EXTENSION: PhysicalDeviceShaderSubgroupPartitionedFeaturesEXT,
            EXT_SHADER_VIEWPORT_INDEX_LAYER_EXTENSION,
            GOOGLE_DECORATE_STRING_EXTENSION,
            GOOGLE_HLSL_FUNCTIONALITY1_EXTENSION,
            GOOGLE_USER_TYPE_EXTENSION,
            KHR_ACCELERATION_STRUCTURE_EXTENSION: PhysicalDeviceAccelerationStructureFeaturesKHR,
            KHR_COMPUTE_SHADER_DERIVATIVES_EXTENSION: PhysicalDeviceComputeShaderDerivativesFeaturesKHR,
            KHR_COOPERATIVE_MATRIX_EXTENSION: PhysicalDeviceCooperativeMatrixFeaturesKHR,
            KHR_DEFERRED_HOST_OPERATIONS_EXTENSION,
            KHR_FRAGMENT_SHADER_BARYCENTRIC_EXTENSION: PhysicalDeviceFragmentShaderBarycentricFeaturesKHR,
            KHR_FRAGMENT_SHADING_RATE_EXTENSION: PhysicalDeviceFragmentShadingRateFeaturesKHR,
            KHR_RAY_QUERY_EXTENSION: PhysicalDeviceRayQueryFeaturesKHR,
            KHR_RAY_TRACING_MAINTENANCE1_EXTENSION: PhysicalDeviceRayTracingMaintenance1FeaturesKHR,
            KHR_RAY_TRACING_PIPELINE_EXTENSION: PhysicalDeviceRayTracingPipelineFeaturesKHR,
            KHR_RAY_TRACING_POSITION_FETCH_EXTENSION: PhysicalDeviceRayTracingPositionFetchFeaturesKHR,
            KHR_SHADER_CLOCK_EXTENSION: PhysicalDeviceShaderClockFeaturesKHR,
            KHR_SHADER_FMA_EXTENSION: PhysicalDeviceShaderFmaFeaturesKHR,
            KHR_SHADER_MAXIMAL_RECONVERGENCE_EXTENSION: PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR,
            KHR_SHADER_QUAD_CONTROL_EXTENSION: PhysicalDeviceShaderQuadControlFeaturesKHR,
            KHR_SHADER_RELAXED_EXTENDED_INSTRUCTION_EXTENSION:
                PhysicalDeviceShaderRelaxedExtendedInstructionFeaturesKHR,
            KHR_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_EXTENSION:
                PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR,
            KHR_SHADER_UNTYPED_POINTERS_EXTENSION: PhysicalDeviceShaderUntypedPointersFeaturesKHR,
            KHR_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_EXTENSION: PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR,
            NV_COMPUTE_SHADER_DERIVATIVES_EXTENSION,
            NV_SHADER_SUBGROUP_PARTITIONED_EXTENSION,
        }
    }

    fn enable(&mut self, name: &'static vk::ExtensionName) -> bool {
        let available = self.available.contains(name);
        if available {
            self.extensions.push(name.as_ptr());
        }
        available
    }

    /// Puts a structure, made from the rest of the chain, at the front.
    fn chain<T: Any>(&mut self, make: impl FnOnce(*mut c_void) -> T) {
        let link = self.links.push_mut(Box::new(make(self.head.next)));
        self.head.next = (&raw mut **link).cast();
    }
}
