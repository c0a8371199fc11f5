//! Deduction: finding a template's arguments by laying a written type over an actual one.
//!
//! It only collects candidates. Whether they fit is seen afterwards, by substituting them.

use hlslc_ast::{self as ast, DeclKind, Dim, Modifiers, Path, TemplateParam, TypeOrExpr};
use hlslc_hir::{Number, Scalar, Shape, Type, TypeId};
use hlslc_source::Span;
use smallvec::{SmallVec, smallvec};

use super::pack::Item;
use super::{TemplateArg, TemplateArgs, TemplateId, pattern};
use crate::builtin::Builtin;
use crate::checker::Checker;
use crate::overloads::Operand;
use crate::report::{Checked, Reported};
use crate::scope::{DeclPoint, Entity, ScopeId};
use crate::ty::{Qualified, default_literal_type};

/// `template <params> ... <arguments>`, and where and when that was written.
#[derive(Clone, Copy)]
pub struct Pattern<'a> {
    pub params: &'a [TemplateParam<'a>],
    pub arguments: &'a [TypeOrExpr<'a>],
    pub scope: ScopeId,
    pub written_at: DeclPoint,
}

#[derive(Clone)]
pub struct Deduction<'a> {
    pub params: &'a [TemplateParam<'a>],
    pub found: SmallVec<[Option<TemplateArg>; 4]>,
    /// How many leading arguments were written out, and so are not deduced.
    pub explicit: usize,
    /// The elements that were written out for a pack after those. Deduction may add more.
    pub written_pack: Option<TemplateArg>,
    /// Where the patterns' other names are looked up.
    pub scope: ScopeId,
    /// A parameter for which two different arguments were found.
    pub conflict: Option<(usize, TemplateArg)>,
}

impl<'a> Deduction<'a> {
    pub fn new(
        params: &'a [TemplateParam<'a>],
        explicit: &[TemplateArg],
        scope: ScopeId,
    ) -> Deduction<'a> {
        let (explicit, written_pack) = match explicit {
            [before @ .., pack @ TemplateArg::Pack(_)] => (before, Some(*pack)),
            _ => (explicit, None),
        };
        let found = (0..params.len()).map(|index| explicit.get(index).copied()).collect();
        Deduction { params, found, explicit: explicit.len(), written_pack, scope, conflict: None }
    }

    /// All that is known of each parameter.
    pub fn finish(&mut self) -> &[Option<TemplateArg>] {
        if let Some(pack) = self.written_pack {
            self.found[self.explicit].get_or_insert(pack);
        }
        &self.found
    }
}

