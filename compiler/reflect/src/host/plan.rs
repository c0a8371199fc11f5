//! Host structs, apart from the syntax of their language.
//!
//! A host language has no strides and leaves no gaps that we could rely on. So every gap is a field,
//! and an array whose elements lie apart has padded elements.

use rustc_hash::{FxHashMap, FxHashSet};

use super::HostLanguage;
use super::names::{Scope, identifier};
use crate::model::{Member, Scalar, Struct, StructLayout, Type};

#[derive(Clone)]
pub(super) enum HostType {
    Byte,
    Scalar(Scalar),
    /// The element, and the length unless it is unsized.
    Array(Box<HostType>, Option<u32>),
    /// By its index among the plans.
    Struct(usize),
    /// The address of a type, or of something unknown.
    Address(Option<Box<HostType>>),
    /// A type, and this many bytes after it.
    Padded(Box<HostType>, u32),
}

pub(super) struct HostStruct {
    pub(super) name: String,
    pub(super) fields: Vec<Field>,
    /// As the host language measures it.
    pub(super) size: u32,
    alignment: u32,
    /// That alignment, if it is less than its fields ask for.
    pub(super) packing: Option<u32>,
}

pub(super) struct Field {
    pub(super) name: String,
    pub(super) offset: u32,
    pub(super) ty: HostType,
    /// What its type does not tell.
    pub(super) remark: Option<String>,
    pub(super) is_padding: bool,
}

/// A plan for each struct, in the same order.
pub(super) fn plan(structs: &[Struct], language: HostLanguage) -> Vec<HostStruct> {
    let mut planner = Planner { structs, language, plans: Vec::new() };
    for (definition, name) in structs.iter().zip(struct_names(structs, language)) {
        let plan = planner.plan_struct(definition, name);
        planner.plans.push(plan);
    }
    planner.plans
}

/// Where one name has several layouts, the storage layout keeps it and the others say what they are.
fn struct_names(structs: &[Struct], language: HostLanguage) -> Vec<String> {
    let last_layouts: FxHashMap<_, _> = structs.iter().map(|it| (&it.name, it.layout)).collect();
    let differing = structs.iter().filter(|it| it.layout != last_layouts[&it.name]);
    let mixed: FxHashSet<_> = differing.map(|it| &it.name).collect();
    let mut scope = Scope::of_types(language);
    let name = |Struct { name, layout, .. }: &Struct| match layout {
        StructLayout::Uniform if mixed.contains(name) => scope.claim(&format!("{name} uniform")),
        StructLayout::Bytes if mixed.contains(name) => scope.claim(&format!("{name} bytes")),
        _ => scope.claim(name),
    };
    structs.iter().map(name).collect()
}

struct Planner<'a> {
    structs: &'a [Struct],
    language: HostLanguage,
    /// Those of the structs so far, which include all that the next one contains.
    plans: Vec<HostStruct>,
}

/// The fields of one struct, while they are added in the order of their offsets.
struct Fields {
    list: Vec<Field>,
    scope: Scope,
    end: u32,
}

impl Fields {
    fn pad_to(&mut self, offset: u32) {
        if offset > self.end {
            let name = self.scope.claim(&format!("_pad{}", self.end));
            let ty = bytes(offset - self.end);
            self.list.push(Field { name, offset: self.end, ty, remark: None, is_padding: true });
            self.end = offset;
        }
    }
}

