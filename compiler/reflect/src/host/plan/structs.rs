//! The fields, packing and methods of one struct.

use super::{HostType, Plan, bytes};
use crate::host::Flavor;
use crate::host::model::{BitField, Docs, Member, Name, Struct, Type};
use crate::host::names::{Scope, identifier};
use crate::model::Scalar;

pub struct HostStruct {
    pub fields: Vec<Field>,
    /// As the host language measures it.
    pub size: u32,
    pub(super) alignment: u32,
    /// That alignment, if it is less than its fields ask for.
    pub packing: Option<u32>,
    pub accessors: Vec<Accessor>,
    pub addresses: Vec<AddressFunction>,
    /// The type that those take.
    pub own_address: HostType,
    /// The names and values of the constants that say what to push.
    pub constants: Vec<(String, u32)>,
}

pub struct Field {
    pub name: String,
    pub docs: Docs,
    pub offset: u32,
    pub ty: HostType,
    /// What its type does not tell.
    pub remark: Option<String>,
    pub is_padding: bool,
}

/// The two methods of a bit-field.
pub struct Accessor {
    pub getter: String,
    pub setter: String,
    /// The field that holds the bits, and its type.
    pub storage: (String, Scalar),
    pub bits: BitField,
}

/// A function from the address of a struct to that of a member.
pub struct AddressFunction {
    pub name: String,
    pub offset: u32,
    pub result: HostType,
}

/// The fields of one struct, while they are added in the order of their offsets.
struct Fields<'a> {
    list: Vec<Field>,
    scope: Scope<'a>,
    end: u32,
}

impl Fields<'_> {
    fn push(&mut self, name: String, ty: HostType, end: u32, is_padding: bool) {
        let offset = std::mem::replace(&mut self.end, end);
        self.list.push(Field { name, docs: Vec::new(), offset, ty, remark: None, is_padding });
    }

    fn pad_to(&mut self, offset: u32) {
        if offset > self.end {
            let name = self.scope.claim(&format!("_pad{}", self.end));
            self.push(name, bytes(offset - self.end), offset, true);
        }
    }
}

impl Plan<'_> {
    pub(super) fn plan_struct(&mut self, name: &Name, definition: &Struct) -> HostStruct {
        let mut members: Vec<&Member> =
            definition.members.iter().filter(|it| it.size > 0 || it.ty.is_unsized()).collect();
        members.sort_by_key(|member| member.offset);
        let has_tail = members.last().is_some_and(|last| last.ty.is_unsized());
        let mut fields = Fields { list: Vec::new(), scope: Scope::of_members(self.target), end: 0 };
        // The members choose before any name is made up.
        let names: Vec<_> = members.iter().map(|it| fields.scope.claim(&name_of(it))).collect();
        for (index, (member, name)) in members.iter().zip(&names).enumerate() {
            let limit = members.get(index + 1).map_or(definition.size, |next| next.offset);
            let mut ty = self.host_type(&member.ty);
            if member.offset.saturating_add(self.size(&ty)) > limit {
                // A matrix of the host's cannot give up the padding of its last vector.
                ty = self.spelled_out(&member.ty);
            }
            self.add_field(&mut fields, name.clone(), member.offset, ty, limit);
            if let Some(field) = fields.list.last_mut().filter(|it| it.offset >= member.offset) {
                (field.remark, field.docs) = (remark(member), member.docs.clone());
            }
        }
        if !has_tail {
            fields.pad_to(definition.size);
        }

        let Fields { list: fields, mut scope, end } = fields;
        let natural = fields.iter().map(|it| self.alignment(&it.ty)).max().unwrap_or(1);
        let misplaced = fields.iter().filter(|it| it.offset % self.alignment(&it.ty) != 0);
        let bounds = misplaced.map(|it| it.offset).chain((!has_tail).then_some(end));
        let alignment = 1 << bounds.fold(natural, |all, bound| all | bound).trailing_zeros();

        // C++ would take a method with the struct's name for a constructor.
        scope.claim(&self.target.own_name(name));
        let stored = members.iter().zip(names).filter(|_| self.target.flavor == Flavor::Types);
        let accessors = stored.flat_map(|(it, name)| accessors(it, name, &mut scope)).collect();
        let addresses = definition.addresses.iter().map(|it| AddressFunction {
            name: scope.claim(&format!("{} address", it.name)),
            offset: it.offset,
            result: self.host_type(&it.ty),
        });
        let addresses = addresses.collect();
        let pushed = definition.pushed.iter();
        let constants =
            pushed.flat_map(|it| [("PUSH_OFFSET", it.start), ("PUSH_SIZE", it.end - it.start)]);
        HostStruct {
            fields,
            size: end.next_multiple_of(alignment),
            alignment,
            packing: (alignment < natural).then_some(alignment),
            accessors,
            addresses,
            own_address: HostType::Address(
                Some(Box::new(HostType::Named(name.clone()))),
                definition.stride,
            ),
            constants: constants.map(|(name, value)| (scope.claim(name), value)).collect(),
        }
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
            _ => fields.push(name, ty, end, false),
        }
    }
}

fn accessors(member: &Member, storage: String, scope: &mut Scope) -> Vec<Accessor> {
    let Type::Scalar(scalar) = member.ty else { return Vec::new() };
    let accessor = |bits: &BitField| Accessor {
        getter: scope.claim(&bits.name),
        setter: scope.claim(&format!("set {}", bits.name)),
        storage: (storage.clone(), scalar),
        bits: bits.clone(),
    };
    member.bit_fields.iter().filter(|it| !it.name.is_empty()).map(accessor).collect()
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
    let remark = match *member.ty.innermost() {
        Type::Pointer { alignment, .. } => return Some(format!("A multiple of {alignment}")),
        Type::Matrix(matrix) if matrix.row_major => "Row by row",
        Type::Matrix(_) => "Column by column",
        Type::Scalar(scalar) | Type::Vector(scalar, _) => match scalar {
            Scalar::Bool => "0 is false",
            Scalar::Float16 => "The bits of a 16-bit float",
            _ => return None,
        },
        _ => return None,
    };
    Some(remark.to_owned())
}
