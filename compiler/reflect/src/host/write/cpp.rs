//! Host types in C++. Each type is spelled from the global namespace, so no member can hide it.

use hlslc_hir::Number;

use super::c_family::{self, brackets, comment, literal, spell_name, stored_scalar, value_type};
use super::{indent, value};
use crate::host::model::{Constant, Enum, Name, Type};
use crate::host::plan::{HostStruct, HostType, Plan, Planned};

const HELPERS: &str = include_str!("helpers.hpp.in");

pub(super) fn write(plan: &Plan) -> String {
    let mut writer = Writer { plan, text: HELPERS.to_owned(), namespace: Vec::new() };
    let structs = plan.items.iter().filter(|(_, (_, it))| matches!(it, Planned::Struct(_)));
    let mut names: Vec<_> = structs.map(|(&name, _)| name).collect();
    names.sort();
    for (index, name) in names.iter().enumerate() {
        let own = writer.enter_namespace_of(name);
        let is_first = index == 0 || names[index - 1].namespace != name.namespace;
        writer.text += &format!("{}struct {own};\n", if is_first { "\n" } else { "" });
    }
    for (&name, (item, planned)) in &plan.items {
        let (own, docs) = (writer.enter_namespace_of(name), comment(&item.docs));
        let text = match planned {
            Planned::Struct(definition) => writer.struct_text(name, definition, &docs),
            Planned::Enum(definition) => docs + &writer.enum_text(name, definition),
            Planned::Constant(constant) => docs + &writer.constant_text(&own, constant),
            Planned::Alias(ty) => format!("{docs}using {own} = {};\n", writer.spell(ty)),
        };
        writer.text += &format!("\n{text}");
    }
    writer.enter(Vec::new());
    c_family::header(plan, &writer.text)
}

struct Writer<'a> {
    plan: &'a Plan<'a>,
    text: String,
    /// The namespaces that are open.
    namespace: Vec<String>,
}

impl Writer<'_> {
    /// Returns what `name` is called there.
    fn enter_namespace_of(&mut self, name: &Name) -> String {
        let mut path = self.plan.target.path(name);
        let own = path.pop().unwrap_or_default();
        self.enter(path);
        own
    }

    fn enter(&mut self, namespace: Vec<String>) {
        let common = self.namespace.iter().zip(&namespace).take_while(|(a, b)| a == b).count();
        for left in self.namespace[common..].iter().rev() {
            self.text += &format!("\n}} // namespace {left}\n");
        }
        for entered in &namespace[common..] {
            self.text += &format!("\nnamespace {entered} {{\n");
        }
        self.namespace = namespace;
    }

    fn struct_text(&self, name: &Name, definition: &HostStruct, docs: &str) -> String {
        let own = self.plan.target.own_name(name);
        let constants = (definition.constants.iter())
            .map(|(name, value)| format!("static constexpr uint32_t {name} = {value};\n"));
        let sections = [
            c_family::fields(definition, |ty, name| self.declare(ty, name)),
            constants.collect(),
            self.accessors(definition),
            self.address_functions(definition),
        ];
        let body = Vec::from_iter(sections.into_iter().filter(|it| !it.is_empty())).join("\n");
        let text = format!("{docs}struct {own} {{\n{}}};\n", indent(&body));
        let text = c_family::packed(text, definition.packing);
        // A struct without bytes takes one in C++.
        if definition.size == 0 {
            text
        } else {
            text + &c_family::layout_assertions(&own, definition)
        }
    }

    fn accessors(&self, definition: &HostStruct) -> String {
        let mut text = String::new();
        for accessor in &definition.accessors {
            let (storage, ty) =
                (format!("this->{}", accessor.storage.0), value_type(self.plan, &accessor.bits.ty));
            let (read, write) = c_family::bit_field_code(accessor, (&storage, &ty), cast);
            text += &format!(
                "{}{ty} {}() const {{\n    return {read};\n}}\nvoid {}({ty} new_value) {{\n    {write}\n}}\n",
                comment(&accessor.bits.docs),
                accessor.getter,
                accessor.setter,
            );
        }
        text
    }

    fn address_functions(&self, definition: &HostStruct) -> String {
        let mut text = String::new();
        for function in &definition.addresses {
            text += &format!(
                "static constexpr {} {}({} base) {{\n    return {{base.address + {}}};\n}}\n",
                self.spell(&function.result),
                function.name,
                self.spell(&definition.own_address),
                function.offset,
            );
        }
        text
    }

    fn enum_text(&self, name: &Name, definition: &Enum) -> String {
        let names = self.plan.target.enumerator_names(name, definition);
        let enumerators =
            names.iter().zip(&definition.enumerators).map(|(name, (_, docs, value))| {
                format!("{}{name} = {},\n", comment(docs), literal(*value))
            });
        format!(
            "{} {} : {} {{\n{}}};\n",
            if definition.unscoped_in.is_some() { "enum" } else { "enum class" },
            self.plan.target.own_name(name),
            stored_scalar(definition.scalar),
            indent(&String::from_iter(enumerators)),
        )
    }

    fn constant_text(&self, name: &str, constant: &Constant) -> String {
        let ty = value_type(self.plan, &constant.element);
        let leaf = |number: Number| match constant.element {
            Type::Named(_) => cast(&ty, &literal(number)),
            _ => literal(number),
        };
        let lengths: String = constant.dimensions.iter().map(|&it| brackets(Some(it))).collect();
        format!("constexpr {ty} {name}{lengths} = {};\n", value(constant, ['{', '}'], leaf))
    }

    fn spell(&self, ty: &HostType) -> String {
        self.declare(ty, "").replace(" [", "[").trim_end().to_owned()
    }

    fn declare(&self, ty: &HostType, name: &str) -> String {
        let spelled = match ty {
            HostType::Byte => "uint8_t".to_owned(),
            HostType::Scalar(scalar) => stored_scalar(*scalar).to_owned(),
            HostType::Named(name) => spell_name(self.plan, name),
            HostType::Mapped(mapped) => mapped.path.clone(),
            HostType::Array(element, length) => {
                return self.declare(element, &format!("{name}{}", brackets(*length)));
            }
            HostType::Address(None, _) => "hlslc::DeviceAddress<void>".to_owned(),
            HostType::Address(Some(pointee), stride) => {
                let stride = self.plan.stated_stride(pointee, *stride).map(|it| format!(", {it}"));
                format!(
                    "hlslc::DeviceAddress<{}{}>",
                    self.spell(pointee),
                    stride.unwrap_or_default()
                )
            }
            HostType::Padded(inner, padding) => {
                format!("hlslc::Padded<{}, {padding}>", self.spell(inner))
            }
        };
        format!("{spelled} {name}")
    }
}

fn cast(ty: &str, value: &str) -> String {
    format!("static_cast<{ty}>({value})")
}
