//! Device extensions: the registry's `spirvextensions`, and the versions that they were promoted to.

use super::Version;

/// Lets Vulkan 1.1 load SPIR-V 1.4.
pub const SPIRV_1_4: &str = "VK_KHR_spirv_1_4";
/// It is newer than the registry of these tables, and enables what `VK_EXT_opacity_micromap` does.
pub const KHR_MICROMAPS: &str = "VK_KHR_opacity_micromap";
/// Lets a vector in a buffer be aligned as its components are.
pub const RELAXED_BLOCK_LAYOUT: &str = "VK_KHR_relaxed_block_layout";

/// The version of Vulkan that took a device extension of these tables into its core.
pub fn core_since(extension: &str) -> Option<Version> {
    Some(match extension {
        "VK_KHR_16bit_storage"
        | "VK_KHR_device_group"
        | "VK_KHR_multiview"
        | RELAXED_BLOCK_LAYOUT
        | "VK_KHR_shader_draw_parameters"
        | "VK_KHR_storage_buffer_storage_class"
        | "VK_KHR_variable_pointers" => (1, 1),
        "VK_EXT_descriptor_indexing"
        | "VK_EXT_scalar_block_layout"
        | "VK_EXT_shader_viewport_index_layer"
        | "VK_KHR_8bit_storage"
        | "VK_KHR_buffer_device_address"
        | "VK_KHR_shader_atomic_int64"
        | "VK_KHR_shader_float16_int8"
        | "VK_KHR_shader_float_controls"
        | "VK_KHR_shader_subgroup_extended_types"
        | SPIRV_1_4
        | "VK_KHR_uniform_buffer_standard_layout"
        | "VK_KHR_vulkan_memory_model" => (1, 2),
        "VK_EXT_shader_demote_to_helper_invocation"
        | "VK_KHR_maintenance4"
        | "VK_KHR_shader_integer_dot_product"
        | "VK_KHR_shader_non_semantic_info"
        | "VK_KHR_shader_terminate_invocation"
        | "VK_KHR_zero_initialize_workgroup_memory" => (1, 3),
        "VK_KHR_dynamic_rendering_local_read"
        | "VK_KHR_maintenance5"
        | "VK_KHR_shader_expect_assume"
        | "VK_KHR_shader_float_controls2"
        | "VK_KHR_shader_subgroup_rotate" => (1, 4),
        _ => return None,
    })
}

