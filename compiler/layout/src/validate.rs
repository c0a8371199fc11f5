//! Whether a type can be laid out.

use hlslc_hir::{Field, StructId, Type, TypeId, Types};
use hlslc_source::{Diagnostic, Diagnostics, Span, Symbols};
use rustc_hash::FxHashSet;

use crate::structs::{constant_register, explicit_offset, straddles};
use crate::{Layout, Layouts, Rule, codes};

/// The size of the largest type in a buffer.
pub const MAX_SIZE: u32 = 1 << 31;

/// Reports the faults of each struct once, however many buffers and pointers use it.
struct Validator<'a> {
    layouts: &'a Layouts,
    types: &'a Types,
    symbols: &'a Symbols,
    seen: FxHashSet<(StructId, Rule)>,
    reported: FxHashSet<Span>,
    diagnostics: &'a mut Diagnostics,
}

impl Layouts {
    /// Reports the overlaps, misaligned offsets and excessive sizes in `uses`, which are types in
    /// memory with their rules and declarations, and in all that their pointers reach. Without
    /// validation any offset is allowed, as in DXC. The registers of `blocks`, which are the types of
    /// `cbuffer`s and `tbuffer`s, may not overlap even if nothing uses them.
    pub fn validate(
        &self,
        types: &Types,
        uses: impl IntoIterator<Item = (TypeId, Rule, Span)>,
        blocks: impl IntoIterator<Item = TypeId>,
        symbols: &Symbols,
        diagnostics: &mut Diagnostics,
    ) {
        let mut validator = Validator {
            layouts: self,
            types,
            symbols,
            seen: FxHashSet::default(),
            reported: FxHashSet::default(),
            diagnostics,
        };
        let mut pending: Vec<_> = uses.into_iter().collect();
        pending.reverse();
        while let Some((ty, rule, span)) = pending.pop() {
            validator.visit(ty, rule, span, &mut pending);
        }
        blocks.into_iter().for_each(|block| validator.check_registers(block));
    }
}

impl Validator<'_> {
    fn visit(
        &mut self,
        ty: TypeId,
        rule: Rule,
        span: Span,
        pending: &mut Vec<(TypeId, Rule, Span)>,
    ) {
        let types = self.types;
        if self.is_too_large(ty, rule) && !self.has_too_large_member(ty, rule) {
            let message = format!("this type takes more than {MAX_SIZE} bytes in a buffer");
            self.report(Diagnostic::new(&codes::TOO_LARGE, span, message));
        }
        match types.get(ty) {
            Type::Array(element, _) => pending.push((element, rule, span)),
            Type::Pointer(pointer) => {
                pending.push((pointer.pointee, self.layouts.storage_rule(), span));
            }
            Type::Struct(id) if self.seen.insert((id, rule)) => {
                let fields = &types[id].fields;
                pending.extend(fields.iter().rev().map(|field| (field.ty, rule, field.span)));
                let has_offsets = fields.iter().any(|field| explicit_offset(field).is_some());
                if has_offsets && self.layouts.options.checks_offsets && rule != Rule::Bytes {
                    self.check_offsets(id, rule, true);
                }
            }
            _ => {}
        }
    }

    fn is_too_large(&self, ty: TypeId, rule: Rule) -> bool {
        self.layouts.of(self.types, ty, rule).size > MAX_SIZE
    }

    fn has_too_large_member(&self, ty: TypeId, rule: Rule) -> bool {
        match self.types.get(ty) {
            Type::Array(element, _) => self.is_too_large(element, rule),
            Type::Struct(id) => self.types[id].fields.iter().any(|f| self.is_too_large(f.ty, rule)),
            _ => false,
        }
    }

    fn check_registers(&mut self, block: TypeId) {
        let Some(object) = self.types.as_object(block) else { return };
        let Type::Struct(id) = self.types.get(object.element) else { return };
        let is_placed = |field: &Field| {
            field.annotations.pack_offset.is_some() || constant_register(field).is_some()
        };
        if self.layouts.options.checks_offsets && self.types[id].fields.iter().any(is_placed) {
            self.check_offsets(id, self.layouts.rule_of(object.kind), false);
        }
    }

    /// Alignment matters only to a struct that `is_used`, and so reaches the module.
    fn check_offsets(&mut self, id: StructId, rule: Rule, is_used: bool) {
        let (types, layouts) = (self.types, self.layouts);
        let offsets = &layouts.of_struct(types, id, rule).offsets;
        let fields = &types[id].fields;
        let mut order: Vec<usize> = (0..fields.len()).collect();
        order.sort_by_key(|&index| offsets[index]);
        let mut previous: Option<(usize, u32)> = None;
        for index in order {
            let (field, offset) = (&fields[index], offsets[index]);
            let layout = layouts.of(types, field.ty, rule);
            let size = if types.is_unsized(field.ty) { u32::MAX } else { layout.size };
            match previous {
                Some((other, end)) if offset < end => {
                    let [blamed, other] = blame(fields, other, index);
                    self.report_overlap(&fields[blamed], offsets[blamed], &fields[other]);
                }
                _ if is_used => self.check_alignment(field, offset, layout, rule),
                _ => {}
            }
            if size > 0 {
                previous = Some((index, offset.saturating_add(size)));
            }
        }
    }

    fn report_overlap(&mut self, field: &Field, offset: u32, other: &Field) {
        let (name, other_name) = (self.symbols.name(field.name), self.symbols.name(other.name));
        let message = format!("`{name}` at offset {offset} overlaps `{other_name}`");
        let diagnostic = Diagnostic::new(&codes::OVERLAP, field.span, message);
        self.report(diagnostic.label(other.span, "the other member is declared here"));
    }

    /// Holds an offset to what Vulkan demands, which can be less than what the rule would choose.
    fn check_alignment(&mut self, field: &Field, offset: u32, layout: Layout, rule: Rule) {
        let is_relaxed = self.layouts.is_relaxed_vector(field.ty, rule);
        let is_packed = rule.packs_vectors();
        let needed = if is_relaxed || is_packed { layout.widest_scalar } else { layout.alignment };
        let fault = if !offset.is_multiple_of(needed) {
            format!("is not a multiple of its alignment, {needed}")
        } else if is_relaxed && !is_packed && straddles(offset, layout.size) {
            "makes the vector straddle a multiple of 16 bytes".to_owned()
        } else {
            return;
        };
        let message = format!("the offset {offset} of `{}` {fault}", self.symbols.name(field.name));
        let mut diagnostic = Diagnostic::new(&codes::MISALIGNED, field.span, message);
        if offset.is_multiple_of(layout.widest_scalar) {
            diagnostic = diagnostic.note("-fvk-use-scalar-layout allows this offset");
        }
        self.report(diagnostic);
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if self.reported.insert(diagnostic.span) {
            self.diagnostics.report(diagnostic);
        }
    }
}

/// Two overlapping fields, the one that DXC blames first. `lower` does not start after `higher`.
fn blame(fields: &[Field], lower: usize, higher: usize) -> [usize; 2] {
    let is_lower = match constant_register(&fields[higher]) {
        Some(register) => constant_register(&fields[lower]) == Some(register),
        None => lower > higher,
    };
    if is_lower { [lower, higher] } else { [higher, lower] }
}
