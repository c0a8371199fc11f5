//! Structs and enums.

use hlslc_ast::{
    Attribute, Block, Decl, DeclKind, Enum, Enumerator, Function, Ident, Path, Struct,
    StructKeyword, Template, Type, TypeKind,
};
use hlslc_source::Span;

use super::{ArenaList, Builder, Core, Operand};
use crate::classify::Opening;
use crate::scopes::{Meaning, ScopeId, ScopeKind, Want};
use crate::terminal::Terminal;

/// A struct up to its name, or up to its `{`.
#[derive(Clone, Copy)]
pub struct StructHead<'a> {
    node: &'a Struct<'a>,
    /// The scope that its name leads to.
    scope: Option<ScopeId>,
}

/// An enum up to its `{`.
pub type EnumHead<'a> = &'a Enum<'a>;

impl<'a> StructHead<'a> {
    /// The struct as a type, without a definition.
    pub fn core(self) -> Core<'a> {
        Core { kind: TypeKind::Struct(self.node), span: self.node.span }
    }
}

impl<'a> Builder<'_, 'a> {
    pub fn struct_head(
        &self,
        keyword: StructKeyword,
        at: Span,
        attrs: &[Attribute<'a>],
        name: Option<Path<'a>>,
    ) -> StructHead<'a> {
        let span = name.map_or(at, |name| name.name.span);
        let node = self.alloc(Struct {
            attrs: self.slice(attrs),
            keyword,
            name,
            bases: &[],
            members: None,
            span,
        });
        let scope = name.and_then(|name| self.declare_struct(&name));
        if let Some(name) = name.filter(Path::is_qualified) {
            self.show_owner_to_bases(&name);
        }
        StructHead { node, scope }
    }

    /// The bases of `struct ns::S : ...` see the names of `ns`, as a function's parameters would.
    fn show_owner_to_bases(&self, name: &Path<'a>) {
        let mut input = self.input();
        if input.latest == Terminal::Colon {
            input.scopes.open_signature(name);
        }
    }

    /// Finds the struct `name`, or declares it.
    fn declare_struct(&self, name: &Path<'a>) -> Option<ScopeId> {
        let mut input = self.input();
        let is_declaration =
            matches!(input.latest, Terminal::OpenBrace | Terminal::Colon | Terminal::Semicolon);
        let scopes = &mut input.scopes;
        let here = scopes.enclosing(|kind| kind != ScopeKind::Template);
        let Some(ident) = name.as_ident() else {
            return scopes.resolve(name, Want::TypeOrNamespace)?.scope();
        };
        let known = match is_declaration {
            true => scopes
                .own(here, ident.symbol, Want::TypeOrNamespace)
                .filter(|it| it.scope().is_some()),
            false => scopes.lookup(ident.symbol, Want::TypeOrNamespace),
        };
        if let Some(known) = known {
            return known.scope();
        }
        let scope = Some(scopes.create(ScopeKind::Struct, Some(here)));
        if is_declaration {
            scopes.declare(ident.symbol, Meaning::Type(scope));
        } else {
            let outer =
                scopes.enclosing(|kind| matches!(kind, ScopeKind::Namespace | ScopeKind::Block));
            scopes.declare_in(outer, ident.symbol, Meaning::Type(scope));
        }
        scope
    }

    /// Prepares the scope of the members, whose `{` has just been fetched.
    pub fn open_struct(&self, head: StructHead<'a>, bases: &[&'a Type<'a>]) -> StructHead<'a> {
        let base_scopes: Vec<_> = bases.iter().filter_map(|base| self.members_of(base)).collect();
        let mut input = self.input();
        let scopes = &mut input.scopes;
        let members = scopes.create(ScopeKind::Struct, Some(scopes.current));
        base_scopes.into_iter().for_each(|base| scopes.add_use(members, base));
        if let Some(owner) = head.node.name.and_then(|name| scopes.owner(&name)) {
            scopes.add_owner(members, owner);
        }
        if let Some(named) = head.scope {
            scopes.add_use(named, members);
        }
        input.announce_struct(members);
        StructHead {
            node: self.alloc(Struct { bases: self.slice(bases), ..*head.node }),
            scope: Some(members),
        }
    }

    /// `bodies` are those of the methods among `members`, which looked empty where they stood.
    pub fn struct_definition(
        &self,
        head: StructHead<'a>,
        mut members: ArenaList<'a, Decl<'a>>,
        bodies: ArenaList<'a, &'a Block<'a>>,
    ) -> Core<'a> {
        let mut bodies = bodies.iter().peekable();
        for member in members.iter_mut() {
            let Some(&&body) = bodies.peek() else { break };
            if let Some(method) = self.with_body(member, body) {
                *member = method;
                bodies.next();
            }
        }
        self.latest_struct.set(head.scope);
        let node = self.alloc(Struct { members: Some(members.finish()), ..*head.node });
        Core { kind: TypeKind::Struct(node), span: node.span }
    }

    /// `member` with `body`, if it is a function that is defined.
    fn with_body(&self, member: &Decl<'a>, body: &'a Block<'a>) -> Option<Decl<'a>> {
        let kind = match member.kind {
            DeclKind::Function(function) if function.body.is_some() => {
                DeclKind::Function(self.alloc(Function { body: Some(body), ..*function }))
            }
            DeclKind::Template(template) => {
                let decl = self.alloc(self.with_body(template.decl, body)?);
                DeclKind::Template(self.alloc(Template { decl, ..*template }))
            }
            DeclKind::Instantiation(inner) => {
                DeclKind::Instantiation(self.alloc(self.with_body(inner, body)?))
            }
            _ => return None,
        };
        Some(Decl { kind, span: member.span })
    }

    pub fn enum_head(
        &self,
        at: Span,
        scoped: bool,
        attrs: &[Attribute<'a>],
        name: Option<Path<'a>>,
        underlying: Option<&'a Type<'a>>,
    ) -> EnumHead<'a> {
        let name = name.map(|path| self.plain_name(&path));
        if let Some(name) = name {
            self.declare_path(&name.into(), Meaning::Type(None));
        }
        let span = name.map_or(at, |name| name.span);
        self.alloc(Enum {
            attrs: self.slice(attrs),
            name,
            scoped,
            underlying,
            enumerators: None,
            span,
        })
    }

    /// Prepares for the enumerators, whose `{` has just been fetched.
    pub fn open_enum(&self, head: EnumHead<'a>) -> EnumHead<'a> {
        let mut input = self.input();
        if head.scoped {
            input.scopes.push(ScopeKind::Block);
        }
        input.announce(Opening::List);
        head
    }

    pub fn enumerator(&self, name: Ident, value: Option<Operand<'a>>) -> Enumerator<'a> {
        self.declare_path(&name.into(), Meaning::Value);
        Enumerator { name, value: value.map(|it| it.expr) }
    }

    pub fn enum_definition(
        &self,
        head: EnumHead<'a>,
        enumerators: Option<&'a [Enumerator<'a>]>,
    ) -> Core<'a> {
        if head.scoped && enumerators.is_some() {
            self.input().scopes.pop();
        }
        let node = self.alloc(Enum { enumerators, ..*head });
        Core { kind: TypeKind::Enum(node), span: node.span }
    }
}
