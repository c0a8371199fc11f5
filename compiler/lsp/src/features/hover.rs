//! What a name is, with what only this compiler knows: layouts, alignments, bindings and values.

use gen_lsp_types::{Contents, Hover};
use hlslc_check::index::{FieldRef, Kind, Meaning, Occurrence};
use hlslc_hir::{AttributeKind, GlobalId, GlobalKind, Memory, Placement, StructId, Type, TypeId};
use hlslc_ir::ResourceKind;
use hlslc_reflect::host::explain_layout;

use super::{definition, markdown};
use crate::model::{Model, View, memory_name};

/// How many overloads, numbers of a constant and lines of a layout are shown.
const MOST_OVERLOADS: usize = 8;
const MOST_NUMBERS: usize = 16;
const MOST_LAYOUT_LINES: usize = 200;

pub fn hover(view: &View, offset: usize) -> Option<Hover> {
    let (range, occurrences) = definition::occurrences_at(view, offset)?;
    let (model, first) = (view.model, occurrences[0]);
    let mut heads = Vec::new();
    for it in occurrences
        .iter()
        .filter(|it| it.meaning != Meaning::Unknown || first.meaning == Meaning::Unknown)
    {
        let head = head(model, it);
        if !heads.contains(&head) && heads.len() < MOST_OVERLOADS {
            heads.push(head);
        }
    }
    let mut parts = vec![code("hlsl", &heads.join("\n"))];
    parts.extend(match first.meaning {
        Meaning::BuiltIn(documentation) => Some(documentation.to_owned()),
        _ => model.documentation(first.declared_at),
    });
    parts.extend(facts(model, &first));
    let contents = Contents::MarkupContent(markdown(parts.join("\n\n")));
    Some(Hover { contents, range: Some(view.document.text.range(range)) })
}

fn head(model: &Model, occurrence: &Occurrence) -> String {
    let name = model.name(occurrence.name.symbol);
    match occurrence.meaning {
        Meaning::BuiltInMember(ty) => format!("{}::{name}", model.index.types.name(ty)),
        Meaning::Annotation => {
            model.sources.snippet(occurrence.name.span).unwrap_or(name).to_owned()
        }
        Meaning::Function(None) if let Some(head) = library_head(model, occurrence) => head,
        meaning => model.describe(occurrence.declared(), meaning),
    }
}

/// An intrinsic whose call has an error, and so no instance.
fn library_head(model: &Model, occurrence: &Occurrence) -> Option<String> {
    let offset = occurrence.declared_at.library_offsets()?.start as u32;
    let (_, name, entry) = hlslc_stdlib::entries().find(|it| it.2.range.contains(&offset))?;
    let mut overloads = model.library_signatures(name, entry.range, None).into_iter();
    overloads.find(|it| it.declared_at == occurrence.declared_at).map(|it| it.label)
}

