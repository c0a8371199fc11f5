//! The items of `--host-structs`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Target;
use super::model::{BitField, Definition, Item, Matrix, Member, Name, Struct, Type};
use super::names::Scope;
use crate::model::{self as reflection, Reflection, StructLayout};

/// One for each of the reflection's structs, in the same order.
pub(super) fn items(reflection: &Reflection, target: Target) -> Vec<Item> {
    let names = struct_names(&reflection.structs, target);
    let item = |(index, definition): (usize, &reflection::Struct)| {
        let mut blocks = reflection.push_constants.iter();
        let block = blocks.find(|block| block.contents == reflection::Type::Struct { index });
        let definition = Definition::Struct(Struct {
            size: definition.size,
            stride: 0,
            members: definition.members.iter().map(|it| member(it, &names)).collect(),
            addresses: Vec::new(),
            pushed: block.map(|block| block.offset..block.offset + block.size),
        });
        Item { name: names[index].clone(), docs: Vec::new(), definition }
    };
    reflection.structs.iter().enumerate().map(item).collect()
}

/// Where one name has several layouts, the storage layout keeps it and the others say what they are.
fn struct_names(structs: &[reflection::Struct], target: Target) -> Vec<Name> {
    let last_layouts: FxHashMap<_, _> = structs.iter().map(|it| (&it.name, it.layout)).collect();
    let differing = structs.iter().filter(|it| it.layout != last_layouts[&it.name]);
    let mixed: FxHashSet<_> = differing.map(|it| &it.name).collect();
    let mut scope = Scope::of_types(target);
    let own = |reflection::Struct { name, layout, .. }: &reflection::Struct| match layout {
        StructLayout::Uniform if mixed.contains(name) => scope.claim(&format!("{name} uniform")),
        StructLayout::Bytes if mixed.contains(name) => scope.claim(&format!("{name} bytes")),
        _ => scope.claim(name),
    };
    structs.iter().map(own).map(|own| Name { namespace: Vec::new(), own }).collect()
}

fn member(member: &reflection::Member, names: &[Name]) -> Member {
    let ty = convert(&member.ty, names);
    let bit_field = |it: &reflection::BitField| BitField {
        name: it.name.clone(),
        docs: Vec::new(),
        offset: it.offset,
        width: it.width,
        ty: ty.clone(),
        is_signed: false,
    };
    Member {
        name: member.name.clone(),
        docs: Vec::new(),
        offset: member.offset,
        size: member.size,
        bit_fields: member.bit_fields.iter().map(bit_field).collect(),
        ty,
    }
}

pub(super) fn convert(ty: &reflection::Type, names: &[Name]) -> Type {
    match *ty {
        reflection::Type::Scalar { scalar } => Type::Scalar(scalar),
        reflection::Type::Vector { scalar, count } => Type::Vector(scalar, count),
        reflection::Type::Matrix { scalar, rows, columns, row_major, stride } => {
            Type::Matrix(Matrix { scalar, rows, columns, row_major, stride })
        }
        reflection::Type::Array { ref element, length, stride } => {
            Type::Array { element: Box::new(convert(element, names)), length, stride }
        }
        reflection::Type::Struct { index } => Type::Named(names[index].clone()),
        reflection::Type::Pointer { ref pointee, alignment, stride } => {
            Type::Pointer { pointee: Box::new(convert(pointee, names)), alignment, stride }
        }
        reflection::Type::Opaque { size } => Type::Opaque(size),
    }
}
