//! Loads the standard library, one name at a time and only when it is looked up.

use hlslc_ast::{Decl, Ident, TemplateParam, TemplateParamKind};
use hlslc_hir::TypeId;
use hlslc_parser::{NameKind, Parser, Snippet};
use hlslc_source::{FileId, SourceMap, Span, Symbol};
use hlslc_stdlib::{Entry, Kind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::builtin::Builtin;
use crate::checker::Checker;
use crate::scope::{Entity, ScopeId, ScopeKind};
use crate::ty::{ObjectClass, Qualified};

/// The position of the library's text. It is past all that the preprocessor's limits allow.
const BASE: u32 = 1 << 30;

/// Adds the library's text, as the last file. Its spans are the same in every compilation.
pub fn add_library(sources: &mut SourceMap) -> FileId {
    sources.align_next_file(BASE);
    sources.add_file("<library>", hlslc_stdlib::SOURCE)
}

/// Tells the parser what the predeclared names are.
#[derive(Clone, Copy, Debug)]
pub struct LibraryNames;

impl hlslc_parser::Library for LibraryNames {
    fn kind(&self, namespace: Option<&str>, name: &str) -> Option<NameKind> {
        let namespace = namespace.unwrap_or_default();
        let Some(entry) = hlslc_stdlib::lookup(namespace, name) else {
            return Builtin::named(namespace, name).map(|builtin| match builtin {
                _ if builtin.is_type() => NameKind::TypeTemplate,
                _ if builtin.is_function() => NameKind::FunctionTemplate,
                _ => NameKind::Value,
            });
        };
        Some(match entry.kind {
            Kind::Namespace => NameKind::Namespace,
            Kind::Type => NameKind::Type,
            Kind::TypeTemplate => NameKind::TypeTemplate,
            Kind::FunctionTemplate => NameKind::FunctionTemplate,
            Kind::Function | Kind::Value => NameKind::Value,
        })
    }

    fn has_member_template(&self, name: &str) -> bool {
        hlslc_stdlib::is_member_template(name)
    }
}

#[derive(Clone)]
pub struct Library<'a> {
    parser: Parser<'a>,
    /// By where they start. A mixin's methods are declared again for each object type.
    parsed: FxHashMap<u32, &'a [Decl<'a>]>,
    /// The names that are being loaded, or are known to be absent.
    tried: FxHashSet<(ScopeId, Symbol)>,
    /// The type parameters of the struct behind each `Methods` scope.
    pub type_parameters: FxHashMap<ScopeId, Vec<Symbol>>,
    pub objects: FxHashMap<TypeId, ObjectClass<'a>>,
}

impl<'a> Library<'a> {
    pub fn new() -> Library<'a> {
        Library {
            parser: Parser::new(&LibraryNames),
            parsed: FxHashMap::default(),
            tried: FxHashSet::default(),
            type_parameters: FxHashMap::default(),
            objects: FxHashMap::default(),
        }
    }

    /// Whether `span` lies in the library's text.
    pub fn holds(&self, span: Span) -> bool {
        (BASE..BASE + hlslc_stdlib::SOURCE.len() as u32).contains(&span.start())
    }
}

impl<'a> Checker<'a, '_> {
    /// Declares the library's `owner::name` in `scope`, if there is one.
    pub fn load(&mut self, scope: ScopeId, owner: &'a str, name: Symbol) -> Option<Entity> {
        if !self.library.tried.insert((scope, name)) {
            return None;
        }
        let ident = Ident { symbol: name, span: Span::NONE };
        let text = self.symbols.name(name);
        match hlslc_stdlib::lookup(owner, text) {
            Some(Entry { kind: Kind::Namespace, .. }) => {
                let kind = ScopeKind::Library(self.qualified_name(owner, name));
                let namespace = self.scopes.add(scope, kind);
                self.scopes.set(scope, ident, Entity::Namespace(namespace));
            }
            Some(entry) => {
                let decls = self.parse_entry(scope, entry);
                let mark = self.diagnostics.mark();
                self.in_scope(scope, |checker| checker.declare_all(decls, None));
                self.keep_errors(mark);
            }
            None => {
                let spelled =
                    || (scope == ScopeId::LIBRARY).then(|| self.spelled_type(text)).flatten();
                let entity = Builtin::named(owner, text)
                    .map(Entity::Builtin)
                    .or_else(|| spelled().map(|ty| Entity::Type(Qualified::plain(ty))))?;
                self.scopes.set(scope, ident, entity);
            }
        }
        self.scopes.get(scope, name).map(|(entity, _)| entity)
    }

    pub fn qualified_name(&self, owner: &str, name: Symbol) -> &'a str {
        let separator = if owner.is_empty() { "" } else { "::" };
        self.arena.alloc_str(&[owner, separator, self.name(name)].concat())
    }

    fn parse_entry(&mut self, scope: ScopeId, entry: Entry) -> &'a [Decl<'a>] {
        if let Some(decls) = self.library.parsed.get(&entry.range.start) {
            return decls;
        }
        let namespace = self.scopes.chain(scope).find_map(|scope| match self.scopes[scope].kind {
            ScopeKind::Library(namespace) if !namespace.is_empty() => Some(namespace),
            _ => None,
        });
        let snippet = Snippet {
            file: self.sources.file(self.library_file),
            range: entry.range.start as usize..entry.range.end as usize,
            namespace,
            type_params: self.library.type_parameters.get(&scope).map_or(&[], Vec::as_slice),
        };
        let decls =
            self.library.parser.parse_snippet(snippet, self.arena, self.symbols, self.diagnostics);
        self.library.parsed.insert(entry.range.start, decls);
        decls
    }
}

pub fn type_parameter_names(params: &[TemplateParam]) -> Vec<Symbol> {
    let types = params.iter().filter(|param| matches!(param.kind, TemplateParamKind::Type { .. }));
    types.filter_map(|param| Some(param.name?.symbol)).collect()
}
