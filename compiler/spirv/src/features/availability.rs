//! Where extensions and capabilities can be had, which the grammar does not say.

use spirv::Capability;

/// The version of SPIR-V that took an extension into its core.
pub fn core_since(extension: &str) -> Option<(u8, u8)> {
    Some(match extension {
        "SPV_KHR_16bit_storage"
        | "SPV_KHR_device_group"
        | "SPV_KHR_multiview"
        | "SPV_KHR_shader_draw_parameters"
        | "SPV_KHR_storage_buffer_storage_class"
        | "SPV_KHR_variable_pointers" => (1, 3),
        "SPV_GOOGLE_decorate_string"
        | "SPV_GOOGLE_hlsl_functionality1"
        | "SPV_KHR_float_controls"
        | "SPV_KHR_no_integer_wrap_decoration" => (1, 4),
        "SPV_EXT_descriptor_indexing"
        | "SPV_KHR_8bit_storage"
        | "SPV_KHR_physical_storage_buffer"
        | "SPV_KHR_vulkan_memory_model" => (1, 5),
        "SPV_EXT_demote_to_helper_invocation"
        | "SPV_KHR_integer_dot_product"
        | "SPV_KHR_non_semantic_info"
        | "SPV_KHR_terminate_invocation" => (1, 6),
        _ => return None,
    })
}

/// Whether DXC declares an extension even if `-fspv-extension` leaves it out. The intrinsics that
/// can do without quad control have made their choice by now.
pub fn is_always_allowed(extension: &str) -> bool {
    matches!(extension, "SPV_KHR_integer_dot_product" | "SPV_KHR_quad_control")
}

/// Ranks extensions that offer the same thing by how many drivers know them.
pub fn portability(extension: &str) -> u8 {
    match extension {
        "SPV_NV_shader_subgroup_partitioned" => 2,
        _ if extension.starts_with("SPV_KHR_") => 2,
        _ if extension.starts_with("SPV_EXT_") => 1,
        _ => 0,
    }
}

/// The first version of SPIR-V in which a capability can be used, and its target environment.
pub fn first_target(capability: Capability) -> Option<((u8, u8), &'static str)> {
    use Capability::*;
    match capability {
        GroupNonUniform
        | GroupNonUniformVote
        | GroupNonUniformArithmetic
        | GroupNonUniformBallot
        | GroupNonUniformShuffle
        | GroupNonUniformShuffleRelative
        | GroupNonUniformClustered
        | GroupNonUniformQuad
        | GroupNonUniformPartitionedEXT
        | VulkanMemoryModel
        | LongVectorEXT
        | DescriptorHeapEXT => Some(((1, 3), "vulkan1.1")),
        RayTracingKHR | ShaderInvocationReorderEXT | MeshShadingEXT => {
            Some(((1, 4), "vulkan1.1spirv1.4"))
        }
        _ => None,
    }
}
