//! The standard library: intrinsics, resource types and `vk::`, declared in the files of `hlsl/`.
//!
//! The build script regroups the declarations by name into [`SOURCE`] and indexes them, so a shader
//! pays only for the names that it uses. The index holds offsets, and so needs no relocations.
//!
//! - All overloads of a name lie side by side, without their namespace or struct around them.
//! - A struct that has only methods is its head with an empty body. Its methods are entries of their
//!   own, whose owner is the struct's qualified name. Any other struct is one entry.
//! - An enumerator is a [`Kind::Value`] whose range is the whole enum.
#![forbid(unsafe_code)]

mod key;
mod kind;

use std::ops::Range;

pub use kind::Kind;

/// Every declaration, in HLSL 2021 that needs no preprocessor.
pub static SOURCE: &str = include_str!(concat!(env!("OUT_DIR"), "/library.hlsl"));

/// All declarations of one name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: Kind,
    /// Bytes of [`SOURCE`]. A namespace has none.
    pub range: Range<u32>,
}

/// A start and a length in `NAMES`.
#[derive(Clone, Copy)]
struct Name(u16, u8);

struct Record {
    name: Name,
    owner: Name,
    kind: Kind,
    range: Range<u32>,
}

// Defines `NAMES`, and `RECORDS`, which is sorted by the name's length, the name and the owner. The
// `KEYS` of the records lie apart from them, so that a search touches little memory, and the `FILTER`
// spares most of a shader's own names that search.
include!(concat!(env!("OUT_DIR"), "/index.rs"));

impl Name {
    fn text(self) -> &'static str {
        &NAMES[self.0.into()..][..self.1.into()]
    }
}

impl Record {
    fn entry(&self) -> Entry {
        Entry { kind: self.kind, range: self.range.clone() }
    }
}

/// The records of `name`, in any owner.
fn named(name: &str) -> impl Iterator<Item = &'static Record> {
    let key = key::key(name);
    let (word, bit) = key::place_in_filter(key);
    let is_possible = FILTER[word] & bit != 0;
    let first = if is_possible { KEYS.partition_point(|&other| other < key) } else { KEYS.len() };
    let alike = KEYS[first..].iter().take_while(move |&&other| other == key);
    alike.zip(&RECORDS[first..]).map(|it| it.1).filter(move |record| record.name.text() == name)
}

/// Finds `name` in `owner`: `""`, a namespace, or a struct such as `"vk::SampledTexture2D"`.
pub fn lookup(owner: &str, name: &str) -> Option<Entry> {
    named(name).find(|record| record.owner.text() == owner).map(Record::entry)
}

/// Whether some struct has a method template of this name, as in `buffer.Load<T>(0)`.
pub fn is_member_template(name: &str) -> bool {
    named(name)
        .any(|record| record.kind == Kind::FunctionTemplate && is_struct(record.owner.text()))
}

fn is_struct(owner: &str) -> bool {
    let (namespace, name) = owner.rsplit_once("::").unwrap_or(("", owner));
    lookup(namespace, name).is_some_and(|entry| entry.kind != Kind::Namespace)
}

/// The owner, name and entry of everything in the library.
pub fn entries() -> impl Iterator<Item = (&'static str, &'static str, Entry)> {
    RECORDS.iter().map(|record| (record.owner.text(), record.name.text(), record.entry()))
}

/// The feature of Direct3D to which a type belongs, if that is why the library lacks it.
pub fn left_out(name: &str) -> Option<&'static str> {
    Some(match name {
        "FeedbackTexture2D" | "FeedbackTexture2DArray" => "sampler feedback",
        "sampler1D" | "sampler2D" | "sampler3D" | "samplerCUBE" => "Direct3D 9's samplers",
        _ if is_subobject(name) => "state subobjects",
        _ => return None,
    })
}

