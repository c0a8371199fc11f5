//! The SPIR-V validator's check of a finished module.
//!
//! The linked validator judges every module whose capabilities it knows. The others go to the
//! program `spirv-val`, as those with native descriptor heaps must if the linked one is the bundled
//! one.

#[cfg(spirv_tools)]
mod linked;
mod program;

use hlslc_options::{BufferLayout, Options};
use hlslc_source::{Diagnostic, Span};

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
            _ => BlockLayout::Scalar,
        }
    }
}

/// What is to be said of `words`, if anything. An invalid module is our fault, unless some
/// `inline_spirv` has reached it.
pub(crate) fn validate(
    words: &[u32],
    options: &Options,
    inline_spirv: Option<Span>,
) -> Option<Diagnostic> {
    Some(match judge(words, options) {
        Verdict::Valid => return None,
        Verdict::Invalid(complaint) => match inline_spirv {
            None => internal_error("the module is invalid", Some(complaint)),
            Some(span) => {
                let message = "the module is invalid, perhaps through its inline SPIR-V";
                Diagnostic::new(&codes::INVALID_INLINE_SPIRV, Span::NONE, message)
                    .label(span, "this puts inline SPIR-V into the module")
                    .note(complaint)
                    .note("`-Vd` writes the module all the same")
                    .note("if this is not about your inline SPIR-V, it is a fault in hlslc; please report it")
            }
        },
        Verdict::Unknown(reason) => {
            let message = format!("the module was not validated: {reason}");
            Diagnostic::new(&codes::NOT_VALIDATED, Span::NONE, message)
                .note("put `spirv-val` 2026.3 or later on the PATH, or pass `-Vd`")
        }
    })
}

fn judge(words: &[u32], options: &Options) -> Verdict {
    #[cfg(spirv_tools)]
    match linked::judge(words, options) {
        Verdict::Unknown(_) => {}
        verdict => return verdict,
    }
    program::judge(words, options)
}
