//! What the checker may know of the options.

use hlslc_layout::LayoutOptions;
use hlslc_options::{HeapForm, HlslVersion, Linkage, Options, ShaderModel, Stage};

/// The only options that declarations can depend on. The stage, the entry point and the defines are
/// not among them, so shaders that differ in those can share a [`Checkpoint`](crate::Checkpoint).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CheckOptions {
    pub(crate) hlsl_version: HlslVersion,
    pub(crate) enable_16bit_types: bool,
    pub(crate) has_long_vectors: bool,
    pub(crate) heap_form: HeapForm,
    pub(crate) layout: LayoutOptions,
    pub(crate) has_optional_warnings: bool,
    pub(crate) is_indexed: bool,
}

impl CheckOptions {
    /// `has_optional_warnings` says whether to look for [those](crate::codes::OPTIONAL).
    pub fn new(options: &Options, has_optional_warnings: bool) -> CheckOptions {
        CheckOptions {
            hlsl_version: options.hlsl_version,
            enable_16bit_types: options.enable_16bit_types,
            has_long_vectors: options.profile.model >= ShaderModel::new(6, 9),
            heap_form: options.heaps.form,
            layout: options.into(),
            has_optional_warnings,
            is_indexed: false,
        }
    }

    /// The same for a unit that ends in an [`Index`](crate::index::Index).
    pub fn indexed(self) -> CheckOptions {
        CheckOptions { is_indexed: true, ..self }
    }
}

/// Which functions a unit is compiled for. The checker learns this only after the last declaration.
#[derive(Clone, Copy, Debug)]
pub enum Roots<'o> {
    /// None: the unit is only checked.
    None,
    /// The one with this name.
    EntryPoint(&'o str),
    /// Those that have a `shader` attribute, and those that are exported.
    Library {
        /// The linkage of functions that state none.
        linkage: Linkage,
        /// Whether the target is Vulkan.
        is_vulkan: bool,
    },
}

impl<'o> From<&'o Options> for Roots<'o> {
    fn from(options: &'o Options) -> Roots<'o> {
        if options.profile.stage != Stage::Library {
            return Roots::EntryPoint(&options.entry_point);
        }
        Roots::Library {
            linkage: options.default_linkage,
            is_vulkan: options.target_env.is_vulkan(),
        }
    }
}
