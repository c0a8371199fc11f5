//! The macros that are defined before the source starts, and the answers of the built-in ones.

use hlslc_hir::AttributeKind;
use hlslc_preprocessor::Question;

use crate::pipeline::CODES;
use crate::{Options, Stage};

/// The release of DXC whose language hlslc follows, for sources that test it.
const DXC_VERSION: [(&str, u32); 4] = [("MAJOR", 1), ("MINOR", 9), ("RELEASE", 0), ("COMMITS", 0)];

/// DXC's numbers for the stages that have a profile.
const STAGES: [(Stage, &str, u32); 9] = [
    (Stage::Pixel, "PIXEL", 0),
    (Stage::Vertex, "VERTEX", 1),
    (Stage::Geometry, "GEOMETRY", 2),
    (Stage::Hull, "HULL", 3),
    (Stage::Domain, "DOMAIN", 4),
    (Stage::Compute, "COMPUTE", 5),
    (Stage::Library, "LIBRARY", 6),
    (Stage::Mesh, "MESH", 13),
    (Stage::Amplification, "AMPLIFICATION", 14),
];

/// What DXC inherits from clang 3.7. Headers that are shared with C++ test and use these.
pub(crate) const CLANG_MACROS: &[(&str, &str)] = &[
    ("__llvm__", "1"),
    ("__clang__", "1"),
    ("__clang_major__", "3"),
    ("__clang_minor__", "7"),
    ("__clang_patchlevel__", "0"),
    ("__clang_version__", "\"3.7.0 (tags/RELEASE_370/final)\""),
    ("__GNUC__", "4"),
    ("__GNUC_MINOR__", "2"),
    ("__GNUC_PATCHLEVEL__", "1"),
    ("__GXX_ABI_VERSION", "1002"),
    // A keyword that only silences warnings. Headers use it once they see `__GNUC__`.
    ("__extension__", ""),
    ("__VERSION__", "\"4.2.1 Compatible hlslc\""),
    ("__TIMESTAMP__", "\"??? ??? ?? ??:??:?? ????\""),
    ("__ORDER_LITTLE_ENDIAN__", "1234"),
    ("__ORDER_BIG_ENDIAN__", "4321"),
    ("__ORDER_PDP_ENDIAN__", "3412"),
    ("__BYTE_ORDER__", "__ORDER_LITTLE_ENDIAN__"),
    ("__LITTLE_ENDIAN__", "1"),
    ("__FLT_RADIX__", "2"),
    ("__DECIMAL_DIG__", "__LDBL_DECIMAL_DIG__"),
    ("__FLT_DECIMAL_DIG__", "9"),
    ("__FLT_DENORM_MIN__", "1.40129846e-45F"),
    ("__FLT_DIG__", "6"),
    ("__FLT_EPSILON__", "1.19209290e-7F"),
    ("__FLT_HAS_DENORM__", "1"),
    ("__FLT_HAS_INFINITY__", "1"),
    ("__FLT_HAS_QUIET_NAN__", "1"),
    ("__FLT_MANT_DIG__", "24"),
    ("__FLT_MAX__", "3.40282347e+38F"),
    ("__FLT_MAX_10_EXP__", "38"),
    ("__FLT_MAX_EXP__", "128"),
    ("__FLT_MIN__", "1.17549435e-38F"),
    ("__FLT_MIN_10_EXP__", "(-37)"),
    ("__FLT_MIN_EXP__", "(-125)"),
    ("__DBL_DECIMAL_DIG__", "17"),
    ("__DBL_DENORM_MIN__", "4.9406564584124654e-324"),
    ("__DBL_DIG__", "15"),
    ("__DBL_EPSILON__", "2.2204460492503131e-16"),
    ("__DBL_HAS_DENORM__", "1"),
    ("__DBL_HAS_INFINITY__", "1"),
    ("__DBL_HAS_QUIET_NAN__", "1"),
    ("__DBL_MANT_DIG__", "53"),
    ("__DBL_MAX__", "1.7976931348623157e+308"),
    ("__DBL_MAX_10_EXP__", "308"),
    ("__DBL_MAX_EXP__", "1024"),
    ("__DBL_MIN__", "2.2250738585072014e-308"),
    ("__DBL_MIN_10_EXP__", "(-307)"),
    ("__DBL_MIN_EXP__", "(-1021)"),
];

/// The names for which `__has_feature` is true.
const FEATURES: [&str; 1] = ["hlsl_vk_buffer_pointer"];

/// The others for which `__has_extension` is: those that DXC claims and that a shader can use.
const EXTENSIONS: [&str; 3] =
    ["c_static_assert", "cxx_binary_literals", "cxx_local_type_template_args"];

/// The predefined macros and then the user's, as names and replacement texts.
pub(crate) fn macros(options: &Options) -> Vec<(String, String)> {
    let mut macros = Vec::with_capacity(32 + options.defines.len());
    let mut define = |name: &str, value: u32| macros.push((name.to_owned(), value.to_string()));
    let (spirv_major, spirv_minor) = options.target_env.spirv_version();

    define("__hlslc__", 1);
    define("__hlsl_dx_compiler", 1);
    for (part, number) in DXC_VERSION {
        define(&format!("__DXC_VERSION_{part}"), number);
    }
    define("__HLSL_VERSION", options.hlsl_version.year());
    if options.enable_16bit_types {
        define("__HLSL_ENABLE_16_BIT", 1);
    }
    for (stage, name, number) in STAGES {
        define(&format!("__SHADER_STAGE_{name}"), number);
        if stage == options.profile.stage {
            define("__SHADER_TARGET_STAGE", number);
        }
    }
    define("__SHADER_TARGET_MAJOR", options.profile.model.major.into());
    define("__SHADER_TARGET_MINOR", options.profile.model.minor.into());
    if !options.omits_spirv_macros {
        define("__spirv__", 1);
        define("__SPIRV_MAJOR_VERSION__", spirv_major.into());
        define("__SPIRV_MINOR_VERSION__", spirv_minor.into());
    }

    macros.extend(options.defines.iter().map(|it| (it.name.clone(), it.value.clone())));
    macros
}

pub(crate) fn answer(question: Question, operand: &str) -> bool {
    let feature = operand.trim_matches('_');
    match question {
        Question::HasFeature => FEATURES.contains(&feature),
        Question::HasExtension => FEATURES.contains(&feature) || EXTENSIONS.contains(&feature),
        Question::HasCppAttribute => {
            let name = operand.replace(' ', "");
            name.starts_with("vk::") && AttributeKind::ALL.iter().any(|kind| kind.name() == name)
        }
        Question::HasWarning => {
            let mut flags = CODES.iter().copied().flatten().filter_map(|code| code.flag);
            let name = operand.trim_matches('"').strip_prefix("-W");
            name.is_some_and(|name| flags.any(|flag| hlslc_options::covers_warning(name, flag)))
        }
        Question::IsIdentifier => !hlslc_parser::is_keyword(operand),
    }
}
