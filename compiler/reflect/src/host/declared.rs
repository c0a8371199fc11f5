//! The items of `--host-types`: what a unit declares, and all that this leads to.

use hlslc_hir::{
    self as hir, Declaration, Declared, EnumId, Memory, Number, Outline, Placement, Shape,
    StructId, TypeId,
};
use hlslc_layout::{Layouts, Rule};
use hlslc_source::{Diagnostics, SourceMap, Span, Symbols};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::comments::docs_at;
use super::model::{
    BitField, Constant, Definition, Enum, Item, Member, MemberAddress, Name, Struct, Type,
};
use super::names::identifier;
use super::reflected;
use crate::collect::{Agreements, numeric_type, pushed_bytes, scalar};

/// An outline, and what gives it a meaning.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the types say it all")]
pub struct Unit<'a> {
    pub outline: &'a Outline,
    pub layouts: &'a Layouts,
    pub symbols: &'a Symbols,
    pub sources: &'a SourceMap,
}

/// The items of `unit`, by name and place. Reports the layouts that no buffer could have.
pub fn declared_items(unit: Unit, diagnostics: &mut Diagnostics) -> Vec<(Item, Span)> {
    let mut collector = Collector::new(unit);
    let mut items = Vec::new();
    for declaration in unit.outline.declarations.iter().filter(|it| !it.is_incidental) {
        items.extend(collector.want(declaration).map(|item| (item, declaration.span)));
    }
    for &Placement { ty, memory } in &unit.outline.placements {
        collector.describe(ty, unit.layouts.rule_in(memory));
    }
    // Describing one struct may add others.
    let mut next = 0;
    while let Some(&(id, rule)) = collector.wanted_structs.get_index(next) {
        items.push((collector.struct_item(id, rule), collector.structs[&id].span));
        next += 1;
    }
    let enums = collector.wanted_enums.iter();
    items.extend(enums.map(|id| (collector.enum_item(*id), collector.enums[id].span)));
    items.sort_by(|a, b| (&a.0.name, a.1.start()).cmp(&(&b.0.name, b.1.start())));

    let types = &unit.outline.types;
    let uses = (collector.wanted_structs.iter())
        .map(|&(id, rule)| (types.intern(hir::Type::Struct(id)), rule, types[id].span));
    unit.layouts.validate(types, uses, [], unit.symbols, diagnostics);
    items
}

struct Collector<'a> {
    unit: Unit<'a>,
    types: &'a hir::Types,
    storage: Rule,
    structs: FxHashMap<StructId, &'a Declaration>,
    enums: FxHashMap<EnumId, &'a Declaration>,
    /// The names of all but `cbuffer`s, which HLSL lets have the name of something else.
    taken: FxHashSet<Name>,
    pushed_types: FxHashSet<TypeId>,
    agreements: Agreements<'a>,
    wanted_structs: IndexSet<(StructId, Rule), FxBuildHasher>,
    wanted_enums: IndexSet<EnumId, FxBuildHasher>,
}

impl<'a> Collector<'a> {
    fn new(unit: Unit<'a>) -> Self {
        let types = &unit.outline.types;
        let (mut structs, mut enums, mut taken): (FxHashMap<_, _>, FxHashMap<_, _>, FxHashSet<_>) =
            Default::default();
        for declaration in &unit.outline.declarations {
            match declaration.kind {
                Declared::Struct(id) | Declared::Block(id) => _ = structs.insert(id, declaration),
                Declared::Enum(id) => _ = enums.insert(id, declaration),
                Declared::Alias(_) | Declared::Constant(..) => {}
            }
            if !matches!(declaration.kind, Declared::Block(_)) {
                taken.insert(name_of(declaration, ""));
            }
        }
        let pushed = unit.outline.placements.iter().filter(|it| it.memory == Memory::PushConstants);
        Collector {
            unit,
            types,
            storage: unit.layouts.storage_rule(),
            structs,
            enums,
            taken,
            pushed_types: pushed.map(|it| it.ty).collect(),
            agreements: Agreements::new(types, unit.layouts),
            wanted_structs: IndexSet::default(),
            wanted_enums: IndexSet::default(),
        }
    }

