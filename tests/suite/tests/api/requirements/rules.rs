//! Each rule, with all that a shader then needs, so that a needless name fails as a missing one does.

use super::{compile, needs};

const COMPUTE: &str = "-T cs_6_6 -fspv-target-env=vulkan1.3";
const PIXEL: &str = "-T ps_6_6 -fspv-target-env=vulkan1.3";

/// The needs of a compute shader, in which `i` is unknown and `result` takes a value.
fn of_compute(declarations: &str, body: &str, flags: &str) -> String {
    let source = format!(
        "RWStructuredBuffer<float4> results;
        {declarations}
        [numthreads(8, 1, 1)] void main(uint i : SV_DispatchThreadID) {{
            float4 result = 0; {body}; results[i] = result;
        }}"
    );
    needs(&source, &format!("{COMPUTE} {flags}"))
}

/// The needs of a pixel shader of the same form.
fn of_pixel(declarations: &str, body: &str, flags: &str) -> String {
    let source = format!(
        "{declarations}
        float4 main(uint i : I) : SV_Target {{ float4 result = 0; {body}; return result; }}"
    );
    needs(&source, &format!("{PIXEL} {flags}"))
}

#[test]
fn an_index_into_descriptors_needs_the_features_of_their_kind() {
    let kinds = [
        ("ConstantBuffer<Data>", "@.value", "UniformBuffer"),
        ("StructuredBuffer<float4>", "@[i]", "StorageBuffer"),
        ("ByteAddressBuffer", "@.Load(i)", "StorageBuffer"),
        ("TextureBuffer<Data>", "@.value", "StorageBuffer"),
        ("Texture1D", "@[i]", "SampledImage"),
        ("SamplerState", "image.SampleLevel(@, 0, 0)", "SampledImage"),
        ("vk::SampledTexture2D<float4>", "@.SampleLevel(0, 0)", "SampledImage"),
        ("RWTexture1D<float4>", "@[i]", "StorageImage"),
        ("Buffer<float4>", "@[i]", "UniformTexelBuffer"),
        ("RWBuffer<float4>", "@[i]", "StorageTexelBuffer"),
    ];
    for (ty, access, kind) in kinds {
        let declarations = format!(
            "struct Data {{ float4 value; }}; Texture2D image; {ty} all[4];
            [[vk::constant_id(0)]] const uint chosen = 1;"
        );
        let with = |index: &str, flags| {
            let body = format!("result = {}", access.replace('@', &format!("all[{index}]")));
            of_compute(&declarations, &body, flags)
        };
        let dynamic = format!("shader{kind}ArrayDynamicIndexing");
        assert_eq!(with("1", ""), "", "{ty}");
        assert_eq!(with("chosen", ""), "", "{ty}");
        assert_eq!(with("i", ""), dynamic, "{ty}");
        let both = format!("{dynamic} shader{kind}ArrayNonUniformIndexing");
        assert_eq!(with("NonUniformResourceIndex(i)", ""), both, "{ty}");
        let extension = if kind.contains("Texel") { " VK_EXT_descriptor_indexing" } else { "" };
        assert_eq!(with("i", "-fspv-target-env=vulkan1.0"), dynamic + extension, "{ty}");
    }
    let attachments = "[[vk::input_attachment_index(0)]] SubpassInput all[2];";
    let found = of_pixel(attachments, "result = all[i].SubpassLoad()", "");
    assert_eq!(found, "shaderInputAttachmentArrayDynamicIndexing");
}

