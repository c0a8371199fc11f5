//! [`Options`], and the small choices that it holds.

use std::path::PathBuf;

use hlslc_source::PrefixMap;

use crate::{
    BindingOptions, DebugOptions, HeapOptions, Profile, SanitizeOptions, Stage, TargetEnv,
    WarningOptions,
};

/// Everything that changes a compilation. The defaults are DXC's.
///
/// ```
/// # use hlslc_options::{Options, Profile, Stage, TargetEnv};
/// let mut options = Options::new(Profile::new(Stage::Compute, 6, 6));
/// options.target_env = TargetEnv::Vulkan1_3;
/// options.define("GROUP_SIZE", "64");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// `-T`: the stage and shader model. `lib_6_8` by default.
    pub profile: Profile,
    /// `-E`: the function to compile, `main` by default. A library profile ignores it.
    pub entry_point: String,
    /// `-fspv-entrypoint-name`: the entry point's name in the module, if not the function's.
    pub entry_point_name: Option<String>,
    /// `-default-linkage`: whether a library exports functions that have no `export`.
    pub default_linkage: Linkage,

    /// `-D`: macros, in order.
    pub defines: Vec<Define>,
    /// Leaves `__spirv__` and its kin undefined, to preprocess a source that will become DXIL.
    #[doc(hidden)]
    pub omits_spirv_macros: bool,
    /// `-I`: folders to search for included files, in order.
    pub include_paths: Vec<PathBuf>,
    /// `-ffile-prefix-map`: how `__FILE__` names files.
    #[doc(hidden)]
    pub macro_prefix_map: PrefixMap,
    /// `-ignore-line-directives`: `#line` has no effect.
    pub ignore_line_directives: bool,
    /// `-flegacy-macro-expansion`: the operands of `##` are expanded before pasting, as in FXC.
    pub legacy_macro_expansion: bool,

    /// `-HV`: the language version.
    pub hlsl_version: HlslVersion,
    /// `-enable-16bit-types`: `half` and the `min16` types have 16 bits.
    pub enable_16bit_types: bool,
    /// `-Zpr` or `-Zpc`: the order of matrices that do not state one.
    pub matrix_order: MatrixOrder,
    /// `-fskip-unused-functions`: functions whose names nothing uses are neither parsed nor checked.
    pub skip_unused_functions: bool,

    /// `-O0` to `-O3`.
    pub opt_level: OptLevel,
    /// `-Gis`: floating-point arithmetic is `precise`, and keeps NaNs, infinities and signed zeros.
    pub ieee_strict: bool,
    /// `-ffinite-math-only`: no operand or result is a NaN or an infinity.
    pub finite_math_only: bool,
    /// `-denorm`: what happens to 32-bit denormals.
    pub denorm: DenormMode,

    /// `-fspv-target-env`
    pub target_env: TargetEnv,
    /// `-fspv-extension`: the extensions that may be used, where `KHR` stands for every `SPV_KHR_`
    /// one. If there is none, all may be, except those that replace another lowering.
    pub extensions: Vec<String>,
    /// Whether the module goes through the SPIR-V validator. `-Vd` turns that off.
    pub validate: bool,
    /// `-fspv-max-id`: the largest id bound that the module may have.
    pub max_id: u32,
    /// `-fspv-use-vulkan-memory-model`
    pub vulkan_memory_model: bool,
    /// `-fspv-enable-maximal-reconvergence`
    pub maximal_reconvergence: bool,
    /// `-fspv-use-unknown-image-format`: storage images and texel buffers have no format unless
    /// `[[vk::image_format]]` gives one.
    pub unknown_image_format: bool,
    /// `-fspv-reflect`: decorate the module with HLSL semantics, counters and resource types.
    pub reflect_decorations: bool,

    /// `-fvk-use-{gl,dx,scalar}-layout`
    pub layout: BufferLayout,
    /// `-fspv-use-legacy-buffer-matrix-order`: byte buffers load and store matrices row by row.
    pub legacy_buffer_matrix_order: bool,
    /// How registers become bindings.
    pub bindings: BindingOptions,
    /// The form and place of the descriptor heaps.
    pub heaps: HeapOptions,

    /// `-fvk-stage-io-order`: the order in which stage variables get locations.
    pub stage_io_order: StageIoOrder,
    /// `-pack-optimized`: stage variables share locations where they fit.
    pub pack_signature: bool,
    /// `-fspv-preserve-interface`: unused stage variables stay in the module.
    pub preserve_interface: bool,
    /// `-fvk-invert-y`: negate `SV_Position.y` before it is written.
    pub invert_y: bool,
    /// `-fvk-use-dx-position-w`: a pixel shader reads the reciprocal of `FragCoord.w`.
    pub dx_position_w: bool,
    /// `-fvk-support-nonzero-base-instance`: `SV_InstanceID` counts from the first instance.
    pub nonzero_base_instance: bool,
    /// `-fvk-support-nonzero-base-vertex`: `SV_VertexID` counts from the first vertex.
    pub nonzero_base_vertex: bool,

    /// `-Zi` and `-fspv-debug`.
    pub debug: DebugOptions,
    /// `-fsanitize=`
    pub sanitize: SanitizeOptions,
    /// `-W` flags, `-WX` and `-no-warnings`.
    pub warnings: WarningOptions,
}

