//! What reflection says that a module needs of a device.

mod layer;
mod layouts;
mod registry;
mod rules;

use hlslc::reflection::Requirements;
use hlslc::{Options, Shader};

fn compile(source: &str, flags: &str) -> Shader {
    let options = Options::from_args(flags.split_whitespace()).unwrap();
    let shader = hlslc::compile("test.hlsl", source, &options);
    let shader = shader.unwrap_or_else(|error| panic!("{error}\n{source}"));
    if options.validate {
        hlslc_suite::spirv_tools::validate(&shader, &options).unwrap();
    }
    shader
}

/// The features and then the device extensions.
fn needs(source: &str, flags: &str) -> String {
    let shader = compile(source, flags);
    let Requirements { features, device_extensions, .. } = &shader.reflection().requirements;
    [&features[..], device_extensions].concat().join(" ")
}

#[test]
fn damaged_words_cause_no_panic() {
    let source = "
        struct Node { vk::BufferPointer<Node> next; float3 position; float2x3 bases[2]; };
        RWStructuredBuffer<Node> nodes[]; RWTexture2D<uint> counts;
        float4 main(uint i : I) : SV_Target {
            InterlockedAdd(counts[uint2(i, i)], 1);
            return WaveActiveSum(nodes[i][0].next.Get().bases[i][0]).xyzz;
        }";
    let shader = compile(source, "-T ps_6_6 -fspv-target-env=vulkan1.3");
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..2000 {
        let mut words = shader.words().to_vec();
        for _ in 0..4 {
            let place = random.usize(..words.len());
            words[place] =
                [0, u32::MAX, random.u32(..64), words[place] ^ 1 << 16][random.usize(..4)];
        }
        hlslc_requirements::derive(&words, (1, 0));
    }
}
