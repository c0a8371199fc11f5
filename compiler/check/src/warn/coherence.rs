//! Copies of resources that are declared more or less coherent than what they are copied from.

use hlslc_ast as ast;
use hlslc_hir::{ExprId, ExprKind, Modifiers, TypeId};
use hlslc_source::Span;

use crate::checker::Checker;
use crate::codes;

/// The keyword among `modifiers` that counts.
fn coherence(modifiers: Modifiers) -> Option<&'static str> {
    if modifiers.contains(Modifiers::GLOBALLYCOHERENT) {
        Some("globallycoherent")
    } else {
        modifiers.contains(Modifiers::REORDERCOHERENT).then_some("reordercoherent")
    }
}

impl Checker<'_, '_> {
    /// `value`, which was `written` so, is copied to something that is declared with `target`.
    #[inline]
    pub fn warn_of_coherence(
        &mut self,
        written: &ast::Expr,
        value: ExprId,
        target: Modifiers,
        span: Span,
    ) {
        let ty = self.type_of(value);
        if ty.numeric().is_some()
            || !self.types.is_resource(self.types.innermost(ty))
            || matches!(written.kind, ast::ExprKind::Cast { .. })
            || self.scopes.is_instance(self.frame.scope)
        {
            return;
        }
        let Some(source) = self.modifiers_of_resource(value) else { return };
        let message = match (coherence(source), coherence(target)) {
            (Some(from), Some(to)) if from != to => {
                format!("a `{from}` resource is copied to a `{to}` one")
            }
            (Some(from), None) => format!("a `{from}` resource is copied to one that is not"),
            (None, Some(to)) => {
                format!("a resource is copied to a `{to}` one, but is not so itself")
            }
            _ => return,
        };
        self.warn(&codes::COHERENCE, span, message);
    }

    /// A field of type `ty` is declared with `modifiers`.
    #[inline]
    pub fn warn_of_coherent_field(&mut self, ty: TypeId, modifiers: Modifiers, span: Span) {
        if let Some(keyword) = coherence(modifiers)
            && self.types.is_resource(self.types.innermost(ty))
        {
            let message = format!("`{keyword}` holds on this field, but DXC ignores it");
            self.warn(&codes::COHERENT_FIELD, span, message);
        }
    }

    /// Those of the variable, field or function that gives `resource`, if one does.
    pub fn modifiers_of_resource(&self, resource: ExprId) -> Option<Modifiers> {
        match self.program[resource].kind {
            ExprKind::Member(whole, _) if self.types.as_struct(self.type_of(whole)).is_some() => {
                Some(self.declared_modifiers(resource))
            }
            ExprKind::Member(array, _) | ExprKind::Element(array, _) => {
                self.modifiers_of_resource(array)
            }
            ExprKind::Local(_) | ExprKind::Global(_) => Some(self.declared_modifiers(resource)),
            ExprKind::Call(function, _) if self.functions[function].instance.is_none() => {
                Some(self.program[function].annotations.modifiers)
            }
            _ => None,
        }
    }
}
