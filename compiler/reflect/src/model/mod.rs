//! The description of a module. Its JSON form has the same names.

mod checks;
mod interface;
mod types;

use serde::Serialize;

pub use crate::host::HostLanguage;
pub use checks::*;
pub use hlslc_requirements::Requirements;
pub use interface::*;
pub use types::*;

/// Raised only by a change that would break a reader of the JSON. New fields are no such change.
const JSON_VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Version(u32);

impl Default for Version {
    fn default() -> Version {
        Version(JSON_VERSION)
    }
}

/// What a host must know to use a module. It serializes as the document of [`Reflection::to_json`].
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reflection {
    pub(crate) version: Version,
    /// The entry points.
    pub entry_points: Vec<EntryPoint>,
    /// The descriptors that the module declares, by set and binding. Heaps are not among them.
    pub bindings: Vec<Binding>,
    /// The push-constant blocks that the module declares.
    pub push_constants: Vec<Block>,
    /// The shader-record blocks that the module declares.
    pub shader_records: Vec<Block>,
    /// The specialization constants that the module declares, by id.
    pub specialization_constants: Vec<SpecializationConstant>,
    /// The descriptor heaps that the code uses.
    pub heaps: Vec<Heap>,
    /// The layouts of the structs in buffers and behind pointers, those of unused buffers included.
    /// A struct comes after those that it contains. [`Type::Struct`] has an index into this list.
    pub structs: Vec<Struct>,
    /// What the device must support.
    pub requirements: Requirements,
    /// The checks of `-fsanitize`. The JSON of a module without them lacks this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checks: Option<Checks>,
}

impl Reflection {
    /// The reflection as a JSON document, with a `version` field.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("all keys are strings") + "\n"
    }

    /// Definitions of [`structs`](Reflection::structs) in `language`, with explicit padding, typed
    /// device addresses, and compile-time assertions of each size and offset.
    pub fn host_structs(&self, language: HostLanguage) -> String {
        crate::host::structs(self, language)
    }
}
