//! What may be done with a place.

use hlslc_hir::{ExprId, ExprKind, GlobalKind, Modifiers, ObjectKind};

use crate::checker::Checker;

impl Checker<'_, '_> {
    /// Why `expr` cannot be written, if it cannot: a noun for it.
    pub fn read_only_reason(&self, mut expr: ExprId) -> Option<&'static str> {
        loop {
            let is_const = self.declared_modifiers(expr).contains(Modifiers::CONST);
            let is_writable = |resource: ExprId| {
                self.types.object_kind(self.type_of(resource)).is_some_and(ObjectKind::is_writable)
            };
            expr = match self.program[expr].kind {
                ExprKind::Global(global)
                    if self.program[global].kind == GlobalKind::Specialization =>
                {
                    return Some("a specialization constant");
                }
                ExprKind::Local(local) if is_const && self.frame.this == Some(local) => {
                    return Some("a member in a `const` method");
                }
                _ if is_const => return Some("a `const` variable"),
                ExprKind::Global(global) if !self.program[global].kind.is_place() => {
                    return Some("a resource that the host binds");
                }
                ExprKind::Local(_) | ExprKind::Global(_) => return None,
                ExprKind::Contents(buffer) if !is_writable(buffer) => {
                    let is_loose = matches!(self.program[buffer].kind, ExprKind::Global(global) if self.loose_uniforms == Some(global));
                    return Some(if is_loose {
                        "a global that is not `static`, which lies in a constant buffer"
                    } else {
                        "read-only buffer memory"
                    });
                }
                ExprKind::Texel { texture, .. } if !is_writable(texture) => {
                    return Some("a texel of a read-only resource");
                }
                ExprKind::Contents(_) | ExprKind::Texel { .. } => return None,
                ExprKind::Pointee { pointer, .. } => {
                    return self
                        .types
                        .as_pointer(self.type_of(pointer))
                        .filter(|pointer| pointer.is_const)
                        .map(|_| "the pointee of a pointer to `const`");
                }
                ExprKind::Swizzle(_, swizzle) if swizzle.has_repeats() => {
                    return Some("a swizzle that repeats a component");
                }
                ExprKind::Member(base, _)
                | ExprKind::Element(base, _)
                | ExprKind::Swizzle(base, _)
                | ExprKind::BitField { storage: base, .. } => base,
                ExprKind::Number(_) => return Some("a constant"),
                ExprKind::String(_) => return Some("a string"),
                _ => return Some("a temporary value"),
            };
        }
    }

    /// The modifiers of the variable or field that `expr` names.
    pub fn declared_modifiers(&self, expr: ExprId) -> Modifiers {
        match self.program[expr].kind {
            ExprKind::Local(local) => self.program[local].annotations.modifiers,
            ExprKind::Global(global) => self.program[global].annotations.modifiers,
            ExprKind::Member(base, index) => self.types.member_modifiers(self.type_of(base), index),
            _ => Modifiers::empty(),
        }
    }

    /// An assignment or `++x` names its target, as in C++. Where that is written to, the operation
    /// goes to `effects` and the target takes its place.
    pub fn as_place(&self, expr: ExprId, effects: &mut Vec<ExprId>) -> ExprId {
        match self.program[expr].kind {
            ExprKind::Assign { target, .. }
            | ExprKind::Update { target, yields_old: false, .. }
                if self.is_fixed_place(target) =>
            {
                effects.push(expr);
                target
            }
            ExprKind::Sequence(first, last) => {
                let mut inner = vec![first];
                let place = self.as_place(last, &mut inner);
                if !self.program.is_place(place) {
                    return expr;
                }
                effects.append(&mut inner);
                place
            }
            _ => expr,
        }
    }

    /// Whether `expr` is a parameter or a local that is no constant, or a member or element of one.
    pub fn is_part_of_local(&self, expr: ExprId) -> bool {
        match self.program[expr].kind {
            ExprKind::Local(local) => !self.constants.has_local(local),
            ExprKind::Member(base, _) | ExprKind::Element(base, _) => self.is_part_of_local(base),
            _ => false,
        }
    }

    /// Whether `expr` names the same memory whenever it is evaluated, and does nothing else.
    fn is_fixed_place(&self, expr: ExprId) -> bool {
        match self.program[expr].kind {
            ExprKind::Local(_) | ExprKind::Global(_) => true,
            ExprKind::Element(base, index) => {
                matches!(self.program[index].kind, ExprKind::Local(_)) && self.is_fixed_place(base)
            }
            ExprKind::Contents(base)
            | ExprKind::Member(base, _)
            | ExprKind::Swizzle(base, _)
            | ExprKind::BitField { storage: base, .. } => self.is_fixed_place(base),
            _ => false,
        }
    }
}
