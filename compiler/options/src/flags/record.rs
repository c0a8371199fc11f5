//! The command line as debug information records it.

use hlslc_source::PrefixMap;

use super::{Flag, table};

/// The flags that decide the module, each with its values.
#[derive(Default)]
pub(super) struct Record(Vec<Entry>);

struct Entry {
    text: String,
    /// Where a path starts in the text, if it may have one.
    path_start: Option<usize>,
}

impl Record {
    /// Adds a use of `flag`, which is spelt `text` and ends in `value`.
    pub(super) fn add(&mut self, flag: &Flag, text: String, value: &str) {
        let name = flag.names[0];
        let is_for_host = name.starts_with("host-") || name == "explain-layout";
        let is_for_speed = name == "j" || name.ends_with("skip-unused-functions");
        if is_for_host || is_for_speed || matches!(flag.values, table::FILE | table::PREFIXES) {
            return;
        }
        let offset = match name {
            // In a macro, only a string or a header's name can be told to be a path.
            "D" => value.find(['"', '<']).map(|quote| quote + 1),
            "I" | "setrootsignature" => Some(0),
            _ => None,
        };
        let path_start = offset.map(|offset| text.len() - value.len() + offset);
        self.0.push(Entry { text, path_start });
    }

    pub(super) fn text(&self, prefix_map: &PrefixMap) -> String {
        let spelt = self.0.iter().map(|Entry { text, path_start }| {
            let Some(start) = *path_start else { return text.clone() };
            [&text[..start], &prefix_map.apply(&text[start..])].concat()
        });
        Vec::from_iter(spelt).join(" ")
    }
}
