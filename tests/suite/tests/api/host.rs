//! `shader-run`: its programmatic face, and its verdict, on which every execution test rests.

use anyhow::Result;
use hlslc_suite::compile;
use shader_run::pipeline::Pipeline;
use shader_run::{Bindings, Draw, Shader, Stage, TextureLayout};

#[test]
fn a_job_runs_again_on_what_it_left() -> Result<()> {
    let Some(gpu) = hlslc_suite::gpu() else { return Ok(()) };
    let source = "
        struct Push { uint step; };
        [[vk::push_constant]] Push push;
        [[vk::constant_id(7)]] const uint factor = 1;
        RWStructuredBuffer<uint> values;
        [numthreads(1, 1, 1)]
        void main(uint id : SV_DispatchThreadID) { values[id] = values[id] * factor + push.step; }
    ";
    let module = compile(source, "-T cs_6_6")?;
    let values = gpu.buffer(&[1u32, 2])?;
    let bindings = Bindings::new().bind(0, 0, values.storage()).push(&[3u32]);
    let job =
        gpu.prepare_dispatch(&Shader::compute(&module).specialize(7, 10u32), &bindings, [2, 1, 1])?;
    job.run()?;
    job.run()?;
    assert_eq!(values.read::<u32>(), [133, 233]);
    Ok(())
}

#[test]
fn a_draw_has_y_pointing_up() -> Result<()> {
    let Some(gpu) = hlslc_suite::gpu() else { return Ok(()) };
    let source = "
        float4 upper_half(uint id : SV_VertexID) : SV_Position {
            return float4(id == 1 ? 3 : -1, id == 2 ? 2 : 0, 0, 1);
        }
        uint seven() : SV_Target { return 7; }
    ";
    let vertex = compile(source, "-T vs_6_6 -E upper_half")?;
    let pixel = compile(source, "-T ps_6_6 -E seven")?;
    let shaders = [
        Shader::new(Stage::Vertex, &vertex, "upper_half"),
        Shader::new(Stage::Pixel, &pixel, "seven"),
    ];
    let target = gpu.render_target(TextureLayout::flat("R32Uint".parse()?, 1, 2))?;
    gpu.draw(&shaders, &Bindings::new(), &Draw::new(&target, 3))?;
    assert_eq!(target.read::<u32>()?, [7, 0]);
    Ok(())
}

#[test]
fn a_result_holds_only_if_all_of_it_is_as_expected() -> Result<()> {
    let Some(gpu) = hlslc_suite::gpu() else { return Ok(()) };
    let source = "
        [[vk::binding(0), vk::counter_binding(100)]] RWStructuredBuffer<float> values;
        [numthreads(1, 1, 1)] void main() { values[values.IncrementCounter()] = 1.5; }
    ";
    let module = compile(source, "-T cs_6_6")?;
    let cases = [
        ("Data: 1.5 7, Counters: [1]", true),
        ("Data: ~1.501 _", true),
        ("Data: 1.5 8", false),
        ("Data: ~1.51 7", false),
        ("Data: _ 8", false),
        ("Data: '1.5'", false),
        ("Data: 1.5 7, Counters: [2]", false),
    ];
    for (expected, holds) in cases {
        let description = format!(
            "{{Shaders: [{{Stage: Compute, Entry: main}}],
            Buffers: [{{Name: Out, Format: Words, Data: 0 7}}, {{Name: Want, Format: Words, {expected}}}],
            DescriptorSets: [{{Resources: [
                {{Name: Out, Kind: RWStructuredBuffer, HasCounter: true, Slot: 0}}]}}],
            Results: [{{Actual: Out, Expected: Want}}]}}"
        );
        let verdict = description.parse::<Pipeline>()?.run(gpu, &[&module])?.check();
        assert_eq!(verdict.is_ok(), holds, "{expected}: {verdict:?}");
    }
    Ok(())
}
