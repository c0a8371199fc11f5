//! Names that nothing uses, and names that hide others.

use cranelift_entity::EntityRef;
use hlslc_ast::{self as ast, Ident};
use hlslc_hir::{
    Annotations, AttributeKind, FunctionId, Global, GlobalId, Local, LocalId, Modifiers,
};
use hlslc_options::HlslVersion;
use hlslc_source::{Code, Diagnostic, Span, Symbol};

use crate::checker::Checker;
use crate::codes;
use crate::scope::{Entity, ScopeKind};

/// The statics that may turn out to be unused, and the code for each.
#[derive(Clone, Default)]
pub struct Candidates {
    variables: Vec<(GlobalId, &'static Code)>,
    functions: Vec<FunctionId>,
}

impl Checker<'_, '_> {
    fn looks_for_unused(&self) -> bool {
        self.options.has_optional_warnings
            && !self.in_library()
            && !self.scopes.is_instance(self.frame.scope)
    }

    pub fn note_static_variable(&mut self, global: GlobalId) {
        let code = match self.scopes.kind(self.frame.scope) {
            _ if !self.looks_for_unused() => return,
            ScopeKind::Block => &codes::UNUSED_VARIABLE,
            ScopeKind::Class(_) => return,
            _ if self.program[global].annotations.modifiers.contains(Modifiers::CONST) => {
                &codes::UNUSED_CONSTANT
            }
            _ if self.program[global]
                .initializer
                .is_some_and(|it| self.program.may_have_effects(it)) =>
            {
                return;
            }
            _ => &codes::UNUSED_STATIC,
        };
        self.evidence.unused.variables.push((global, code));
    }

    pub fn note_definition(&mut self, function: FunctionId, decl: &ast::Function) {
        let linkage = decl.result.modifiers
            & (ast::Modifiers::STATIC | ast::Modifiers::INLINE | ast::Modifiers::CONSTEXPR);
        if self.looks_for_unused()
            && linkage == ast::Modifiers::STATIC
            && self.scopes.kind(self.frame.scope) == ScopeKind::Namespace
        {
            self.evidence.unused.functions.push(function);
        }
    }

    /// A template without instances is never checked, so it may use any static before it.
    pub fn note_template(&mut self) {
        if self.looks_for_unused() {
            let Candidates { variables, functions } = &mut self.evidence.unused;
            variables.retain(|&(_, code)| *code == codes::UNUSED_VARIABLE);
            functions.clear();
        }
    }

    #[inline]
    pub fn note_use_of_global(&mut self, global: GlobalId) {
        if self.options.has_optional_warnings {
            self.evidence.used_globals.insert(global);
        }
    }

    pub fn warn_of_unused_globals(&mut self) {
        let Candidates { variables, functions } = std::mem::take(&mut self.evidence.unused);
        if self.context.diagnostics.has_errors() {
            return;
        }
        let variables =
            variables.into_iter().filter(|it| !self.evidence.used_globals.contains(it.0));
        let variables = variables.filter_map(|(global, code)| {
            let Global { name, span, ref annotations, .. } = self.program[global];
            self.unused(code, name, span, annotations)
        });
        let functions = (functions.into_iter())
            .filter(|&it| self.functions[it].requested_by.is_none() && !self.is_test(it));
        let functions =
            functions.filter(|it| !self.program.entry_points.contains(it)).filter_map(|id| {
                let function = &self.program[id];
                self.unused(
                    &codes::UNUSED_FUNCTION,
                    function.name,
                    function.span,
                    &function.annotations,
                )
            });
        let warnings = Vec::from_iter(variables.chain(functions));
        self.context.diagnostics.extend(warnings);
    }

    /// The body of `function` has just been checked, and its locals begin at `first`.
    pub(super) fn warn_of_unused_locals(&mut self, function: FunctionId, first: LocalId) {
        if !self.looks_for_unused() {
            return;
        }
        let parameters =
            self.written_parameters(function).iter().map(|it| (it.local, &codes::UNUSED_PARAMETER));
        let locals = (first.index()..self.program.locals.len()).map(LocalId::new);
        let locals = locals.filter(|&it| self.locals[it].owner == Some(function));
        let all = parameters.chain(locals.map(|local| (local, &codes::UNUSED_VARIABLE)));
        let warnings = all.filter(|it| !self.locals[it.0].is_used).filter_map(|(local, code)| {
            let Local { name, span, ref annotations, .. } = self.program[local];
            self.unused(code, name, span, annotations)
        });
        let warnings = Vec::from_iter(warnings);
        self.context.diagnostics.extend(warnings);
    }

    fn unused(
        &self,
        code: &'static Code,
        name: Symbol,
        span: Span,
        annotations: &Annotations,
    ) -> Option<Diagnostic> {
        (name != self.unnamed && !annotations.has(AttributeKind::MaybeUnused))
            .then(|| Diagnostic::new(code, span, format!("`{}` is never used", self.name(name))))
    }

    /// What the user has declared `name` to be in the nearest scope around the present one.
    pub(super) fn declared_outside(&self, name: Symbol) -> Option<(Entity, Span)> {
        let outer = self.scopes.chain(self.frame.scope).skip(1);
        outer
            .take_while(|&scope| !self.scopes.is_library(scope))
            .find_map(|scope| self.scopes.get(scope, name))
    }

    /// A local or a parameter is about to be declared as `name`.
    #[inline]
    pub fn warn_of_hiding(&mut self, name: Ident) {
        use Entity::*;
        let (code, (earlier, span)) = if self.options.hlsl_version < HlslVersion::V2021
            && let Some(earlier) = self.scopes.get(self.frame.scope, name.symbol)
        {
            (&codes::FOR_REDEFINITION, earlier)
        } else if self.options.has_optional_warnings
            && let Some(earlier) = self.declared_outside(name.symbol)
        {
            (&codes::SHADOW, earlier)
        } else {
            return;
        };
        let is_hidden = match earlier {
            Field(..) => self.frame.this.is_some(),
            _ => matches!(earlier, Local(_) | Global(_) | Uniform(..) | Contents(_)),
        };
        if is_hidden {
            let message = format!("this `{}` hides another", self.name(name.symbol));
            self.emit_warning(Diagnostic::new(code, name.span, message).label(span, "the other"));
        }
    }
}
