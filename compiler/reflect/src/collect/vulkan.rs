//! What Vulkan's appendix "Vulkan Environment for SPIR-V" asks of a device for each capability and
//! extension. An empty name stands for nothing.

use spirv::Capability::{self, *};

const INDEXING: &str = "VK_EXT_descriptor_indexing";
const STORAGE_8: &str = "VK_KHR_8bit_storage";

/// The feature of a capability, and its device extension if no SPIR-V extension implies that.
pub(super) fn of_capability(capability: Capability) -> (&'static str, &'static str) {
    match capability {
        Float16 => ("shaderFloat16", "VK_KHR_shader_float16_int8"),
        Int8 => ("shaderInt8", "VK_KHR_shader_float16_int8"),
        StorageBuffer8BitAccess => ("storageBuffer8BitAccess", STORAGE_8),
        UniformAndStorageBuffer8BitAccess => ("uniformAndStorageBuffer8BitAccess", STORAGE_8),
        StoragePushConstant8 => ("storagePushConstant8", STORAGE_8),
        DenormPreserve
        | DenormFlushToZero
        | SignedZeroInfNanPreserve
        | RoundingModeRTE
        | RoundingModeRTZ => ("", "VK_KHR_shader_float_controls"),
        TransformFeedback => ("transformFeedback", "VK_EXT_transform_feedback"),
        GeometryStreams => ("geometryStreams", "VK_EXT_transform_feedback"),
        _ => match indexing_feature(capability) {
            "" => (feature(capability), ""),
            feature => (feature, INDEXING),
        },
    }
}

fn feature(capability: Capability) -> &'static str {
    match capability {
        Geometry => "geometryShader",
        Tessellation => "tessellationShader",
        Float64 => "shaderFloat64",
        Int64 => "shaderInt64",
        Int16 => "shaderInt16",
        TessellationPointSize | GeometryPointSize => "shaderTessellationAndGeometryPointSize",
        ImageGatherExtended => "shaderImageGatherExtended",
        StorageImageMultisample | ImageMSArray => "shaderStorageImageMultisample",
        UniformBufferArrayDynamicIndexing => "shaderUniformBufferArrayDynamicIndexing",
        SampledImageArrayDynamicIndexing => "shaderSampledImageArrayDynamicIndexing",
        StorageBufferArrayDynamicIndexing => "shaderStorageBufferArrayDynamicIndexing",
        StorageImageArrayDynamicIndexing => "shaderStorageImageArrayDynamicIndexing",
        ClipDistance => "shaderClipDistance",
        CullDistance => "shaderCullDistance",
        ImageCubeArray | SampledCubeArray => "imageCubeArray",
        SampleRateShading | InterpolationFunction => "sampleRateShading",
        SparseResidency => "shaderResourceResidency",
        MinLod => "shaderResourceMinLod",
        StorageImageReadWithoutFormat => "shaderStorageImageReadWithoutFormat",
        StorageImageWriteWithoutFormat => "shaderStorageImageWriteWithoutFormat",
        MultiViewport => "multiViewport",
        DrawParameters => "shaderDrawParameters",
        MultiView => "multiview",
        VariablePointersStorageBuffer => "variablePointersStorageBuffer",
        VariablePointers => "variablePointers",
        ShaderViewportIndex => "shaderOutputViewportIndex",
        ShaderLayer => "shaderOutputLayer",
        StorageBuffer16BitAccess => "storageBuffer16BitAccess",
        UniformAndStorageBuffer16BitAccess => "uniformAndStorageBuffer16BitAccess",
        StoragePushConstant16 => "storagePushConstant16",
        StorageInputOutput16 => "storageInputOutput16",
        VulkanMemoryModel => "vulkanMemoryModel",
        VulkanMemoryModelDeviceScope => "vulkanMemoryModelDeviceScope",
        PhysicalStorageBufferAddresses => "bufferDeviceAddress",
        Int64ImageEXT => "shaderImageInt64Atomics",
        ComputeDerivativeGroupQuadsKHR => "computeDerivativeGroupQuads",
        ComputeDerivativeGroupLinearKHR => "computeDerivativeGroupLinear",
        RayTracingKHR => "rayTracingPipeline",
        RayQueryKHR => "rayQuery",
        RayCullMaskKHR => "rayTracingMaintenance1",
        RayTracingPositionFetchKHR | RayQueryPositionFetchKHR => "rayTracingPositionFetch",
        FragmentDensityEXT => "fragmentDensityMap",
        FragmentShadingRateKHR => "pipelineFragmentShadingRate",
        FragmentBarycentricKHR => "fragmentShaderBarycentric",
        FragmentShaderSampleInterlockEXT => "fragmentShaderSampleInterlock",
        FragmentShaderPixelInterlockEXT => "fragmentShaderPixelInterlock",
        FragmentShaderShadingRateInterlockEXT => "fragmentShaderShadingRateInterlock",
        DemoteToHelperInvocation => "shaderDemoteToHelperInvocation",
        DotProduct | DotProductInputAll | DotProductInput4x8Bit | DotProductInput4x8BitPacked => {
            "shaderIntegerDotProduct"
        }
        WorkgroupMemoryExplicitLayoutKHR => "workgroupMemoryExplicitLayout",
        CooperativeMatrixKHR => "cooperativeMatrix",
        GroupNonUniformRotateKHR => "shaderSubgroupRotate",
        QuadControlKHR => "shaderQuadControl",
        ExpectAssumeKHR => "shaderExpectAssume",
        FloatControls2 => "shaderFloatControls2",
        DescriptorHeapEXT => "descriptorHeap",
        _ => "",
    }
}

