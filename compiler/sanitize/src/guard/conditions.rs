//! What must hold for an instruction to be safe.

use hlslc_hir::{AttributeKind, Dimension, Heap, Type, TypeId};
use hlslc_ir::{Builder, Flags, Function, ImageOp, Module, Op, Value};

use super::{Guard, Test};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    /// `index` names a member of this type, whose length is fixed.
    Member { index: Value, whole: TypeId },
    /// `index` is within the size that the host has given a heap.
    InHeap { index: Value, heap: Heap },
    /// A descriptor's index is the same throughout the wave.
    Uniform(Value),
    /// `index` names an element of the contents of a structured buffer.
    InContents { index: Value, contents: Value },
    /// `index` names an element of a texel buffer.
    InTexels { index: Value, buffer: Value },
    /// This place lies within its byte buffer.
    InBytes(Value),
    /// `index` is less than what the place `count` holds.
    Counted { index: Value, count: Value },
    /// This place is reached through a pointer that is not null, and is aligned.
    Pointer(Value),
    /// This place lies in the allocation of its pointer.
    Allocated(Value),
}

impl Guard<'_, '_> {
    /// In the order in which they can be tested.
    pub(super) fn conditions(&mut self, builder: &mut Builder, access: Value) -> Vec<Condition> {
        let inst = builder.function[access].clone();
        let mut found = Vec::new();
        match inst.op {
            op if op.is_place() => {}
            Op::AddressOf | Op::Describe(_) => {}
            Op::ExtractAt | Op::InsertAt => found.push(Condition::Member {
                index: inst.operands[1],
                whole: builder.ty(inst.operands[0]),
            }),
            _ => {
                for &operand in &inst.operands {
                    match builder.function[operand].op.is_place() {
                        true => of_place(builder, operand, &mut found),
                        false => {
                            of_descriptor(builder.module, builder.function, operand, &mut found)
                        }
                    }
                }
            }
        }
        if let Op::Image(image) = inst.op
            && let ImageOp::Fetch | ImageOp::SparseFetch | ImageOp::Read | ImageOp::SparseRead =
                image.op
        {
            found.extend(in_texels(builder, &inst.operands));
        }
        found.retain(|&condition| self.is_wanted(builder, condition, access));
        found
    }

    pub(super) fn is_wanted(&self, builder: &Builder, condition: Condition, access: Value) -> bool {
        let checks = self.options.sanitize;
        match condition {
            Condition::Member { index, whole } => {
                let count = builder.module.types.member_count(whole).unwrap_or(0);
                checks.bounds && !self.intervals.is_below(builder.function, access, index, count)
            }
            Condition::Uniform(index) => {
                checks.nonuniform && !builder.function[index].op.is_constant()
            }
            Condition::Pointer(_) => checks.null || checks.align,
            Condition::Allocated(_) => checks.address,
            _ => checks.bounds,
        }
    }

    pub(super) fn test(
        &mut self,
        builder: &mut Builder,
        condition: Condition,
        access: Value,
    ) -> Test {
        let noun = match builder.function[access].op {
            Op::Load => "this load",
            Op::Store => "this store",
            Op::Atomic(_) => "this atomic operation",
            _ => "this access",
        };
        match condition {
            Condition::Member { index, whole } => self.member(builder, index, whole, false),
            Condition::InHeap { index, heap } => self.in_heap(builder, index, heap),
            Condition::Uniform(index) => self.uniform(builder, index),
            Condition::InContents { index, contents } => self.in_contents(builder, index, contents),
            Condition::InTexels { index, buffer } => self.in_texels(builder, index, buffer),
            Condition::InBytes(place) => self.in_bytes(builder, place, noun),
            Condition::Counted { index, count } => self.counted(builder, index, count),
            Condition::Pointer(place) => self.pointer(builder, place, noun),
            Condition::Allocated(place) => self.allocated(builder, place, noun),
        }
    }
}

/// It has none if `resource` is any other value.
fn of_descriptor(
    module: &Module,
    function: &Function,
    resource: Value,
    found: &mut Vec<Condition>,
) {
    let inst = &function[resource];
    let indices = match inst.op {
        Op::Resource(id) => {
            let mut whole = module.resources[id].ty;
            for &index in &inst.operands {
                let Type::Array(element, length) = module.types.get(whole) else { break };
                found.extend(length.map(|_| Condition::Member { index, whole }));
                whole = element;
            }
            &inst.operands
        }
        Op::FromHeap { heap, .. } => {
            found.push(Condition::InHeap { index: inst.operands[0], heap });
            &inst.operands
        }
        _ => return,
    };
    if !inst.flags.contains(Flags::NON_UNIFORM) {
        // The wave votes before any other condition has parted it.
        found.splice(..0, indices.iter().copied().map(Condition::Uniform));
    }
}

fn of_place(builder: &mut Builder, place: Value, found: &mut Vec<Condition>) {
    let root = builder.function.root(place);
    let whole = builder.function[root].clone();
    let is_pointee = matches!(whole.op, Op::Pointee { .. });
    if let Op::Contents | Op::Counter | Op::Bytes | Op::Texel = whole.op {
        of_descriptor(builder.module, builder.function, whole.operands[0], found);
    }
    match whole.op {
        Op::Bytes => found.push(Condition::InBytes(root)),
        Op::Texel => found.extend(in_texels(builder, &whole.operands)),
        Op::Pointee { .. } => found.push(Condition::Pointer(place)),
        _ => {}
    }
    let steps = builder.function.steps(place).map(|step| (step.op, step.operands.clone()));
    for (op, operands) in steps.collect::<Vec<_>>().into_iter().rev() {
        let (array, whole) = (operands[0], builder.ty(operands[0]));
        let is_unsized = matches!(builder.module.types.get(whole), Type::Array(_, None));
        let index = match op {
            Op::Member(index) if is_unsized => builder.uint(index),
            Op::Member(_) => continue,
            _ => operands[1],
        };
        if !is_unsized {
            found.push(Condition::Member { index, whole });
        } else if builder.function[array].op == Op::Contents {
            found.push(Condition::InContents { index, contents: array });
        } else if let Some(count) = count_of(builder, array) {
            found.extend(is_pointee.then_some(Condition::Allocated(count)));
            found.push(Condition::Counted { index, count });
        }
    }
    found.extend(is_pointee.then_some(Condition::Allocated(place)));
}

/// The place of the field that `[[vk::counted_by]]` names for a tail array.
fn count_of(builder: &mut Builder, array: Value) -> Option<Value> {
    let Op::Member(index) = builder.function[array].op else { return None };
    let owner = builder.function[array].operands[0];
    let field = &builder.module.types.as_struct(builder.ty(owner))?.fields[index as usize];
    let counter = field.annotations.get(AttributeKind::CountedBy)?.uint(0)?;
    Some(builder.member(owner, counter))
}

/// `operands` start with an image and the coordinates. Vulkan defines what lies outside a texture.
fn in_texels(builder: &Builder, operands: &[Value]) -> Option<Condition> {
    let texture = builder.module.types.object_kind(builder.ty(operands[0]))?.texture()?;
    (texture.dimension == Dimension::Buffer)
        .then_some(Condition::InTexels { index: operands[1], buffer: operands[0] })
}