    /// Returns the item of an alias or a constant. Those of structs and enums are made later.
    fn want(&mut self, declaration: &Declaration) -> Option<Item> {
        let definition = match declaration.kind {
            Declared::Struct(id) => {
                self.wanted_structs.insert((id, self.storage));
                return None;
            }
            Declared::Enum(id) => {
                self.wanted_enums.insert(id);
                return None;
            }
            // Its placement tells its rule.
            Declared::Block(_) => return None,
            Declared::Alias(ty) => match self.describe(ty, self.storage) {
                Type::Opaque(_) => return None,
                ty => Definition::Alias(ty),
            },
            Declared::Constant(ty, ref leaves) => Definition::Constant(self.constant(ty, leaves)?),
        };
        let docs = docs_at(self.unit.sources, declaration.span);
        Some(Item { name: name_of(declaration, ""), docs, definition })
    }

    fn describe(&mut self, ty: TypeId, rule: Rule) -> Type {
        let layouts = self.unit.layouts;
        match self.types.get(ty) {
            hir::Type::Numeric(it) => reflected::convert(&numeric_type(layouts, it, rule), &[]),
            hir::Type::Enum(id) => match self.enums.get(&id) {
                Some(declaration) => {
                    self.wanted_enums.insert(id);
                    Type::Named(name_of(declaration, ""))
                }
                None => Type::Scalar(scalar(self.types[id].underlying)),
            },
            hir::Type::Array(element, length) => Type::Array {
                element: Box::new(self.describe(element, rule)),
                length,
                stride: layouts.array_stride(self.types, element, rule),
            },
            hir::Type::Struct(id) if self.structs.contains_key(&id) => {
                let is_block = matches!(self.structs[&id].kind, Declared::Block(_));
                let agrees = !is_block && self.agreements.of_struct(id, rule, self.storage);
                let rule = if agrees { self.storage } else { rule };
                self.wanted_structs.insert((id, rule));
                Type::Named(self.struct_name(id, rule))
            }
            hir::Type::Pointer(it) => self.pointer(it.pointee, layouts.promise(self.types, it)),
            _ => Type::Opaque(layouts.of(self.types, ty, rule).size),
        }
    }

    fn pointer(&mut self, pointee: TypeId, alignment: u32) -> Type {
        let stride = self.stride(pointee);
        Type::Pointer { pointee: Box::new(self.describe(pointee, self.storage)), alignment, stride }
    }

    fn stride(&self, pointee: TypeId) -> u32 {
        let stride = self.unit.layouts.array_stride(self.types, pointee, self.storage);
        if self.types.is_unsized(pointee) { 0 } else { stride }
    }

    fn struct_name(&self, id: StructId, rule: Rule) -> Name {
        let declaration = self.structs[&id];
        let suffix = match (&declaration.kind, rule) {
            (Declared::Block(_), _) if self.taken.contains(&name_of(declaration, "")) => "buffer",
            (Declared::Block(_), _) => "",
            (_, Rule::Bytes) => "bytes",
            _ if rule == self.storage => "",
            _ => "uniform",
        };
        name_of(declaration, suffix)
    }

    fn struct_item(&mut self, id: StructId, rule: Rule) -> Item {
        let (declaration, types, layouts) = (self.structs[&id], self.types, self.unit.layouts);
        let (ty, layout) =
            (types.intern(hir::Type::Struct(id)), layouts.of_struct(types, id, rule));
        let (mut size, mut members, mut addresses) = (layout.layout.size, Vec::new(), Vec::new());
        for (field, &offset) in types[id].fields.iter().zip(&layout.offsets) {
            let member = self.member(declaration, field, offset, rule);
            if rule == self.storage && field.bit_fields.is_empty() {
                let pointee = match types.get(field.ty) {
                    hir::Type::Array(element, _) => element,
                    _ => field.ty,
                };
                let ty = self.pointer(pointee, layouts.widest_scalar(types, pointee));
                addresses.push(MemberAddress { name: member.name.clone(), offset, ty });
            }
            // C++ has no flexible arrays, so the struct ends where its unsized array starts.
            if member.ty.is_unsized() { size = offset } else { members.push(member) }
        }
        let stride = self.stride(ty);
        let is_pushed = rule == self.storage && self.pushed_types.contains(&ty);
        let pushed = is_pushed.then(|| pushed_bytes(types, layouts, ty, rule));

        let mut docs = docs_at(self.unit.sources, declaration.span);
        if rule != self.storage && matches!(declaration.kind, Declared::Struct(_)) {
            let memory = if rule == Rule::Bytes { "byte" } else { "constant" };
            docs.push(format!(
                "This is how `{}` lies in a {memory} buffer.",
                name_of(declaration, "")
            ));
        }
        let definition = Definition::Struct(Struct { size, stride, members, addresses, pushed });
        Item { name: self.struct_name(id, rule), docs, definition }
    }

