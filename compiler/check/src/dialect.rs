//! What HLSL 202x, also called 2026, adds to the language.
//!
//! Whatever compiled before it had these features must keep its meaning. So the `hlsl` namespace is
//! only the last resort of a lookup, and the rules that would refuse older code only warn.

use hlslc_ast::{self as ast, BinaryOp, DeclKind, FunctionKind, Ident, Modifiers};
use hlslc_hir::{ExprId, ExprKind, FunctionId, TypeId};
use hlslc_options::HlslVersion;
use hlslc_source::{Diagnostic, Span};

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::{Entity, ScopeId};

impl Checker<'_, '_> {
    pub fn is_202x(&self) -> bool {
        self.version() >= HlslVersion::V202x
    }

    /// Notes the use of `feature`, which older versions and DXC lack.
    #[cold]
    pub fn require_202x(&mut self, span: Span, feature: &str) -> Checked<()> {
        if !self.is_202x() {
            let message = format!("{feature} needs `-HV 202x`");
            return self.error(&codes::LANGUAGE_VERSION, span, message);
        }
        self.extension(span, feature);
        Ok(())
    }

    /// Asks for the version that the head of `decl` needs, even if it is a template that nothing
    /// uses. The declaration counts all the same, so its uses cause no further errors.
    pub fn check_version_of(&mut self, decl: &ast::Decl) {
        let feature = match decl.kind {
            DeclKind::Template(template) if template.params.iter().any(|it| it.is_pack) => {
                "a variadic template"
            }
            DeclKind::Template(template) => return self.check_version_of(template.decl),
            DeclKind::Function(function) => match function.result.modifiers {
                all if all.contains(Modifiers::CONSTEXPR) => "`constexpr`",
                all if all.contains(Modifiers::EXPLICIT) => "`explicit`",
                _ if function.has_trailing_result => "a result after `->`",
                // Older versions accept it in a template that nothing uses.
                _ if function.deduces_result() && self.is_202x() => "`auto` as a result",
                _ => return,
            },
            _ => return,
        };
        let _ = self.require_202x(decl.span, feature);
    }

    /// What `name` means in `scope` if the shader has not declared it: `hlsl` is the library, and
    /// a shader's own `hlsl` shows the library's names behind its own.
    #[cold]
    pub fn find_standard(
        &mut self,
        scope: Option<ScopeId>,
        name: Ident,
    ) -> Checked<Option<Entity>> {
        let found = match scope {
            None | Some(ScopeId::GLOBAL) if self.name(name.symbol) == "hlsl" => {
                Some(Entity::Namespace(ScopeId::LIBRARY))
            }
            Some(scope) if self.reopens_standard(scope) => {
                self.lookup_in(ScopeId::LIBRARY, name.symbol)
            }
            _ => None,
        };
        if found.is_some() {
            self.require_202x(name.span, "the `hlsl` namespace of the library")?;
        }
        Ok(found)
    }

    /// Whether `scope` is the shader's own `::hlsl`.
    pub fn reopens_standard(&self, scope: ScopeId) -> bool {
        self.scopes.parent(scope) == Some(ScopeId::GLOBAL)
            && self.scopes.namespace_name(scope).is_some_and(|name| self.name(name) == "hlsl")
    }

    /// The user's `method` is called on `object`.
    pub fn warn_of_const_object(&mut self, method: FunctionId, object: ExprId, span: Span) {
        // In C++11, which the proposal follows, a `constexpr` method is `const`.
        if !self.is_202x()
            || self.functions[method].declaration.0.is_const
            || self.is_constexpr(method)
        {
            return;
        }
        // A `const` pointee has a rule of its own, by what the method does.
        let is_named = self.program.is_place(object) && !self.lies_in_pointee(object)
            || matches!(self.program[self.program.root(object)].kind, ExprKind::Global(_));
        if let Some(reason) = self.read_only_reason(object).filter(|_| is_named) {
            let name = self.describe_function(method);
            let message = format!("`{name}` is not a `const` method, but its object is {reason}");
            let warning = Diagnostic::new(&codes::RULE_OF_2026, span, message);
            self.emit_warning(warning.label(self.program[method].span, "declared here"));
        }
    }

    /// `function` has just been declared.
    pub fn warn_of_operator(&mut self, function: FunctionId) {
        let (decl, _) = self.functions[function].declaration;
        let FunctionKind::Operator(operator) = decl.kind else { return };
        // The built-in operator always wins, but no built-in `&&` or `||` takes vectors.
        let is_logical = matches!(operator, ast::Operator::Binary(BinaryOp::And | BinaryOp::Or));
        let is_built_in = |ty: TypeId| ty.shape().is_some_and(|it| !is_logical || it.count() == 1);
        let mut operands = self.program[function].parameters.iter();
        let problem = if operands.all(|it| is_built_in(self.program[it.local].ty)) {
            "an operator on numbers alone is never called; the built-in one is"
        } else if operator != ast::Operator::Call
            && decl.params.iter().any(|it| it.default.is_some())
        {
            "an operator's parameter cannot have a default"
        } else {
            return;
        };
        if self.is_202x() {
            self.warn(&codes::RULE_OF_2026, decl.name.span(), problem);
        }
    }
}