#[test]
fn heaps_need_what_their_form_does() {
    let texture = "Texture1D image = ResourceDescriptorHeap[i]; result = image[0]";
    let both = format!(
        "{texture}; ByteAddressBuffer bytes = ResourceDescriptorHeap[0]; result += bytes.Load(0)"
    );
    assert_eq!(
        of_compute("", texture, ""),
        "runtimeDescriptorArray shaderSampledImageArrayDynamicIndexing"
    );
    assert_eq!(
        of_compute("", &both, ""),
        "mutableDescriptorType runtimeDescriptorArray shaderSampledImageArrayDynamicIndexing \
         VK_EXT_mutable_descriptor_type"
    );
    assert_eq!(
        of_compute("", &both, "-fspv-use-descriptor-heap"),
        "descriptorHeap shaderUntypedPointers VK_EXT_descriptor_heap VK_KHR_shader_untyped_pointers"
    );
    let own =
        "[[vk::binding(0, 1)]] Texture1D images[]; [[vk::binding(0, 1)]] Buffer<float4> tables[];";
    assert!(of_compute(own, "result = images[0][0] + tables[1][0]", "").starts_with("mutable"));
}

#[test]
fn atomics_need_the_feature_of_their_memory_width_and_operation() {
    let declarations = "RWByteAddressBuffer bytes; RWStructuredBuffer<float> floats;
        RWStructuredBuffer<int64_t> longs; RWTexture1D<float> floatImage; RWTexture1D<uint64_t> longImage;
        groupshared float sharedFloat; groupshared int64_t sharedLong;
        [[vk::ext_capability(6033)]] [[vk::ext_instruction(6035)]]
        float add([[vk::ext_reference]] float place, uint scope, uint semantics, float value);
        [[vk::ext_capability(5612)]] [[vk::ext_instruction(5614)]]
        float least([[vk::ext_reference]] float place, uint scope, uint semantics, float value);";
    let cases = [
        ("bytes.InterlockedExchangeFloat(0, 1.0, result.x)", ""),
        ("bytes.InterlockedCompareStoreFloatBitwise(0, 1.0, 2.0)", ""),
        (
            "InterlockedExchange(floats[0], 1.0, result.x)",
            "shaderBufferFloat32Atomics VK_EXT_shader_atomic_float",
        ),
        (
            "InterlockedExchange(sharedFloat, 1.0, result.x)",
            "shaderSharedFloat32Atomics VK_EXT_shader_atomic_float",
        ),
        (
            "InterlockedExchange(floatImage[0], 1.0, result.x)",
            "shaderImageFloat32Atomics VK_EXT_shader_atomic_float",
        ),
        ("add(sharedFloat, 2, 0, 1.0)", "shaderSharedFloat32AtomicAdd VK_EXT_shader_atomic_float"),
        (
            "least(floats[0], 1, 0, 1.0)",
            "shaderBufferFloat32AtomicMinMax VK_EXT_shader_atomic_float2",
        ),
        ("InterlockedAdd(longs[0], 1)", "shaderBufferInt64Atomics shaderInt64"),
        ("InterlockedAdd(sharedLong, 1)", "shaderInt64 shaderSharedInt64Atomics"),
        (
            "InterlockedAdd(longImage[0], 1)",
            "shaderImageInt64Atomics shaderInt64 VK_EXT_shader_image_atomic_int64",
        ),
    ];
    for (body, expected) in cases {
        assert_eq!(of_compute(declarations, body, ""), expected, "{body}");
    }
}

#[test]
fn a_graphics_stage_needs_a_feature_to_write() {
    let declarations = "StructuredBuffer<float4> readable; RWStructuredBuffer<float4> writable;
        vk::BufferPointer<float4> pointer; [noinline] void store(uint i) { writable[i] = 1; }";
    let cases = [
        ("result = readable[i]", "", false),
        ("result = readable[i]", "-fspv-target-env=vulkan1.0", false),
        ("result = writable[i]", "", true),
        ("store(i)", "-fspv-target-env=vulkan1.0", true),
        ("result = pointer.Get()", "", false),
        ("pointer.Get() = 1", "", true),
        (
            "RWBuffer<uint> b = ResourceDescriptorHeap[0]; b[0] = 1",
            "-fspv-use-descriptor-heap",
            true,
        ),
        (
            "Buffer<uint> b = ResourceDescriptorHeap[0]; result = b[0]",
            "-fspv-use-descriptor-heap",
            false,
        ),
    ];
    for (body, flags, writes) in cases {
        let found = of_pixel(declarations, body, flags);
        assert_eq!(found.contains("fragmentStoresAndAtomics"), writes, "{body}");
    }
    let library = r#"RWBuffer<uint> counts;
        [shader("vertex")] float4 vertex() : SV_Position { return counts[0]++; }
        [shader("pixel")] float4 pixel() : SV_Target { return 1; }"#;
    assert_eq!(needs(library, "-T lib_6_6"), "vertexPipelineStoresAndAtomics");
}

