//! From a place of the IR to the way there.

use hlslc_hir::{Modifiers, Pointer, Scalar, Type, TypeId};
use hlslc_ir::{Inst, Op, StageLimit, Value, VariableId};
use hlslc_layout::{Address, Part, Rule};
use spirv::StorageClass;

use super::address::Physical;
use super::bytes::Bytes;
use super::texel::Texel;
use crate::arithmetic::scalar_of;
use crate::decorations::built_in;
use crate::descriptor::View;
use crate::emitter::Emitter;
use crate::writer::{Id, Ids};

#[derive(Clone)]
pub(crate) enum Place {
    Chain(Chain),
    Bytes(Bytes),
    Texel(Texel),
}

/// A place that an access chain reaches.
#[derive(Clone)]
pub(crate) struct Chain {
    pub base: Id,
    pub indices: Ids,
    pub class: StorageClass,
    /// The declared type.
    pub ty: TypeId,
    pub rule: Option<Rule>,
    /// The type in SPIR-V, while the place is the outermost struct of a buffer or pointee.
    pub root_type: Option<Id>,
    /// For a row of a matrix that is stored as an array of columns, what follows the column's index.
    pub scattered_row: Option<Option<Id>>,
    pub physical: Option<Physical>,
    pub is_writable: bool,
    pub is_coherent: bool,
    pub is_volatile: bool,
    pub is_non_uniform: bool,
}

/// An integer that can index: an access chain takes every index as signed.
#[derive(Clone, Copy)]
pub(crate) struct Index {
    pub id: Id,
    pub scalar: Scalar,
}

impl Place {
    /// A whole variable without a layout.
    pub fn variable(id: Id, class: StorageClass, ty: TypeId) -> Place {
        Place::Chain(Chain::new(id, class, ty))
    }

    pub fn ty(&self) -> TypeId {
        match self {
            Place::Chain(chain) => chain.ty,
            Place::Bytes(bytes) => bytes.part.ty,
            Place::Texel(texel) => texel.descriptor.object.element,
        }
    }
}

impl Chain {
    fn new(base: Id, class: StorageClass, ty: TypeId) -> Chain {
        Chain {
            base,
            indices: Ids::new(),
            class,
            ty,
            rule: None,
            root_type: None,
            scattered_row: None,
            physical: None,
            is_writable: class != StorageClass::Input,
            is_coherent: false,
            is_volatile: false,
            is_non_uniform: false,
        }
    }

    pub(super) fn physical(&self) -> &Physical {
        self.physical.as_ref().expect("the place lies in a pointee")
    }
}

impl Emitter<'_, '_> {
    /// The place that a load, a store or an atomic operation accesses.
    pub fn accessed_place(&mut self, access: &Inst) -> Place {
        let mut place = self.place(access.operands[0]);
        if access.is_volatile_access() {
            match &mut place {
                Place::Chain(chain) | Place::Bytes(Bytes { words: chain, .. }) => {
                    chain.is_volatile = true
                }
                Place::Texel(texel) => self.make_volatile(&mut texel.descriptor),
            }
        }
        place
    }

    pub fn place(&mut self, value: Value) -> Place {
        let inst = &self.function[value];
        match inst.op {
            Op::Local(which) => Place::variable(self.local(which), StorageClass::Function, inst.ty),
            Op::Variable(which) => Place::Chain(self.variable_chain(which)),
            Op::Contents => Place::Chain(self.contents(inst.operands[0], View::Declared)),
            Op::Counter => Place::Chain(self.contents(inst.operands[0], View::Counter)),
            Op::Bytes => Place::Bytes(self.bytes(inst)),
            Op::Texel => Place::Texel(self.texel(inst)),
            Op::Pointee { alignment, offset } => {
                let ty = self.function[inst.operands[0]].ty;
                let pointer = self.globals.types.as_pointer(ty).expect("the operand is a pointer");
                let base = self.value(inst.operands[0]);
                Place::Chain(self.pointee_chain(
                    base,
                    pointer,
                    Address::aligned(alignment).after(offset),
                ))
            }
            Op::Member(index) => {
                let whole = self.place(inst.operands[0]);
                self.member(whole, index)
            }
            Op::Element => {
                let (whole, index) = (self.place(inst.operands[0]), self.index(inst.operands[1]));
                self.element(whole, index)
            }
            _ => Place::variable(self.value(value), StorageClass::Function, inst.ty),
        }
    }

    fn variable_chain(&mut self, which: VariableId) -> Chain {
        let variable = &self.globals.module.variables[which];
        if variable.class == StorageClass::Workgroup {
            self.restrict(StageLimit::GroupShared);
        }
        if let Some(limit) =
            built_in(variable).and_then(|it| StageLimit::of_built_in(it, variable.class))
        {
            self.restrict(limit);
        }
        self.usage.variables.insert(which);
        let chain = Chain::new(self.globals.variable(which), variable.class, variable.ty);
        Chain {
            is_volatile: self.globals.has_vulkan_memory_model && self.globals.is_volatile(which),
            ..chain
        }
    }

    pub(super) fn contents(&mut self, buffer: Value, view: View) -> Chain {
        let (types, descriptor) = (self.globals.types, self.descriptor(buffer, view));
        let ty = view.contents(types, self.function[buffer].ty);
        let mut chain = Chain {
            indices: descriptor.index.into_iter().collect(),
            rule: Some(self.globals.block_rule(descriptor.object, self.bound_resource(buffer))),
            is_writable: descriptor.object.kind.is_writable(),
            is_coherent: descriptor.is_coherent,
            is_non_uniform: descriptor.is_non_uniform,
            ..Chain::new(descriptor.base, descriptor.class, ty)
        };
        match types.as_struct(ty) {
            Some(_) => chain.root_type = Some(descriptor.ty),
            None => chain.indices.push(self.uint(0)),
        }
        chain
    }

