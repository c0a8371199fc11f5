//! The validator of the spirv-tools crate, in this process.

use hlslc_options::{Options, Stage, TargetEnv};
use spirv_tools::val::{self, Validator, ValidatorLimits, ValidatorOptions};
use spirv_tools_sys::{shared, val as raw};

use super::{BlockLayout, Verdict};

unsafe extern "C" {
    /// Part of SPIRV-Tools' C API, which the crate builds but does not declare.
    fn spvValidatorOptionsSetFriendlyNames(options: *mut raw::ValidatorOptions, on: bool);
}

pub(super) fn judge(words: &[u32], options: &Options) -> Verdict {
    if is_valid(words, options) {
        return Verdict::Valid;
    }
    match explain(words, options) {
        // This version holds every entry point of a library to the indices of each mesh shader.
        Verdict::Invalid(complaint)
            if options.profile.stage == Stage::Library && complaint.contains("IndicesEXT-070") =>
        {
            Verdict::Unknown(complaint)
        }
        // With the capability of mesh shaders, it holds a pixel shader's input to the rules of their outputs.
        Verdict::Invalid(complaint)
            if complaint.contains("PrimitiveId variable needs to be a either") =>
        {
            Verdict::Unknown(complaint)
        }
        verdict => verdict,
    }
}

/// Makes the same checks as [`explain`], without first naming every id for the sake of a message.
/// That would take a fifth of the time.
fn is_valid(words: &[u32], options: &Options) -> bool {
    let layout = BlockLayout::of(options);
    let module = shared::Binary { code: words.as_ptr(), size: words.len() };
    // SAFETY: both objects are used only between their creation and destruction, and a null
    // diagnostic asks for none.
    unsafe {
        let context = shared::context_create(environment(options.target_env));
        let rules = raw::validator_options_create();
        raw::validator_options_set_relax_block_layout(rules, layout == BlockLayout::Relaxed);
        raw::validator_options_set_scalar_block_layout(rules, layout == BlockLayout::Scalar);
        raw::validator_options_set_limit(rules, ValidatorLimits::IdBound, options.max_id);
        spvValidatorOptionsSetFriendlyNames(rules, false);
        let result = raw::validate_with_options(context, rules, &module, std::ptr::null_mut());
        raw::validator_options_destroy(rules);
        shared::context_destroy(context);
        result == shared::SpirvResult::Success
    }
}

fn explain(words: &[u32], options: &Options) -> Verdict {
    let layout = BlockLayout::of(options);
    let rules = ValidatorOptions {
        relax_block_layout: (layout == BlockLayout::Relaxed).then_some(true),
        scalar_block_layout: layout == BlockLayout::Scalar,
        max_limits: vec![(ValidatorLimits::IdBound, options.max_id)],
        ..ValidatorOptions::default()
    };
    match val::create(Some(environment(options.target_env))).validate(words, Some(rules)) {
        Ok(()) => Verdict::Valid,
        Err(error) => Verdict::rejected(match error.diagnostic {
            Some(it) => format!("{}\n{}", it.message, it.notes).trim_end().to_owned(),
            None => error.inner.to_string(),
        }),
    }
}

fn environment(target: TargetEnv) -> spirv_tools::TargetEnv {
    use spirv_tools::TargetEnv::*;
    match target {
        TargetEnv::Vulkan1_0 => Vulkan_1_0,
        TargetEnv::Vulkan1_1 => Vulkan_1_1,
        TargetEnv::Vulkan1_1Spirv1_4 => Vulkan_1_1_Spirv_1_4,
        TargetEnv::Vulkan1_2 => Vulkan_1_2,
        TargetEnv::Vulkan1_3 => Vulkan_1_3,
        TargetEnv::Universal1_5 => Universal_1_5,
        _ => Vulkan_1_4,
    }
}
