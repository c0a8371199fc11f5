//! Attributes that are unknown, misplaced or without effect, and what `[[deprecated]]` asks for.

use hlslc_ast::{self as ast, StmtKind};
use hlslc_hir::{Annotations, Attribute, AttributeKind, FunctionId, Subjects};
use hlslc_source::{Diagnostic, Span, Symbol, nearest};

use crate::checker::Checker;
use crate::codes;

impl Checker<'_, '_> {
    pub fn warn_of_unknown_attribute(&mut self, written: &ast::Attribute) {
        let own = self.name(written.name.symbol);
        let prefix =
            written.namespace.map_or(String::new(), |it| format!("{}::", self.name(it.symbol)));
        let known = AttributeKind::ALL.iter().map(|kind| kind.name());
        let message = format!("unknown attribute `{own}` is ignored");
        let warning = Diagnostic::new(&codes::UNKNOWN_ATTRIBUTE, written.span, message);
        let beside = known.clone().filter_map(|name| name.strip_prefix(&prefix));
        let near = nearest(own, beside.filter(|name| !name.contains("::")));
        let in_vk = known.clone().find(|name| name.strip_prefix("vk::") == Some(own));
        self.emit_warning(match in_vk {
            Some(name) => warning.note(format!("did you mean `[[{name}]]`?")),
            None => warning.suggest(written.name.span, near),
        });
    }

    /// The attribute `kind` stands on a declaration or a statement that it is not for.
    pub fn warn_of_misplaced(&mut self, kind: AttributeKind, span: Span) {
        let is_hint = kind.subjects() == Subjects::STATEMENT;
        let code = if is_hint { &codes::ATTRIBUTE_STATEMENT } else { &codes::UNKNOWN_ATTRIBUTE };
        self.warn(code, span, format!("the attribute `{}` does not apply here", kind.name()));
    }

    pub fn warn_of_hints(&mut self, stmt: &ast::Stmt, attributes: &[Attribute]) {
        use AttributeKind::*;
        for attribute in attributes {
            let applies = match stmt.kind {
                StmtKind::If { .. } => matches!(attribute.kind, Branch | Flatten),
                StmtKind::Switch { .. } => {
                    matches!(attribute.kind, Branch | Flatten | Call | ForceCase)
                }
                StmtKind::While { .. } | StmtKind::DoWhile { .. } | StmtKind::For(_) => {
                    matches!(attribute.kind, AllowUavCondition | FastOpt | Loop | Unroll)
                }
                _ => false,
            };
            if !applies {
                self.warn_of_misplaced(attribute.kind, attribute.span);
            } else if attribute.kind == AllowUavCondition && attributes.len() == 1 {
                let message = "`[allow_uav_condition]` is ignored, since SPIR-V has no such hint";
                self.warn_if_reached(Diagnostic::new(&codes::IGNORED_HINT, stmt.span, message));
            }
            let is_count =
                |number: hlslc_hir::Number| number.as_integer().is_some_and(|it| it >= 0);
            if attribute.kind == Unroll
                && !attribute.arguments.is_empty()
                && !attribute.number(0).is_some_and(is_count)
            {
                let message = "the count of `[unroll]` must be an unsigned integer constant";
                self.warn(&codes::ATTRIBUTE_TYPE, attribute.span, message);
            }
        }
    }

    /// `function` stands in a library, and is no entry point.
    pub fn warn_of_entry_attributes(&mut self, function: FunctionId) {
        use AttributeKind::*;
        #[rustfmt::skip]
        const OF_ENTRY_POINTS: [AttributeKind; 13] = [
            ClipPlanes, Domain, EarlyDepthStencil, Instance, MaxTessFactor, MaxVertexCount, NumThreads,
            OutputControlPoints, OutputTopology, Partitioning, PatchConstantFunc, RootSignature, WaveSize,
        ];
        for Attribute { kind, span, .. } in self.program[function].annotations.attributes.clone() {
            if OF_ENTRY_POINTS.contains(&kind) {
                let message = format!(
                    "`[{}]` is ignored, since this function has no `[shader]`",
                    kind.name()
                );
                self.warn(&codes::MISPLACED_ATTRIBUTE, span, message);
            }
        }
    }

    pub fn note_attribute(&mut self, kind: AttributeKind) {
        self.evidence.has_deprecations |= kind == AttributeKind::Deprecated;
    }

    /// `name` is used at `span`, and `annotations` finds those of its declaration.
    #[inline]
    pub fn warn_if_deprecated(
        &mut self,
        name: Symbol,
        span: Span,
        annotations: impl FnOnce(&Self) -> Option<&Annotations>,
    ) {
        if self.evidence.has_deprecations
            && let Some(mark) = annotations(self).and_then(|it| it.get(AttributeKind::Deprecated))
            && self.frame.function.is_none_or(|it| !self.program[it].annotations.has(mark.kind))
        {
            let message = format!("`{}` is deprecated", self.name(name));
            let warning =
                Diagnostic::new(&codes::DEPRECATED, span, message).label(mark.span, "marked here");
            self.emit_warning(mark.text(0).into_iter().fold(warning, Diagnostic::note));
        }
    }
}
