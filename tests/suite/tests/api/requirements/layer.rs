//! The execution tests show that what reflection asks for is enough. This shows that they could fail.

use anyhow::Result;
use shader_run::Adapter;
use shader_run::pipeline::Pipeline;

const PIPELINE: &str = "
Shaders: [{ Stage: Compute, Entry: main }]
Buffers: [{ Name: Data, Format: Words, Data: 0*16 }]
DescriptorSets: [{ Resources: [{ Name: Data, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 0 } }] }]
";

#[test]
fn a_withheld_need_gets_a_message() -> Result<()> {
    if hlslc_suite::gpu().is_none() || !hlslc_suite::has_validation_layer() {
        return Ok(());
    }
    let (adapter, pipeline) = (Adapter::find(None, true)?, PIPELINE.parse::<Pipeline>()?);
    // What is withheld, the element of `data`, the code, and the rule that is then broken.
    let cases = [
        ("shaderFloat64", "double", "data[0] *= 3", "pCode-08740"),
        ("scalarBlockLayout", "float3", "data[1] = 1", "pCode-08737"),
        ("maintenance4", "uint", "data[0] = 1", "LocalSizeId-06434"),
        (
            "shaderSubgroupExtendedTypes",
            "int64_t",
            "data[0] = WaveActiveSum(data[1])",
            "None-06275",
        ),
        (
            "shaderBufferFloat32Atomics",
            "float",
            "InterlockedExchange(data[0], 1.0, data[1])",
            "None-06284",
        ),
        (
            "shaderSubgroupClock",
            "uint",
            "data[0] = vk::ReadClock(vk::SubgroupScope)",
            "Clock-06267",
        ),
    ];
    for (withheld, element, code, rule) in cases {
        let source = format!(
            "RWStructuredBuffer<{element}> data; [[vk::constant_id(0)]] const uint width = 1;
            [numthreads(width, 1, 1)] void main() {{ {code}; }}"
        );
        let flags = "-T cs_6_6 -fspv-target-env=vulkan1.3 -fvk-use-scalar-layout";
        let modules = [hlslc_suite::compile(&source, flags)?];
        pipeline.run_alone(&adapter, &modules)?;

        let mut needs = pipeline.needs(&modules);
        assert!(needs.remove(withheld), "reflection does not ask for {withheld}");
        let error = pipeline.run(&adapter.open(&needs)?, &modules).err();
        let message = error.map(|error| format!("{error:#}")).unwrap_or_default();
        assert!(message.contains(rule), "without {withheld}: {message}");
    }
    Ok(())
}