/// The device extension that enables a SPIR-V extension.
pub fn device_extension(spirv_extension: &str) -> Option<&'static str> {
    Some(match spirv_extension {
        "SPV_AMD_gcn_shader" => "VK_AMD_gcn_shader",
        "SPV_AMD_gpu_shader_half_float" => "VK_AMD_gpu_shader_half_float",
        "SPV_AMD_gpu_shader_int16" => "VK_AMD_gpu_shader_int16",
        "SPV_AMD_shader_ballot" => "VK_AMD_shader_ballot",
        "SPV_AMD_shader_early_and_late_fragment_tests" => {
            "VK_AMD_shader_early_and_late_fragment_tests"
        }
        "SPV_AMD_shader_explicit_vertex_parameter" => "VK_AMD_shader_explicit_vertex_parameter",
        "SPV_AMD_shader_fragment_mask" => "VK_AMD_shader_fragment_mask",
        "SPV_AMD_shader_image_load_store_lod" => "VK_AMD_shader_image_load_store_lod",
        "SPV_AMD_shader_trinary_minmax" => "VK_AMD_shader_trinary_minmax",
        "SPV_AMD_texture_gather_bias_lod" => "VK_AMD_texture_gather_bias_lod",
        "SPV_ARM_core_builtins" => "VK_ARM_shader_core_builtins",
        "SPV_ARM_graph" => "VK_ARM_data_graph",
        "SPV_ARM_tensors" => "VK_ARM_tensors",
        "SPV_EXT_demote_to_helper_invocation" => "VK_EXT_shader_demote_to_helper_invocation",
        "SPV_EXT_descriptor_heap" => "VK_EXT_descriptor_heap",
        "SPV_EXT_descriptor_indexing" => "VK_EXT_descriptor_indexing",
        "SPV_EXT_float8" => "VK_EXT_shader_float8",
        "SPV_EXT_fragment_fully_covered" => "VK_EXT_conservative_rasterization",
        "SPV_EXT_fragment_invocation_density" => "VK_EXT_fragment_density_map",
        "SPV_EXT_fragment_shader_interlock" => "VK_EXT_fragment_shader_interlock",
        "SPV_EXT_long_vector" => "VK_EXT_shader_long_vector",
        "SPV_EXT_mesh_shader" => "VK_EXT_mesh_shader",
        "SPV_EXT_opacity_micromap" => "VK_EXT_opacity_micromap",
        "SPV_EXT_physical_storage_buffer" => "VK_EXT_buffer_device_address",
        "SPV_EXT_replicated_composites" => "VK_EXT_shader_replicated_composites",
        "SPV_EXT_shader_64bit_indexing" => "VK_EXT_shader_64bit_indexing",
        "SPV_EXT_shader_atomic_float_add" => "VK_EXT_shader_atomic_float",
        "SPV_EXT_shader_atomic_float_min_max" | "SPV_EXT_shader_atomic_float16_add" => {
            "VK_EXT_shader_atomic_float2"
        }
        "SPV_EXT_shader_image_int64" => "VK_EXT_shader_image_atomic_int64",
        "SPV_EXT_shader_invocation_reorder" => "VK_EXT_ray_tracing_invocation_reorder",
        "SPV_EXT_shader_stencil_export" => "VK_EXT_shader_stencil_export",
        "SPV_EXT_shader_subgroup_partitioned" => "VK_EXT_shader_subgroup_partitioned",
        "SPV_EXT_shader_tile_image" => "VK_EXT_shader_tile_image",
        "SPV_EXT_shader_viewport_index_layer" => "VK_EXT_shader_viewport_index_layer",
        "SPV_GOOGLE_decorate_string" => "VK_GOOGLE_decorate_string",
        "SPV_GOOGLE_hlsl_functionality1" => "VK_GOOGLE_hlsl_functionality1",
        "SPV_GOOGLE_user_type" => "VK_GOOGLE_user_type",
        "SPV_HUAWEI_cluster_culling_shader" => "VK_HUAWEI_cluster_culling_shader",
        "SPV_HUAWEI_subpass_shading" => "VK_HUAWEI_subpass_shading",
        "SPV_INTEL_shader_integer_functions2" => "VK_INTEL_shader_integer_functions2",
        "SPV_KHR_16bit_storage" => "VK_KHR_16bit_storage",
        "SPV_KHR_8bit_storage" => "VK_KHR_8bit_storage",
        "SPV_KHR_bfloat16" => "VK_KHR_shader_bfloat16",
        "SPV_KHR_compute_shader_derivatives" => "VK_KHR_compute_shader_derivatives",
        "SPV_KHR_cooperative_matrix" => "VK_KHR_cooperative_matrix",
        "SPV_KHR_device_group" => "VK_KHR_device_group",
        "SPV_KHR_expect_assume" => "VK_KHR_shader_expect_assume",
        "SPV_KHR_float_controls" => "VK_KHR_shader_float_controls",
        "SPV_KHR_float_controls2" => "VK_KHR_shader_float_controls2",
        "SPV_KHR_fma" => "VK_KHR_shader_fma",
        "SPV_KHR_fragment_shader_barycentric" => "VK_KHR_fragment_shader_barycentric",
        "SPV_KHR_fragment_shading_rate" => "VK_KHR_fragment_shading_rate",
        "SPV_KHR_integer_dot_product" => "VK_KHR_shader_integer_dot_product",
        "SPV_KHR_maximal_reconvergence" => "VK_KHR_shader_maximal_reconvergence",
        "SPV_KHR_multiview" => "VK_KHR_multiview",
        "SPV_KHR_non_semantic_info" => "VK_KHR_shader_non_semantic_info",
        "SPV_KHR_physical_storage_buffer" => "VK_KHR_buffer_device_address",
        "SPV_KHR_post_depth_coverage" => "VK_EXT_post_depth_coverage",
        "SPV_KHR_quad_control" => "VK_KHR_shader_quad_control",
        "SPV_KHR_ray_cull_mask" => "VK_KHR_ray_tracing_maintenance1",
        "SPV_KHR_ray_query" => "VK_KHR_ray_query",
        "SPV_KHR_ray_tracing" => "VK_KHR_ray_tracing_pipeline",
        "SPV_KHR_ray_tracing_position_fetch" => "VK_KHR_ray_tracing_position_fetch",
        "SPV_KHR_relaxed_extended_instruction" => "VK_KHR_shader_relaxed_extended_instruction",
        "SPV_KHR_shader_ballot" => "VK_EXT_shader_subgroup_ballot",
        "SPV_KHR_shader_clock" => "VK_KHR_shader_clock",
        "SPV_KHR_shader_draw_parameters" => "VK_KHR_shader_draw_parameters",
        "SPV_KHR_storage_buffer_storage_class" => "VK_KHR_storage_buffer_storage_class",
        "SPV_KHR_subgroup_rotate" => "VK_KHR_shader_subgroup_rotate",
        "SPV_KHR_subgroup_uniform_control_flow" => "VK_KHR_shader_subgroup_uniform_control_flow",
        "SPV_KHR_subgroup_vote" => "VK_EXT_shader_subgroup_vote",
        "SPV_KHR_terminate_invocation" => "VK_KHR_shader_terminate_invocation",
        "SPV_KHR_untyped_pointers" => "VK_KHR_shader_untyped_pointers",
        "SPV_KHR_variable_pointers" => "VK_KHR_variable_pointers",
        "SPV_KHR_vulkan_memory_model" => "VK_KHR_vulkan_memory_model",
        "SPV_KHR_workgroup_memory_explicit_layout" => "VK_KHR_workgroup_memory_explicit_layout",
        "SPV_NVX_multiview_per_view_attributes" => "VK_NVX_multiview_per_view_attributes",
        "SPV_NV_cluster_acceleration_structure" => "VK_NV_cluster_acceleration_structure",
        "SPV_NV_compute_shader_derivatives" => "VK_NV_compute_shader_derivatives",
        "SPV_NV_cooperative_matrix" => "VK_NV_cooperative_matrix",
        "SPV_NV_cooperative_matrix2" | "SPV_NV_tensor_addressing" => "VK_NV_cooperative_matrix2",
        "SPV_NV_cooperative_vector" => "VK_NV_cooperative_vector",
        "SPV_NV_fragment_shader_barycentric" => "VK_NV_fragment_shader_barycentric",
        "SPV_NV_geometry_shader_passthrough" => "VK_NV_geometry_shader_passthrough",
        "SPV_NV_linear_swept_spheres" => "VK_NV_ray_tracing_linear_swept_spheres",
        "SPV_NV_mesh_shader" => "VK_NV_mesh_shader",
        "SPV_NV_push_constant_bank" => "VK_NV_push_constant_bank",
        "SPV_NV_raw_access_chains" => "VK_NV_raw_access_chains",
        "SPV_NV_ray_tracing" => "VK_NV_ray_tracing",
        "SPV_NV_ray_tracing_motion_blur" => "VK_NV_ray_tracing_motion_blur",
        "SPV_NV_sample_mask_override_coverage" => "VK_NV_sample_mask_override_coverage",
        "SPV_NV_shader_atomic_fp16_vector" => "VK_NV_shader_atomic_float16_vector",
        "SPV_NV_shader_image_footprint" => "VK_NV_shader_image_footprint",
        "SPV_NV_shader_invocation_reorder" => "VK_NV_ray_tracing_invocation_reorder",
        "SPV_NV_shader_sm_builtins" => "VK_NV_shader_sm_builtins",
        "SPV_NV_shader_subgroup_partitioned" => "VK_NV_shader_subgroup_partitioned",
        "SPV_NV_shading_rate" => "VK_NV_shading_rate_image",
        "SPV_NV_viewport_array2" => "VK_NV_viewport_array2",
        "SPV_QCOM_image_processing" => "VK_QCOM_image_processing",
        "SPV_QCOM_image_processing2" => "VK_QCOM_image_processing2",
        "SPV_QCOM_tile_shading" => "VK_QCOM_tile_shading",
        _ => return None,
    })
}
