//! Host types, apart from the syntax of their language.
//!
//! A host language has no strides and leaves no gaps that we could rely on. So every gap is a field,
//! and an array whose elements lie apart has padded elements.

mod structs;

use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub(super) use self::structs::{Accessor, HostStruct};
use super::mapping::{self, Mapped};
use super::model::{Constant, Definition, Enum, Item, Name, Type};
use super::{Flavor, Target};
use crate::model::Scalar;

#[derive(Clone)]
pub(super) enum HostType {
    Byte,
    Scalar(Scalar),
    /// The element, and the length unless it is unsized.
    Array(Box<HostType>, Option<u32>),
    /// A struct or an enum.
    Named(Name),
    Mapped(Mapped),
    /// The address of a type or of something unknown, and the shader's stride.
    Address(Option<Box<HostType>>, u32),
    /// A type, and this many bytes after it.
    Padded(Box<HostType>, u32),
}

pub(super) enum Planned<'a> {
    Struct(HostStruct),
    Enum(&'a Enum),
    Alias(HostType),
    Constant(&'a Constant),
}

/// The contents of one file.
pub(super) struct Plan<'a> {
    pub target: Target<'a>,
    /// Each after those that it needs, other than through an address.
    pub items: IndexMap<&'a Name, (&'a Item, Planned<'a>), FxBuildHasher>,
    /// The host's own types that are used.
    pub mapped: BTreeSet<Mapped>,
    by_name: FxHashMap<&'a Name, &'a Item>,
}

impl<'a> Plan<'a> {
    pub fn new(items: impl IntoIterator<Item = &'a Item>, target: Target<'a>) -> Plan<'a> {
        let mut items = Vec::from_iter(items);
        items.sort_by_key(|item| match item.definition {
            Definition::Enum(_) => 0,
            Definition::Constant(_) => 1,
            Definition::Struct(_) => 2,
            Definition::Alias(_) => 3,
        });
        let by_name = items.iter().map(|&item| (&item.name, item)).collect();
        let mut plan =
            Plan { target, items: IndexMap::default(), mapped: BTreeSet::new(), by_name };
        items.into_iter().for_each(|item| plan.add(item));
        plan
    }

    fn add(&mut self, item: &'a Item) {
        if self.items.contains_key(&item.name) {
            return;
        }
        let planned = match &item.definition {
            Definition::Struct(definition) => {
                for member in &definition.members {
                    if let Type::Named(inner) = member.ty.innermost() {
                        self.add(self.by_name[inner]);
                    }
                }
                Planned::Struct(self.plan_struct(&item.name, definition))
            }
            Definition::Enum(definition) => Planned::Enum(definition),
            Definition::Alias(Type::Named(name)) => Planned::Alias(HostType::Named(name.clone())),
            Definition::Alias(ty) => Planned::Alias(self.host_type(ty)),
            Definition::Constant(constant) => Planned::Constant(constant),
        };
        self.items.insert(&item.name, (item, planned));
    }

    /// The definition of `name`, if it is an enum.
    pub fn as_enum(&self, name: &Name) -> Option<&'a Enum> {
        let Definition::Enum(definition) = &self.by_name[name].definition else { return None };
        Some(definition)
    }

    /// The stride that an address must state, since it is not the size of the pointee.
    pub fn stated_stride(&self, pointee: &HostType, stride: u32) -> Option<u32> {
        let is_stated = self.target.flavor == Flavor::Types && stride != self.size(pointee);
        Some(stride).filter(|&stride| is_stated && stride > 0)
    }

    fn host_type(&mut self, ty: &Type) -> HostType {
        if let Some(mapped) = mapping::map(ty, self.target) {
            self.mapped.insert(mapped.clone());
            return HostType::Mapped(mapped);
        }
        self.unmapped(ty, Self::host_type)
    }

    /// The same with arrays in place of the host's matrices.
    fn spelled_out(&mut self, ty: &Type) -> HostType {
        match ty {
            Type::Array { .. } | Type::Matrix(_) => self.unmapped(ty, Self::spelled_out),
            _ => self.host_type(ty),
        }
    }

    /// `ty` from its elements or vectors, whose types `part` gives.
    fn unmapped(&mut self, ty: &Type, part: fn(&mut Self, &Type) -> HostType) -> HostType {
        let vector =
            |scalar, count| HostType::Array(Box::new(HostType::Scalar(scalar)), Some(count));
        match *ty {
            Type::Scalar(scalar) => HostType::Scalar(scalar),
            Type::Vector(scalar, count) => vector(scalar, count),
            Type::Matrix(matrix) => match matrix.vectors() {
                (1, length) => vector(matrix.scalar, length),
                (count, length) => {
                    let each = part(self, &Type::Vector(matrix.scalar, length));
                    self.array(each, Some(count), matrix.stride)
                }
            },
            Type::Array { ref element, length, stride } => {
                let element = part(self, element);
                self.array(element, length, stride)
            }
            // C has no struct without bytes.
            Type::Named(ref name) if self.size_of_named(name) == 0 => bytes(0),
            Type::Named(ref name) => HostType::Named(name.clone()),
            Type::Pointer { ref pointee, stride, .. } => {
                let pointee = match &**pointee {
                    Type::Opaque(_) => None,
                    Type::Named(name) => Some(HostType::Named(name.clone())),
                    other => Some(self.host_type(other)),
                };
                HostType::Address(pointee.map(Box::new), stride)
            }
            Type::Opaque(size) => bytes(size),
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
            HostType::Named(name) => self.size_of_named(name),
            HostType::Mapped(mapped) => mapped.size,
            HostType::Address(..) => 8,
            HostType::Padded(inner, padding) => self.size(inner).saturating_add(*padding),
        }
    }

    fn size_of_named(&self, name: &Name) -> u32 {
        match &self.by_name[name].definition {
            Definition::Struct(definition) => definition.size,
            Definition::Enum(definition) => definition.scalar.size(),
            Definition::Alias(_) | Definition::Constant(_) => unreachable!("it is no type's name"),
        }
    }

    fn alignment(&self, ty: &HostType) -> u32 {
        match ty {
            HostType::Array(inner, _) | HostType::Padded(inner, _) => self.alignment(inner),
            HostType::Mapped(mapped) => mapped.alignment,
            HostType::Named(name) if let Some((_, Planned::Struct(it))) = self.items.get(name) => {
                it.alignment
            }
            _ => self.size(ty),
        }
    }
}

fn bytes(count: u32) -> HostType {
    HostType::Array(Box::new(HostType::Byte), Some(count))
}
