//! Which types and expressions of an instance depend on its template's parameters.
//!
//! In doubt they do: any type, member or function that the template declares counts.

use hlslc_ast::{self as ast, ExprKind, Path, TypeKind, TypeOrExpr};

use super::pattern;
use crate::checker::Checker;
use crate::scope::Entity;

impl Checker<'_, '_> {
    /// Whether `written` may differ between the instances of a user's template around the checker.
    pub fn is_dependent(&self, written: &ast::Type) -> bool {
        self.scopes.is_instance(self.frame.scope)
            && !self.in_library()
            && (!matches!(written.kind, TypeKind::Named(_) | TypeKind::Elaborated(_))
                || self.mentions_template(&TypeOrExpr::Type(written)))
    }

    /// Whether the type of `expr` may differ between them.
    pub fn has_dependent_type(&self, expr: &ast::Expr) -> bool {
        let any = |parts: &[&ast::Expr]| parts.iter().any(|part| self.has_dependent_type(part));
        match expr.kind {
            ExprKind::Literal(_) | ExprKind::String(_) | ExprKind::SizeOf(_) => false,
            ExprKind::AlignOf(_) | ExprKind::OffsetOf { .. } => false,
            ExprKind::PackSize(_) => false,
            ExprKind::This | ExprKind::Expansion(_) | ExprKind::Error => true,
            ExprKind::Name(ref path) => match self.meaning_in_template(path) {
                Some(Entity::Local(local)) => self.locals[local].has_dependent_type,
                Some(Entity::Constant(..)) => false,
                _ => self.mentions_template(&TypeOrExpr::Expr(expr)),
            },
            ExprKind::Construct { ty, .. } | ExprKind::Cast { ty, .. } => self.is_dependent(ty),
            ExprKind::Unary { operand, .. } => any(&[operand]),
            ExprKind::Binary { left, right, .. }
            | ExprKind::Comma { left, right }
            | ExprKind::Assign { target: left, value: right, .. }
            | ExprKind::Index { base: left, index: right } => any(&[left, right]),
            ExprKind::Conditional { condition, then, otherwise, .. } => {
                any(&[condition, then, otherwise])
            }
            ExprKind::Call { callee, args } => any(&[callee]) || any(args),
            ExprKind::Member { base, ref name } => {
                any(&[base]) || self.has_dependent_arguments(name)
            }
            ExprKind::List(items) => any(items),
        }
    }

    pub fn has_dependent_arguments(&self, path: &Path) -> bool {
        path.args().unwrap_or_default().iter().any(|argument| self.mentions_template(argument))
    }

    fn mentions_template(&self, written: &TypeOrExpr) -> bool {
        pattern::any_path(written, &|path| self.meaning_in_template(path).is_some())
    }

    /// What the templates around the checker declare the start of `path` to be.
    fn meaning_in_template(&self, path: &Path) -> Option<Entity> {
        let first = path.qualifiers().first().map_or(path.name, |segment| segment.name);
        let chain = self.scopes.chain(self.frame.scope);
        let mut inside = chain.take_while(|&scope| self.scopes.is_instance(scope));
        inside.find_map(|scope| self.scopes.get(scope, first.symbol)).map(|(entity, _)| entity)
    }
}