fn indexing_feature(capability: Capability) -> &'static str {
    match capability {
        RuntimeDescriptorArray => "runtimeDescriptorArray",
        InputAttachmentArrayDynamicIndexing => "shaderInputAttachmentArrayDynamicIndexing",
        UniformTexelBufferArrayDynamicIndexing => "shaderUniformTexelBufferArrayDynamicIndexing",
        StorageTexelBufferArrayDynamicIndexing => "shaderStorageTexelBufferArrayDynamicIndexing",
        UniformBufferArrayNonUniformIndexing => "shaderUniformBufferArrayNonUniformIndexing",
        SampledImageArrayNonUniformIndexing => "shaderSampledImageArrayNonUniformIndexing",
        StorageBufferArrayNonUniformIndexing => "shaderStorageBufferArrayNonUniformIndexing",
        StorageImageArrayNonUniformIndexing => "shaderStorageImageArrayNonUniformIndexing",
        InputAttachmentArrayNonUniformIndexing => "shaderInputAttachmentArrayNonUniformIndexing",
        UniformTexelBufferArrayNonUniformIndexing => {
            "shaderUniformTexelBufferArrayNonUniformIndexing"
        }
        StorageTexelBufferArrayNonUniformIndexing => {
            "shaderStorageTexelBufferArrayNonUniformIndexing"
        }
        _ => "",
    }
}

/// The feature and the device extension of a SPIR-V extension.
pub(super) fn of_extension(name: &str) -> (&'static str, String) {
    let name = name.trim_start_matches("SPV_");
    let feature = match name {
        "KHR_maximal_reconvergence" => "shaderMaximalReconvergence",
        "KHR_terminate_invocation" => "shaderTerminateInvocation",
        "KHR_untyped_pointers" => "shaderUntypedPointers",
        "AMD_shader_early_and_late_fragment_tests" => "shaderEarlyAndLateFragmentTests",
        _ => "",
    };
    let renamed = match name {
        "KHR_physical_storage_buffer" => "KHR_buffer_device_address",
        "EXT_physical_storage_buffer" => "EXT_buffer_device_address",
        "KHR_ray_tracing" => "KHR_ray_tracing_pipeline",
        "KHR_ray_cull_mask" => "KHR_ray_tracing_maintenance1",
        "KHR_post_depth_coverage" => "EXT_post_depth_coverage",
        "KHR_shader_ballot" => "EXT_shader_subgroup_ballot",
        "KHR_subgroup_vote" => "EXT_shader_subgroup_vote",
        "EXT_fragment_fully_covered" => "EXT_conservative_rasterization",
        "EXT_fragment_invocation_density" => "EXT_fragment_density_map",
        "EXT_shader_image_int64" => "EXT_shader_image_atomic_int64",
        "EXT_shader_atomic_float_add" => "EXT_shader_atomic_float",
        "EXT_shader_atomic_float_min_max" | "EXT_shader_atomic_float16_add" => {
            "EXT_shader_atomic_float2"
        }
        "EXT_shader_invocation_reorder" => "EXT_ray_tracing_invocation_reorder",
        "NV_shader_invocation_reorder" => "NV_ray_tracing_invocation_reorder",
        "NV_shading_rate" => "NV_shading_rate_image",
        _ if GAINS_SHADER.contains(&name) => &name.replacen('_', "_shader_", 1),
        _ => name,
    };
    (feature, format!("VK_{renamed}"))
}

/// The extensions whose Vulkan name has `shader` after the vendor.
const GAINS_SHADER: [&str; 18] = [
    "EXT_demote_to_helper_invocation",
    "EXT_float8",
    "EXT_long_vector",
    "EXT_replicated_composites",
    "KHR_bfloat16",
    "KHR_expect_assume",
    "KHR_float_controls",
    "KHR_float_controls2",
    "KHR_fma",
    "KHR_integer_dot_product",
    "KHR_maximal_reconvergence",
    "KHR_non_semantic_info",
    "KHR_quad_control",
    "KHR_relaxed_extended_instruction",
    "KHR_subgroup_rotate",
    "KHR_subgroup_uniform_control_flow",
    "KHR_terminate_invocation",
    "KHR_untyped_pointers",
];

/// The version of Vulkan that took a device extension into its core.
pub(super) fn core_since(extension: &str) -> Option<(u8, u8)> {
    Some(match extension.trim_start_matches("VK_") {
        "KHR_16bit_storage"
        | "KHR_device_group"
        | "KHR_multiview"
        | "KHR_relaxed_block_layout"
        | "KHR_shader_draw_parameters"
        | "KHR_storage_buffer_storage_class"
        | "KHR_variable_pointers" => (1, 1),
        "EXT_descriptor_indexing"
        | "EXT_scalar_block_layout"
        | "KHR_8bit_storage"
        | "KHR_buffer_device_address"
        | "KHR_shader_atomic_int64"
        | "KHR_shader_float16_int8"
        | "KHR_shader_float_controls"
        | "KHR_shader_subgroup_extended_types"
        | "KHR_spirv_1_4"
        | "KHR_vulkan_memory_model" => (1, 2),
        "EXT_shader_demote_to_helper_invocation"
        | "KHR_maintenance4"
        | "KHR_shader_integer_dot_product"
        | "KHR_shader_non_semantic_info"
        | "KHR_shader_terminate_invocation" => (1, 3),
        "KHR_shader_expect_assume"
        | "KHR_shader_float_controls2"
        | "KHR_shader_subgroup_rotate" => (1, 4),
        _ => return None,
    })
}
