//! Deduction from an instance of a class template, which may be a base of the actual type.

use std::iter;

use hlslc_ast::TypeOrExpr;
use hlslc_hir::{ObjectKind, Type, TypeId};

use super::deduce::{Deduction, size};
use super::{TemplateArg, TemplateArgs, TemplateId};
use crate::checker::Checker;
use crate::scope::ScopeKind;
use crate::ty::Qualified;

impl<'a> Checker<'a, '_> {
    /// Of several instances of `template` among `ty` and its bases, as a tuple has them, this takes
    /// the first that `patterns` can spell.
    pub(super) fn deduce_from_instance(
        &mut self,
        deduction: &mut Deduction<'a>,
        template: TemplateId,
        patterns: &'a [TypeOrExpr<'a>],
        ty: TypeId,
    ) {
        let all =
            Vec::from_iter(self.instances_in(ty).filter(|it| it.0 == template).map(|it| it.1));
        let spelt =
            all.iter().find(|it| all.len() > 1 && self.spells(deduction, template, patterns, it));
        if let Some(arguments) = spelt.or(all.first()) {
            self.deduce_all(deduction, patterns, arguments);
        }
    }

    fn spells(
        &mut self,
        deduction: &Deduction<'a>,
        template: TemplateId,
        patterns: &'a [TypeOrExpr<'a>],
        arguments: &[TemplateArg],
    ) -> bool {
        let mut trial = deduction.clone();
        self.deduce_all(&mut trial, patterns, arguments);
        let spelt = self.attempt(|checker| {
            let bindings = checker.scopes.add(trial.scope, ScopeKind::Bindings);
            for (param, found) in iter::zip(trial.params, trial.found) {
                found.map(|it| checker.bind(bindings, param, it)).transpose()?;
            }
            checker.require_spelling(bindings, template, patterns, arguments)
        });
        spelt.is_ok()
    }

    /// The templates of which `ty` and its bases are instances, with their arguments.
    pub(super) fn instances_in(
        &self,
        ty: TypeId,
    ) -> impl Iterator<Item = (TemplateId, TemplateArgs)> {
        self.lineage(ty).filter_map(|ty| match self.types.get(ty) {
            Type::Struct(id) => self.classes[id].instance.clone(),
            Type::Object(object) => {
                let element = (object.element != TypeId::VOID)
                    .then(|| TemplateArg::Type(Qualified::plain(object.element)));
                let query_flags =
                    (object.kind == ObjectKind::RayQuery).then(|| size(object.query_flags));
                let arguments = element.into_iter().chain([size(object.count)]).chain(query_flags);
                Some((self.library.object(ty)?.template?, arguments.collect()))
            }
            _ => None,
        })
    }
}
