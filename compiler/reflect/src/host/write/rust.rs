//! Host types in Rust. Paths are relative, so the file can be included in any module.

use std::collections::BTreeMap;

use hlslc_hir::{self as hir, Number};

use super::{indent, value};
use crate::host::Flavor;
use crate::host::model::{Constant, Docs, Enum, Name, Type};
use crate::host::plan::{Accessor, HostStruct, HostType, Plan, Planned};
use crate::model::Scalar;

const DEVICE_ADDRESS: &str = include_str!("device_address.rs.in");
const STEPS: &str = include_str!("steps.rs.in");
const PADDED: &str = include_str!("padded.rs.in");
const DERIVE_POD: &str = "#[derive(::bytemuck::Pod, ::bytemuck::Zeroable)]\n";

/// Names and comments are the shader's, and follow no lint.
const ALLOW: &str = "#[allow(dead_code, nonstandard_style, clippy::all, clippy::pedantic)]\n";

pub(super) fn write(plan: &Plan) -> String {
    let mut root = Module::default();
    for (&name, (item, planned)) in &plan.items {
        let mut module = plan.target.path(name);
        let own = module.pop().unwrap_or_default();
        let writer = Writer { plan, module: &module };
        let definition = match planned {
            Planned::Struct(definition) => writer.struct_text(&own, definition),
            Planned::Enum(definition) => writer.enum_text(name, definition),
            Planned::Constant(constant) => writer.constant_text(&own, constant),
            Planned::Alias(ty) => format!("{ALLOW}pub type {own} = {};\n", writer.spell(ty)),
        };
        let inner =
            module.iter().fold(&mut root, |it, part| it.inner.entry(part.clone()).or_default());
        inner.items += &format!("\n{}{definition}", comment(&item.docs));
    }
    let items = root.text();
    let sizes = plan.mapped.iter().map(|it| {
        format!("\nconst _: () = assert!(::core::mem::size_of::<{}>() == {});\n", it.path, it.size)
    });
    [helpers(plan, &items), sizes.collect(), items].concat()
}

fn helpers(plan: &Plan, items: &str) -> String {
    if plan.target.flavor == Flavor::Structs {
        let if_used = |mention, definition| if items.contains(mention) { definition } else { "" };
        return [if_used("DeviceAddress<", DEVICE_ADDRESS), if_used("Padded<", PADDED)].concat();
    }
    let mut text = [DEVICE_ADDRESS, STEPS, PADDED].concat();
    if plan.target.options.derives_pod {
        // bytemuck derives for a generic struct only if it is transparent or packed.
        text = text.replace("#[repr(C)]", "#[repr(C, packed)]");
        text = text.replace("#[repr(", &format!("{DERIVE_POD}#[repr("));
    }
    // In a module of their own, no constant of the shader's can have the name of a parameter.
    format!(
        "\n#[allow(unused_imports)]\npub use self::hlslc_helpers::{{DeviceAddress, Padded}};\n\n\
         mod hlslc_helpers {{\n{}}}\n",
        indent(text.trim_start())
    )
}

#[derive(Default)]
struct Module {
    items: String,
    inner: BTreeMap<String, Module>,
}

impl Module {
    fn text(self) -> String {
        let inner = self.inner.into_iter().map(|(name, module)| {
            format!("\n{ALLOW}pub mod {name} {{\n{}}}\n", indent(module.text().trim_start()))
        });
        self.items + &String::from_iter(inner)
    }
}

/// Writes the items of one module.
struct Writer<'a> {
    plan: &'a Plan<'a>,
    module: &'a [String],
}

