//! Packs, and their expansion.
//!
//! A pack `xs` of three is declared as four names: `xs` itself, which knows only its length, and
//! `xs[0]` to `xs[2]`, which are ordinary types, constants or parameters. Expanding `f(xs)...` copies
//! the syntax tree of the pattern for each element, with that element's name in place of the pack's.
//! The rest of the checker then meets an ordinary list, and knows nothing of packs.

use std::cell::RefCell;

use hlslc_ast::{self as ast, ExprKind, Ident, Renamer, TypeKind, TypeOrExpr};
use hlslc_hir::{ExprId, Number};
use hlslc_source::{Span, Symbol};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::{TemplateArg, TemplateArgs};
use crate::budget::Construct;
use crate::checker::Checker;
use crate::report::Checked;
use crate::scope::{Entity, ScopeId};
use crate::{codes, limits};

/// An interned list of template arguments, none of which is a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PackId(u32);

#[derive(Clone, Default)]
pub struct Packs {
    /// Whether any template has a pack. Until then no list is searched for expansions.
    pub are_declared: bool,
    lists: RefCell<IndexSet<TemplateArgs, FxBuildHasher>>,
    element_names: FxHashMap<(Symbol, u32), Symbol>,
    written_names: FxHashMap<Symbol, Symbol>,
    /// The packs of parameters that have been expanded, by the address of the resulting declaration.
    of_functions: FxHashMap<usize, Vec<(Ident, u32)>>,
}

impl Packs {
    pub fn intern(&self, elements: TemplateArgs) -> TemplateArg {
        TemplateArg::Pack(PackId(self.lists.borrow_mut().insert_full(elements).0 as u32))
    }

    pub fn elements(&self, pack: PackId) -> TemplateArgs {
        self.lists.borrow()[pack.0 as usize].clone()
    }

    /// The pack of what `convert` makes of each element.
    pub fn map(&self, pack: PackId, convert: impl Fn(TemplateArg) -> TemplateArg) -> TemplateArg {
        self.intern(self.elements(pack).into_iter().map(convert).collect())
    }

    /// `arguments` as they would be written.
    pub fn flatten(&self, arguments: &[TemplateArg]) -> TemplateArgs {
        let mut flat = TemplateArgs::new();
        for &argument in arguments {
            match argument {
                TemplateArg::Pack(pack) => flat.extend(self.elements(pack)),
                single => flat.push(single),
            }
        }
        flat
    }

    /// The name of the pack if `name` is that of an element, and otherwise `name` itself.
    pub fn written_name(&self, name: Symbol) -> Symbol {
        self.written_names.get(&name).copied().unwrap_or(name)
    }
}

/// An item of a list, which may be an expansion.
pub trait Item<'a>: Copy {
    /// What is repeated, if it is an expansion.
    fn pattern(&self) -> Option<Self>;
    fn copy(&self, renamer: &mut Renamer<'_, 'a>) -> Self;
    fn span(&self) -> Span;
}

impl<'a> Item<'a> for &'a ast::Expr<'a> {
    fn pattern(&self) -> Option<Self> {
        let ExprKind::Expansion(pattern) = self.kind else { return None };
        Some(pattern)
    }

    fn copy(&self, renamer: &mut Renamer<'_, 'a>) -> Self {
        renamer.expr(self)
    }

    fn span(&self) -> Span {
        self.span
    }
}

impl<'a> Item<'a> for &'a ast::Type<'a> {
    fn pattern(&self) -> Option<Self> {
        let TypeKind::Expansion(pattern) = self.kind else { return None };
        Some(pattern)
    }

    fn copy(&self, renamer: &mut Renamer<'_, 'a>) -> Self {
        renamer.ty(self)
    }

    fn span(&self) -> Span {
        self.span
    }
}