/// A fence that is longer than any in `text`.
fn code(language: &str, text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

fn facts(model: &Model, occurrence: &Occurrence) -> Vec<String> {
    let (meaning, kind) =
        (occurrence.meaning, model.kind_of(occurrence.declared(), occurrence.meaning));
    let mut facts = Vec::from_iter(value(model, occurrence));
    match meaning {
        Meaning::Type(ty, _) if kind != Some(Kind::TemplateParameter) => {
            facts.extend(promise(model, ty));
            facts.extend(model.struct_of(ty).map(|id| layouts(model, id)).unwrap_or_default());
        }
        Meaning::Global(global) => {
            facts.extend(binding(model, global));
            let contents = model.index.types.contents(model.index.program[global].ty);
            let members =
                contents.and_then(|ty| model.struct_of(ty)).filter(|_| kind == Some(Kind::Buffer));
            facts.extend(members.map(|id| layouts(model, id)).unwrap_or_default());
        }
        Meaning::Uniform(buffer, id, field) => {
            facts.extend(offsets(model, id, field));
            let name = model.name(model.index.program[buffer].name);
            facts.extend(binding(model, buffer).map(|binding| format!("In `{name}`. {binding}")));
        }
        Meaning::Field(id, field) => facts.extend(offsets(model, id, field)),
        _ => {}
    }
    let alignments = model.index.notes.alignments.iter().filter(|it| it.0 == occurrence.name.span);
    let alignment = alignments.map(|it| it.1).min();
    facts.extend(
        alignment.map(|it| format!("Here its address is proven to be a multiple of {it}.")),
    );
    facts.extend(model.type_of(meaning).and_then(|ty| promise(model, ty)));
    facts
}

fn value(model: &Model, occurrence: &Occurrence) -> Option<String> {
    let numbers = match occurrence.meaning {
        _ if model.kind_of(occurrence.declared(), occurrence.meaning)
            == Some(Kind::TemplateParameter) =>
        {
            return None;
        }
        Meaning::Constant(number, _) => &[number][..],
        _ => model.index.values.get(&occurrence.declared())?,
    };
    let shown =
        Vec::from_iter(numbers.iter().take(MOST_NUMBERS).map(ToString::to_string)).join(", ");
    Some(match numbers {
        [number] => match number.as_integer() {
            Some(value @ 10..) => format!("Value: `{shown}` (`{value:#x}`)"),
            _ => format!("Value: `{shown}`"),
        },
        _ if numbers.len() > MOST_NUMBERS => format!("Value: `{{{shown}, ...}}`"),
        _ => format!("Value: `{{{shown}}}`"),
    })
}

fn promise(model: &Model, ty: TypeId) -> Option<String> {
    let types = &model.index.types;
    let pointer = types.as_pointer(types.innermost(ty))?;
    let is_known = pointer.alignment != 0
        || model.struct_of(pointer.pointee).is_none_or(|id| model.has_layout(id));
    is_known.then(|| {
        format!("The pointer is aligned to {} bytes.", model.layouts.promise(types, pointer))
    })
}

fn binding(model: &Model, global: GlobalId) -> Option<String> {
    let global = &model.index.program[global];
    if global.kind == GlobalKind::Specialization {
        let id = global.annotations.get(AttributeKind::ConstantId)?.uint(0)?;
        return Some(format!("Specialization constant {id}."));
    }
    let own = Vec::from_iter(model.resources.iter().filter(|it| {
        it.span == global.span && !matches!(global.kind, GlobalKind::Static | GlobalKind::Constant)
    }));
    let mut text = match own.first()?.kind {
        ResourceKind::Descriptor(at) => format!("Set {}, binding {}", at.set, at.binding),
        ResourceKind::PushConstant => "Push constants".to_owned(),
        ResourceKind::ShaderRecord => "The shader record".to_owned(),
    };
    if let [_, .., last] = own[..]
        && let ResourceKind::Descriptor(at) = last.kind
    {
        text += &format!(" to {}", at.binding);
    }
    text.extend(own[0].counter.map(|at| format!(", with its counter at binding {}", at.binding)));
    Some(text + ".")
}

/// A struct that lies in no memory yet is shown as a pointee.
fn memories(model: &Model, id: StructId) -> Vec<Memory> {
    match model.memories_of(id) {
        _ if !model.has_layout(id) => Vec::new(),
        none if none.is_empty() => vec![Memory::Pointee(0)],
        memories => memories,
    }
}

fn layouts(model: &Model, id: StructId) -> Vec<String> {
    let ty = model.index.types.intern(Type::Struct(id));
    let table = |memory| {
        let text = explain_layout(
            &model.index.types,
            &model.layouts,
            &model.symbols,
            Placement { ty, memory },
        );
        let mut lines = Vec::from_iter(text.lines());
        if lines.len() > MOST_LAYOUT_LINES {
            lines.splice(MOST_LAYOUT_LINES.., ["..."]);
        }
        code("text", &lines.join("\n"))
    };
    memories(model, id).into_iter().map(table).collect()
}

fn offsets(model: &Model, id: StructId, field: FieldRef) -> Vec<String> {
    let types = &model.index.types;
    let ty = types[id].fields[field.index as usize].ty;
    let sentence = |memory| {
        let rule = model.layouts.rule_in(memory);
        let mut text = format!("Offset {}", model.offset_of(id, field, memory));
        if field.bit_field.is_none() && !types.is_unsized(ty) {
            text += &format!(", size {}", model.layouts.of(types, ty, rule).size);
        }
        if let Type::Array(element, _) = types.get(ty) {
            text += &format!(", stride {}", model.layouts.array_stride(types, element, rule));
        }
        format!("{text} {}.", memory_name(memory))
    };
    memories(model, id).into_iter().map(sentence).collect()
}
