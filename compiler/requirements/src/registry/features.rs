//! The device features that a module can need, and the extensions that bring them.

macro_rules! features {
    ($($extensions:tt: $($feature:ident),+;)*) => {
        /// A member of a `VkPhysicalDevice*Features` structure, in Vulkan's spelling.
        #[allow(missing_docs, non_camel_case_types)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Feature {
            $($($feature,)+)*
        }

        impl Feature {
            /// Every feature that a module can need.
            pub const ALL: &[Feature] = &[$($(Feature::$feature,)+)*];

            /// The member's name.
            pub fn name(self) -> &'static str {
                match self {
                    $($(Feature::$feature => stringify!($feature),)+)*
                }
            }

            /// The device extensions that have it, the most widely supported first. There are none for
            /// a feature that began in the core.
            pub fn extensions(self) -> &'static [&'static str] {
                match self {
                    $($(Feature::$feature)|+ => &$extensions,)*
                }
            }
        }
    };
}

impl Feature {
    /// A feature without which this one cannot be enabled, or has no effect.
    pub(crate) fn prerequisite(self) -> Option<Feature> {
        use Feature::*;
        match self {
            variablePointers => Some(variablePointersStorageBuffer),
            primitiveFragmentShadingRateMeshShader => Some(primitiveFragmentShadingRate),
            workgroupMemoryExplicitLayout8BitAccess
            | workgroupMemoryExplicitLayout16BitAccess
            | workgroupMemoryExplicitLayoutScalarBlockLayout => Some(workgroupMemoryExplicitLayout),
            _ => None,
        }
    }
}