#[test]
fn ray_flags_need_culling_if_they_may_skip_primitives() {
    let cases = [
        ("flags = RAY_FLAG_FORCE_OPAQUE", false),
        ("flags = RAY_FLAG_SKIP_TRIANGLES", true),
        ("[branch] if (unknown) flags = RAY_FLAG_FORCE_OPAQUE", false),
        ("[branch] if (unknown) flags = RAY_FLAG_SKIP_TRIANGLES", true),
        ("for (uint i = 0; i < unknown; i++) flags ^= i > 2 ? 1 : 4", false),
        ("for (uint i = 0; i < unknown; i++) flags |= i > 2 ? 1 : 0x200", true),
        ("flags = unknown", true),
        ("flags = unknown & 0xff", false),
        ("flags = (unknown & 1) << 2", false),
        ("flags = (unknown & 1) << 8", true),
        ("flags = specialized", true),
    ];
    let trace = |statement: &str, flags: &str| {
        let source = format!(
            r#"RaytracingAccelerationStructure scene; uint unknown; struct Payload {{ uint hits; }};
            [[vk::constant_id(0)]] const uint specialized = 0;
            [shader("raygeneration")] void main() {{
                uint flags = 0; {statement};
                Payload payload = {{ 0 }};
                TraceRay(scene, flags, 0xff, 0, 0, 0, (RayDesc)0, payload);
            }}"#
        );
        needs(&source, &format!("-T lib_6_6 -fspv-target-env=vulkan1.2 {flags}"))
    };
    for (statement, may_skip) in cases {
        let culling = if may_skip { " rayTraversalPrimitiveCulling" } else { "" };
        let expected = format!("rayTracingPipeline{culling} VK_KHR_ray_tracing_pipeline");
        for level in ["-O0", "-O3"] {
            assert_eq!(trace(statement, level), expected, "{statement} {level}");
        }
    }
    assert!(trace("[branch] if (unknown) flags = 0x400", "").contains("VK_EXT_opacity_micromap"));
    let query =
        "RayQuery<RAY_FLAG_SKIP_TRIANGLES> query; query.TraceRayInline(scene, i, 1, (RayDesc)0);
        result = query.Proceed()";
    assert_eq!(
        of_compute("RaytracingAccelerationStructure scene;", query, ""),
        "rayQuery VK_KHR_ray_query"
    );
}

#[test]
fn instructions_need_features_by_their_operands() {
    let declarations = "Texture2D image; SamplerState filter;
        [[vk::ext_capability(64)]] [[vk::ext_instruction(337)]] uint broadcast(uint scope, uint value, uint lane);
        [[vk::ext_capability(6026)]] [[vk::ext_instruction(4431)]]
        uint rotate(uint scope, uint value, uint delta, uint cluster);";
    let cases = [
        ("WaveActiveSum(i)", ""),
        ("WaveActiveSum((double)i)", "shaderFloat64"),
        ("WaveActiveAllEqual((half)i)", "shaderFloat16 shaderSubgroupExtendedTypes"),
        ("WaveActiveSum((int64_t)i)", "shaderInt64 shaderSubgroupExtendedTypes"),
        ("vk::ReadClock(vk::DeviceScope)", "shaderDeviceClock shaderInt64 VK_KHR_shader_clock"),
        ("vk::ReadClock(vk::SubgroupScope)", "shaderInt64 shaderSubgroupClock VK_KHR_shader_clock"),
        ("broadcast(3, i, 1)", ""),
        ("broadcast(3, i, i)", "subgroupBroadcastDynamicId"),
        (
            "rotate(3, i, 1, 4)",
            "shaderSubgroupRotate shaderSubgroupRotateClustered VK_KHR_shader_subgroup_rotate",
        ),
        ("image.Gather(filter, 0, int2(1, 1))", ""),
        ("image.Gather(filter, 0, int2(i, i))", "shaderImageGatherExtended"),
    ];
    for (value, expected) in cases {
        let found = of_compute(declarations, &format!("result = {value}"), "-enable-16bit-types");
        assert_eq!(found, expected, "{value}");
    }
}