impl<'a> Checker<'a, '_> {
    /// A scope that binds the pattern's parameters such that it spells `arguments`, if there is
    /// one.
    pub(super) fn match_pattern(
        &mut self,
        template: TemplateId,
        Pattern { params, arguments: pattern, scope, written_at }: Pattern<'a>,
        arguments: &[TemplateArg],
    ) -> Option<ScopeId> {
        let mut deduction = Deduction::new(params, &[], scope);
        self.deduce_all(&mut deduction, pattern, arguments);
        let found: TemplateArgs = deduction.found.iter().copied().collect::<Option<_>>()?;
        let attempt = self.attempt(|checker| {
            let bindings = checker.bind_all(scope, written_at, params, &found)?;
            checker.require_spelling(bindings, template, pattern, arguments).map(|()| bindings)
        });
        attempt.ok()
    }

    /// Fails its attempt unless `pattern`, read in `bindings`, gives `template` these `arguments`.
    pub(super) fn require_spelling(
        &mut self,
        bindings: ScopeId,
        template: TemplateId,
        pattern: &'a [TypeOrExpr<'a>],
        arguments: &[TemplateArg],
    ) -> Checked<()> {
        let (substituted, _) =
            self.in_scope(bindings, |checker| checker.bind_written(template, pattern, Span::NONE))?;
        let fits = substituted.iter().zip(arguments).all(|(&a, &b)| self.same_argument(a, b));
        if fits { Ok(()) } else { Err(Reported) }
    }

    pub(super) fn same_argument(&self, a: TemplateArg, b: TemplateArg) -> bool {
        a == b || self.plain_argument(a) == self.plain_argument(b)
    }

    /// `argument` without what patterns ignore, such as matrix order and the type of an integer.
    pub(super) fn plain_argument(&self, argument: TemplateArg) -> TemplateArg {
        match argument {
            TemplateArg::Type(Qualified { ty, is_const, is_volatile, is_reference, .. }) => {
                let plain = Qualified::plain(self.types.without_layout(ty));
                TemplateArg::Type(Qualified { is_const, is_volatile, is_reference, ..plain })
            }
            TemplateArg::Value(number, _) => {
                let widen = |value| Number::from_integer(Scalar::integer(64, value < 0), value);
                TemplateArg::Value(number.as_integer().map_or(number, widen), TypeId::VOID)
            }
            TemplateArg::Template(_) => argument,
            TemplateArg::Pack(pack) => self.templates.packs.map(pack, |it| self.plain_argument(it)),
        }
    }

    pub(super) fn deduce_all(
        &mut self,
        deduction: &mut Deduction<'a>,
        patterns: &[TypeOrExpr<'a>],
        arguments: &[TemplateArg],
    ) {
        if let [.., TemplateArg::Pack(_)] = arguments {
            return self.deduce_all(deduction, patterns, &self.templates.packs.flatten(arguments));
        }
        if let Some((last, before)) = patterns.split_last()
            && let Some(pattern) = last.pattern()
        {
            self.deduce_all(deduction, before, arguments);
            let rest = arguments.get(before.len()..).unwrap_or_default();
            return self.deduce_expansion(
                deduction,
                pattern,
                rest.len(),
                &mut |checker, deduction, at| {
                    checker.deduce_all(deduction, &[pattern], &rest[at..=at])
                },
            );
        }
        for (written, &argument) in patterns.iter().zip(arguments) {
            match (written, argument) {
                (TypeOrExpr::Type(written), TemplateArg::Type(mut actual)) => {
                    actual.is_const &= !written.modifiers.contains(Modifiers::CONST);
                    actual.is_volatile &= !written.modifiers.contains(Modifiers::VOLATILE);
                    actual.is_coherent &= !written.modifiers.contains(Modifiers::GLOBALLYCOHERENT);
                    self.deduce_type(deduction, written, &[], actual);
                }
                _ => self.deduce_parameter(deduction, written, argument),
            }
        }
    }

    fn deduce_parameter(
        &self,
        deduction: &mut Deduction,
        written: &TypeOrExpr,
        argument: TemplateArg,
    ) {
        if let Some(index) = pattern::parameter_index(deduction.params, written) {
            self.propose(deduction, index, argument);
        }
    }

    pub(super) fn propose(&self, deduction: &mut Deduction, index: usize, argument: TemplateArg) {
        if !argument.is_kind_of(&deduction.params[index]) || index < deduction.explicit {
            return;
        }
        let earlier = *deduction.found[index].get_or_insert(argument);
        if earlier != argument
            && !self.same_argument(self.native_argument(earlier), self.native_argument(argument))
        {
            deduction.conflict = Some((index, argument));
        }
    }

    /// Ordinary deduction from one argument of a call.
    pub(super) fn deduce_from_operand(
        &mut self,
        deduction: &mut Deduction<'a>,
        param: &ast::Param<'a>,
        operand: &Operand,
    ) {
        if operand.ty == TypeId::NULL || operand.is_list() {
            return;
        }
        let ty = self.types.without_layout(default_literal_type(operand.ty));
        self.deduce_type(deduction, param.ty, param.dims, Qualified::plain(ty));
    }

    /// `dims` are the brackets of a declarator, which lie outside those of `written`.
    pub(super) fn deduce_type(
        &mut self,
        deduction: &mut Deduction<'a>,
        written: &'a ast::Type<'a>,
        dims: &[Dim<'a>],
        mut actual: Qualified,
    ) {
        for dim in dims.iter().chain(written.dims) {
            let Type::Array(element, length) = self.types.get(actual.ty) else { return };
            if let (Some(written), Some(length)) = (dim.len, length) {
                self.deduce_parameter(deduction, &TypeOrExpr::Expr(written), size(length));
            }
            actual.ty = element;
        }
        let argument = TypeOrExpr::Type(written);
        let Some(path) = pattern::path_of(&argument) else { return };
        match (pattern::parameter_named(deduction.params, path), path.args()) {
            (Some(index), None) => self.propose(deduction, index, TemplateArg::Type(actual)),
            (Some(index), Some(patterns)) => {
                let instance = self.instances_in(actual.ty).next();
                if let Some((template, arguments)) = instance {
                    self.propose(deduction, index, TemplateArg::Template(template));
                    self.deduce_all(deduction, patterns, &arguments);
                }
            }
            (None, Some(patterns))
                if patterns.iter().any(|written| pattern::mentions(deduction.params, written)) =>
            {
                let Some(head) = self.pattern_head(deduction.scope, path) else { return };
                let Some(template) = self.as_template(head) else {
                    if let Some(arguments) = self.built_in_arguments(head, actual) {
                        self.deduce_all(deduction, patterns, &arguments);
                    }
                    return;
                };
                match self.templates[template].decl.kind {
                    DeclKind::Alias(alias) => {
                        self.deduce_through_alias(deduction, template, alias, patterns, actual)
                    }
                    _ => self.deduce_from_instance(deduction, template, patterns, actual.ty),
                }
            }
            (None, _) => {}
        }
    }

    /// What the template `path`, looked up in `scope`, is.
    pub(super) fn pattern_head(&mut self, scope: ScopeId, path: &Path<'a>) -> Option<Entity> {
        if !path.is_qualified() {
            return self.lookup_from(scope, path.name.symbol);
        }
        self.attempt(|checker| checker.in_scope(scope, |checker| checker.resolve_name(path))).ok()
    }

    /// The arguments with which the built-in template `head` gives `actual`.
    fn built_in_arguments(&mut self, head: Entity, actual: Qualified) -> Option<TemplateArgs> {
        let scalar = |scalar| TemplateArg::Type(Qualified::plain(TypeId::scalar(scalar)));
        match (head, self.types.get(actual.ty)) {
            (Entity::Builtin(builtin), Type::Numeric(numeric)) => match (builtin, numeric.shape) {
                (Builtin::Vector, shape) if let Some(count) = shape.vector_size() => {
                    Some(smallvec![scalar(numeric.scalar), size(count)])
                }
                (Builtin::Matrix, Shape::Matrix(rows, columns)) => {
                    Some(smallvec![scalar(numeric.scalar), size(rows), size(columns)])
                }
                _ => None,
            },
            (Entity::Builtin(Builtin::BufferPointer), Type::Pointer(pointer)) => {
                let pointee = Qualified {
                    is_const: pointer.is_const,
                    is_coherent: pointer.is_coherent,
                    is_volatile: pointer.is_volatile,
                    ..Qualified::plain(pointer.pointee)
                };
                Some(smallvec![TemplateArg::Type(pointee), size(pointer.alignment)])
            }
            (Entity::Builtin(Builtin::ResultId), Type::ResultId(inner)) => {
                Some(smallvec![TemplateArg::Type(Qualified::plain(inner))])
            }
            (Entity::Builtin(builtin), Type::Spirv(id)) => self.spirv_arguments(builtin, id),
            _ => None,
        }
    }

    /// Lays the alias's definition over `actual`, and then `patterns` over what that has found.
    fn deduce_through_alias(
        &mut self,
        deduction: &mut Deduction<'a>,
        template: TemplateId,
        alias: &ast::Alias<'a>,
        patterns: &[TypeOrExpr<'a>],
        actual: Qualified,
    ) {
        let super::Template { params, scope, .. } = self.templates[template];
        let mut inner = Deduction::new(params, &[], scope);
        let _ = self.nested(Span::NONE, |checker| {
            checker.deduce_all(
                &mut inner,
                &[TypeOrExpr::Type(alias.ty)],
                &[TemplateArg::Type(actual)],
            );
            Ok(())
        });
        let mut first = 0;
        for run in inner.found.split(Option::is_none) {
            let arguments = TemplateArgs::from_iter(run.iter().flatten().copied());
            if !arguments.is_empty() {
                self.deduce_all(deduction, patterns.get(first..).unwrap_or_default(), &arguments);
            }
            first += run.len() + 1;
        }
    }
}

pub fn size(value: impl Into<u32>) -> TemplateArg {
    TemplateArg::Value(Number::uint(value.into()), TypeId::UINT)
}