features! {
    []:
        dualSrcBlend, fragmentStoresAndAtomics, geometryShader, imageCubeArray, multiViewport,
        sampleRateShading, shaderClipDistance, shaderCullDistance, shaderDrawParameters,
        shaderFloat64, shaderImageGatherExtended, shaderInt16, shaderInt64, shaderOutputLayer,
        shaderOutputViewportIndex, shaderResourceMinLod, shaderResourceResidency,
        shaderSampledImageArrayDynamicIndexing, shaderStorageBufferArrayDynamicIndexing,
        shaderStorageImageArrayDynamicIndexing, shaderStorageImageMultisample,
        shaderStorageImageReadWithoutFormat, shaderStorageImageWriteWithoutFormat,
        shaderTessellationAndGeometryPointSize, shaderUniformBufferArrayDynamicIndexing,
        subgroupBroadcastDynamicId, tessellationShader, vertexPipelineStoresAndAtomics;
    ["VK_AMDX_shader_enqueue"]: shaderEnqueue;
    ["VK_AMD_shader_early_and_late_fragment_tests"]: shaderEarlyAndLateFragmentTests;
    ["VK_ARM_data_graph"]: dataGraph;
    ["VK_ARM_shader_core_builtins"]: shaderCoreBuiltins;
    ["VK_ARM_tensors"]:
        shaderStorageTensorArrayDynamicIndexing, shaderStorageTensorArrayNonUniformIndexing,
        shaderTensorAccess;
    ["VK_EXT_descriptor_heap"]: descriptorHeap;
    ["VK_EXT_descriptor_indexing"]:
        runtimeDescriptorArray, shaderInputAttachmentArrayDynamicIndexing,
        shaderInputAttachmentArrayNonUniformIndexing, shaderSampledImageArrayNonUniformIndexing,
        shaderStorageBufferArrayNonUniformIndexing, shaderStorageImageArrayNonUniformIndexing,
        shaderStorageTexelBufferArrayDynamicIndexing,
        shaderStorageTexelBufferArrayNonUniformIndexing, shaderUniformBufferArrayNonUniformIndexing,
        shaderUniformTexelBufferArrayDynamicIndexing,
        shaderUniformTexelBufferArrayNonUniformIndexing;
    ["VK_EXT_fragment_density_map"]: fragmentDensityMap;
    ["VK_EXT_fragment_shader_interlock"]:
        fragmentShaderPixelInterlock, fragmentShaderSampleInterlock,
        fragmentShaderShadingRateInterlock;
    ["VK_EXT_mesh_shader"]: primitiveFragmentShadingRateMeshShader;
    ["VK_EXT_mesh_shader", "VK_NV_mesh_shader"]: meshShader, taskShader;
    ["VK_EXT_mutable_descriptor_type", "VK_VALVE_mutable_descriptor_type"]: mutableDescriptorType;
    ["VK_EXT_scalar_block_layout"]: scalarBlockLayout;
    ["VK_EXT_shader_64bit_indexing"]: shader64BitIndexing;
    ["VK_EXT_ray_tracing_invocation_reorder"]: rayTracingInvocationReorder;
    ["VK_EXT_shader_atomic_float"]:
        shaderBufferFloat32AtomicAdd, shaderBufferFloat32Atomics, shaderBufferFloat64AtomicAdd,
        shaderBufferFloat64Atomics, shaderImageFloat32AtomicAdd, shaderImageFloat32Atomics,
        shaderSharedFloat32AtomicAdd, shaderSharedFloat32Atomics, shaderSharedFloat64AtomicAdd,
        shaderSharedFloat64Atomics;
    ["VK_EXT_shader_atomic_float2"]:
        shaderBufferFloat16AtomicAdd, shaderBufferFloat16AtomicMinMax, shaderBufferFloat16Atomics,
        shaderBufferFloat32AtomicMinMax, shaderBufferFloat64AtomicMinMax,
        shaderImageFloat32AtomicMinMax, shaderSharedFloat16AtomicAdd,
        shaderSharedFloat16AtomicMinMax, shaderSharedFloat16Atomics,
        shaderSharedFloat32AtomicMinMax, shaderSharedFloat64AtomicMinMax;
    ["VK_EXT_shader_demote_to_helper_invocation"]: shaderDemoteToHelperInvocation;
    ["VK_EXT_shader_float8"]: shaderFloat8, shaderFloat8CooperativeMatrix;
    ["VK_EXT_shader_image_atomic_int64"]: shaderImageInt64Atomics;
    ["VK_EXT_shader_long_vector"]: longVector;
    ["VK_EXT_shader_replicated_composites"]: shaderReplicatedComposites;
    ["VK_EXT_shader_subgroup_partitioned"]: shaderSubgroupPartitioned;
    ["VK_EXT_shader_tile_image"]:
        shaderTileImageColorReadAccess, shaderTileImageDepthReadAccess,
        shaderTileImageStencilReadAccess;
    ["VK_EXT_shader_uniform_buffer_unsized_array"]: shaderUniformBufferUnsizedArray;
    ["VK_EXT_transform_feedback"]: geometryStreams, transformFeedback;
    ["VK_INTEL_shader_integer_functions2"]: shaderIntegerFunctions2;
    ["VK_KHR_16bit_storage"]:
        storageBuffer16BitAccess, storageInputOutput16, storagePushConstant16,
        uniformAndStorageBuffer16BitAccess;
    ["VK_KHR_8bit_storage"]:
        storageBuffer8BitAccess, storagePushConstant8, uniformAndStorageBuffer8BitAccess;
    ["VK_KHR_buffer_device_address", "VK_EXT_buffer_device_address"]: bufferDeviceAddress;
    ["VK_KHR_compute_shader_derivatives", "VK_NV_compute_shader_derivatives"]:
        computeDerivativeGroupLinear, computeDerivativeGroupQuads;
    ["VK_KHR_cooperative_matrix", "VK_NV_cooperative_matrix"]: cooperativeMatrix;
    ["VK_KHR_dynamic_rendering_local_read"]: dynamicRenderingLocalRead;
    ["VK_KHR_fragment_shader_barycentric", "VK_NV_fragment_shader_barycentric"]:
        fragmentShaderBarycentric;
    ["VK_KHR_fragment_shading_rate"]:
        attachmentFragmentShadingRate, pipelineFragmentShadingRate, primitiveFragmentShadingRate;
    ["VK_KHR_maintenance4"]: maintenance4;
    ["VK_KHR_maintenance5"]: maintenance5;
    ["VK_KHR_maintenance8"]: maintenance8;
    ["VK_KHR_maintenance9"]: maintenance9;
    ["VK_KHR_multiview"]: multiview;
    ["VK_KHR_ray_query"]: rayQuery;
    ["VK_KHR_ray_tracing_maintenance1"]: rayTracingMaintenance1;
    ["VK_KHR_ray_tracing_pipeline"]: rayTracingPipeline, rayTraversalPrimitiveCulling;
    ["VK_KHR_ray_tracing_position_fetch"]: rayTracingPositionFetch;
    ["VK_KHR_shader_atomic_int64"]: shaderBufferInt64Atomics, shaderSharedInt64Atomics;
    ["VK_KHR_shader_bfloat16"]:
        shaderBFloat16CooperativeMatrix, shaderBFloat16DotProduct, shaderBFloat16Type;
    ["VK_KHR_shader_clock"]: shaderDeviceClock, shaderSubgroupClock;
    ["VK_KHR_shader_expect_assume"]: shaderExpectAssume;
    ["VK_KHR_shader_float16_int8"]: shaderFloat16, shaderInt8;
    ["VK_KHR_shader_float_controls2"]: shaderFloatControls2;
    ["VK_KHR_shader_fma"]: shaderFmaFloat16, shaderFmaFloat32, shaderFmaFloat64;
    ["VK_KHR_shader_integer_dot_product"]: shaderIntegerDotProduct;
    ["VK_KHR_shader_maximal_reconvergence"]: shaderMaximalReconvergence;
    ["VK_KHR_shader_quad_control"]: shaderQuadControl;
    ["VK_KHR_shader_relaxed_extended_instruction"]: shaderRelaxedExtendedInstruction;
    ["VK_KHR_shader_subgroup_extended_types"]: shaderSubgroupExtendedTypes;
    ["VK_KHR_shader_subgroup_rotate"]: shaderSubgroupRotate, shaderSubgroupRotateClustered;
    ["VK_KHR_shader_subgroup_uniform_control_flow"]: shaderSubgroupUniformControlFlow;
    ["VK_KHR_shader_terminate_invocation"]: shaderTerminateInvocation;
    ["VK_KHR_shader_untyped_pointers"]: shaderUntypedPointers;
    ["VK_KHR_uniform_buffer_standard_layout"]: uniformBufferStandardLayout;
    ["VK_KHR_variable_pointers"]: variablePointers, variablePointersStorageBuffer;
    ["VK_KHR_vulkan_memory_model"]: vulkanMemoryModel, vulkanMemoryModelDeviceScope;
    ["VK_KHR_workgroup_memory_explicit_layout"]:
        workgroupMemoryExplicitLayout, workgroupMemoryExplicitLayout16BitAccess,
        workgroupMemoryExplicitLayout8BitAccess, workgroupMemoryExplicitLayoutScalarBlockLayout;
    ["VK_KHR_zero_initialize_workgroup_memory"]: shaderZeroInitializeWorkgroupMemory;
    ["VK_NV_cluster_acceleration_structure"]: clusterAccelerationStructure;
    ["VK_NV_cooperative_matrix2"]:
        cooperativeMatrixBlockLoads, cooperativeMatrixConversions,
        cooperativeMatrixPerElementOperations, cooperativeMatrixReductions,
        cooperativeMatrixTensorAddressing, cooperativeMatrixWorkgroupScope;
    ["VK_NV_cooperative_vector"]: cooperativeVector, cooperativeVectorTraining;
    ["VK_NV_push_constant_bank"]: pushConstantBank;
    ["VK_NV_raw_access_chains"]: shaderRawAccessChains;
    ["VK_NV_ray_tracing_linear_swept_spheres"]: linearSweptSpheres, spheres;
    ["VK_NV_ray_tracing_motion_blur"]: rayTracingMotionBlur;
    ["VK_NV_shader_atomic_float16_vector"]: shaderFloat16VectorAtomics;
    ["VK_NV_shader_image_footprint"]: imageFootprint;
    ["VK_NV_shader_sm_builtins"]: shaderSMBuiltins;
    ["VK_NV_shading_rate_image"]: shadingRateImage;
    ["VK_QCOM_image_processing"]: textureBlockMatch, textureBoxFilter, textureSampleWeighted;
    ["VK_QCOM_image_processing2"]: textureBlockMatch2;
    ["VK_QCOM_tile_shading"]: tileShading;
}