    fn member(
        &mut self,
        owner: &Declaration,
        field: &hir::Field,
        offset: u32,
        rule: Rule,
    ) -> Member {
        let Unit { symbols, sources, layouts, .. } = self.unit;
        let bit_field = |it: &hir::BitField| BitField {
            name: symbols.name(it.name).to_owned(),
            docs: owner.parts.get(&it.name).map(|&span| docs_at(sources, span)).unwrap_or_default(),
            offset: it.offset.into(),
            width: it.width.into(),
            is_signed: match self.types.get(it.ty) {
                hir::Type::Enum(id) => self.types[id].is_signed,
                _ => it.ty.component().is_some_and(hir::Scalar::is_signed_integer),
            },
            ty: self.describe(it.ty, rule),
        };
        let bit_fields: Vec<_> = field.bit_fields.iter().map(bit_field).collect();
        // A base is named on the line of its struct, whose comment is not the base's.
        let is_own_line = sources.location(field.span).map(|it| (it.file, it.line))
            != sources.location(owner.span).map(|it| (it.file, it.line));
        let has_docs = bit_fields.is_empty() && is_own_line;
        Member {
            name: symbols.name(field.name).to_owned(),
            docs: if has_docs { docs_at(sources, field.span) } else { Vec::new() },
            offset,
            size: layouts.of(self.types, field.ty, rule).size,
            ty: self.describe(field.ty, rule),
            bit_fields,
        }
    }

    fn enum_item(&self, id: EnumId) -> Item {
        let (declaration, definition) = (self.enums[&id], &self.types[id]);
        let stored = self.stored_scalar(id);
        let enumerator = |&(name, value): &(_, Number)| {
            let docs = declaration.parts.get(&name).map(|&span| docs_at(self.unit.sources, span));
            (
                self.unit.symbols.name(name).to_owned(),
                docs.unwrap_or_default(),
                value.convert(stored),
            )
        };
        let definition = Definition::Enum(Enum {
            scalar: scalar(stored),
            unscoped_in: (!definition.is_scoped).then(|| declaration.path.owner.clone()),
            enumerators: definition.enumerators.iter().map(enumerator).collect(),
        });
        let docs = docs_at(self.unit.sources, declaration.span);
        Item { name: name_of(declaration, ""), docs, definition }
    }

    /// An integer of the enum's size. It is unsigned if an enumerator needs the top bit.
    fn stored_scalar(&self, id: EnumId) -> hir::Scalar {
        let definition = &self.types[id];
        let constants = definition.enumerators.first().map(|(_, value)| value.scalar());
        match constants.filter(|it| it.bits() == definition.underlying.bits()) {
            _ if definition.underlying == hir::Scalar::Bool => hir::Scalar::U32,
            fitting => fitting.unwrap_or(definition.underlying),
        }
    }

    fn constant(&mut self, mut ty: TypeId, leaves: &[Number]) -> Option<Constant> {
        let mut dimensions = Vec::new();
        while let hir::Type::Array(element, length) = self.types.get(ty) {
            dimensions.push(length.filter(|&length| length > 0)?);
            ty = element;
        }
        let numeric = self.types.arithmetic(ty)?;
        match numeric.shape {
            Shape::Scalar => {}
            Shape::Vector(count) => dimensions.push(count.into()),
            Shape::LongVector(count) => dimensions.push(count.into()),
            Shape::Matrix(rows, columns) => dimensions.extend([rows, columns].map(u32::from)),
        }
        let (element, stored) = match self.types.get(ty) {
            hir::Type::Enum(id) if self.enums.contains_key(&id) => {
                (self.describe(ty, self.storage), self.stored_scalar(id))
            }
            // A host has no literals of 16-bit floats.
            _ if numeric.scalar.stored() == hir::Scalar::F16 => {
                (Type::Scalar(scalar(hir::Scalar::F32)), hir::Scalar::F32)
            }
            _ => (Type::Scalar(scalar(numeric.scalar)), numeric.scalar.stored()),
        };
        let leaves = leaves.iter().map(|leaf| leaf.convert(stored)).collect();
        Some(Constant { element, dimensions, leaves })
    }
}

fn name_of(declaration: &Declaration, suffix: &str) -> Name {
    let hir::DeclarationPath { namespace, owner, name } = &declaration.path;
    Name {
        namespace: namespace.iter().map(|part| identifier(part)).collect(),
        own: identifier(&format!("{owner} {name} {suffix}")),
    }
}
