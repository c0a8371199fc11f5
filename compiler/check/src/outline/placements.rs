//! Which types lie in which kinds of memory.

use hlslc_ast as ast;
use hlslc_hir::{
    ExprKind, Function, GlobalId, GlobalKind, Memory, ObjectKind, Placement, Type, TypeId,
};
use rustc_hash::FxHashSet;

use crate::checker::Checker;
use crate::report::Checked;
use crate::scope::Entity;

impl<'a> Checker<'a, '_> {
    /// In no particular order.
    pub fn placements(&self) -> Vec<Placement> {
        // Push constants have the type of a constant buffer, so globals are judged by themselves.
        let exprs =
            self.program.exprs.values().filter(|it| !matches!(it.kind, ExprKind::Global(_)));
        let locals = self.program.locals.values().map(|local| local.ty);
        let fields = self.classes.keys().flat_map(|id| &self.types[id].fields).map(|it| it.ty);
        let aliases = self.scopes.declarations().filter_map(|(.., entity)| match entity {
            Entity::Type(aliased) => Some(aliased.ty),
            _ => None,
        });
        let types: FxHashSet<_> =
            exprs.map(|expr| expr.ty).chain(locals).chain(fields).chain(aliases).collect();

        let mut all: FxHashSet<_> = types.into_iter().filter_map(|ty| self.target_of(ty)).collect();
        all.extend(self.program.globals.keys().filter_map(|global| self.contents_of(global)));
        all.extend(self.program.functions.values().flat_map(|it| self.moved_as_bytes(it)));
        all.into_iter().collect()
    }

    /// What a pointer or a buffer, or an array of those, leads to.
    fn target_of(&self, ty: TypeId) -> Option<Placement> {
        let ty = self.types.innermost(ty);
        match self.types.get(ty) {
            Type::Pointer(it) => {
                Some(Placement { ty: it.pointee, memory: Memory::Pointee(it.alignment) })
            }
            Type::Object(it) if it.element != TypeId::VOID && self.types.contents(ty).is_some() => {
                Some(Placement { ty: it.element, memory: Memory::Buffer(it.kind) })
            }
            _ => None,
        }
    }

    fn contents_of(&self, global: GlobalId) -> Option<Placement> {
        let placement = self.target_of(self.program[global].ty)?;
        let memory = match self.program[global].kind {
            GlobalKind::PushConstant => Memory::PushConstants,
            GlobalKind::ShaderRecord => Memory::ShaderRecord,
            _ => placement.memory,
        };
        Some(Placement { memory, ..placement })
    }

    /// The `T` of a byte buffer's `Load<T>` or `Store<T>`, among other types that do no harm.
    fn moved_as_bytes(&self, method: &Function) -> Vec<Placement> {
        let mut parameters = method.parameters.iter().map(|it| self.program[it.local].ty);
        match parameters.next().and_then(|this| self.types.object_kind(this)) {
            Some(kind @ ObjectKind::ByteBuffer(_)) if method.is_library => {
                let types = parameters.chain([method.result]);
                types.map(|ty| Placement { ty, memory: Memory::Buffer(kind) }).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether it is a `cbuffer` or a `tbuffer`, which may also hold push constants.
    pub fn is_block(&self, global: GlobalId) -> bool {
        let contents = self.types.contents(self.program[global].ty).map(|ty| self.types.get(ty));
        matches!(contents, Some(Type::Struct(id))
            if self.classes[id].decl.is_none() && self.types[id].is_complete)
    }

    /// `written` is a pointee, a pointer, a buffer's type, or else the name of a `cbuffer`.
    pub(super) fn asked_placement(&mut self, written: &ast::Type<'a>) -> Checked<Placement> {
        if let ast::TypeKind::Named(path) = written.kind
            && let Some(name) = path.as_ident()
            && !matches!(self.lookup_past_values(name.symbol), Some(Entity::Type(_)))
            && let Some(block) = (self.program.globals.keys())
                .find(|&it| self.program[it].name == name.symbol && self.is_block(it))
            && let Some(placement) = self.contents_of(block)
        {
            return Ok(placement);
        }
        let ty = self.resolve_type(written)?.ty;
        let target = self.target_of(ty).filter(|_| self.types.innermost(ty) == ty);
        let placement = target.unwrap_or(Placement { ty, memory: Memory::Pointee(0) });
        self.require_complete(placement.ty, written.span)?;
        self.require_buffer_data(placement.ty, written.span, "laid out")?;
        Ok(placement)
    }
}
