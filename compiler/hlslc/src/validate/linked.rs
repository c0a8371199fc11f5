//! The validator in this process, whether bundled or installed.

use hlslc_options::{Options, Stage};

use super::{BlockLayout, Verdict};
use crate::spirv_tools::Validator;

pub(super) fn judge(words: &[u32], options: &Options) -> Verdict {
    let Some(mut validator) = Validator::new(options.target_env, options.max_id) else {
        return Verdict::Unknown("SPIRV-Tools is too old for its target".to_owned());
    };
    let layout = BlockLayout::of(options);
    validator.relaxed_layout = layout == BlockLayout::Relaxed;
    validator.scalar_layout = layout == BlockLayout::Scalar;
    match validator.validate(words) {
        Ok(()) => Verdict::Valid,
        Err(complaint) if is_fault_of_bundled(&complaint, options) => Verdict::Unknown(complaint),
        Err(complaint) => Verdict::rejected(complaint),
    }
}

/// Whether the bundled version is known to make this complaint about valid modules.
fn is_fault_of_bundled(complaint: &str, options: &Options) -> bool {
    // It holds every entry point of a library to the indices of each mesh shader.
    let of_indices =
        options.profile.stage == Stage::Library && complaint.contains("IndicesEXT-070");
    // With the capability of mesh shaders, it holds a pixel shader's input to the rules of their outputs.
    let of_primitive_id = complaint.contains("PrimitiveId variable needs to be a either");
    !cfg!(feature = "installed-validator") && (of_indices || of_primitive_id)
}
