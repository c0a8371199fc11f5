//! Variables, aliases, namespaces and buffers.

use hlslc_ast::{
    Alias, Attribute, Buffer, Decl, DeclKind, Declarator, Enum, Function, Ident, MAX_NESTING,
    Modifiers, Namespace, Path, Struct, Template, Type, TypeKind, Variables,
};
use hlslc_source::Span;

use super::{Builder, Operand, Piece, Pieces, Specifiers, Typed};
use crate::codes;
use crate::scopes::{GLOBAL, Meaning, ScopeKind, Want};
use crate::words::Class;

/// A namespace up to its `{`.
pub struct NamespaceHead<'a> {
    /// `a::b` has two, and an unnamed one has none.
    names: &'a [Ident],
    is_inline: bool,
    keyword: Span,
}

impl<'a> Builder<'_, 'a> {
    /// Declares a plain name. Any other path refers to an earlier declaration.
    #[inline]
    pub(super) fn declare_path(&self, path: &Path<'a>, meaning: Meaning) {
        let Some(name) = path.as_ident() else { return };
        let mut input = self.input();
        if input.scopes.class(name.symbol) == Class::KeywordType {
            let message =
                format!("expected a name, found `{}`", input.scopes.symbols.name(name.symbol));
            return input.report(&codes::SYNTAX, name.span, message);
        }
        input.scopes.declare(name.symbol, meaning);
    }

    pub(super) fn plain_name(&self, path: &Path<'a>) -> Ident {
        if path.as_ident().is_none() {
            self.report(&codes::MISPLACED, path.span(), "only a plain name can be declared here");
        }
        path.name
    }

    /// Declares a variable, which its own initializer can see.
    #[inline]
    pub fn declarator(&self, name: Path<'a>, pieces: Pieces<'a>) -> &'a mut Declarator<'a> {
        self.declare_path(&name, Meaning::Value);
        self.arena.alloc(self.undeclared(name, pieces))
    }

    #[inline]
    pub fn undeclared(&self, name: Path<'a>, pieces: Pieces<'a>) -> Declarator<'a> {
        self.input().expect_declarators();
        self.tail(pieces).after(name)
    }

    /// What follows the `Table::x` of a definition sees the names of `Table`.
    pub fn member_name(&self, path: Path<'a>) -> Path<'a> {
        if path.is_qualified() {
            self.input().scopes.open_signature(&path);
        }
        path
    }

    pub fn with_bare_braces(
        &self,
        declarator: &'a mut Declarator<'a>,
        is_state_block: bool,
        braces: Operand<'a>,
    ) -> &'a mut Declarator<'a> {
        if !is_state_block {
            (declarator.init, declarator.has_bare_braces) = (Some(braces.expr), true);
        }
        declarator
    }

    pub fn unnamed_bit_field(&self, width: Operand<'a>, colon: Span) -> &'a mut Declarator<'a> {
        let symbol = self.input().scopes.symbols.intern("");
        self.arena.alloc(self.undeclared(
            Ident { symbol, span: colon }.into(),
            self.list_of(Piece::BitWidth(width.expr)),
        ))
    }

    #[inline]
    pub fn variables(&self, typed: Typed<'a>, declarators: &'a [Declarator<'a>]) -> Decl<'a> {
        self.embedded_height.set(0);
        let variables = self.variables_node(typed, declarators);
        Decl { kind: DeclKind::Variables(variables), span: declarators[0].name.name.span }
    }

    #[inline]
    pub(super) fn variables_node(
        &self,
        typed: Typed<'a>,
        declarators: &'a [Declarator<'a>],
    ) -> &'a Variables<'a> {
        self.alloc(Variables { attrs: typed.attrs, ty: self.ty(&typed, &[]), declarators })
    }

    /// A type followed by `;`.
    pub fn type_declaration(&self, typed: Typed<'a>) -> Option<Decl<'a>> {
        self.refuse_modifiers(typed.modifiers & Modifiers::CONSTEXPR, typed.core.span);
        let kind = match typed.core.kind {
            TypeKind::Struct(node) => DeclKind::Struct(node),
            TypeKind::Enum(node) => DeclKind::Enum(node),
            // As in `float line;`.
            _ if !typed.modifiers.is_empty() => {
                let keywords = typed.modifiers.keywords().collect::<Vec<_>>().join(" ");
                self.report(
                    &codes::SYNTAX,
                    typed.core.span,
                    format!("expected a name; `{keywords}` cannot be one"),
                );
                return None;
            }
            _ => {
                self.report(
                    &codes::DECLARES_NOTHING,
                    typed.core.span,
                    "this declaration declares nothing",
                );
                return None;
            }
        };
        Some(self.with_attributes(Decl { kind, span: typed.core.span }, typed.attrs))
    }

    pub fn typedef(&self, typed: Typed<'a>, declarators: &'a [Declarator<'a>]) -> Decl<'a> {
        self.refuse_modifiers(typed.modifiers & Modifiers::CONSTEXPR, typed.core.span);
        let variables = self.variables_node(typed, declarators);
        let members = self.members_of(variables.ty);
        for declarator in declarators {
            self.declare_path(&declarator.name, Meaning::Type(members));
        }
        Decl { kind: DeclKind::Typedef(variables), span: declarators[0].name.name.span }
    }

    pub fn alias(&self, name: Path<'a>, attrs: &[Attribute<'a>], ty: &'a Type<'a>) -> Decl<'a> {
        let name = self.plain_name(&name);
        self.declare_path(&name.into(), Meaning::Type(self.members_of(ty)));
        Decl {
            kind: DeclKind::Alias(self.alloc(Alias { attrs: self.slice(attrs), name, ty })),
            span: name.span,
        }
    }

    /// `using path;`, or with `is_type`, `using typename path;`.
    pub fn using(&self, path: Path<'a>, is_type: bool) -> Decl<'a> {
        let known = self.input().scopes.resolve(&path, Want::Anything);
        let assumed = if is_type { Meaning::Type(None) } else { Meaning::Value };
        self.declare_path(&path.name.into(), known.unwrap_or(assumed));
        Decl { kind: DeclKind::Using(self.alloc(path)), span: path.name.span }
    }

    pub fn using_namespace(&self, path: Path<'a>) -> Decl<'a> {
        let scopes = &mut self.input().scopes;
        if let Some(Meaning::Namespace(used)) = scopes.resolve(&path, Want::TypeOrNamespace) {
            scopes.add_use(scopes.current, used);
        }
        Decl { kind: DeclKind::UsingNamespace(self.alloc(path)), span: path.name.span }
    }

    pub fn namespace_alias(&self, name: Path<'a>, target: Path<'a>) -> Decl<'a> {
        let name = self.plain_name(&name);
        let known = self.input().scopes.resolve(&target, Want::TypeOrNamespace);
        let is_standard = self.input().scopes.is_standard_namespace(target.name.symbol);
        if let Some(namespace) = known.or(is_standard.then_some(Meaning::Namespace(GLOBAL))) {
            self.declare_path(&name.into(), namespace);
        }
        Decl {
            kind: DeclKind::NamespaceAlias { name, target: self.alloc(target) },
            span: name.span,
        }
    }

    /// Prepares the scope of a namespace whose `{` has just been fetched.
    pub fn open_namespace(
        &self,
        specifiers: Specifiers<'a>,
        keyword: Span,
        path: Option<Path<'a>>,
    ) -> NamespaceHead<'a> {
        self.refuse_attributes(&specifiers.attrs);
        self.refuse_modifiers(specifiers.modifiers - Modifiers::INLINE, keyword);
        let is_inline = specifiers.modifiers.contains(Modifiers::INLINE);
        let qualifiers = path.iter().flat_map(Path::qualifiers).map(|segment| segment.name);
        let names: Vec<_> = qualifiers.chain(path.map(|path| path.name)).collect();
        let mut input = self.input();
        if let Some(inner) = names.get(1) {
            input.extension(inner.span, "`namespace a::b`");
        }
        if let Some(name) = names.get(MAX_NESTING) {
            input.stop_at_limit(name.span, "namespaces", MAX_NESTING);
        }
        let outer = input.scopes.current;
        for name in &names {
            input.scopes.current = input.scopes.namespace(name.symbol);
        }
        let inner = std::mem::replace(&mut input.scopes.current, outer);
        if is_inline {
            input.scopes.add_use(outer, inner);
        }
        input.announce_declarations(inner);
        NamespaceHead { names: self.slice(&names), is_inline, keyword }
    }

    pub fn namespace(&self, head: NamespaceHead<'a>, decls: &'a [Decl<'a>]) -> Decl<'a> {
        let NamespaceHead { names, is_inline, keyword } = head;
        let wrap = |name: Option<Ident>, decls| Decl {
            kind: DeclKind::Namespace(self.alloc(Namespace { name, is_inline, decls })),
            span: name.map_or(keyword, |name| name.span),
        };
        let mut names = names.iter().copied().rev();
        let innermost = wrap(names.next(), decls);
        names.fold(innermost, |inner, name| wrap(Some(name), self.slice(&[inner])))
    }

    /// Prepares for a buffer's members, whose `{` has just been fetched.
    pub fn open_buffer(&self, is_tbuffer: bool, name: Ident, pieces: Pieces<'a>) -> &'a Buffer<'a> {
        let tail = self.tail_without_width(pieces);
        if let Some(dim) = tail.dims.first() {
            self.report(
                &codes::MISPLACED,
                dim.span,
                "only a `ConstantBuffer<T>` or `TextureBuffer<T>` can be an array",
            );
        }
        let mut input = self.input();
        let scope = input.scopes.enclosing(|kind| kind != ScopeKind::Template);
        input.announce_declarations(scope);
        self.alloc(Buffer {
            attrs: tail.attrs,
            is_tbuffer,
            name,
            annotations: tail.annotations,
            members: &[],
        })
    }

    pub fn buffer(&self, head: &Buffer<'a>, members: &'a [Decl<'a>]) -> Decl<'a> {
        Decl {
            kind: DeclKind::Buffer(self.alloc(Buffer { members, ..*head })),
            span: head.name.span,
        }
    }

    /// A declaration that starts with a keyword, with the specifiers before that.
    pub fn with_specifiers(&self, specifiers: Specifiers<'a>, decl: Decl<'a>) -> Decl<'a> {
        self.refuse_modifiers(specifiers.modifiers, decl.span);
        self.with_attributes(decl, specifiers.attrs.finish())
    }

    fn with_attributes(&self, decl: Decl<'a>, attrs: &'a [Attribute<'a>]) -> Decl<'a> {
        let join = |own| self.join_attributes(attrs, own);
        let kind = match decl.kind {
            _ if attrs.is_empty() => return decl,
            DeclKind::Variables(it) => {
                DeclKind::Variables(self.alloc(Variables { attrs: join(it.attrs), ..*it }))
            }
            DeclKind::Typedef(it) => {
                DeclKind::Typedef(self.alloc(Variables { attrs: join(it.attrs), ..*it }))
            }
            DeclKind::Alias(it) => {
                DeclKind::Alias(self.alloc(Alias { attrs: join(it.attrs), ..*it }))
            }
            DeclKind::Function(it) => {
                DeclKind::Function(self.alloc(Function { attrs: join(it.attrs), ..*it }))
            }
            DeclKind::Struct(it) => {
                DeclKind::Struct(self.alloc(Struct { attrs: join(it.attrs), ..*it }))
            }
            DeclKind::Enum(it) => DeclKind::Enum(self.alloc(Enum { attrs: join(it.attrs), ..*it })),
            DeclKind::Buffer(it) => {
                DeclKind::Buffer(self.alloc(Buffer { attrs: join(it.attrs), ..*it }))
            }
            DeclKind::Template(it) => {
                let inner = self.alloc(self.with_attributes(*it.decl, attrs));
                DeclKind::Template(self.alloc(Template { decl: inner, ..*it }))
            }
            other => {
                self.refuse_attributes(attrs);
                other
            }
        };
        Decl { kind, ..decl }
    }
}
