//! The [`Outline`] of a unit, from which host types are made.

mod paths;
mod placements;

use hlslc_ast::{Decl, DeclKind};
use hlslc_hir::{
    Declaration, DeclarationPath, Declared, EnumId, GlobalKind, Outline, StructId, Type, TypeId,
};
use hlslc_source::{Span, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use self::paths::Paths;
use crate::checker::Checker;
use crate::scope::{Entity, ScopeId, ScopeKind};

/// The namespaces of the built-in headers.
const BUILT_IN_NAMESPACES: [&str; 2] = ["hlsl", "vk"];

impl<'a> Checker<'a, '_> {
    /// `questions` are aliases of the types that the caller asks about. Returns `None` if they have
    /// errors.
    pub fn outline(mut self, questions: &'a [Decl<'a>]) -> Option<Outline> {
        let asked = questions.iter().filter_map(|question| match question.kind {
            DeclKind::Alias(alias) => self.asked_placement(alias.ty).ok(),
            _ => None,
        });
        let asked = asked.collect();
        self.complete_pointees();
        if self.context.diagnostics.has_errors() {
            return None;
        }
        self.complete_aliased_instances();

        let paths = Paths::new(&self);
        let mut declarations = self.struct_declarations(&paths);
        declarations.extend(self.enums.keys().filter_map(|id| self.enum_declaration(&paths, id)));
        let named = self.scopes.declarations();
        declarations.extend(named.filter_map(|named| self.alias_or_constant(&paths, named)));
        let placements = self.placements();
        Some(Outline { types: self.types, declarations, placements, asked })
    }

    /// A `typedef` asks for an instance that nothing else may need. One that fails is left out.
    fn complete_aliased_instances(&mut self) {
        let aliased = self.scopes.declarations().filter(|it| !self.scopes.is_instance(it.0));
        let mut structs: Vec<_> = aliased.filter_map(|it| self.as_struct_id(it.2)).collect();
        structs.sort();
        for id in structs {
            let _ = self.complete_instance(id, Span::NONE);
        }
        self.complete_pointees();
    }

    fn struct_declarations(&self, paths: &Paths) -> Vec<Declaration> {
        let (blocks, stage_structs) = (self.block_structs(), self.stage_structs());
        let declaration = |id: StructId| {
            let (definition, ty) = (&self.types[id], self.types.intern(Type::Struct(id)));
            let is_data = definition.is_complete && self.is_buffer_data(ty);
            let path = paths.of_struct(id).filter(|_| is_data && !self.types.has_error(ty))?;
            let scope = self.classes[id].scope;
            let bit_fields = definition.fields.iter().flat_map(|field| &field.bit_fields);
            Some(Declaration {
                span: definition.span,
                is_incidental: self.is_built_in(scope, path)
                    || definition.fields.is_empty()
                    || stage_structs.contains(&ty),
                path: path.clone(),
                parts: self.spans_in(scope, bit_fields.map(|it| it.name)),
                kind: if blocks.contains(&id) { Declared::Block(id) } else { Declared::Struct(id) },
            })
        };
        self.classes.keys().filter_map(declaration).collect()
    }

    fn block_structs(&self) -> FxHashSet<StructId> {
        let blocks = self.program.globals.keys().filter(|&global| self.is_block(global));
        blocks.map(|global| self.block_struct(global)).collect()
    }

    /// The structs with semantics that functions take or return. Each shader has its own, often
    /// under the same names.
    fn stage_structs(&self) -> FxHashSet<TypeId> {
        let passed = self.program.functions.values().flat_map(|function| {
            let parameters = function.parameters.iter().map(|it| self.program[it.local].ty);
            parameters.chain([function.result])
        });
        let elements = passed.map(|ty| {
            self.types.as_object(ty).map_or(self.types.innermost(ty), |object| object.element)
        });
        let has_semantics = |ty: Type| {
            matches!(ty, Type::Struct(id)
                if self.types[id].fields.iter().any(|it| it.annotations.semantic.is_some()))
        };
        let mut structs: FxHashSet<_> = elements.collect();
        structs.retain(|&ty| self.types.contains(ty, &has_semantics));
        structs
    }

    fn enum_declaration(&self, paths: &Paths, id: EnumId) -> Option<Declaration> {
        let (path, state) = (paths.of_enum(self, id)?, self.enums[id]);
        Some(Declaration {
            span: state.definition?,
            is_incidental: self.is_built_in(state.scope, &path)
                || self.scopes.is_instance(state.scope),
            path,
            parts: self.spans_in(state.scope, self.types[id].enumerators.iter().map(|it| it.0)),
            kind: Declared::Enum(id),
        })
    }

    fn alias_or_constant(
        &self,
        paths: &Paths,
        (scope, name, entity): (ScopeId, Symbol, Entity),
    ) -> Option<Declaration> {
        let is_member = match self.scopes.kind(scope) {
            ScopeKind::Namespace => false,
            ScopeKind::Class(_) if !self.scopes.is_instance(scope) => true,
            _ => return None,
        };
        let path = paths.in_scope(self, scope, self.name(name).to_owned())?;
        let kind = match entity {
            Entity::Type(aliased) if !is_member => {
                let own = match self.types.get(aliased.ty) {
                    Type::Struct(id) => Some(paths.of_struct(id)?.clone()),
                    Type::Enum(id) => Some(paths.of_enum(self, id)?),
                    Type::Pointer(_) => None,
                    _ => return None,
                };
                (own.as_ref() != Some(&path)).then_some(Declared::Alias(aliased.ty))?
            }
            Entity::Global(global) if self.program[global].kind == GlobalKind::Constant => {
                let ty = self.program[global].ty;
                self.types.arithmetic(self.types.innermost(ty))?;
                Declared::Constant(ty, self.constants.of_global(global)?.to_vec())
            }
            // The enumerators of an enum without a name.
            Entity::Constant(number, ty) => match self.types.get(ty) {
                Type::Enum(id) if paths.of_enum(self, id).is_none() => {
                    Declared::Constant(TypeId::scalar(number.scalar()), vec![number])
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(Declaration {
            span: self.scopes.get(scope, name)?.1,
            is_incidental: self.is_built_in(scope, &path),
            path,
            parts: FxHashMap::default(),
            kind,
        })
    }

    fn is_built_in(&self, scope: ScopeId, path: &DeclarationPath) -> bool {
        self.scopes.is_library(scope)
            || path.namespace.first().is_some_and(|it| BUILT_IN_NAMESPACES.contains(&it.as_str()))
    }

    fn spans_in(
        &self,
        scope: ScopeId,
        names: impl Iterator<Item = Symbol>,
    ) -> FxHashMap<Symbol, Span> {
        names.filter_map(|name| Some((name, self.scopes.get(scope, name)?.1))).collect()
    }
}
