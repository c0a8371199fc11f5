//! A pattern as terms: how it takes a type apart, without the names that it gives the parts.

use hlslc_ast::{self as ast, DeclKind, Dim, Modifiers, TemplateParam, TypeOrExpr};

use super::pack::Item;
use super::pattern::{mentions, parameter_named, path_of};
use super::{Pattern, TemplateId};
use crate::checker::Checker;
use crate::scope::{Entity, ScopeId};

/// Aliases can double the terms at each step, so a pattern with more has none.
const MOST_TERMS: usize = 1024;

#[derive(Clone, PartialEq)]
pub enum Term {
    /// It depends on no parameter.
    Fixed,
    /// Nothing is deduced from it, as from `N + 1` or `Trait<T>::type`.
    Computed,
    Parameter {
        index: usize,
        is_pack: bool,
    },
    /// Not all of its head and its parts are fixed.
    Compound(Head, Vec<Term>),
    Expansion(Box<Term>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Head {
    Template(Entity),
    /// The template is a parameter.
    Parameter(usize),
    /// Of an element and a length.
    Array,
    Qualifier(Modifiers),
}

impl Term {
    fn compound(head: Head, parts: Vec<Term>) -> Term {
        match head {
            Head::Parameter(_) => Term::Compound(head, parts),
            _ if parts.iter().all(|it| *it == Term::Fixed) => Term::Fixed,
            _ => Term::Compound(head, parts),
        }
    }

    fn size(&self) -> usize {
        match self {
            Term::Compound(_, parts) => 1 + parts.iter().map(Term::size).sum::<usize>(),
            Term::Expansion(pattern) => 1 + pattern.size(),
            _ => 1,
        }
    }
}

/// What the names in a pattern mean.
#[derive(Clone, Copy)]
struct Names<'n, 'a> {
    params: &'a [TemplateParam<'a>],
    scope: ScopeId,
    /// In the definition of an alias, its arguments, and which element of its pack is meant.
    alias: Option<(&'n [Term], usize)>,
}

struct TermBuilder<'o, 'a, 'c> {
    checker: &'o mut Checker<'a, 'c>,
    room: usize,
}

impl<'a> Checker<'a, '_> {
    pub fn terms_of_pattern(&mut self, pattern: Pattern<'a>) -> Option<Vec<Term>> {
        let names = Names { params: pattern.params, scope: pattern.scope, alias: None };
        TermBuilder { checker: self, room: MOST_TERMS }.list(names, pattern.arguments)
    }

    /// Those of the parameters that take `count` arguments.
    pub fn terms_of_function(&mut self, template: TemplateId, count: usize) -> Option<Vec<Term>> {
        let super::Template { params, scope, .. } = self.templates[template];
        let names = Names { params, scope, alias: None };
        let written = self.templates.function_of(template).params;
        if written.iter().rev().skip(1).any(|param| param.is_pack) {
            return None;
        }
        let mut builder = TermBuilder { checker: self, room: MOST_TERMS };
        let terms = written.iter().take(count).map(|param| {
            let term = builder.unqualified(names, TypeOrExpr::Type(param.ty))?;
            let term = builder.arrays(names, term, param.ty.dims)?;
            let term = builder.arrays(names, term, param.dims)?;
            Some(if param.is_pack { Term::Expansion(term.into()) } else { term })
        });
        terms.collect()
    }
}

impl<'a> TermBuilder<'_, 'a, '_> {
    fn spend(&mut self, terms: usize) -> Option<()> {
        self.room = self.room.checked_sub(terms)?;
        Some(())
    }

    fn list(&mut self, names: Names<'_, 'a>, written: &[TypeOrExpr<'a>]) -> Option<Vec<Term>> {
        let mut terms = Vec::new();
        for &argument in written {
            match (argument.pattern(), names.alias) {
                (None, _) => terms.push(self.term(names, argument)?),
                (Some(pattern), None) => {
                    terms.push(Term::Expansion(self.term(names, pattern)?.into()))
                }
                (Some(pattern), Some((arguments, _))) => {
                    let elements = arguments.iter().skip(names.params.len().saturating_sub(1));
                    for (at, element) in elements.enumerate() {
                        let term =
                            self.term(Names { alias: Some((arguments, at)), ..names }, pattern)?;
                        let repeats = matches!(element, Term::Expansion(_));
                        terms.push(if repeats { Term::Expansion(term.into()) } else { term });
                    }
                }
            }
        }
        Some(terms)
    }

    fn term(&mut self, names: Names<'_, 'a>, written: TypeOrExpr<'a>) -> Option<Term> {
        let term = self.unqualified(names, written)?;
        let TypeOrExpr::Type(&ast::Type { modifiers, dims, .. }) = written else {
            return Some(term);
        };
        let qualify = |term, it| Term::compound(Head::Qualifier(it), vec![term]);
        let qualifiers = modifiers & (Modifiers::CONST | Modifiers::VOLATILE);
        Some(qualifiers.iter().fold(self.arrays(names, term, dims)?, qualify))
    }

    fn arrays(&mut self, names: Names<'_, 'a>, element: Term, dims: &[Dim<'a>]) -> Option<Term> {
        dims.iter().rev().try_fold(element, |element, dim| {
            let length = match dim.len {
                Some(length) => self.term(names, TypeOrExpr::Expr(length))?,
                None => Term::Computed,
            };
            Some(Term::compound(Head::Array, vec![element, length]))
        })
    }

    /// The term of `written` without its qualifiers and dimensions.
    fn unqualified(&mut self, names: Names<'_, 'a>, written: TypeOrExpr<'a>) -> Option<Term> {
        self.spend(1)?;
        let is_dependent = |it: &TypeOrExpr| mentions(names.params, it);
        let Some(path) = path_of(&written) else {
            return Some(if is_dependent(&written) { Term::Computed } else { Term::Fixed });
        };
        if path.qualifiers().iter().flat_map(|it| it.args).flatten().any(is_dependent) {
            return Some(Term::Computed);
        }
        let head = match (parameter_named(names.params, path), path.args()) {
            (Some(index), None) => return self.parameter(names, index),
            (Some(index), Some(_)) => match self.parameter(names, index)? {
                Term::Parameter { index, .. } => Head::Parameter(index),
                _ => return Some(Term::Computed),
            },
            (None, Some(arguments)) if arguments.iter().any(is_dependent) => {
                let entity = self.checker.pattern_head(names.scope, path)?;
                Head::Template(self.checker.as_template(entity).map_or(entity, Entity::Template))
            }
            (None, _) => return Some(Term::Fixed),
        };
        let parts = self.list(names, path.args().unwrap_or_default())?;
        if let Head::Template(Entity::Template(template)) = head
            && let super::Template { params, scope, decl, .. } = self.checker.templates[template]
        {
            match decl.kind {
                DeclKind::Alias(alias) => {
                    let names = Names { params, scope, alias: Some((&parts, 0)) };
                    return self.term(names, TypeOrExpr::Type(alias.ty));
                }
                DeclKind::Variables(_) => return Some(Term::Computed),
                _ => {}
            }
        }
        Some(Term::compound(head, parts))
    }

    fn parameter(&mut self, names: Names<'_, 'a>, index: usize) -> Option<Term> {
        let is_pack = names.params[index].is_pack;
        let Some((arguments, element)) = names.alias else {
            return Some(Term::Parameter { index, is_pack });
        };
        let term = match arguments.get(if is_pack { index + element } else { index }) {
            Some(Term::Expansion(pattern)) => pattern,
            Some(term) => term,
            None => &Term::Fixed,
        };
        self.spend(term.size())?;
        Some(term.clone())
    }
}
