//! The layout of structs.

use std::sync::Arc;

use hlslc_hir::{AttributeKind, Field, StructId, TypeId, Types};

use crate::overhang::Overhang;
use crate::{Layout, Layouts, REGISTER, Rule, round_up};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StructLayout {
    pub layout: Layout,
    /// The offset of each field. Explicit ones need not rise.
    pub offsets: Box<[u32]>,
    pub(crate) overhang: Overhang,
}

impl Layouts {
    pub fn of_struct(&self, types: &Types, id: StructId, rule: Rule) -> Arc<StructLayout> {
        let rule = if rule == Rule::Bytes { self.storage_rule() } else { rule };
        if let Some(known) = self.structs.borrow().get(&(id, rule)) {
            return Arc::clone(known);
        }
        let layout = Arc::new(self.lay_out(types, &types[id].fields, rule));
        if types[id].is_complete {
            self.structs.borrow_mut().insert((id, rule), Arc::clone(&layout));
        }
        layout
    }

    fn lay_out(&self, types: &Types, fields: &[Field], rule: Rule) -> StructLayout {
        let mut whole = Layout::EMPTY;
        let mut offsets = vec![0; fields.len()];
        let mut next = 0;
        for index in placement_order(fields) {
            let field = &fields[index];
            let layout = self.of(types, field.ty, rule);
            let explicit = explicit_offset(field).filter(|_| rule != Rule::SizeOf);
            let offset = explicit.unwrap_or_else(|| self.first_fit(next, field.ty, layout, rule));
            offsets[index] = offset;
            next = offset.saturating_add(layout.size);
            if layout.size > 0 || explicit.is_some() {
                whole.size = whole.size.max(next);
            }
            whole.alignment = whole.alignment.max(layout.alignment);
            whole.widest_scalar = whole.widest_scalar.max(layout.widest_scalar);
        }
        whole.alignment = rule.aggregate_alignment(whole.alignment);
        if rule.pads_the_end() {
            whole.size = round_up(whole.size, whole.alignment);
        } else {
            // SPIR-V would count the gap before an empty struct at the end, where a member may lie.
            offsets.iter_mut().for_each(|offset| *offset = whole.size.min(*offset));
        }
        let overhang = match rule {
            Rule::Registers => self.overhang_of_fields(types, fields, &offsets),
            _ => Overhang::default(),
        };
        StructLayout { layout: whole, offsets: offsets.into(), overhang }
    }

    /// The first offset from `start` at which a field may stand.
    fn first_fit(&self, start: u32, ty: TypeId, layout: Layout, rule: Rule) -> u32 {
        if !self.is_relaxed_vector(ty, rule) {
            return round_up(start, layout.alignment);
        }
        // DXC does not relax vectors of 64-bit scalars, though Vulkan would.
        let alignment =
            if layout.widest_scalar <= 4 { layout.widest_scalar } else { layout.alignment };
        let offset = round_up(start, alignment);
        if straddles(offset, layout.size) { round_up(offset, REGISTER) } else { offset }
    }

    pub(crate) fn is_relaxed_vector(&self, ty: TypeId, rule: Rule) -> bool {
        rule.avoids_straddles() && ty.numeric().is_some_and(|ty| self.is_vector(ty, rule))
    }
}

/// Whether a vector crosses a multiple of 16 bytes that it could avoid.
pub(crate) fn straddles(offset: u32, size: u32) -> bool {
    let start = offset % REGISTER;
    start != 0 && start + size > REGISTER
}

/// What `[[vk::offset]]`, `packoffset` or `register(c#)` says, in that order of precedence.
pub(crate) fn explicit_offset(field: &Field) -> Option<u32> {
    let attribute = field.annotations.get(AttributeKind::Offset);
    attribute
        .and_then(|attribute| attribute.uint(0))
        .or(field.annotations.pack_offset)
        .or_else(|| Some(constant_register(field)?.saturating_mul(REGISTER)))
}

pub(crate) fn constant_register(field: &Field) -> Option<u32> {
    let (letter, number) = field.annotations.register?.slot?;
    (letter == 'c').then_some(number)
}

/// Fields with a `register(c#)` come first, so that the others follow the highest of them.
fn placement_order(fields: &[Field]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..fields.len()).collect();
    order.sort_by_key(|&index| constant_register(&fields[index]).map_or(u64::MAX, u64::from));
    order
}
