//! The offset of each member that lies in a buffer.

use std::ops::Range;

use gen_lsp_types::{InlayHint, Label};
use hlslc_check::index::{Kind, Meaning};
use hlslc_hir::{Memory, StructId};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::model::{View, memory_name};

pub fn inlay_hints(view: &View, shown: Range<usize>) -> Vec<InlayHint> {
    let model = view.model;
    let mut memories = FxHashMap::<StructId, Vec<Memory>>::default();
    let members = view.declarations().filter(|(name, declaration)| {
        shown.contains(&name.start) && matches!(declaration.kind, Kind::Field | Kind::Global)
    });
    let hints = members.filter_map(|(name, declaration)| {
        // The instances of a template may disagree, and so may the kinds of memory.
        let mut offsets = IndexMap::new();
        for meaning in view.name_at(name.start, |it| {
            Some(Vec::from_iter(it.occurrences.iter().map(|it| it.meaning)))
        })? {
            let (Meaning::Field(id, field) | Meaning::Uniform(_, id, field)) = meaning else {
                continue;
            };
            let own = memories.entry(id).or_insert_with(|| model.memories_of(id));
            for &memory in own.iter().filter(|_| model.has_layout(id)) {
                offsets.entry(model.offset_of(id, field, memory)).or_insert(memory);
            }
        }
        let is_one_memory = offsets.values().all(|memory| Some(memory) == offsets.values().next());
        let parts = Vec::from_iter(offsets.iter().map(|(offset, &memory)| match is_one_memory {
            true => offset.clone(),
            false => format!("{offset} {}", memory_name(memory)),
        }));
        let end = view.site(model.extent(declaration)).map_or(name.end, |it| it.end.max(name.end));
        (!parts.is_empty()).then(|| InlayHint {
            position: view.document.text.position(end),
            label: Label::String(format!("offset {}", parts.join(" or "))),
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_left: Some(true),
            padding_right: None,
            data: None,
        })
    });
    let mut hints = Vec::from_iter(hints);
    // A header may be read twice.
    hints.sort_by_key(|hint| hint.position);
    hints.dedup();
    hints
}
