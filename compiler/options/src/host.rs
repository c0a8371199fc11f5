//! The options of `--host-types`.

/// The scalars of vectors and matrices, as `--host-map` spells them. `half` has 16 bits here.
const MAPPED_SCALARS: [&str; 12] = [
    "bool", "double", "float", "half", "int", "int16_t", "int64_t", "int8_t", "uint", "uint16_t",
    "uint64_t", "uint8_t",
];

/// How host types are written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HostOptions {
    /// `--host-map`. Of several that fit a type, the last holds.
    pub mappings: Vec<HostMapping>,
    /// `--host-include`, each with its quotes or angle brackets.
    pub includes: Vec<String>,
    /// `--host-pod`
    pub derives_pod: bool,
}

/// Types of the host that stand for vectors and matrices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostMapping {
    /// All that glm has, in C++.
    Glm,
    /// All that glam has, in Rust.
    Glam,
    /// One type.
    One {
        /// Such as `float3`.
        hlsl: String,
        /// Such as `math::Vec3`.
        host: String,
    },
}

impl HostMapping {
    pub(crate) fn parse(text: &str) -> Option<HostMapping> {
        let (hlsl, host) = match text {
            "glm" => return Some(HostMapping::Glm),
            "glam" => return Some(HostMapping::Glam),
            _ => text.split_once('=')?,
        };
        let is_shape = |shape: &str| {
            matches!(shape.as_bytes(), [b'1'..=b'4'] | [b'1'..=b'4', b'x', b'1'..=b'4'])
        };
        let is_mapped = MAPPED_SCALARS.iter().filter_map(|it| hlsl.strip_prefix(it)).any(is_shape);
        let is_type = host.contains(|it: char| it.is_ascii_alphabetic())
            && host.chars().all(|it| it.is_ascii_alphanumeric() || "_:<>, ".contains(it));
        (is_mapped && is_type).then(|| HostMapping::One { hlsl: hlsl.into(), host: host.into() })
    }
}

/// The operand of an `#include` for `header`, which may already have its brackets.
pub(crate) fn include_operand(header: &str) -> Option<String> {
    let bracketed = header.strip_prefix('<').and_then(|it| it.strip_suffix('>'));
    let name = bracketed.unwrap_or(header);
    let is_name =
        !name.is_empty() && !name.contains(|it: char| it.is_control() || "\"<>".contains(it));
    is_name.then(|| if bracketed.is_some() { header.to_owned() } else { format!("\"{name}\"") })
}
