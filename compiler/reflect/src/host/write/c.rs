//! Host types in C, which C++ reads too.
//!
//! For `--host-structs`, each struct has a guard of its own, which holds a fingerprint of its fields.
//! So the headers of several shaders can share a struct, and do not compile together if they disagree
//! about it.

use hlslc_hir::Number;
use rustc_hash::{FxHashMap, FxHashSet};

use super::c_family::{self, brackets, comment, literal, stored_scalar, value_type};
use super::{fingerprint, indent, value};
use crate::host::Flavor;
use crate::host::model::{Constant, Enum, Name};
use crate::host::names::identifier;
use crate::host::plan::{HostStruct, HostType, Plan, Planned};

pub(super) fn write(plan: &Plan) -> String {
    let mut taken: FxHashSet<_> = plan.items.keys().map(|it| plan.target.own_name(it)).collect();
    for (name, (_, planned)) in &plan.items {
        if let Planned::Enum(definition) = planned {
            taken.extend(plan.target.enumerator_names(name, definition));
        }
    }
    let mut writer = Writer { plan, text: String::new(), taken, helpers: FxHashMap::default() };
    for (&name, (item, planned)) in &plan.items {
        let (own, docs) = (plan.target.own_name(name), comment(&item.docs));
        match planned {
            Planned::Struct(definition) => writer.write_struct(name, definition, &docs),
            Planned::Enum(definition) => writer.write_enum(name, definition, &docs),
            Planned::Constant(constant) => writer.write_constant(&own, constant, &docs),
            Planned::Alias(ty) => {
                let declaration = writer.declare(ty, &own);
                writer.text += &format!("\n{docs}typedef {declaration};\n");
            }
        }
    }
    c_family::header(plan, &writer.text)
}

struct Writer<'a> {
    plan: &'a Plan<'a>,
    text: String,
    /// The names at file scope.
    taken: FxHashSet<String>,
    /// The address and padding types that have been written, by the names that they wanted.
    helpers: FxHashMap<String, String>,
}

