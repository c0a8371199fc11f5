//! The validator of the spirv-tools crate, in this process.

use hlslc_options::{Options, TargetEnv};
use spirv_tools::val::{self, Validator, ValidatorLimits, ValidatorOptions};

use super::{BlockLayout, Verdict};

pub(super) fn judge(words: &[u32], options: &Options) -> Verdict {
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