#[test]
fn the_target_decides_what_is_needed() {
    let sized = "[[vk::constant_id(0)]] const uint n = 8; [numthreads(n, 1, 1)] void main() {}";
    let unformatted =
        "RWTexture1D<float3> image; [numthreads(1, 1, 1)] void main() { image[0] = image[1]; }";
    let based =
        r#"float4 main([[vk::builtin("BaseVertex")]] int base : B) : SV_Position { return base; }"#;
    let layered = "uint main() : SV_RenderTargetArrayIndex { return 1; }";
    let viewed = "float4 main(uint view : SV_ViewID) : SV_Position { return view; }";
    let cases = [
        (sized, "cs", "1.2", ""),
        (sized, "cs", "1.3", "maintenance4"),
        (
            unformatted,
            "cs",
            "1.2",
            "shaderStorageImageReadWithoutFormat shaderStorageImageWriteWithoutFormat",
        ),
        (unformatted, "cs", "1.3", ""),
        (based, "vs", "1.0", "VK_KHR_shader_draw_parameters"),
        (based, "vs", "1.1", "shaderDrawParameters"),
        (layered, "vs", "1.1", "VK_EXT_shader_viewport_index_layer"),
        (layered, "vs", "1.2", "shaderOutputLayer"),
        (viewed, "vs", "1.0", "multiview VK_KHR_multiview"),
        (viewed, "vs", "1.1spirv1.4", "multiview VK_KHR_spirv_1_4"),
    ];
    for (source, stage, target, expected) in cases {
        let flags = format!("-T {stage}_6_6 -fspv-target-env=vulkan{target}");
        assert_eq!(needs(source, &flags), expected, "{source} {target}");
    }
    let universal = compile(sized, "-T cs_6_6 -fspv-target-env=universal1.5");
    assert_eq!(universal.reflection().requirements.vulkan_version, (1, 2));
}

