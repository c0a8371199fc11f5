//! Structs of resources and flattened arrays, whose members are bound one by one.

use hlslc_hir::{Type, TypeId, Types};
use hlslc_ir::{BindingPoint, Module, Op, Resource, ResourceKind};

use crate::{Fallible, Interface};

/// The most resources and structs that one global may be split into.
pub(super) const MAX_FLATTENED: u32 = 1 << 16;

impl Interface<'_> {
    /// Adds a resource, or one for each of its members. Returns the instruction that names it.
    pub(super) fn split(&self, module: &mut Module, whole: Resource) -> Fallible<Op> {
        let flattens = self.options.bindings.flatten_arrays;
        let Some(count) = split_count(&module.types, whole.ty, flattens) else {
            return Ok(Op::Resource(module.resources.push(whole)));
        };
        let mut next = whole.clone();
        let members = (0..count).map(|index| {
            let ty = module.types.member_type(whole.ty, index);
            let mut member = Resource { ty, rule: module.descriptor_rule(ty), ..next.clone() };
            match module.types.as_struct(whole.ty).map(|it| &it.fields[index as usize]) {
                Some(field) => {
                    member.name = format!("{}.{}", whole.name, self.symbols.name(field.name));
                    member.is_coherent |= field.annotations.modifiers.is_coherent();
                    let annotations = field.annotations.clone();
                    member.decorations.extend(self.inline_decorations(module, &annotations)?);
                }
                None => member.name = format!("{}[{index}]", whole.name),
            }
            advance(&mut next, binding_count(&module.types, ty, flattens).unwrap_or_default());
            self.split(module, member)
        });
        let members = members.collect::<Fallible<Box<[Op]>>>()?;
        // An empty struct holds no resource.
        let is_empty = members.iter().all(|member| member.is_zero());
        Ok(if is_empty { Op::Zero } else { Op::Resources(module.members.intern(members)) })
    }
}

fn advance(resource: &mut Resource, count: u32) {
    if let ResourceKind::Descriptor(BindingPoint { binding, .. }) = &mut resource.kind {
        *binding = binding.saturating_add(count);
    }
}

/// Into how many members a type is split, if it is no single descriptor or array of them.
fn split_count(types: &Types, ty: TypeId, flattens: bool) -> Option<u32> {
    let is_split = match types.get(ty) {
        Type::Struct(_) => true,
        Type::Array(..) => flattens || types.as_struct(types.innermost(ty)).is_some(),
        _ => false,
    };
    types.member_count(ty).filter(|_| is_split)
}

/// How many bindings a type takes if each element has its own, unless it passes [`MAX_FLATTENED`].
pub(super) fn binding_count(types: &Types, ty: TypeId, flattens: bool) -> Option<u32> {
    count_bindings(types, ty, flattens, &mut { MAX_FLATTENED })
}

/// Splitting spends the `budget`.
fn count_bindings(types: &Types, ty: TypeId, flattens: bool, budget: &mut u32) -> Option<u32> {
    if let Some(count) = split_count(types, ty, flattens) {
        *budget = budget.checked_sub(count)?;
        return (0..count).try_fold(0u32, |sum, index| {
            let member = count_bindings(types, types.member_type(ty, index), flattens, budget)?;
            Some(sum.saturating_add(member))
        });
    }
    match types.get(ty) {
        Type::Array(element, Some(length)) => {
            Some(length.saturating_mul(count_bindings(types, element, flattens, budget)?))
        }
        _ => Some(1),
    }
}

/// How many of the resources that a type is split into have counters.
pub(super) fn counter_count(types: &Types, ty: TypeId, flattens: bool) -> u32 {
    match split_count(types, ty, flattens) {
        Some(count) => (0..count)
            .map(|index| counter_count(types, types.member_type(ty, index), flattens))
            .sum(),
        None => types.as_object(types.innermost(ty)).is_some_and(|it| it.kind.has_counter()).into(),
    }
}