impl Options {
    /// The default options for `profile`.
    pub fn new(profile: Profile) -> Options {
        Options {
            profile,
            entry_point: "main".to_owned(),
            entry_point_name: None,
            default_linkage: Linkage::default(),
            defines: Vec::new(),
            omits_spirv_macros: false,
            include_paths: Vec::new(),
            macro_prefix_map: PrefixMap::default(),
            ignore_line_directives: false,
            legacy_macro_expansion: false,
            hlsl_version: HlslVersion::default(),
            enable_16bit_types: false,
            matrix_order: MatrixOrder::default(),
            skip_unused_functions: false,
            opt_level: OptLevel::default(),
            ieee_strict: false,
            finite_math_only: false,
            denorm: DenormMode::default(),
            target_env: TargetEnv::default(),
            extensions: Vec::new(),
            validate: true,
            // The largest bound that every Vulkan driver must take.
            max_id: 0x3F_FFFF,
            vulkan_memory_model: false,
            maximal_reconvergence: false,
            unknown_image_format: false,
            reflect_decorations: false,
            layout: BufferLayout::default(),
            legacy_buffer_matrix_order: false,
            bindings: BindingOptions::default(),
            heaps: HeapOptions::default(),
            stage_io_order: StageIoOrder::default(),
            pack_signature: false,
            preserve_interface: false,
            invert_y: false,
            dx_position_w: false,
            nonzero_base_instance: false,
            nonzero_base_vertex: false,
            debug: DebugOptions::default(),
            sanitize: SanitizeOptions::default(),
            warnings: WarningOptions::default(),
        }
    }

    /// Adds a macro, as `-D name=value` does.
    pub fn define(&mut self, name: impl Into<String>, value: impl Into<String>) -> &mut Options {
        self.defines.push(Define { name: name.into(), value: value.into() });
        self
    }
}

impl Default for Options {
    fn default() -> Options {
        Options::new(Profile::new(Stage::Library, 6, 8))
    }
}

/// A macro from outside the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Define {
    /// The name, with a parameter list if it has one.
    pub name: String,
    /// The replacement text. `-D NAME` gives `1`.
    pub value: String,
}

/// A version of the language, ordered by age.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum HlslVersion {
    /// `-HV 2016`
    V2016,
    /// `-HV 2017`
    V2017,
    /// `-HV 2018`
    V2018,
    /// `-HV 2021`
    #[default]
    V2021,
    /// `-HV 202x` or `-HV 2026`
    V202x,
}

#[doc(hidden)]
impl HlslVersion {
    /// The value of `__HLSL_VERSION`.
    pub fn year(self) -> u32 {
        match self {
            HlslVersion::V2016 => 2016,
            HlslVersion::V2017 => 2017,
            HlslVersion::V2018 => 2018,
            HlslVersion::V2021 => 2021,
            HlslVersion::V202x => 2029,
        }
    }
}

/// How a matrix lies in memory, in HLSL's terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MatrixOrder {
    /// The elements of a column are adjacent.
    #[default]
    ColumnMajor,
    /// The elements of a row are adjacent.
    RowMajor,
}

/// How hard the compiler optimizes. Every level gives a legal module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum OptLevel {
    /// `-O0` or `-Od`
    O0,
    /// `-O1`
    O1,
    /// `-O2`
    O2,
    /// `-O3`
    #[default]
    O3,
}

/// What happens to denormal 32-bit floats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DenormMode {
    /// The driver chooses.
    #[default]
    Any,
    /// They are kept.
    Preserve,
    /// They become zero.
    FlushToZero,
}

/// The family of rules that lays out buffers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BufferLayout {
    /// std140 for uniform buffers and std430 for the rest, with vectors aligned as their elements.
    #[default]
    Relaxed,
    /// `-fvk-use-gl-layout`: strict std140 and std430.
    Gl,
    /// `-fvk-use-dx-layout`: Direct3D's rules.
    Dx,
    /// `-fvk-use-scalar-layout`: everything is aligned as its scalars.
    Scalar,
}

/// The order in which stage variables without `[[vk::location]]` get their locations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StageIoOrder {
    /// As declared.
    #[default]
    Declaration,
    /// By semantic.
    Alphabetical,
}

/// Whether a library's function can be called from another module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Linkage {
    /// It cannot.
    #[default]
    Internal,
    /// It can.
    External,
}