#[test]
fn stages_and_their_variables_need_features() {
    let mesh = "struct Vertex { float4 at : SV_Position; }; struct Primitive { uint rate : SV_ShadingRate; };
        [outputtopology(\"triangle\")] [numthreads(1, 1, 1)]
        void main(out vertices Vertex v[3], out indices uint3 i[1], out primitives Primitive p[1]) {
            SetMeshOutputCounts(3, 1); p[0].rate = 1;
        }";
    let geometry = r#"struct Point { [[vk::builtin("PointSize")]] float size : SIZE; };
        [maxvertexcount(1)] void main(point float4 at[1] : AT, inout PointStream<Point> points) {
            points.Append((Point)1);
        }"#;
    let blended = "void main([[vk::location(0), vk::index(0)]] out float4 a : SV_Target0,
        [[vk::location(0), vk::index(1)]] out float4 b : SV_Target1) { a = b = 1; }";
    let task = "struct Payload { uint n; }; groupshared Payload payload;
        [numthreads(1, 1, 1)] void main() { DispatchMesh(1, 1, 1, payload); }";
    let cases = [
        (
            "ms",
            mesh,
            "meshShader primitiveFragmentShadingRate primitiveFragmentShadingRateMeshShader \
             VK_EXT_mesh_shader VK_KHR_fragment_shading_rate",
        ),
        ("as", task, "taskShader VK_EXT_mesh_shader"),
        ("gs", geometry, "geometryShader shaderTessellationAndGeometryPointSize"),
        (
            "vs",
            "uint main() : SV_ShadingRate { return 1; }",
            "primitiveFragmentShadingRate VK_KHR_fragment_shading_rate",
        ),
        (
            "ps",
            "uint main(uint r : SV_ShadingRate) : SV_Target { return r; }",
            "pipelineFragmentShadingRate VK_KHR_fragment_shading_rate",
        ),
        ("ps", "float main(sample float x : X) : SV_Target { return x; }", "sampleRateShading"),
        ("ps", blended, "dualSrcBlend"),
    ];
    for (stage, source, expected) in cases {
        assert_eq!(needs(source, &format!("-T {stage}_6_6 -fspv-target-env=vulkan1.3")), expected);
    }
    assert_eq!(needs(task, "-T as_6_6"), "taskShader VK_NV_mesh_shader");
}

#[test]
fn inline_spirv_gets_no_guessed_name() {
    let declaring = |attribute: &str| {
        let source = format!("[[vk::{attribute}]] [numthreads(1, 1, 1)] void main() {{}}");
        compile(&source, &format!("{COMPUTE} -Vd")).reflection().requirements.clone()
    };
    let wrap = declaring(r#"ext_extension("SPV_KHR_no_integer_wrap_decoration")"#);
    assert_eq!(wrap.device_extensions, [""; 0]);
    assert_eq!(wrap.unregistered, ["SPV_KHR_no_integer_wrap_decoration"]);
    let builtins = declaring(r#"ext_extension("SPV_ARM_core_builtins")"#);
    assert_eq!(builtins.device_extensions, ["VK_ARM_shader_core_builtins"]);
    let multiprocessors = declaring("ext_capability(5373)");
    assert_eq!(multiprocessors.features, ["shaderSMBuiltins"]);
    assert_eq!(multiprocessors.device_extensions, ["VK_NV_shader_sm_builtins"]);
    assert_eq!(declaring("ext_capability(60000)").unregistered, ["60000"]);
}

#[test]
fn long_vectors_need_something_only_as_those_of_their_extension() {
    let declarations = "struct Row { float first; vector<float, 7> rest; };
        StructuredBuffer<Row> rows;";
    let with = |flags: &str| {
        of_compute(declarations, "result = dot(rows[i].rest, 2)", &format!("-T cs_6_9 {flags}"))
    };
    assert_eq!(with(""), "");
    assert_eq!(with("-fspv-extension=SPV_EXT_long_vector"), "longVector VK_EXT_shader_long_vector");
}

#[test]
fn the_newer_ray_features_need_their_extensions() {
    let needs_of = |body: &str, flags: &str| {
        let source = format!(
            "RaytracingAccelerationStructure scene; RWStructuredBuffer<float> results;
            static const RayDesc ray = (RayDesc)0;
            [shader(\"raygeneration\")] void main() {{ {body}; }}"
        );
        let all = needs(&source, &format!("-T lib_6_10 -fspv-target-env=vulkan1.3 {flags}"));
        let is_common = |name: &str| {
            ["rayTracingPipeline", "VK_KHR_ray_tracing_pipeline", "rayQuery", "VK_KHR_ray_query"]
                .contains(&name)
                || name.contains("cceleration")
        };
        Vec::from_iter(all.split(' ').filter(|name| !is_common(name))).join(" ")
    };
    let (feature, extension) =
        ("rayTracingInvocationReorder", "VK_EXT_ray_tracing_invocation_reorder");
    assert_eq!(needs_of("dx::MaybeReorderThread(1, 1)", ""), format!("{feature} {extension}"));
    let of_hit =
        |method| needs_of(&format!("results[0] = dx::HitObject::MakeMiss(0, 0, ray).{method}"), "");
    assert_eq!(
        of_hit("LoadLocalRootTableConstant(0)"),
        format!("bufferDeviceAddress {feature} {extension}")
    );
    assert_eq!(
        of_hit("TriangleObjectPositions().p0.x"),
        format!("{feature} rayTracingPositionFetch {extension} VK_KHR_ray_tracing_position_fetch")
    );
    let query = "RayQuery<0x400, 1> query; query.TraceRayInline(scene, 0, 1, ray)";
    assert_eq!(needs_of(query, ""), "VK_EXT_opacity_micromap");
}
