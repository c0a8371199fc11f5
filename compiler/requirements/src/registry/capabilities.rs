//! What enables each SPIR-V capability: the registry's `spirvcapabilities`.

use spirv::Capability;

use super::{Feature, Version};

/// One way to enable a capability. A device property stands as the version or extension that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enabler {
    /// This version of Vulkan, or a later one.
    Core(Version),
    /// A device extension.
    Extension(&'static str),
    /// A device feature.
    Feature(Feature),
}

/// The ways of which any one is enough, the preferred one first. There are none if Vulkan lacks it.
pub fn enablers(capability: Capability) -> &'static [Enabler] {
    use Capability::*;
    use Enabler::{Core, Extension, Feature};

    use super::Feature::*;
    match capability {
        Matrix
        | Shader
        | InputAttachment
        | Sampled1D
        | Image1D
        | SampledBuffer
        | ImageBuffer
        | ImageQuery
        | DerivativeControl
        | StorageImageExtendedFormats => &[Core((1, 0))],
        Geometry => &[Feature(geometryShader)],
        Tessellation => &[Feature(tessellationShader)],
        Float64 => &[Feature(shaderFloat64)],
        Int64 => &[Feature(shaderInt64)],
        Int64Atomics => &[
            Feature(shaderBufferInt64Atomics),
            Feature(shaderSharedInt64Atomics),
            Feature(shaderImageInt64Atomics),
        ],
        AtomicFloat16AddEXT => {
            &[Feature(shaderBufferFloat16AtomicAdd), Feature(shaderSharedFloat16AtomicAdd)]
        }
        AtomicFloat32AddEXT => &[
            Feature(shaderBufferFloat32AtomicAdd),
            Feature(shaderSharedFloat32AtomicAdd),
            Feature(shaderImageFloat32AtomicAdd),
        ],
        AtomicFloat64AddEXT => {
            &[Feature(shaderBufferFloat64AtomicAdd), Feature(shaderSharedFloat64AtomicAdd)]
        }
        AtomicFloat16MinMaxEXT => {
            &[Feature(shaderBufferFloat16AtomicMinMax), Feature(shaderSharedFloat16AtomicMinMax)]
        }
        AtomicFloat32MinMaxEXT => &[
            Feature(shaderBufferFloat32AtomicMinMax),
            Feature(shaderSharedFloat32AtomicMinMax),
            Feature(shaderImageFloat32AtomicMinMax),
        ],
        AtomicFloat64MinMaxEXT => {
            &[Feature(shaderBufferFloat64AtomicMinMax), Feature(shaderSharedFloat64AtomicMinMax)]
        }
        AtomicFloat16VectorNV => &[Feature(shaderFloat16VectorAtomics)],
        Int64ImageEXT => &[Feature(shaderImageInt64Atomics)],
        Int16 => &[Feature(shaderInt16)],
        TessellationPointSize | GeometryPointSize => {
            &[Feature(shaderTessellationAndGeometryPointSize)]
        }
        ImageGatherExtended => &[Feature(shaderImageGatherExtended)],
        StorageImageMultisample | ImageMSArray => &[Feature(shaderStorageImageMultisample)],
        UniformBufferArrayDynamicIndexing => &[Feature(shaderUniformBufferArrayDynamicIndexing)],
        SampledImageArrayDynamicIndexing => &[Feature(shaderSampledImageArrayDynamicIndexing)],
        StorageBufferArrayDynamicIndexing => &[Feature(shaderStorageBufferArrayDynamicIndexing)],
        StorageImageArrayDynamicIndexing => &[Feature(shaderStorageImageArrayDynamicIndexing)],
        ClipDistance => &[Feature(shaderClipDistance)],
        CullDistance => &[Feature(shaderCullDistance)],
        ImageCubeArray | SampledCubeArray => &[Feature(imageCubeArray)],
        SampleRateShading | InterpolationFunction => &[Feature(sampleRateShading)],
        SparseResidency => &[Feature(shaderResourceResidency)],
        MinLod => &[Feature(shaderResourceMinLod)],
        StorageImageReadWithoutFormat => &[
            Feature(shaderStorageImageReadWithoutFormat),
            Extension("VK_KHR_format_feature_flags2"),
            Core((1, 3)),
        ],
        StorageImageWriteWithoutFormat => &[
            Feature(shaderStorageImageWriteWithoutFormat),
            Extension("VK_KHR_format_feature_flags2"),
            Core((1, 3)),
        ],
        MultiViewport => &[Feature(multiViewport)],
        DrawParameters => {
            &[Feature(shaderDrawParameters), Extension("VK_KHR_shader_draw_parameters")]
        }
        MultiView => &[Feature(multiview)],
        DeviceGroup => &[Extension("VK_KHR_device_group"), Core((1, 1))],
        VariablePointersStorageBuffer => &[Feature(variablePointersStorageBuffer)],
        VariablePointers => &[Feature(variablePointers)],
        ShaderClockKHR => &[Extension("VK_KHR_shader_clock")],
        StencilExportEXT => &[Extension("VK_EXT_shader_stencil_export")],
        SubgroupBallotKHR => &[Extension("VK_EXT_shader_subgroup_ballot")],
        SubgroupVoteKHR => &[Extension("VK_EXT_shader_subgroup_vote")],
        ImageReadWriteLodAMD => &[Extension("VK_AMD_shader_image_load_store_lod")],
        ImageGatherBiasLodAMD => &[Extension("VK_AMD_texture_gather_bias_lod")],
        FragmentMaskAMD => &[Extension("VK_AMD_shader_fragment_mask")],
        SampleMaskOverrideCoverageNV => &[Extension("VK_NV_sample_mask_override_coverage")],
        GeometryShaderPassthroughNV => &[Extension("VK_NV_geometry_shader_passthrough")],
        ShaderViewportIndex => &[Feature(shaderOutputViewportIndex)],
        ShaderLayer => &[Feature(shaderOutputLayer)],
        ShaderViewportIndexLayerEXT => {
            &[Extension("VK_EXT_shader_viewport_index_layer"), Extension("VK_NV_viewport_array2")]
        }
        ShaderViewportMaskNV => &[Extension("VK_NV_viewport_array2")],
        PerViewAttributesNV => &[Extension("VK_NVX_multiview_per_view_attributes")],
        StorageBuffer16BitAccess => &[Feature(storageBuffer16BitAccess)],
        UniformAndStorageBuffer16BitAccess => &[Feature(uniformAndStorageBuffer16BitAccess)],
        StoragePushConstant16 => &[Feature(storagePushConstant16)],
        StorageInputOutput16 => &[Feature(storageInputOutput16)],
        GroupNonUniform
        | GroupNonUniformVote
        | GroupNonUniformArithmetic
        | GroupNonUniformBallot
        | GroupNonUniformShuffle
        | GroupNonUniformShuffleRelative
        | GroupNonUniformClustered
        | GroupNonUniformQuad => &[Core((1, 1))],
        GroupNonUniformPartitionedEXT => {
            &[Feature(shaderSubgroupPartitioned), Extension("VK_NV_shader_subgroup_partitioned")]
        }
        SampleMaskPostDepthCoverage => &[Extension("VK_EXT_post_depth_coverage")],
        ShaderNonUniform => &[Extension("VK_EXT_descriptor_indexing"), Core((1, 2))],
        RuntimeDescriptorArray => &[Feature(runtimeDescriptorArray)],
        InputAttachmentArrayDynamicIndexing => {
            &[Feature(shaderInputAttachmentArrayDynamicIndexing)]
        }
        UniformTexelBufferArrayDynamicIndexing => {
            &[Feature(shaderUniformTexelBufferArrayDynamicIndexing)]
        }
        StorageTexelBufferArrayDynamicIndexing => {
            &[Feature(shaderStorageTexelBufferArrayDynamicIndexing)]
        }
        UniformBufferArrayNonUniformIndexing => {
            &[Feature(shaderUniformBufferArrayNonUniformIndexing)]
        }
        SampledImageArrayNonUniformIndexing => {
            &[Feature(shaderSampledImageArrayNonUniformIndexing)]
        }
        StorageBufferArrayNonUniformIndexing => {
            &[Feature(shaderStorageBufferArrayNonUniformIndexing)]
        }
        StorageImageArrayNonUniformIndexing => {
            &[Feature(shaderStorageImageArrayNonUniformIndexing)]
        }
        InputAttachmentArrayNonUniformIndexing => {
            &[Feature(shaderInputAttachmentArrayNonUniformIndexing)]
        }
        UniformTexelBufferArrayNonUniformIndexing => {
            &[Feature(shaderUniformTexelBufferArrayNonUniformIndexing)]
        }
        StorageTexelBufferArrayNonUniformIndexing => {
            &[Feature(shaderStorageTexelBufferArrayNonUniformIndexing)]
        }
        FragmentFullyCoveredEXT => &[Extension("VK_EXT_conservative_rasterization")],
        Float16 => &[Feature(shaderFloat16), Extension("VK_AMD_gpu_shader_half_float")],
        Int8 => &[Feature(shaderInt8)],
        StorageBuffer8BitAccess => &[Feature(storageBuffer8BitAccess)],
        UniformAndStorageBuffer8BitAccess => &[Feature(uniformAndStorageBuffer8BitAccess)],
        StoragePushConstant8 => &[Feature(storagePushConstant8)],
        VulkanMemoryModel => &[Feature(vulkanMemoryModel)],
        VulkanMemoryModelDeviceScope => &[Feature(vulkanMemoryModelDeviceScope)],
        DenormPreserve
        | DenormFlushToZero
        | SignedZeroInfNanPreserve
        | RoundingModeRTE
        | RoundingModeRTZ => &[Extension("VK_KHR_shader_float_controls"), Core((1, 2))],
        ComputeDerivativeGroupQuadsKHR => &[Feature(computeDerivativeGroupQuads)],
        ComputeDerivativeGroupLinearKHR => &[Feature(computeDerivativeGroupLinear)],
        ImageFootprintNV => &[Feature(imageFootprint)],
        MeshShadingNV => &[Extension("VK_NV_mesh_shader")],
        RayTracingKHR => &[Feature(rayTracingPipeline)],
        RayQueryKHR => &[Feature(rayQuery)],
        RayTraversalPrimitiveCullingKHR => {
            &[Feature(rayTraversalPrimitiveCulling), Feature(rayQuery)]
        }
        RayCullMaskKHR => &[Feature(rayTracingMaintenance1)],
        RayTracingNV => &[Extension("VK_NV_ray_tracing")],
        RayTracingMotionBlurNV => &[Feature(rayTracingMotionBlur)],
        TransformFeedback => &[Feature(transformFeedback)],
        GeometryStreams => &[Feature(geometryStreams)],
        FragmentDensityEXT => &[Feature(fragmentDensityMap), Feature(shadingRateImage)],
        PhysicalStorageBufferAddresses => &[Feature(bufferDeviceAddress)],
        CooperativeMatrixNV | CooperativeMatrixKHR => &[Feature(cooperativeMatrix)],
        IntegerFunctions2INTEL => &[Feature(shaderIntegerFunctions2)],
        ShaderSMBuiltinsNV => &[Feature(shaderSMBuiltins)],
        FragmentShaderSampleInterlockEXT => &[Feature(fragmentShaderSampleInterlock)],
        FragmentShaderPixelInterlockEXT => &[Feature(fragmentShaderPixelInterlock)],
        FragmentShaderShadingRateInterlockEXT => {
            &[Feature(fragmentShaderShadingRateInterlock), Feature(shadingRateImage)]
        }
        DemoteToHelperInvocation => &[Feature(shaderDemoteToHelperInvocation)],
        FragmentShadingRateKHR => &[
            Feature(pipelineFragmentShadingRate),
            Feature(primitiveFragmentShadingRate),
            Feature(attachmentFragmentShadingRate),
        ],
        WorkgroupMemoryExplicitLayoutKHR => &[Feature(workgroupMemoryExplicitLayout)],
        WorkgroupMemoryExplicitLayout8BitAccessKHR => {
            &[Feature(workgroupMemoryExplicitLayout8BitAccess)]
        }
        WorkgroupMemoryExplicitLayout16BitAccessKHR => {
            &[Feature(workgroupMemoryExplicitLayout16BitAccess)]
        }
        DotProductInputAll | DotProductInput4x8Bit | DotProductInput4x8BitPacked | DotProduct => {
            &[Feature(shaderIntegerDotProduct)]
        }
        FragmentBarycentricKHR => &[Feature(fragmentShaderBarycentric)],
        TextureSampleWeightedQCOM => &[Feature(textureSampleWeighted)],
        TextureBoxFilterQCOM => &[Feature(textureBoxFilter)],
        TextureBlockMatchQCOM => &[Feature(textureBlockMatch)],
        TextureBlockMatch2QCOM => &[Feature(textureBlockMatch2)],
        MeshShadingEXT => &[Extension("VK_EXT_mesh_shader")],
        RayTracingOpacityMicromapEXT => &[Extension("VK_EXT_opacity_micromap")],
        CoreBuiltinsARM => &[Feature(shaderCoreBuiltins)],
        ShaderInvocationReorderNV => &[Extension("VK_NV_ray_tracing_invocation_reorder")],
        RayTracingPositionFetchKHR | RayQueryPositionFetchKHR => {
            &[Feature(rayTracingPositionFetch)]
        }
        TileImageColorReadAccessEXT => &[Feature(shaderTileImageColorReadAccess)],
        TileImageDepthReadAccessEXT => &[Feature(shaderTileImageDepthReadAccess)],
        TileImageStencilReadAccessEXT => &[Feature(shaderTileImageStencilReadAccess)],
        ShaderEnqueueAMDX => &[Feature(shaderEnqueue)],
        GroupNonUniformRotateKHR => &[Feature(shaderSubgroupRotate)],
        ExpectAssumeKHR => &[Feature(shaderExpectAssume)],
        FloatControls2 => &[Feature(shaderFloatControls2)],
        QuadControlKHR => &[Feature(shaderQuadControl)],
        BFloat16TypeKHR => &[Feature(shaderBFloat16Type)],
        BFloat16DotProductKHR => &[Feature(shaderBFloat16DotProduct)],
        BFloat16CooperativeMatrixKHR => &[Feature(shaderBFloat16CooperativeMatrix)],
        RawAccessChainsNV => &[Feature(shaderRawAccessChains)],
        ReplicatedCompositesEXT => &[Feature(shaderReplicatedComposites)],
        TensorAddressingNV | CooperativeMatrixTensorAddressingNV => {
            &[Feature(cooperativeMatrixTensorAddressing)]
        }
        CooperativeMatrixReductionsNV => &[Feature(cooperativeMatrixReductions)],
        CooperativeMatrixConversionsNV => &[Feature(cooperativeMatrixConversions)],
        CooperativeMatrixPerElementOperationsNV => {
            &[Feature(cooperativeMatrixPerElementOperations)]
        }
        CooperativeMatrixBlockLoadsNV => &[Feature(cooperativeMatrixBlockLoads)],
        RayTracingSpheresGeometryNV => &[Feature(spheres)],
        RayTracingLinearSweptSpheresGeometryNV => &[Feature(linearSweptSpheres)],
        RayTracingClusterAccelerationStructureNV => &[Feature(clusterAccelerationStructure)],
        CooperativeVectorNV => &[Feature(cooperativeVector)],
        CooperativeVectorTrainingNV => &[Feature(cooperativeVectorTraining)],
        PushConstantBanksNV => &[Feature(pushConstantBank)],
        ShaderInvocationReorderEXT => &[Extension("VK_EXT_ray_tracing_invocation_reorder")],
        TileShadingQCOM => &[Feature(tileShading)],
        TensorsARM => &[Feature(shaderTensorAccess)],
        StorageTensorArrayDynamicIndexingARM => &[Feature(shaderStorageTensorArrayDynamicIndexing)],
        StorageTensorArrayNonUniformIndexingARM => {
            &[Feature(shaderStorageTensorArrayNonUniformIndexing)]
        }
        Float8EXT => &[Feature(shaderFloat8)],
        Float8CooperativeMatrixEXT => &[Feature(shaderFloat8CooperativeMatrix)],
        GraphARM => &[Feature(dataGraph)],
        UntypedPointersKHR => &[Feature(shaderUntypedPointers)],
        FMAKHR => {
            &[Feature(shaderFmaFloat16), Feature(shaderFmaFloat32), Feature(shaderFmaFloat64)]
        }
        Shader64BitIndexingEXT => &[Feature(shader64BitIndexing)],
        LongVectorEXT => &[Feature(longVector)],
        DescriptorHeapEXT => &[Feature(descriptorHeap)],
        _ => &[],
    }
}
