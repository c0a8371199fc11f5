//! The full names of structs and enums, in words.
//!
//! `Pair<vk::BufferPointer<scene::Node>, -1>` has the words `Pair scene Node ptr minus1`. A struct
//! is made after those around it and after its template's arguments, so one pass in that order names
//! them all.

use cranelift_entity::SecondaryMap;
use hlslc_hir::{DeclarationPath, EnumId, StructId, Type, TypeId};
use hlslc_source::Symbol;
use rustc_hash::FxHashMap;

use crate::checker::Checker;
use crate::limits;
use crate::scope::{Entity, ScopeId, ScopeKind};
use crate::template::TemplateArg;

pub struct Paths {
    structs: SecondaryMap<StructId, Option<DeclarationPath>>,
    /// For an enum without a name, the first in the alphabet of those that `typedef`s give it.
    enum_aliases: FxHashMap<EnumId, String>,
}

impl Paths {
    pub fn new(checker: &Checker) -> Paths {
        let mut paths = Paths { structs: SecondaryMap::new(), enum_aliases: enum_aliases(checker) };
        let mut holders = FxHashMap::default();
        for id in checker.classes.keys() {
            let path = paths.name_struct(checker, id, &holders);
            paths.structs[id] = path.filter(|it| it.name.len() <= limits::INSTANCE_NAME_BYTES);
            for field in &checker.types[id].fields {
                holders.entry(checker.types.innermost(field.ty)).or_insert((id, field.name));
            }
        }
        paths
    }

    /// `None` for a struct that is local to a function, and for `$Globals`.
    pub fn of_struct(&self, id: StructId) -> Option<&DeclarationPath> {
        self.structs[id].as_ref()
    }

    pub fn of_enum(&self, checker: &Checker, id: EnumId) -> Option<DeclarationPath> {
        let own = Some(&checker.types[id].name).filter(|name| !name.is_empty());
        let name = own.or_else(|| self.enum_aliases.get(&id))?;
        self.in_scope(checker, checker.enums[id].scope, name.clone())
    }

    /// The path of `name` in `scope`, unless that lies in a function.
    pub fn in_scope(
        &self,
        checker: &Checker,
        scope: ScopeId,
        name: String,
    ) -> Option<DeclarationPath> {
        let mut namespace = Vec::new();
        for scope in checker.scopes.chain(scope) {
            let part = match checker.scopes.kind(scope) {
                ScopeKind::Class(outer) => return self.in_struct(outer, name),
                ScopeKind::Block | ScopeKind::Methods { .. } => return None,
                ScopeKind::Library(namespace) => Some(namespace),
                _ => checker.scopes.namespace_name(scope).map(|name| checker.name(name)),
            };
            namespace.extend(part.filter(|part| !part.is_empty()).map(str::to_owned));
        }
        namespace.reverse();
        Some(DeclarationPath { namespace, owner: String::new(), name })
    }

    fn in_struct(&self, outer: StructId, name: String) -> Option<DeclarationPath> {
        let outer = self.of_struct(outer)?;
        let owner = format!("{} {}", outer.owner, outer.name);
        Some(DeclarationPath { namespace: outer.namespace.clone(), owner, name })
    }

    fn name_struct(
        &self,
        checker: &Checker,
        id: StructId,
        holders: &FxHashMap<TypeId, (StructId, Symbol)>,
    ) -> Option<DeclarationPath> {
        let (class, name) = (&checker.classes[id], &checker.types[id].name);
        if let Some((template, arguments)) = &class.instance {
            let template = &checker.templates[*template];
            let mut words = checker.name(template.name).to_owned();
            for argument in checker.templates.packs.flatten(arguments) {
                words += &format!(" {}", self.argument_words(checker, argument)?);
            }
            return self.in_scope(checker, template.scope, words);
        }
        if name.is_empty() {
            let &(holder, field) = holders.get(&checker.types.intern(Type::Struct(id)))?;
            return self.in_struct(holder, checker.name(field).to_owned());
        }
        if checker.loose_uniforms.is_some_and(|globals| checker.block_struct(globals) == id) {
            return None;
        }
        self.in_scope(checker, checker.scopes.parent(class.scope)?, name.clone())
    }

    fn argument_words(&self, checker: &Checker, argument: TemplateArg) -> Option<String> {
        Some(match checker.native_argument(argument) {
            TemplateArg::Type(it) => with_const(it.is_const, self.type_words(checker, it.ty)?),
            TemplateArg::Value(number, _) => match number.as_integer() {
                Some(value @ ..0) => format!("minus{}", -value),
                Some(value) => value.to_string(),
                None => number.to_string(),
            },
            TemplateArg::Template(id) => checker.name(checker.templates[id].name).to_owned(),
            TemplateArg::Pack(_) => return None,
        })
    }

    fn type_words(&self, checker: &Checker, ty: TypeId) -> Option<String> {
        let words = |it: &DeclarationPath| {
            format!("{} {} {}", it.namespace.join(" "), it.owner, it.name).trim_start().to_owned()
        };
        Some(match checker.types.get(ty) {
            Type::Struct(id) => words(self.of_struct(id)?),
            Type::Enum(id) => words(&self.of_enum(checker, id)?),
            Type::Array(element, length) => {
                format!("{} x{}", self.type_words(checker, element)?, length.unwrap_or(0))
            }
            Type::Pointer(it) => {
                let pointee = with_const(it.is_const, self.type_words(checker, it.pointee)?);
                match it.alignment {
                    0 => format!("{pointee} ptr"),
                    alignment => format!("{pointee} ptr{alignment}"),
                }
            }
            _ => checker.types.name(ty),
        })
    }
}

fn with_const(is_const: bool, words: String) -> String {
    if is_const { format!("const {words}") } else { words }
}

fn enum_aliases(checker: &Checker) -> FxHashMap<EnumId, String> {
    let mut aliases = FxHashMap::<EnumId, String>::default();
    for (scope, name, entity) in checker.scopes.declarations() {
        if let Entity::Type(aliased) = entity
            && let Type::Enum(id) = checker.types.get(aliased.ty)
            && checker.scopes.parent(checker.enums[id].scope) == Some(scope)
            && aliases.get(&id).is_none_or(|first| checker.name(name) < first.as_str())
        {
            aliases.insert(id, checker.name(name).to_owned());
        }
    }
    aliases
}