impl<'a> Item<'a> for TypeOrExpr<'a> {
    fn pattern(&self) -> Option<Self> {
        match self {
            TypeOrExpr::Type(ty) => ty.pattern().map(TypeOrExpr::Type),
            TypeOrExpr::Expr(expr) => expr.pattern().map(TypeOrExpr::Expr),
        }
    }

    fn copy(&self, renamer: &mut Renamer<'_, 'a>) -> Self {
        renamer.argument(self)
    }

    fn span(&self) -> Span {
        TypeOrExpr::span(self)
    }
}

impl<'a> Item<'a> for ast::Param<'a> {
    fn pattern(&self) -> Option<Self> {
        self.is_pack.then_some(ast::Param { is_pack: false, ..*self })
    }

    fn copy(&self, renamer: &mut Renamer<'_, 'a>) -> Self {
        renamer.param(self)
    }

    fn span(&self) -> Span {
        self.span
    }
}

impl<'a> Checker<'a, '_> {
    /// `items`, with each expansion replaced by its elements.
    #[inline]
    pub fn expand<T: Item<'a>>(&mut self, items: &'a [T]) -> Checked<&'a [T]> {
        if !self.templates.packs.are_declared || items.iter().all(|it| it.pattern().is_none()) {
            return Ok(items);
        }
        self.expand_all(items)
    }

    #[cold]
    fn expand_all<T: Item<'a>>(&mut self, items: &[T]) -> Checked<&'a [T]> {
        let mut expanded = Vec::new();
        for item in items {
            match item.pattern() {
                Some(pattern) => expanded.extend(self.repeat(pattern)?.unwrap_or(vec![pattern])),
                None => expanded.push(*item),
            }
        }
        Ok(self.context.arena.alloc_slice_copy(&expanded))
    }

    /// The names in `pattern` that an expansion around it would replace if they were packs, and the
    /// number of its nodes.
    pub(super) fn survey_pattern(&self, pattern: impl Item<'a>) -> (SmallVec<[Ident; 4]>, usize) {
        let mut names = SmallVec::new();
        let rename = &mut |name| {
            names.push(name);
            name
        };
        let mut renamer = Renamer { arena: self.context.arena, rename, nodes: 0 };
        pattern.copy(&mut renamer);
        let nodes = renamer.nodes;
        (names, nodes)
    }

    /// A copy of `pattern` for each element of its packs, unless their declarations have errors.
    pub(super) fn repeat<T: Item<'a>>(&mut self, pattern: T) -> Checked<Option<Vec<T>>> {
        let arena = self.context.arena;
        let (names, size) = self.survey_pattern(pattern);
        let (mut packs, mut has_error) = (Vec::new(), false);
        for &name in &names {
            match self.lookup(name.symbol) {
                Some(pack @ Entity::Pack(length)) => {
                    self.index_use(name, None, pack);
                    packs.push((name, length));
                }
                found => has_error |= found == Some(Entity::Error),
            }
        }
        let Some(&(first, length)) = packs.first() else {
            return if has_error { Ok(None) } else { self.misplaced_expansion(pattern.span()) };
        };
        if let Some(&(other, count)) = packs.iter().find(|it| it.1 != length) {
            let [first, second] = [first, other].map(|it| self.name(it.symbol));
            let message = format!(
                "`{first}` and `{second}` are expanded together, but have {length} and {count} elements"
            );
            return self.error(&codes::PACK, other.span, message);
        }
        // Nested expansions multiply, so this is the one way for an instance to outgrow its source.
        self.templates.count_code(length as usize * size);
        self.templates.check_code_size().or_else(|limit| self.report_limit(limit, first.span))?;
        let mut copies = Vec::with_capacity(length as usize);
        for index in 0..length {
            let rename = &mut |name: Ident| match packs.iter().any(|it| it.0.symbol == name.symbol)
            {
                true => self.element_name(name, index),
                false => name,
            };
            copies.push(pattern.copy(&mut Renamer { arena, rename, nodes: 0 }));
        }
        Ok(Some(copies))
    }

    pub(super) fn element_name(&mut self, pack: Ident, index: u32) -> Ident {
        let (packs, symbols) = (&mut self.templates.packs, &mut self.context.symbols);
        let symbol = *packs.element_names.entry((pack.symbol, index)).or_insert_with(|| {
            let symbol = symbols.intern(&format!("{}[{index}]", symbols.name(pack.symbol)));
            packs.written_names.insert(symbol, pack.symbol);
            symbol
        });
        Ident { symbol, ..pack }
    }

    /// The pack of `elements`, within the limit.
    pub(super) fn new_pack(&mut self, elements: TemplateArgs, span: Span) -> Checked<TemplateArg> {
        if elements.len() > limits::PACK_LENGTH {
            return self.report_limit(super::Limit::PackLength, span);
        }
        self.templates.count_code(elements.len());
        Ok(self.templates.packs.intern(elements))
    }

    /// `decl` with a parameter for each element of its packs, as they are bound in `scope`.
    #[inline]
    pub fn expand_parameters(
        &mut self,
        decl: &'a ast::Function<'a>,
        scope: ScopeId,
    ) -> Checked<&'a ast::Function<'a>> {
        if decl.params.iter().any(|param| param.is_pack) {
            return self.in_scope(scope, |checker| checker.with_expanded_parameters(decl));
        }
        Ok(decl)
    }

    #[cold]
    fn with_expanded_parameters(
        &mut self,
        decl: &'a ast::Function<'a>,
    ) -> Checked<&'a ast::Function<'a>> {
        let (mut params, mut packs) = (Vec::new(), Vec::new());
        for param in decl.params {
            let Some(copies) = param.pattern().map(|it| self.repeat(it)).transpose()?.flatten()
            else {
                params.push(*param);
                continue;
            };
            packs.extend(param.name.map(|name| (name, copies.len() as u32)));
            for (index, copy) in (0..).zip(copies) {
                let name = copy.name.map(|name| self.element_name(name, index));
                params.push(ast::Param { name, ..copy });
            }
        }
        self.count(Construct::Declaration);
        let arena = self.context.arena;
        let expanded =
            &*arena.alloc(ast::Function { params: arena.alloc_slice_copy(&params), ..*decl });
        self.templates.packs.of_functions.insert(std::ptr::from_ref(expanded).addr(), packs);
        Ok(expanded)
    }

    /// Declares in `scope` the packs from which parameters of `decl` have come.
    #[inline]
    pub fn declare_parameter_packs(&mut self, decl: &ast::Function, scope: ScopeId) {
        let packs = self.templates.packs.of_functions.get(&std::ptr::from_ref(decl).addr());
        for (name, length) in packs.cloned().into_iter().flatten() {
            let _ = self.declare_in(scope, name, Entity::Pack(length));
        }
    }

    /// `sizeof...(written)`.
    pub fn pack_size(&mut self, written: &ast::Expr<'a>, span: Span) -> Checked<ExprId> {
        self.require_202x(span, "`sizeof...`")?;
        if let ExprKind::Name(path) = &written.kind {
            if let Some(pack @ Entity::Pack(length)) = self.lookup(path.name.symbol) {
                self.index_use(path.name, None, pack);
                return Ok(self.add_number(Number::uint(length), span));
            }
            self.resolve_name(path)?;
        }
        self.error(&codes::PACK, written.span, "`sizeof...` needs the name of a pack")
    }

    #[cold]
    pub fn unexpanded_pack<T>(&mut self, name: Ident) -> Checked<T> {
        let message =
            format!("`{}` is a pack, so it must be expanded with `...`", self.name(name.symbol));
        self.error(&codes::PACK, name.span, message)
    }

    #[cold]
    pub fn misplaced_expansion<T>(&mut self, span: Span) -> Checked<T> {
        if !self.is_202x() {
            self.require_202x(span, "`...`")?;
        }
        self.error(&codes::PACK, span, "there is no pack that `...` could expand here")
    }
}
