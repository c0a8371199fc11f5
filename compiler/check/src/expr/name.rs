//! Names as expressions.

use hlslc_ast::Path;
use hlslc_hir::{
    Annotations, ExprId, ExprKind, GlobalId, LocalId, ObjectKind, StructId, Type, TypeId,
};
use hlslc_source::Span;

use crate::builtin::Builtin;
use crate::checker::Checker;
use crate::codes;
use crate::report::{Checked, Reported};
use crate::scope::{Entity, Role};

impl<'a> Checker<'a, '_> {
    pub fn name_expr(&mut self, path: &Path<'a>) -> Checked<ExprId> {
        match self.resolve_path_as(Role::Value, path)? {
            Entity::Local(local) if !self.evidence.has_deprecations => {
                self.local_value(local, path.span())
            }
            entity => self.entity_value(entity, path),
        }
    }

    pub(super) fn entity_value(&mut self, entity: Entity, path: &Path<'a>) -> Checked<ExprId> {
        let span = path.span();
        self.warn_if_deprecated(path.name.symbol, span, |checker| checker.annotations_of(entity));
        let noun = match entity {
            Entity::Local(local) => return self.local_value(local, span),
            Entity::Global(global) => return Ok(self.global_value(global, span)),
            Entity::Contents(global) => return Ok(self.global_contents(global, span)),
            Entity::Uniform(buffer, field) => {
                let contents = self.global_contents(buffer, span);
                return Ok(self.field_of(contents, self.block_struct(buffer), field, span));
            }
            Entity::Field(owner, _) => {
                let object = self.implied_object(owner, span)?;
                return self.member_value(object, entity, path, span);
            }
            Entity::Constant(number, ty) => {
                return Ok(self.add(ExprKind::Number(number), ty, span));
            }
            Entity::String(text) => {
                return Ok(self.add(self.program[text].kind.clone(), TypeId::STRING, span));
            }
            Entity::Builtin(Builtin::Null) => {
                self.extension(span, "`nullptr`");
                return Ok(self.add(ExprKind::Zero, TypeId::NULL, span));
            }
            Entity::Builtin(Builtin::StrideOf) => return self.stride_of(path),
            Entity::Builtin(Builtin::Heap(heap)) => {
                let ty = self.types.object(ObjectKind::Heap(heap), TypeId::VOID);
                return Ok(self.add(ExprKind::Zero, ty, span));
            }
            Entity::Error | Entity::Ambiguous(_) => return Err(Reported),
            Entity::Pack(_) => "a pack",
            Entity::Namespace(_) => "a namespace",
            Entity::Type(_) | Entity::Template(_) => "a type",
            Entity::Functions(_) | Entity::Builtin(_) => "a function",
        };
        self.error(
            &codes::WRONG_KIND_OF_NAME,
            span,
            format!("`{}` is {noun}, not a value", self.name(path.name.symbol)),
        )
    }

    /// The object of a field that is named alone. What never runs, as in `sizeof(S::x)`, needs none.
    fn implied_object(&mut self, mut owner: StructId, span: Span) -> Checked<ExprId> {
        while let Some((holder, _)) = self.classes[owner].holder {
            owner = holder;
        }
        let owner = self.types.intern(Type::Struct(owner));
        let is_at_hand = |this: LocalId| self.base_distance(self.program[this].ty, owner).is_some();
        match self.frame.is_unevaluated && !self.frame.this.is_some_and(is_at_hand) {
            true => Ok(self.add(ExprKind::Zero, owner, span)),
            false => self.this_expr(span),
        }
    }

    /// Those of a variable that is no field, or of a struct.
    pub fn annotations_of(&self, entity: Entity) -> Option<&Annotations> {
        match entity {
            Entity::Local(local) => Some(&self.program[local].annotations),
            Entity::Global(global) | Entity::Contents(global) => {
                Some(&self.program[global].annotations)
            }
            Entity::Uniform(buffer, field) => Some(
                &self.types[self.block_struct(buffer)].fields[field.index as usize].annotations,
            ),
            Entity::Type(it) => self.types.as_struct(it.ty).map(|it| &it.annotations),
            _ => None,
        }
    }

    fn local_value(&mut self, local: LocalId, span: Span) -> Checked<ExprId> {
        self.locals[local].is_used = true;
        let ty = self.program[local].ty;
        let expr = self.program.exprs.next_key();
        if let Some(number) = self.constants.fold_local(local, ty, &self.types, expr) {
            return Ok(self.add(ExprKind::Number(number), ty, span));
        }
        if self.locals[local].owner != self.frame.function && !self.frame.is_unevaluated {
            let message =
                format!("`{}` is a local of another function", self.name(self.program[local].name));
            return self.error(&codes::NEEDS_OBJECT, span, message);
        }
        Ok(self.add(ExprKind::Local(local), ty, span))
    }

    /// The constant local of this function whose name became the number `expr`.
    pub fn folded_local(&self, expr: ExprId) -> Option<LocalId> {
        let local = self.constants.folded_local(expr)?;
        (self.locals[local].owner == self.frame.function).then_some(local)
    }

    fn global_value(&mut self, global: GlobalId, span: Span) -> ExprId {
        self.note_use_of_global(global);
        let ty = self.program[global].ty;
        let number = self.constants.fold_global(global, ty, &self.types);
        self.add(number.map_or(ExprKind::Global(global), ExprKind::Number), ty, span)
    }

    fn global_contents(&mut self, global: GlobalId, span: Span) -> ExprId {
        let buffer = self.add(ExprKind::Global(global), self.program[global].ty, span);
        self.contents(buffer, span)
    }

    /// The memory behind a buffer.
    pub fn contents(&mut self, buffer: ExprId, span: Span) -> ExprId {
        let ty = self.types.contents(self.type_of(buffer)).expect("only buffers have contents");
        self.add(ExprKind::Contents(buffer), ty, span)
    }
}