impl Planner<'_> {
    fn plan_struct(&self, definition: &Struct, name: String) -> HostStruct {
        let mut members: Vec<&Member> =
            definition.members.iter().filter(|it| it.size > 0 || is_unsized(&it.ty)).collect();
        members.sort_by_key(|member| member.offset);
        let tail = members.last().filter(|last| is_unsized(&last.ty)).map(|last| last.offset);
        let mut fields =
            Fields { list: Vec::new(), scope: Scope::of_members(self.language), end: 0 };
        // The members choose before any name is made up.
        let names: Vec<String> =
            members.iter().map(|it| fields.scope.claim(&name_of(it))).collect();
        for (index, (member, name)) in members.iter().zip(names).enumerate() {
            let limit = members.get(index + 1).map_or(definition.size, |next| next.offset);
            self.add_field(&mut fields, name, member.offset, self.host_type(&member.ty), limit);
            if let Some(field) = fields.list.last_mut().filter(|it| it.offset >= member.offset) {
                field.remark = remark(member);
            }
        }
        if tail.is_none() {
            fields.pad_to(definition.size);
        }

        let natural = fields.list.iter().map(|it| self.alignment(&it.ty)).max().unwrap_or(1);
        let misplaced = fields.list.iter().filter(|it| it.offset % self.alignment(&it.ty) != 0);
        let bounds = misplaced.map(|it| it.offset).chain(tail.is_none().then_some(fields.end));
        let alignment = 1 << bounds.fold(natural, |all, bound| all | bound).trailing_zeros();
        let size = fields.end.next_multiple_of(alignment);
        let packing = (alignment < natural).then_some(alignment);
        HostStruct { name, fields: fields.list, size, alignment, packing }
    }

    /// Direct3D lets the next member start in the padding of an array's last element. That element
    /// then becomes a field of its own, so that the array ends before `limit`.
    fn add_field(&self, fields: &mut Fields, name: String, offset: u32, ty: HostType, limit: u32) {
        // Explicit offsets can overlap when nothing checks them.
        if offset < fields.end {
            return;
        }
        fields.pad_to(offset);
        let end = offset.saturating_add(self.size(&ty));
        match ty {
            HostType::Array(element, Some(length @ 1..)) if end > limit => {
                let last_name = fields.scope.claim(&format!("{name}_last"));
                let last_offset = end - self.size(&element);
                if length > 1 {
                    let others = HostType::Array(element.clone(), Some(length - 1));
                    self.add_field(fields, name, offset, others, u32::MAX);
                }
                let last = if let HostType::Padded(last, _) = *element { *last } else { *element };
                self.add_field(fields, last_name, last_offset, last, limit);
            }
            _ => {
                fields.list.push(Field { name, offset, ty, remark: None, is_padding: false });
                fields.end = end;
            }
        }
    }

    fn host_type(&self, ty: &Type) -> HostType {
        let vector =
            |scalar, count| HostType::Array(Box::new(HostType::Scalar(scalar)), Some(count));
        match *ty {
            Type::Scalar { scalar } => HostType::Scalar(scalar),
            Type::Vector { scalar, count } => vector(scalar, count),
            Type::Matrix { scalar, rows, columns, row_major, stride } => {
                match if row_major { (rows, columns) } else { (columns, rows) } {
                    (1, length) => vector(scalar, length),
                    (count, length) => self.array(vector(scalar, length), Some(count), stride),
                }
            }
            Type::Array { ref element, length, stride } => {
                self.array(self.host_type(element), length, stride)
            }
            // C has no struct without bytes.
            Type::Struct { index } if self.structs[index].size == 0 => bytes(0),
            Type::Struct { index } => HostType::Struct(index),
            Type::Pointer { ref pointee, .. } => HostType::Address(match **pointee {
                Type::Opaque { .. } => None,
                Type::Struct { index } => Some(Box::new(HostType::Struct(index))),
                _ => Some(Box::new(self.host_type(pointee))),
            }),
            Type::Opaque { size } => bytes(size),
        }
    }

    fn array(&self, element: HostType, length: Option<u32>, stride: u32) -> HostType {
        let element = match (self.size(&element), element) {
            (0, _) => bytes(stride),
            (size, element) if size < stride => HostType::Padded(Box::new(element), stride - size),
            (_, element) => element,
        };
        HostType::Array(Box::new(element), length)
    }

    fn size(&self, ty: &HostType) -> u32 {
        match ty {
            HostType::Byte => 1,
            HostType::Scalar(scalar) => scalar.size(),
            HostType::Array(element, length) => {
                self.size(element).saturating_mul(length.unwrap_or(0))
            }
            HostType::Struct(index) => self.structs[*index].size,
            HostType::Address(_) => 8,
            HostType::Padded(inner, padding) => self.size(inner).saturating_add(*padding),
        }
    }

    fn alignment(&self, ty: &HostType) -> u32 {
        match ty {
            HostType::Array(inner, _) | HostType::Padded(inner, _) => self.alignment(inner),
            HostType::Struct(index) => self.plans.get(*index).map_or(1, |plan| plan.alignment),
            _ => self.size(ty),
        }
    }
}

fn bytes(count: u32) -> HostType {
    HostType::Array(Box::new(HostType::Byte), Some(count))
}

fn is_unsized(ty: &Type) -> bool {
    matches!(ty, Type::Array { length: None, .. })
}

fn name_of(member: &Member) -> String {
    if member.bit_fields.is_empty() { member.name.clone() } else { format!("{} bits", member.name) }
}

fn remark(member: &Member) -> Option<String> {
    if !member.bit_fields.is_empty() {
        let ranges = member.bit_fields.iter().map(|it| {
            format!("`{}` has {} bits from bit {}", identifier(&it.name), it.width, it.offset)
        });
        return Some(ranges.collect::<Vec<_>>().join("; "));
    }
    let mut ty = &member.ty;
    while let Type::Array { element, .. } = ty {
        ty = element;
    }
    let remark = match *ty {
        Type::Pointer { alignment, .. } => return Some(format!("A multiple of {alignment}")),
        Type::Matrix { row_major: true, .. } => "Row by row",
        Type::Matrix { row_major: false, .. } => "Column by column",
        Type::Scalar { scalar } | Type::Vector { scalar, .. } => match scalar {
            Scalar::Bool => "0 is false",
            Scalar::Float16 => "The bits of a 16-bit float",
            _ => return None,
        },
        _ => return None,
    };
    Some(remark.to_owned())
}
