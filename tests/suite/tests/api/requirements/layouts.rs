//! Block layouts. `spirv-val` accepts every module of the tests with only the layouts that its reflection
//! names, so here it remains to show that no more is named than needed.

use super::needs;

const RELAXED: &str = "VK_KHR_relaxed_block_layout";
const STANDARD: &str = "uniformBufferStandardLayout VK_KHR_uniform_buffer_standard_layout";
const SCALAR: &str = "scalarBlockLayout VK_EXT_scalar_block_layout";

#[test]
fn a_buffer_needs_the_least_layout_that_allows_it() {
    let scalar = "-fvk-use-scalar-layout";
    // The members, the flags, and the needs of a constant buffer and of a structured one.
    let cases = [
        ("float4 a; float3 b; float c;", scalar, "", ""),
        ("float a; float3 b;", "", RELAXED, RELAXED),
        ("float a; float3 b;", "-fspv-target-env=vulkan1.1", "", ""),
        ("float a; float3 b;", "-fvk-use-gl-layout", "", ""),
        ("float a; float3 b;", scalar, RELAXED, RELAXED),
        ("float2 a; float3 b; float c[3];", scalar, SCALAR, SCALAR),
        ("float3 a;", scalar, "", SCALAR),
        ("float a[4];", scalar, STANDARD, ""),
        ("float2x2 a;", scalar, STANDARD, ""),
        ("float3x3 a; float3 b;", scalar, SCALAR, SCALAR),
        ("row_major float3x4 a;", scalar, "", ""),
        ("column_major float3x4 a;", scalar, SCALAR, SCALAR),
        ("float4 a[2]; float4x4 b;", "-fvk-use-dx-layout", "", ""),
        ("float a[2]; float b;", "-fvk-use-dx-layout", STANDARD, ""),
        ("Pair a; Pair b;", scalar, STANDARD, ""),
        ("float a; Pair b; float c;", scalar, SCALAR, SCALAR),
        ("float4 a; [[vk::offset(20)]] float2 b;", "", RELAXED, RELAXED),
    ];
    for (members, flags, uniform, storage) in cases {
        let layout = |declaration: &str| {
            let source = format!(
                "struct Pair {{ float2 both; }}; struct Data {{ {members} }}; {declaration} data;
                [numthreads(1, 1, 1)] void main() {{}}"
            );
            needs(&source, &format!("-T cs_6_6 -fspv-preserve-bindings {flags}"))
        };
        assert_eq!(layout("ConstantBuffer<Data>"), uniform, "{members} {flags}");
        assert_eq!(layout("StructuredBuffer<Data>"), storage, "{members} {flags}");
    }
}

#[test]
fn only_memory_that_the_module_has_counts() {
    let declarations = "struct Loose { float2 a; float3 b; }; StructuredBuffer<Loose> unused;
        RWByteAddressBuffer bytes; uint64_t address;";
    let layout = |value: &str| {
        let source = format!(
            "{declarations} [numthreads(1, 1, 1)] void main() {{ bytes.Store(0, {value}); }}"
        );
        needs(&source, "-T cs_6_6 -fvk-use-scalar-layout").contains("scalarBlockLayout")
    };
    assert!(!layout("bytes.Load<Loose>(4).b"));
    assert!(layout("vk::BufferPointer<Loose>(address).Get().b"));
}
