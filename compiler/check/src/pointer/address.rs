//! `&place`: which places have a device address, and how it is aligned.

use hlslc_hir::{ExprId, ExprKind, GlobalKind, Modifiers, Pointer, Type};
use hlslc_layout::{Address, Part};
use hlslc_source::{Diagnostic, Span};

use crate::checker::Checker;
use crate::codes;
use crate::report::{Checked, Reported};
use crate::ty::Qualified;

/// A place that was reached through a pointer.
pub(super) struct Reached {
    pub pointer: Pointer,
    pub address: Address,
    part: Part,
}

impl Checker<'_, '_> {
    pub fn address_of(&mut self, place: ExprId, span: Span) -> Checked<ExprId> {
        self.extension(span, "`&`");
        let reached = self.reach(place).and_then(|reached| match self.types.get(reached.part.ty) {
            Type::Array(_, None) => Err(("an unsized array as a whole", "take the address of its first element")),
            _ if reached.part.scatter.is_some() => Err((
                "a row whose elements are not adjacent in memory",
                "take the address of the matrix or of one element, or declare the matrix `row_major`",
            )),
            _ => Ok(reached),
        });
        let Reached { pointer, address, part } = match reached {
            Ok(reached) => reached,
            Err((what, advice)) => {
                return self.report(
                    Diagnostic::new(
                        &codes::NO_ADDRESS,
                        span,
                        format!("{what} has no device address"),
                    )
                    .note(advice),
                );
            }
        };
        let pointee = Qualified {
            is_const: self.read_only_reason(place).is_some(),
            is_coherent: pointer.is_coherent,
            is_volatile: pointer.is_volatile,
            ..Qualified::plain(part.ty)
        };
        let ty = self.pointer_to(pointee, address.alignment(), span)?;
        let address = self.add(ExprKind::AddressOf(place), ty, span);
        self.note_address(place, address);
        Ok(address)
    }

    /// Where `place` lies in a pointee, or else what it is and what to write instead.
    pub(super) fn reach(&self, place: ExprId) -> Result<Reached, (&'static str, &'static str)> {
        const PASS_INOUT: &str = "only what is reached through a `vk::BufferPointer` has one; pass this as `inout` instead";
        const USE_INDEX: &str = "keep the buffer and an index instead, or reach its memory through a `vk::BufferPointer`";
        let step = |base: ExprId, index: Option<u32>| {
            let reached = self.reach(base)?;
            let next = match index {
                Some(index) => self
                    .layouts
                    .member(&self.types, reached.part, index)
                    .map(|(offset, part)| (reached.address.after(offset), part)),
                None => self
                    .layouts
                    .element(&self.types, reached.part)
                    .map(|(stride, part)| (reached.address.after_steps(stride), part)),
            };
            let (address, part) = next.ok_or(("this", PASS_INOUT))?;
            let (mut pointer, modifiers) = (reached.pointer, self.declared_modifiers(place));
            pointer.is_coherent |= modifiers.contains(Modifiers::GLOBALLYCOHERENT);
            pointer.is_volatile |= modifiers.contains(Modifiers::VOLATILE);
            Ok(Reached { pointer, address, part })
        };
        Err(match self.program[place].kind {
            ExprKind::Pointee { pointer, alignment, offset } => {
                let pointer = self.pointer_of(pointer).map_err(|Reported| ("this", PASS_INOUT))?;
                let part = Part::new(pointer.pointee, self.layouts.storage_rule());
                return Ok(Reached {
                    pointer,
                    address: Address::aligned(alignment).after(offset),
                    part,
                });
            }
            ExprKind::Member(base, index) => return step(base, Some(index)),
            ExprKind::Element(base, _) => return step(base, None),
            ExprKind::Swizzle(base, _) => {
                self.reach(base)?;
                (
                    "a swizzle of several components",
                    "take the address of the vector or of one component",
                )
            }
            ExprKind::BitField { .. } => {
                ("a bit-field", "take the address of the struct that holds it")
            }
            ExprKind::Local(local) if self.locals[local].is_this => {
                let pointee = self.program[local].ty;
                if !self.is_buffer_data(pointee) {
                    return Err(("an object that cannot lie in a buffer", PASS_INOUT));
                }
                let (is_const, is_coherent, is_volatile) = Default::default();
                let pointer = Pointer { pointee, alignment: 0, is_const, is_coherent, is_volatile };
                let address = Address::aligned(self.layouts.promise(&self.types, pointer));
                let part = Part::new(pointee, self.layouts.storage_rule());
                return Ok(Reached { pointer, address, part });
            }
            ExprKind::Local(local) if self.locals[local].is_parameter => {
                ("a parameter", "pass a `vk::BufferPointer` instead")
            }
            ExprKind::Local(_) => ("a local variable", PASS_INOUT),
            ExprKind::Global(global) => match self.program[global].kind {
                GlobalKind::GroupShared => ("groupshared memory", PASS_INOUT),
                GlobalKind::Static | GlobalKind::Constant | GlobalKind::Inline => {
                    ("a static variable", PASS_INOUT)
                }
                _ => ("a resource or specialization constant", USE_INDEX),
            },
            ExprKind::Contents(buffer) => match self.program[buffer].kind {
                ExprKind::Global(global)
                    if self.program[global].kind == GlobalKind::PushConstant =>
                {
                    ("a push constant", "push a `vk::BufferPointer` to the data instead")
                }
                _ => ("the memory of a bound or heap buffer", USE_INDEX),
            },
            ExprKind::Texel { .. } => ("a texel", "keep the texture and the coordinates instead"),
            _ => {
                ("a temporary value", "only what is reached through a `vk::BufferPointer` has one")
            }
        })
    }

    /// What the address of `place` is known to be a multiple of, if it lies behind a pointer.
    pub fn pointee_alignment(&self, place: ExprId) -> Option<u32> {
        let reached = self.lies_in_pointee(place).then(|| self.reach(place).ok()).flatten()?;
        Some(reached.address.alignment())
    }

    /// The member or index in `&place` that leaves its address with less alignment than its pointer
    /// has.
    pub fn alignment_culprit(&self, expr: ExprId) -> Option<(Span, String)> {
        let ExprKind::AddressOf(mut place) = self.program[expr].kind else { return None };
        let alignment = self.reach(place).ok()?.address.alignment();
        loop {
            let (ExprKind::Member(base, _) | ExprKind::Element(base, _)) = self.program[place].kind
            else {
                return None;
            };
            let outer = self.reach(base).ok()?;
            if outer.address.alignment() > alignment {
                let text = match self.program[place].kind {
                    ExprKind::Member(_, index) => format!(
                        "this lies at offset {}",
                        self.layouts.member(&self.types, outer.part, index)?.0
                    ),
                    _ => format!(
                        "these elements are {} bytes apart",
                        self.layouts.element(&self.types, outer.part)?.0
                    ),
                };
                return Some((self.span_of(place), text));
            }
            place = base;
        }
    }
}