impl Writer<'_> {
    /// A name at file scope that is ours to choose.
    fn claim(&mut self, mut name: String) -> String {
        while !self.taken.insert(name.clone()) {
            name.push('_');
        }
        name
    }

    fn write_struct(&mut self, name: &Name, definition: &HostStruct, docs: &str) {
        let own = self.plan.target.own_name(name);
        if definition.size == 0 {
            self.text +=
                &format!("\n{docs}// It has no fixed bytes.\ntypedef struct {own} {own};\n");
        } else {
            let fields = c_family::fields(definition, |ty, name| self.declare(ty, name));
            self.define(&own, &fields, definition.packing, docs);
            self.text += &c_family::layout_assertions(&format!("struct {own}"), definition);
        }
        for (constant, value) in &definition.constants {
            let name = self.claim(format!("{own}_{constant}"));
            self.text += &format!("#define {name} {value}u\n");
        }
        self.write_accessors(&own, definition);
        for function in &definition.addresses {
            let parameter = self.declare(&definition.own_address, "base");
            let result = self.declare(&function.result, "");
            let name = self.claim(format!("{own}_{}", function.name));
            self.text += &format!(
                "\nstatic inline {result}{name}({parameter}) {{\n    \
                 {result}member = {{base.address + {}}};\n    return member;\n}}\n",
                function.offset
            );
        }
    }

    fn write_accessors(&mut self, own: &str, definition: &HostStruct) {
        for accessor in &definition.accessors {
            let (storage, ty) =
                (format!("self->{}", accessor.storage.0), value_type(self.plan, &accessor.bits.ty));
            let cast = |ty: &str, value: &str| format!("({ty})({value})");
            let (read, write) = c_family::bit_field_code(accessor, (&storage, &ty), cast);
            let [getter, setter] =
                [&accessor.getter, &accessor.setter].map(|it| self.claim(format!("{own}_{it}")));
            self.text += &format!(
                "\n{}static inline {ty} {getter}(const struct {own} *self) {{\n    return {read};\n}}\n\n\
                 static inline void {setter}(struct {own} *self, {ty} new_value) {{\n    {write}\n}}\n",
                comment(&accessor.bits.docs)
            );
        }
    }

    fn write_enum(&mut self, name: &Name, definition: &Enum, docs: &str) {
        let (own, scalar) = (self.plan.target.own_name(name), stored_scalar(definition.scalar));
        self.text += &format!("\n{docs}typedef {scalar} {own};\n");
        let names = self.plan.target.enumerator_names(name, definition);
        for (name, (_, docs, value)) in names.iter().zip(&definition.enumerators) {
            self.text += &(comment(docs) + &scalar_constant(&own, name, *value));
        }
    }

    fn write_constant(&mut self, name: &str, constant: &Constant, docs: &str) {
        let ty = value_type(self.plan, &constant.element);
        let definition = match (&constant.dimensions[..], &constant.leaves[..]) {
            ([], &[number]) => scalar_constant(&ty, name, number),
            (lengths, _) => {
                let lengths: String = lengths.iter().map(|&it| brackets(Some(it))).collect();
                format!(
                    "static const {ty} {name}{lengths} = {};\n",
                    value(constant, ['{', '}'], literal)
                )
            }
        };
        self.text += &format!("\n{docs}{definition}");
    }

    fn define(&mut self, name: &str, fields: &str, packing: Option<u32>, docs: &str) {
        let definition = format!("{docs}typedef struct {name} {{\n{}}} {name};\n", indent(fields));
        let definition = c_family::packed(definition, packing);
        if self.plan.target.flavor == Flavor::Types {
            return self.text += &format!("\n{definition}");
        }
        let (guard, known) = (format!("HLSLC_STRUCT_{name}"), format!("HLSLC_FIELDS_{name}"));
        let own = fingerprint(fields);
        self.text += &format!(
            "\n#ifndef {guard}\n#define {guard}\n#define {known} {own:#x}u\n{definition}\
             #elif defined({known}) && {known} != {own:#x}u\n\
             #error \"another shader's header gives {name} other members\"\n#endif\n"
        );
    }

    /// The declaration of `name`. It says `struct`, since a member may have the name of a type.
    fn declare(&mut self, ty: &HostType, name: &str) -> String {
        match ty {
            HostType::Byte => format!("uint8_t {name}"),
            HostType::Scalar(scalar) => format!("{} {name}", stored_scalar(*scalar)),
            HostType::Mapped(mapped) => format!("{} {name}", mapped.path),
            HostType::Named(named) => {
                let keyword = if self.plan.as_enum(named).is_some() { "" } else { "struct " };
                format!("{keyword}{} {name}", self.plan.target.own_name(named))
            }
            HostType::Array(element, length) => {
                self.declare(element, &format!("{name}{}", brackets(*length)))
            }
            HostType::Address(..) | HostType::Padded(..) => {
                format!("struct {} {name}", self.helper(ty))
            }
        }
    }

    /// The name of the struct for an address or a padded element, which is written when first needed.
    fn helper(&mut self, ty: &HostType) -> String {
        let wanted = self.helper_name(ty);
        if let Some(name) = self.helpers.get(&wanted) {
            return name.clone();
        }
        let fields = match ty {
            HostType::Padded(inner, padding) => {
                format!("{};\nuint8_t _pad[{padding}];\n", self.declare(inner, "value"))
            }
            _ => "uint64_t address;\n".to_owned(),
        };
        let name = self.claim(wanted.clone());
        self.helpers.insert(wanted, name.clone());
        self.define(&name, &fields, None, "");
        if let (HostType::Address(Some(_), stride @ 1..), Flavor::Types) =
            (ty, self.plan.target.flavor)
        {
            let function = self.claim(format!("{name}_add"));
            self.text += &format!(
                "\nstatic inline {name} {function}({name} base, int64_t count) {{\n    \
                 base.address += (uint64_t)count * {stride};\n    return base;\n}}\n"
            );
        }
        name
    }

    /// A name such as `Node_address` or `float_x3_pad4`.
    fn helper_name(&self, ty: &HostType) -> String {
        match ty {
            HostType::Byte => "byte".to_owned(),
            HostType::Scalar(scalar) => stored_scalar(*scalar).trim_end_matches("_t").to_owned(),
            HostType::Named(name) => self.plan.target.own_name(name),
            HostType::Mapped(mapped) => identifier(&mapped.path),
            HostType::Array(element, length) => {
                format!("{}_x{}", self.helper_name(element), length.unwrap_or(0))
            }
            HostType::Address(None, _) => "void_address".to_owned(),
            HostType::Address(Some(pointee), stride) => {
                let stride =
                    self.plan.stated_stride(pointee, *stride).map(|it| format!("_stride{it}"));
                format!("{}{}_address", self.helper_name(pointee), stride.unwrap_or_default())
            }
            HostType::Padded(inner, padding) => format!("{}_pad{padding}", self.helper_name(inner)),
        }
    }
}

/// Only an enumerator can be an array's length or a `case` in C. A macro would also replace the
/// members of its name.
fn scalar_constant(ty: &str, name: &str, number: Number) -> String {
    match number.as_integer().map(i32::try_from) {
        Some(Ok(value)) if ty != "bool" => format!("enum {{ {name} = {value} }};\n"),
        _ => format!("static const {ty} {name} = {};\n", literal(number)),
    }
}
