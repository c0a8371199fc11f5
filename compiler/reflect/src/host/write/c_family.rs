//! What C and C++ write alike.

use hlslc_hir::{self as hir, Number};
use hlslc_options::HostMapping;

use super::fingerprint;
use crate::host::model::{Docs, Name, Type};
use crate::host::plan::{Accessor, HostStruct, HostType, Plan, Planned};
use crate::host::{Flavor, Language};
use crate::model::Scalar;

/// `body` after the headers that it needs. For host types, a guard stands around it all.
pub(super) fn header(plan: &Plan, body: &str) -> String {
    let options = plan.target.options;
    let is_cpp = plan.target.language == Language::Cpp;
    let has_glm = is_cpp && options.mappings.contains(&HostMapping::Glm);
    let headers = [
        (!is_cpp, "<assert.h>"),
        (has_infinite_constant(plan), "<math.h>"),
        (!is_cpp && plan.target.flavor == Flavor::Types, "<stdbool.h>"),
        (true, "<stddef.h>"),
        (true, "<stdint.h>"),
        (has_glm, "<glm/glm.hpp>"),
    ];
    let needed = headers.into_iter().filter_map(|(is_needed, name)| is_needed.then_some(name));
    let includes = needed.chain(options.includes.iter().map(String::as_str));
    let mut text = "\n".to_owned();
    text.extend(includes.map(|name| format!("#include {name}\n")));
    for (index, mapped) in plan.mapped.iter().enumerate() {
        text += if index == 0 { "\n" } else { "" };
        text += &assertion(&format!("sizeof({}) == {}", mapped.path, mapped.size));
    }
    text += body;
    if plan.target.flavor == Flavor::Structs {
        return text;
    }
    let guard = format!("HLSLC_HOST_TYPES_{:016X}", fingerprint(&text));
    format!("\n#ifndef {guard}\n#define {guard}\n{text}\n#endif\n")
}

fn has_infinite_constant(plan: &Plan) -> bool {
    plan.items.values().any(|(_, planned)| {
        matches!(planned, Planned::Constant(it) if it.leaves.iter().any(|it| !it.to_f64().is_finite()))
    })
}

pub(super) fn comment(docs: &Docs) -> String {
    let line = |text: &String| {
        // Either would join the next line to the comment.
        let end = if text.ends_with('\\') || text.ends_with("??/") { "." } else { "" };
        format!("/// {text}{end}").trim_end().to_owned() + "\n"
    };
    docs.iter().map(line).collect()
}

/// The lines of the fields, each of which `declare` spells.
pub(super) fn fields(
    definition: &HostStruct,
    mut declare: impl FnMut(&HostType, &str) -> String,
) -> String {
    let mut text = String::new();
    for field in &definition.fields {
        let remark = field.remark.as_ref().map(|it| format!(" // {it}")).unwrap_or_default();
        text += &format!("{}{};{remark}\n", comment(&field.docs), declare(&field.ty, &field.name));
    }
    text
}

pub(super) fn packed(definition: String, packing: Option<u32>) -> String {
    match packing {
        Some(bytes) => format!("#pragma pack(push, {bytes})\n{definition}#pragma pack(pop)\n"),
        None => definition,
    }
}

/// Checks the size and the offsets of the struct that `spelled` names.
pub(super) fn layout_assertions(spelled: &str, definition: &HostStruct) -> String {
    let mut text = assertion(&format!("sizeof({spelled}) == {}", definition.size));
    for field in definition.fields.iter().filter(|field| !field.is_padding) {
        text += &assertion(&format!("offsetof({spelled}, {}) == {}", field.name, field.offset));
    }
    text
}

fn assertion(condition: &str) -> String {
    format!("static_assert({condition}, \"the shader's layout\");\n")
}

/// The brackets after the name of an array.
pub(super) fn brackets(length: Option<u32>) -> String {
    length.map_or("[]".to_owned(), |length| format!("[{length}]"))
}

/// The expression that reads a bit-field from `storage`, and the statement that sets it to
/// `new_value`. `cast` converts its second argument to the type that its first names.
pub(super) fn bit_field_code(
    accessor: &Accessor,
    (storage, ty): (&str, &str),
    cast: fn(&str, &str) -> String,
) -> (String, String) {
    let (bits, all) = (&accessor.bits, cast("uint64_t", storage));
    let (offset, mask, sign) = (bits.offset, bits.mask(), bits.sign_bit());
    let unsigned = format!("({all} >> {offset}) & {mask:#x}u");
    let read = match bits.ty {
        Type::Scalar(Scalar::Bool) => format!("({unsigned}) != 0"),
        _ if bits.is_signed => cast(ty, &format!("(({unsigned}) ^ {sign:#x}u) - {sign:#x}u")),
        _ => cast(ty, &unsigned),
    };
    let (kept, new) = (!(mask << offset), cast("uint64_t", "new_value"));
    let merged = format!("({all} & {kept:#x}u) | (({new} & {mask:#x}u) << {offset})");
    (read, format!("{storage} = {};", cast(stored_scalar(accessor.storage.1), &merged)))
}

pub(super) fn literal(number: Number) -> String {
    let (scalar, float) = (number.scalar().stored(), number.to_f64());
    match number.as_integer() {
        _ if scalar == hir::Scalar::Bool => number.is_true().to_string(),
        // Its digits alone would fit no signed type.
        Some(value) if value == i64::MIN.into() => "INT64_MIN".to_owned(),
        Some(value) if scalar.is_signed_integer() || value <= i32::MAX.into() => value.to_string(),
        Some(value) => format!("{value}u"),
        None if float.is_nan() => "NAN".to_owned(),
        None if float.is_infinite() => {
            if float < 0.0 { "-INFINITY" } else { "INFINITY" }.to_owned()
        }
        None if scalar == hir::Scalar::F64 => format!("{float:?}"),
        None => format!("{:?}f", float as f32),
    }
}

/// The type of a constant or of a bit-field's value.
pub(super) fn value_type(plan: &Plan, ty: &Type) -> String {
    match ty {
        Type::Named(name) => spell_name(plan, name),
        Type::Scalar(Scalar::Bool) => "bool".to_owned(),
        Type::Scalar(scalar) => stored_scalar(*scalar).to_owned(),
        _ => unreachable!("constants and bit-fields are made of scalars and enums"),
    }
}

/// `name`, as code in any namespace can write it.
pub(super) fn spell_name(plan: &Plan, name: &Name) -> String {
    let root = if plan.target.language == Language::Cpp { "::" } else { "" };
    format!("{root}{}", plan.target.path(name).join("::"))
}

pub(super) fn stored_scalar(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Int8 => "int8_t",
        Scalar::Uint8 => "uint8_t",
        Scalar::Int16 => "int16_t",
        Scalar::Uint16 | Scalar::Float16 => "uint16_t",
        Scalar::Int32 => "int32_t",
        Scalar::Uint32 | Scalar::Bool => "uint32_t",
        Scalar::Int64 => "int64_t",
        Scalar::Uint64 => "uint64_t",
        Scalar::Float32 => "float",
        Scalar::Float64 => "double",
    }
}
