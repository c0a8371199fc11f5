//! Declarations whose types, modifiers or syntax do not mean what they say.

use hlslc_ast::{self as ast, AnnotationKind, DeclKind, FunctionKind, Modifiers, TypeKind};
use hlslc_hir::{Order, Scalar, Shape, StructId, Subjects, TypeId};
use hlslc_layout::Rule;
use hlslc_options::HlslVersion;
use hlslc_source::{Diagnostic, Span};

use crate::checker::Checker;
use crate::codes;
use crate::scope::{Entity, ScopeKind};
use crate::ty::spelled_type;

impl Checker<'_, '_> {
    /// Something is declared with the type `written`, which with any brackets is `ty`.
    #[inline]
    pub fn warn_of_promotion(&mut self, written: &ast::Type, ty: TypeId) {
        let Some(numeric) = ty.numeric() else { return };
        let promoted = match numeric.scalar {
            Scalar::Min10Float => Scalar::Min16Float,
            Scalar::Min12Int => Scalar::Min16Int,
            scalar if scalar.native() != scalar => scalar.native(),
            _ => return,
        };
        // DXC misses a scalar that is `const` or has another name.
        let is_spelled = matches!(written.kind, TypeKind::Named(path) if spelled_type(self.name(path.name.symbol), true).is_some());
        let is_seen = numeric.shape != Shape::Scalar
            || is_spelled && !written.modifiers.contains(Modifiers::CONST);
        if is_seen && !matches!(written.kind, TypeKind::Auto) && !self.is_dependent(written) {
            let message = format!("`{}` stands for `{}`", numeric.scalar.name(), promoted.name());
            self.warn(&codes::PROMOTED_TYPE, written.span, message);
        }
    }

    pub fn warn_of_modifiers(&mut self, modifiers: Modifiers, subject: Subjects, span: Span) {
        use Modifiers as M;
        let positions = modifiers & (M::SAMPLE | M::CENTROID | M::CENTER);
        if positions.bits().count_ones() > 1 {
            let winner = if positions.contains(M::SAMPLE) { "sample" } else { "centroid" };
            let message = format!("`{winner}` overrides the other place of interpolation");
            self.warn(&codes::INTERPOLATION_OVERRIDE, span, message);
        }
        if modifiers.contains(M::GLOBALLYCOHERENT | M::REORDERCOHERENT) {
            self.warn(
                &codes::IMPLIED_COHERENCE,
                span,
                "`globallycoherent` implies `reordercoherent`",
            );
        }
        if modifiers.contains(M::GROUPSHARED)
            && subject == Subjects::PARAMETER
            && self.version() < HlslVersion::V202x
        {
            self.warn(
                &codes::EARLY_SHARED_PARAMETER,
                span,
                "a `groupshared` parameter is a feature of HLSL 202x",
            );
        }
        if modifiers.contains(M::VOLATILE) {
            self.extension(span, "`volatile`");
        }
    }

    pub fn warn_of_annotations(&mut self, annotations: &[ast::Annotation], subject: Subjects) {
        let mut offsets = annotations.iter().filter_map(|it| match it.kind {
            AnnotationKind::PackOffset { register, component } => {
                Some(((register, component), it.span))
            }
            _ => None,
        });
        if let Some((first, _)) = offsets.next()
            && let Some((_, span)) = offsets.find(|&(other, _)| other != first)
        {
            self.warn(&codes::PACK_OFFSET_OVERRIDE, span, "only the first `packoffset` counts");
        }
        for annotation in annotations {
            if matches!(annotation.kind, AnnotationKind::Semantic(it) if self.name(it.symbol) == "VFACE")
            {
                let message = "`VFACE` is an ordinary semantic; the face is `SV_IsFrontFace`";
                self.warn(&codes::LEGACY_FACE, annotation.span, message);
            }
        }
        if let [ast::Annotation { kind: AnnotationKind::Semantic(name), span }] = *annotations
            && subject == Subjects::FIELD
            && let Some((Entity::Global(global), _)) = self.declared_outside(name.symbol)
            && self.program[global].ty.as_scalar().is_some_and(Scalar::is_integer)
        {
            let message =
                format!("`{}` is a semantic here, and not the variable", self.name(name.symbol));
            let warning = Diagnostic::new(&codes::SEMANTIC_COLLISION, span, message);
            self.emit_warning(warning.note("in parentheses it is the width of a bit-field"));
        }
    }

    /// `members` are those of the `cbuffer` or `tbuffer` at `span`.
    pub fn warn_of_mixed_offsets(&mut self, members: StructId, span: Span) {
        let fields = &self.types[members].fields;
        let placed = fields.iter().filter(|it| it.annotations.pack_offset.is_some()).count();
        if (1..fields.len()).contains(&placed) {
            self.warn(
                &codes::PACK_OFFSET_MIX,
                span,
                "only some members of this buffer have a `packoffset`",
            );
        }
    }

    /// Declarations that belong to another version of the language, or to hlslc alone.
    pub fn warn_of_dialect(&mut self, decl: &ast::Decl) {
        let is_member = matches!(self.scopes.kind(self.frame.scope), ScopeKind::Class(_));
        let extension = match decl.kind {
            DeclKind::Alias(_) | DeclKind::UsingNamespace(_)
                if self.version() < HlslVersion::V2021 =>
            {
                return self.warn(
                    &codes::EARLY_USING,
                    decl.span,
                    "`using` is a feature of HLSL 2021",
                );
            }
            DeclKind::Template(&ast::Template { decl: inner, params: [_, ..] })
                if !self.is_202x()
                    && matches!(inner.kind, DeclKind::Variables(it) if !it.declarators[0].name.is_qualified()) =>
            {
                return self.warn(
                    &codes::CXX14,
                    decl.span,
                    "a variable template is a feature of C++14",
                );
            }
            DeclKind::Template(template) => return self.warn_of_dialect(template.decl),
            DeclKind::Function(function) => match function.kind {
                FunctionKind::Conversion => "a conversion operator",
                FunctionKind::Operator(_) if !is_member && !function.name.is_qualified() => {
                    "an operator that is no member"
                }
                _ if function.is_const => "a `const` method",
                _ => return,
            },
            DeclKind::Typedef(_) if is_member => "a `typedef` in a struct",
            DeclKind::Access(_) => "`public`, `protected` or `private`",
            DeclKind::NamespaceAlias { .. } => "a namespace alias",
            _ => return,
        };
        self.extension(decl.span, extension);
    }

    /// `ty` is the argument of a class template that is no resource.
    pub fn warn_of_kept_order(&mut self, ty: TypeId, span: Span) {
        let Some(matrix) = self.types.innermost(ty).numeric() else { return };
        let layout = |matrix| self.layouts.matrix(matrix, Rule::SizeOf).map(|it| it.is_row_major);
        let plain = hlslc_hir::Numeric { order: Order::Default, ..matrix };
        if layout(matrix) != layout(plain) && !self.scopes.is_instance(self.frame.scope) {
            let message = "this argument keeps its matrix order, which DXC would drop";
            let warning = Diagnostic::new(&codes::TEMPLATE_MATRIX_ORDER, span, message);
            let note = "a host that was written for DXC's layout now sees the matrix transposed; \
                        an order on the template's field holds in both compilers";
            self.emit_warning(warning.note(note));
        }
    }
}
