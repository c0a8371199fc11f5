//! The SPIR-V validator's check of a finished module.
//!
//! The bundled validator judges every module whose capabilities it knows. The others, such as those
//! with native descriptor heaps, go to an installed `spirv-val`.

#[cfg(feature = "bundled-validator")]
mod bundled;
mod installed;

use hlslc_options::{BufferLayout, Options};
use hlslc_source::{Diagnostic, Diagnostics, Span};

use crate::codes;
use crate::guard::internal_error;

#[derive(Debug, PartialEq, Eq)]
enum Verdict {
    Valid,
    /// With the validator's complaint.
    Invalid(String),
    /// With the reason why the validator cannot tell.
    Unknown(String),
}

impl Verdict {
    /// The verdict of a validator that has rejected the module with `complaint`.
    fn rejected(complaint: String) -> Verdict {
        // The emitter and inline SPIR-V name only capabilities that exist.
        if complaint.contains("Invalid capability operand") {
            Verdict::Unknown("`spirv-val` is too old for its capabilities".to_owned())
        } else {
            Verdict::Invalid(complaint)
        }
    }
}

/// The layout rules that the host must have enabled, as DXC tells the validator.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BlockLayout {
    Standard,
    Relaxed,
    Scalar,
}

impl BlockLayout {
    fn of(options: &Options) -> BlockLayout {
        match options.layout {
            BufferLayout::Gl => BlockLayout::Standard,
            BufferLayout::Relaxed => BlockLayout::Relaxed,
            BufferLayout::Dx | BufferLayout::Scalar => BlockLayout::Scalar,
        }
    }
}

pub(crate) fn validate(words: &[u32], options: &Options, diagnostics: &mut Diagnostics) {
    match judge(words, options) {
        Verdict::Valid => {}
        Verdict::Invalid(complaint) => {
            diagnostics.report(internal_error("the module is invalid", Some(complaint)));
        }
        Verdict::Unknown(reason) => diagnostics.report(
            Diagnostic::new(
                &codes::NOT_VALIDATED,
                Span::NONE,
                format!("the module was not validated: {reason}"),
            )
            .note("put `spirv-val` 2026.1 or later on the PATH, or pass `-Vd`"),
        ),
    }
}

fn judge(words: &[u32], options: &Options) -> Verdict {
    #[cfg(feature = "bundled-validator")]
    match bundled::judge(words, options) {
        Verdict::Unknown(_) => {}
        verdict => return verdict,
    }
    installed::judge(words, options)
}