impl Writer<'_> {
    fn derives(&self, traits: &str) -> String {
        let pod = if self.plan.target.options.derives_pod { DERIVE_POD } else { "" };
        format!("#[derive(Clone, Copy, Debug{traits})]\n{pod}")
    }

    fn struct_text(&self, name: &str, definition: &HostStruct) -> String {
        let packing = definition.packing.map(|it| format!(", packed({it})")).unwrap_or_default();
        let (mut fields, mut zeros, mut offsets) = (String::new(), String::new(), String::new());
        for field in &definition.fields {
            let (own, offset) = (&field.name, field.offset);
            let remark = field.remark.iter().map(|remark| format!("{remark}."));
            let docs = comment(&field.docs.iter().cloned().chain(remark).collect());
            fields += &indent(&format!("{docs}pub {own}: {},\n", self.spell(&field.ty)));
            zeros += &format!("        {own}: {},\n", self.zero(&field.ty));
            if !field.is_padding {
                offsets +=
                    &format!("    assert!(::core::mem::offset_of!({name}, {own}) == {offset});\n");
            }
        }
        let (derives, size) = (self.derives(""), definition.size);
        let associated = indent(&self.associated_items(definition));
        format!(
            "\
{derives}#[repr(C{packing})]
{ALLOW}pub struct {name} {{
{fields}}}

{ALLOW}impl {name} {{
    pub const ZERO: Self = Self {{
{zeros}    }};
{associated}}}

impl Default for {name} {{
    fn default() -> Self {{
        Self::ZERO
    }}
}}

const _: () = {{
    assert!(::core::mem::size_of::<{name}>() == {size});
{offsets}}};
"
        )
    }

    fn associated_items(&self, definition: &HostStruct) -> String {
        let mut text = String::new();
        for (name, value) in &definition.constants {
            text += &format!("pub const {name}: u32 = {value};\n");
        }
        text.extend(definition.accessors.iter().map(|accessor| self.accessor_text(accessor)));
        for function in &definition.addresses {
            let address = match function.offset {
                0 => "this.address".to_owned(),
                offset => format!("this.address + {offset}"),
            };
            text += &format!(
                "\npub const fn {}(this: {}) -> {} {{\n    {}::new({address})\n}}\n",
                function.name,
                self.spell(&definition.own_address),
                self.spell(&function.result),
                self.helper("DeviceAddress"),
            );
        }
        text
    }

    fn accessor_text(&self, Accessor { getter, setter, storage, bits }: &Accessor) -> String {
        let (field, stored) = (&storage.0, stored_scalar(storage.1));
        let (ty, offset, mask, sign) =
            (self.value_type(&bits.ty), bits.offset, bits.mask(), bits.sign_bit());
        let mut all = format!("((self.{field} as u64 >> {offset}) & {mask:#x})");
        if bits.is_signed {
            all = format!("({all} ^ {sign:#x}).wrapping_sub({sign:#x})");
        }
        let (read, new) = match &bits.ty {
            Type::Named(name) if let Some(definition) = self.plan.as_enum(name) => {
                (format!("{ty}({all} as {})", stored_scalar(definition.scalar)), "new_value.0")
            }
            Type::Scalar(Scalar::Bool) => (format!("{all} != 0"), "new_value"),
            _ => (format!("{all} as {ty}"), "new_value"),
        };
        let (docs, kept) = (comment(&bits.docs), !(mask << offset));
        format!(
            "
{docs}pub const fn {getter}(&self) -> {ty} {{
    {read}
}}

pub fn {setter}(&mut self, new_value: {ty}) {{
    self.{field} = ((self.{field} as u64 & {kept:#x}) | (({new} as u64 & {mask:#x}) << {offset})) as {stored};
}}
"
        )
    }

    /// A shader can store any number in an enum, which for a Rust `enum` would be undefined.
    fn enum_text(&self, name: &Name, definition: &Enum) -> String {
        let (own, scalar) = (self.plan.target.own_name(name), stored_scalar(definition.scalar));
        let names = self.plan.target.enumerator_names(name, definition);
        let constants =
            names.iter().zip(&definition.enumerators).map(|(name, (_, docs, value))| {
                format!("{}pub const {name}: Self = Self({});\n", comment(docs), literal(*value))
            });
        format!(
            "{}#[repr(transparent)]\n{ALLOW}pub struct {own}(pub {scalar});\n\n{ALLOW}impl {own} {{\n{}}}\n",
            self.derives(", Default, PartialEq, Eq, Hash"),
            indent(&String::from_iter(constants)),
        )
    }

    fn constant_text(&self, name: &str, constant: &Constant) -> String {
        let element = self.value_type(&constant.element);
        let leaf = |number: Number| match constant.element {
            Type::Named(_) => format!("{element}({})", literal(number)),
            _ => literal(number),
        };
        let ty =
            constant.dimensions.iter().rfold(element.clone(), |ty, it| format!("[{ty}; {it}]"));
        format!("{ALLOW}pub const {name}: {ty} = {};\n", value(constant, ['[', ']'], leaf))
    }

    fn value_type(&self, ty: &Type) -> String {
        match ty {
            Type::Named(name) => self.path_to(name),
            Type::Scalar(Scalar::Bool) => "bool".to_owned(),
            Type::Scalar(scalar) => stored_scalar(*scalar).to_owned(),
            _ => unreachable!("constants and bit-fields are made of scalars and enums"),
        }
    }

    fn path_to(&self, name: &Name) -> String {
        let path = self.plan.target.path(name);
        let modules = &path[..path.len() - 1];
        let common = self.module.iter().zip(modules).take_while(|(a, b)| a == b).count();
        "super::".repeat(self.module.len() - common) + &path[common..].join("::")
    }

    fn helper(&self, name: &str) -> String {
        "super::".repeat(self.module.len()) + name
    }

    fn spell(&self, ty: &HostType) -> String {
        match ty {
            HostType::Byte => "u8".to_owned(),
            HostType::Scalar(scalar) => stored_scalar(*scalar).to_owned(),
            HostType::Array(element, length) => {
                format!("[{}; {}]", self.spell(element), length.unwrap_or(0))
            }
            HostType::Named(name) => self.path_to(name),
            HostType::Mapped(mapped) => mapped.path.clone(),
            HostType::Address(None, _) => self.helper("DeviceAddress<()>"),
            HostType::Address(Some(pointee), stride) => {
                let stride = self.plan.stated_stride(pointee, *stride).map(|it| format!(", {it}"));
                let arguments = self.spell(pointee) + &stride.unwrap_or_default();
                self.helper(&format!("DeviceAddress<{arguments}>"))
            }
            HostType::Padded(inner, padding) => {
                self.helper(&format!("Padded<{}, {padding}>", self.spell(inner)))
            }
        }
    }

    fn zero(&self, ty: &HostType) -> String {
        match ty {
            HostType::Scalar(Scalar::Float32 | Scalar::Float64) => "0.0".to_owned(),
            HostType::Byte | HostType::Scalar(_) => "0".to_owned(),
            HostType::Array(element, Some(length)) => format!("[{}; {length}]", self.zero(element)),
            HostType::Array(_, None) => "[]".to_owned(),
            HostType::Named(name) if self.plan.as_enum(name).is_some() => {
                self.path_to(name) + "(0)"
            }
            HostType::Named(name) => self.path_to(name) + "::ZERO",
            HostType::Mapped(mapped) if mapped.in_glam().is_some() => {
                format!("{}::ZERO", mapped.path)
            }
            // A type that stands for numbers in a buffer can hold any bytes.
            HostType::Mapped(_) => "unsafe { ::core::mem::zeroed() }".to_owned(),
            HostType::Address(..) => self.helper("DeviceAddress::NULL"),
            HostType::Padded(inner, _) => {
                self.helper(&format!("Padded::new({})", self.zero(inner)))
            }
        }
    }
}

/// Code in a comment is marked as text, or else rustdoc would run it as a test.
fn comment(docs: &Docs) -> String {
    let mut is_in_code = false;
    let line = |text: &String| {
        let fence = ["```", "~~~"].into_iter().find(|fence| text.starts_with(fence));
        is_in_code ^= fence.is_some();
        match fence.filter(|_| is_in_code) {
            Some(fence) => format!("/// {fence}text\n"),
            None => format!("/// {text}").trim_end().to_owned() + "\n",
        }
    };
    docs.iter().map(line).collect()
}

fn literal(number: Number) -> String {
    let (scalar, float) = (number.scalar().stored(), number.to_f64());
    let ty = if scalar == hir::Scalar::F64 { "f64" } else { "f32" };
    match number.as_integer() {
        _ if scalar == hir::Scalar::Bool => number.is_true().to_string(),
        Some(value) => value.to_string(),
        None if float.is_nan() => format!("{ty}::NAN"),
        None if float.is_infinite() => {
            format!("{}{ty}::INFINITY", if float < 0.0 { "-" } else { "" })
        }
        None if scalar == hir::Scalar::F64 => format!("{float:?}"),
        None => format!("{:?}", float as f32),
    }
}

fn stored_scalar(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Int8 => "i8",
        Scalar::Uint8 => "u8",
        Scalar::Int16 => "i16",
        Scalar::Uint16 | Scalar::Float16 => "u16",
        Scalar::Int32 => "i32",
        Scalar::Uint32 | Scalar::Bool => "u32",
        Scalar::Int64 => "i64",
        Scalar::Uint64 => "u64",
        Scalar::Float32 => "f32",
        Scalar::Float64 => "f64",
    }
}
