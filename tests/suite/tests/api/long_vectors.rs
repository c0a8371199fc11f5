//! Runs the form of `SPV_EXT_long_vector` on lavapipe, which lacks the extension, but has vectors of
//! 8 and 16 components for OpenCL.

use std::{env, fs};

use hlslc_suite::{compile, gpu};
use regex::Regex;
use rspirv::binary::Assemble;
use rspirv::dr::{Operand, load_words};
use rspirv::spirv::Capability;
use shader_run::{Bindings, Shader};

const FLAGS: &str = "-T cs_6_9 -HV 202x -enable-16bit-types -no-warnings \
    -fspv-target-env=vulkan1.3 -fspv-extension=KHR -fspv-extension=SPV_EXT_long_vector";

fn without_the_extension(words: &[u32]) -> Vec<u32> {
    let mut module = load_words(words).unwrap();
    let count = module.capabilities.len();
    module
        .capabilities
        .retain(|it| it.operands[0] != Operand::Capability(Capability::LongVectorEXT));
    assert_eq!(module.capabilities.len(), count - 1);
    module.extensions.retain(|it| it.operands[0] != Operand::from("SPV_EXT_long_vector"));
    module.assemble()
}

#[test]
fn whole_vectors_compute_as_their_components_do() {
    let Some(gpu) = gpu().filter(|gpu| gpu.name().contains("llvmpipe")) else { return };
    // The layer rightly refuses these modules.
    if env::var_os("SHADER_RUN_VALIDATE").is_some() {
        return;
    }
    let header = fs::read_to_string("include/by_component.hlsli").unwrap();
    let sizes = Regex::new(r"\d+>\(\);").unwrap();
    for (name, size) in [("operators", 8), ("intrinsics", 16)] {
        let source = fs::read_to_string(format!("execute/long_vectors/{name}.hlsl")).unwrap();
        let source = (sizes.replace_all(&source, format!("{size}>();")))
            .replace("#include \"by_component.hlsli\"", &header);
        let module = without_the_extension(&compile(&source, FLAGS).unwrap());
        let (output, input) = (gpu.zeroed_buffer(8).unwrap(), gpu.buffer(&[1u32]).unwrap());
        let bindings = Bindings::new().bind(0, 0, output.storage()).bind(0, 1, input.storage());
        gpu.dispatch(&Shader::compute(&module), &bindings, [1, 1, 1]).unwrap();
        let [compared, differing_line] = output.read::<u32>()[..] else { unreachable!() };
        assert!(compared > 0 && differing_line == 0, "{name}, line {differing_line}");
    }
}
