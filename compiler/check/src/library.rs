//! Loads the standard library, one name at a time and only when it is looked up.

use hlslc_ast::{self as ast, Decl, Ident, TemplateParam, TemplateParamKind};
use hlslc_hir::{Scalar, Shape, TypeId};
use hlslc_parser::{NameKind, Parser, Snippet};
use hlslc_source::{FileId, SourceMap, Span, Symbol};
use hlslc_stdlib::{Entry, Kind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::builtin::Builtin;
use crate::checker::{Checker, Context};
use crate::scope::{Entity, ScopeId, ScopeKind, Scopes};
use crate::template::TemplateId;
use crate::ty::{Qualified, spelled_numeric, spelled_type};

/// Adds the library's text, as the last file.
pub fn add_library(sources: &mut SourceMap) -> FileId {
    sources.add_library("<library>", hlslc_stdlib::SOURCE)
}

/// Tells the parser what the predeclared names are.
#[derive(Clone, Copy, Debug)]
pub struct LibraryNames;

impl hlslc_parser::Library for LibraryNames {
    fn kind(&self, namespace: Option<&str>, name: &str) -> Option<NameKind> {
        if let (None, Some(numeric)) = (namespace, spelled_numeric(name, false))
            && (numeric.shape == Shape::Scalar || !is_packed(numeric.scalar))
        {
            return Some(NameKind::Type);
        }
        let namespace = namespace.unwrap_or_default();
        match (namespace, name) {
            (_, "BuiltInTrianglePositions" | "HitObject") => return Some(NameKind::NewType),
            // Their uses parse as those of unknown names do.
            ("" | "dx", _) if is_newcomer(namespace, name) => return None,
            _ => {}
        }
        let Some(entry) = hlslc_stdlib::lookup(namespace, name) else {
            return Builtin::named(namespace, name).map(|builtin| match builtin {
                _ if builtin.is_type() => NameKind::TypeTemplate,
                _ if builtin.is_function() || builtin == Builtin::StrideOf => {
                    NameKind::FunctionTemplate
                }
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

    fn takes_signedness(&self, name: &str) -> bool {
        spelled_numeric(name, false).is_some_and(|it| !is_packed(it.scalar) && it.scalar.bits() > 8)
    }

    fn has_member_template(&self, name: &str) -> bool {
        hlslc_stdlib::is_member_template(name)
    }
}

/// Whether it joined the library after a release, when shaders may already have used its name. It
/// then counts only where that name means nothing else.
pub fn is_newcomer(owner: &str, name: &str) -> bool {
    match (owner, name) {
        ("", "assert" | "dx" | "BuiltInTrianglePositions" | "TriangleObjectPositions") => true,
        ("", _) => {
            name.starts_with("RAYTRACING_PIPELINE_FLAG_") || name.starts_with("STATE_OBJECT_FLAG")
        }
        ("dx" | "vk::test", _) | ("vk", "stride_of" | "test") => true,
        _ => false,
    }
}

fn is_packed(scalar: Scalar) -> bool {
    matches!(scalar, Scalar::PackedI8 | Scalar::PackedU8)
}

/// The library's declaration of an object type, from which its methods come.
#[derive(Clone, Copy)]
pub struct ObjectClass<'a> {
    pub decl: &'a ast::Struct<'a>,
    /// Its surroundings, with its template's parameters bound.
    pub parent: ScopeId,
    pub template: Option<TemplateId>,
    /// Made when a method is first looked up.
    pub methods: Option<ScopeId>,
}

/// What a unit has loaded of the library.
#[derive(Clone)]
pub struct Library<'a> {
    parser: Parser<'a>,
    /// By where they start. A mixin's methods are declared again for each object type.
    parsed: FxHashMap<u32, &'a [Decl<'a>]>,
    /// The names that are loaded, are being loaded, or are known to be absent.
    tried: FxHashSet<(ScopeId, Symbol)>,
    /// The type parameters of the struct behind each `Methods` scope, which the parser must know.
    type_parameters: FxHashMap<ScopeId, Vec<Symbol>>,
    objects: FxHashMap<TypeId, ObjectClass<'a>>,
    /// The [newcomers](is_newcomer) that are loaded, with their scopes.
    yielding: FxHashMap<Symbol, ScopeId>,
    has_16bit_types: bool,
}

impl<'a> Library<'a> {
    pub fn new(has_16bit_types: bool) -> Library<'a> {
        Library {
            parser: Parser::new(&LibraryNames),
            parsed: FxHashMap::default(),
            tried: FxHashSet::default(),
            type_parameters: FxHashMap::default(),
            objects: FxHashMap::default(),
            yielding: FxHashMap::default(),
            has_16bit_types,
        }
    }

    /// Whether `span` lies in the library's text.
    pub fn holds(&self, span: Span) -> bool {
        span.library_offsets().is_some()
    }

    /// The text of a span that the library [holds](Self::holds).
    pub fn text(&self, span: Span) -> Option<&'static str> {
        hlslc_stdlib::SOURCE.get(span.library_offsets()?)
    }

    pub fn has_tried(&self, scope: ScopeId, name: Symbol) -> bool {
        self.tried.contains(&(scope, name))
    }

    /// Whether `entity` is the library's `name`, and any other meaning of that name goes first.
    pub fn yields(&self, name: Symbol, entity: Entity, scopes: &Scopes) -> bool {
        let own = self.yielding.get(&name).and_then(|&scope| scopes.get(scope, name));
        own.is_some_and(|it| it.0 == entity)
    }

    /// Declares the library's `name` in `scope` if that takes no checking, and else returns the
    /// declarations that the checker must read.
    fn load(
        &mut self,
        scope: ScopeId,
        name: Symbol,
        scopes: &mut Scopes<'a>,
        context: &mut Context<'a, '_>,
    ) -> Option<&'a [Decl<'a>]> {
        self.tried.insert((scope, name));
        let (owner, text) = (scopes.kind(scope).library_owner()?, context.symbols.name(name));
        let entry = hlslc_stdlib::lookup(owner, text);
        if is_newcomer(owner, text) && (entry.is_some() || Builtin::named(owner, text).is_some()) {
            self.yielding.insert(name, scope);
        }
        let entity = match entry {
            Some(Entry { kind: Kind::Namespace, .. }) => {
                let kind = ScopeKind::Library(qualified_name(owner, name, context));
                Entity::Namespace(scopes.add(scope, kind))
            }
            Some(entry) => return Some(self.parse(entry, scope, scopes, context)),
            None => match Builtin::named(owner, text) {
                Some(builtin) => Entity::Builtin(builtin),
                None if scope == ScopeId::LIBRARY => {
                    Entity::Type(Qualified::plain(spelled_type(text, self.has_16bit_types)?))
                }
                None => return None,
            },
        };
        scopes.set(scope, Ident { symbol: name, span: Span::NONE }, entity);
        None
    }

    fn parse(
        &mut self,
        entry: Entry,
        scope: ScopeId,
        scopes: &Scopes<'a>,
        context: &mut Context<'a, '_>,
    ) -> &'a [Decl<'a>] {
        self.parsed.entry(entry.range.start).or_insert_with(|| {
            let snippet = Snippet {
                file: context.library_file,
                range: entry.range.start as usize..entry.range.end as usize,
                namespace: scopes.library_namespace(scope),
                type_params: self.type_parameters.get(&scope).map_or(&[], Vec::as_slice),
            };
            self.parser.parse_snippet(snippet, context.arena, context.symbols, context.diagnostics)
        })
    }

    /// Several instances may give one object type, which keeps the class of the first.
    pub fn add_object(&mut self, ty: TypeId, class: ObjectClass<'a>) {
        self.objects.entry(ty).or_insert(class);
    }

    pub fn object(&self, ty: TypeId) -> Option<ObjectClass<'a>> {
        self.objects.get(&ty).copied()
    }

    pub fn set_methods(&mut self, ty: TypeId, methods: ScopeId) {
        self.objects.entry(ty).and_modify(|class| class.methods = Some(methods));
    }

    /// Tells which template parameters the methods that are loaded into `scope` may use.
    pub fn set_parameters(&mut self, scope: ScopeId, params: &[TemplateParam]) {
        let types = params.iter().filter(|it| matches!(it.kind, TemplateParamKind::Type { .. }));
        self.type_parameters.insert(scope, types.filter_map(|it| Some(it.name?.symbol)).collect());
    }
}

/// `owner::name`, as the library's index spells it.
pub fn qualified_name<'a>(owner: &str, name: Symbol, context: &Context<'a, '_>) -> &'a str {
    let separator = if owner.is_empty() { "" } else { "::" };
    context.arena.alloc_str(&[owner, separator, context.symbols.name(name)].concat())
}

impl Checker<'_, '_> {
    /// Declares the library's `name` in `scope`, if there is one.
    pub fn load(&mut self, scope: ScopeId, name: Symbol) {
        if let Some(decls) = self.library.load(scope, name, &mut self.scopes, &mut self.context) {
            self.outside_attempts(|it| it.in_scope(scope, |it| it.declare_all(decls, None)));
        }
    }
}
