//! The macros that are defined before the source starts.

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

/// The names for which `__has_feature` is true.
pub(crate) const FEATURES: [&str; 1] = ["hlsl_vk_buffer_pointer"];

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
    define("__spirv__", 1);
    define("__SPIRV_MAJOR_VERSION__", spirv_major.into());
    define("__SPIRV_MINOR_VERSION__", spirv_minor.into());

    macros.extend(options.defines.iter().map(|it| (it.name.clone(), it.value.clone())));
    macros
}