    pub(super) fn pointee_chain(&mut self, base: Id, pointer: Pointer, address: Address) -> Chain {
        let mut chain = Chain {
            rule: Some(self.globals.layouts.storage_rule()),
            physical: Some(Physical::new(address)),
            is_coherent: pointer.is_coherent,
            ..Chain::new(base, StorageClass::PhysicalStorageBuffer, pointer.pointee)
        };
        if self.globals.wraps_pointee(pointer) {
            chain.indices.push(self.uint(0));
        } else if pointer.is_coherent {
            chain.root_type = Some(self.globals.pointee_type(pointer));
        }
        chain
    }

    pub fn index(&mut self, value: Value) -> Index {
        let (id, ty) = (self.value(value), self.function[value].ty);
        match scalar_of(ty) {
            Scalar::U8 | Scalar::U16 | Scalar::Bool => {
                Index { id: self.convert(id, ty, Scalar::U32), scalar: Scalar::U32 }
            }
            scalar => Index { id, scalar },
        }
    }

    /// The low 32 bits of an index. Integer arithmetic does not mind whether they are signed.
    pub fn index_as_uint(&mut self, index: Index) -> Id {
        match index.scalar.bits() {
            32 => index.id,
            _ => self.convert(index.id, TypeId::scalar(index.scalar), Scalar::U32),
        }
    }

    pub fn member(&mut self, whole: Place, index: u32) -> Place {
        match whole {
            Place::Chain(chain) => Place::Chain(self.member_chain(chain, index)),
            Place::Bytes(bytes) => Place::Bytes(self.member_bytes(bytes, index)),
            Place::Texel(_) => unreachable!("a texel has no members"),
        }
    }

    fn member_chain(&mut self, mut chain: Chain, index: u32) -> Chain {
        let types = self.globals.types;
        if let (Some(physical), Some(rule)) = (&mut chain.physical, chain.rule) {
            let whole = Part { ty: chain.ty, rule, scatter: physical.scatter };
            physical.enter_member(whole, self.member_offset(whole, index));
        }
        chain.is_coherent |= chain.rule.is_some()
            && types.member_modifiers(chain.ty, index).contains(Modifiers::GLOBALLYCOHERENT);
        let id = self.uint(index);
        self.descend(chain, index, id)
    }

    /// In 64 bits, since an element of an unsized array may lie past 4 GB.
    fn member_offset(&self, whole: Part, index: u32) -> (u64, Part) {
        let (types, layouts) = (self.globals.types, self.globals.layouts);
        if let Some((stride, element)) = layouts.element(types, whole) {
            return (u64::from(stride) * u64::from(index), element);
        }
        let (offset, member) =
            layouts.member(types, whole, index).expect("the type has this member");
        (offset.into(), member)
    }

    pub fn element(&mut self, whole: Place, index: Index) -> Place {
        match whole {
            Place::Chain(mut chain) => {
                if let (Some(physical), Some(rule)) = (&mut chain.physical, chain.rule) {
                    let whole = Part { ty: chain.ty, rule, scatter: physical.scatter };
                    let element = self.globals.layouts.element(self.globals.types, whole);
                    physical.enter_element(whole, index, element.expect("the type has elements"));
                }
                Place::Chain(self.descend(chain, 0, index.id))
            }
            Place::Bytes(bytes) => Place::Bytes(self.element_bytes(bytes, index)),
            Place::Texel(_) => unreachable!("a texel has no members"),
        }
    }

    fn descend(&mut self, mut chain: Chain, member: u32, index: Id) -> Chain {
        let as_array = chain.rule.and_then(|rule| self.globals.matrix_as_array(chain.ty, rule));
        let level = (!chain.ty.is_its_only_member()).then_some(index);
        match chain.scattered_row.take() {
            Some(row) => chain.indices.extend([index].into_iter().chain(row)),
            None if as_array.is_some_and(|matrix| !matrix.is_row_major) => {
                chain.scattered_row = Some(level)
            }
            None => chain.indices.extend(level),
        }
        let is_unsized = matches!(self.globals.types.get(chain.ty), Type::Array(_, None));
        let part = Chain { ty: self.member_type(chain.ty, member), root_type: None, ..chain };
        if is_unsized { self.reach_unsized(part) } else { part }
    }

    /// The type in SPIR-V of what the chain reaches.
    pub(super) fn pointee(&mut self, chain: &Chain) -> Id {
        chain.root_type.unwrap_or_else(|| match chain.rule {
            Some(rule) => self.globals.stored_type(chain.ty, rule),
            None => self.globals.type_in_class(chain.ty, chain.class),
        })
    }

    pub(super) fn pointer(&mut self, chain: &Chain) -> Id {
        if chain.indices.is_empty() {
            return chain.base;
        }
        if let (Some(_), Some(rule)) = (&chain.physical, chain.rule) {
            self.globals.check_nesting(chain.ty, rule);
        }
        let pointee = self.pointee(chain);
        let ty = self.globals.pointer_type(chain.class, pointee);
        self.access_chain(chain, ty)
    }

    pub(super) fn access_chain(&mut self, chain: &Chain, ty: Id) -> Id {
        let mut operands = chain.indices.clone();
        operands.insert(0, chain.base);
        let pointer = self.pure(spirv::Op::AccessChain, ty, &operands);
        self.mark_non_uniform(pointer, chain.is_non_uniform)
    }
}
