//! Vectors that straddle 16 bytes only because of where their struct lies.
//!
//! The relaxed storage rule places a vector from the start of its own struct, as DXC does, and Vulkan
//! judges it from the start of the buffer. A struct may be aligned to less than 16.

use hlslc_hir::{Field, StructId, Type, TypeId, Types};
use hlslc_source::{Diagnostic, Symbols};
use rustc_hash::FxHashSet;

use crate::structs::straddles;
use crate::{Layouts, REGISTER, Rule, codes};

/// Looks at each struct once for each start within 16 bytes.
#[derive(Default)]
pub struct NestingCheck {
    seen: FxHashSet<(StructId, u32)>,
}

impl NestingCheck {
    /// The error for a buffer or a pointee of type `ty`, if it has a new one.
    pub fn fault(
        &mut self,
        layouts: &Layouts,
        types: &Types,
        symbols: &Symbols,
        ty: TypeId,
        rule: Rule,
    ) -> Option<Diagnostic> {
        if rule != Rule::RelaxedStd430 || !layouts.options.checks_offsets {
            return None;
        }
        let field = self.search(layouts, types, ty, 0)?;
        let (name, outer) = (symbols.name(field.name), types.name(types.innermost(ty)));
        let message = format!("inside `{outer}`, `{name}` straddles a multiple of 16 bytes");
        let diagnostic = Diagnostic::new(&codes::NESTED_STRADDLE, field.span, message);
        Some(diagnostic.note("reorder or pad the members, or use -fvk-use-scalar-layout"))
    }

    /// Like the validator, it follows only the innermost array, and only the start of an unsized one.
    fn search<'t>(
        &mut self,
        layouts: &Layouts,
        types: &'t Types,
        ty: TypeId,
        start: u32,
    ) -> Option<&'t Field> {
        const RULE: Rule = Rule::RelaxedStd430;
        match types.get(ty) {
            Type::Array(element, Some(length)) if types.as_struct(element).is_some() => {
                let stride = layouts.array_stride(types, element, RULE) % REGISTER;
                let mut starts = (0..length.min(REGISTER)).map(|i| (start + i * stride) % REGISTER);
                starts.find_map(|start| self.search(layouts, types, element, start))
            }
            Type::Array(element, _) => self.search(layouts, types, element, start),
            Type::Struct(id) if self.seen.insert((id, start)) => {
                let layout = layouts.of_struct(types, id, RULE);
                types[id].fields.iter().zip(&layout.offsets).find_map(|(field, offset)| {
                    let start = start.wrapping_add(*offset) % REGISTER;
                    if !layouts.is_relaxed_vector(field.ty, RULE) {
                        return self.search(layouts, types, field.ty, start);
                    }
                    straddles(start, layouts.of(types, field.ty, RULE).size).then_some(field)
                })
            }
            _ => None,
        }
    }
}