/// Whether it is a type through which the nodes of a work graph pass records.
pub fn is_of_work_graphs(name: &str) -> bool {
    let name = name.strip_prefix("RW").unwrap_or(name);
    let launch =
        ["Dispatch", "Group", "Thread", "Empty"].iter().find_map(|it| name.strip_prefix(it));
    let kind = launch.unwrap_or(name).trim_end_matches("Records").trim_end_matches("Record");
    matches!(kind, "NodeInput" | "NodeOutput" | "NodeOutputArray")
}

/// Whether a type describes a part of a ray-tracing pipeline, which in Vulkan only the host does.
pub fn is_subobject(name: &str) -> bool {
    matches!(
        name,
        "GlobalRootSignature"
            | "LocalRootSignature"
            | "SubobjectToExportsAssociation"
            | "RaytracingShaderConfig"
            | "RaytracingPipelineConfig"
            | "RaytracingPipelineConfig1"
            | "StateObjectConfig"
            | "TriangleHitGroup"
            | "ProceduralPrimitiveHitGroup"
    )
}

/// The `///` comment of the declaration whose name stands at `offset` of [`SOURCE`]. An overload
/// without one shares that of the one before it.
pub fn documentation(offset: usize) -> Option<String> {
    let record = RECORDS.iter().find(|it| it.range.contains(&(offset as u32)))?;
    let text = |line: &'static str| line.trim().strip_prefix("///").map(str::trim);
    let above = SOURCE[record.range.start as usize..offset].lines().rev().map(text);
    let mut lines: Vec<_> = above.skip_while(Option::is_none).map_while(|line| line).collect();
    lines.reverse();
    (!lines.is_empty()).then(|| lines.join(" "))
}

/// The comment of the first declaration of `name`, whose entry this is.
pub fn documentation_of(name: &str, entry: &Entry) -> Option<String> {
    let mut end = entry.range.start as usize;
    let mut lines = SOURCE[end..entry.range.end as usize].split_inclusive('\n');
    lines.find(|line| {
        end += line.len();
        let mut words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        !line.trim_start().starts_with("//") && words.any(|word| word == name)
    })?;
    documentation(end - 1)
}

macro_rules! headers {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("../include/", $path)))),*] };
}

/// The headers that shaders may include without `-I`, as they may DXC's of the same names.
pub const HEADERS: &[(&str, &str)] = headers!(
    "enable_if" "type_traits" "vector_utils" "vk/span.h" "vk/spirv.h" "vk/opcode_selector.h"
    "vk/khr/cooperative_instructions.h" "vk/khr/cooperative_matrix.h"
);

/// The text of one of the [`HEADERS`].
pub fn header(path: &str) -> Option<&'static str> {
    HEADERS.iter().find(|(name, _)| *name == path).map(|(_, text)| *text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(owner: &str, name: &str) -> &'static str {
        let range = lookup(owner, name).unwrap().range;
        &SOURCE[range.start as usize..range.end as usize]
    }

    #[test]
    fn every_entry_is_found_and_names_itself() {
        for (owner, name, entry) in entries() {
            assert!(entry.kind == Kind::Namespace || text(owner, name).contains(name), "{name}");
            assert_eq!(lookup(owner, name), Some(entry));
        }
        assert_eq!(lookup("", "Sample"), None);
    }

    #[test]
    fn every_name_that_users_write_is_documented() {
        let is_public = |owner: &str, kind| kind != Kind::Namespace && owner != "hlslc";
        let lacking = entries().filter(|(owner, name, entry)| {
            is_public(owner, entry.kind) && !text(owner, name).starts_with("///")
        });
        assert_eq!(Vec::from_iter(lacking.map(|(owner, name, _)| (owner, name))), []);
        let of = |name| documentation_of(name, &lookup("", name).unwrap()).unwrap();
        assert!(of("clamp").contains("`low`"));
        assert_ne!(of("RAY_FLAG_NONE"), of("RAY_FLAG_FORCE_OPAQUE"));
    }

    #[test]
    fn methods_are_apart_from_their_struct() {
        assert!(text("", "ByteAddressBuffer").trim_end().ends_with("{};"));
        assert!(is_member_template("Load"));
        assert!(!is_member_template("sin"));
    }
}
