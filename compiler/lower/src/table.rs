//! Tables: large brace lists and casts that name no variable. Each is lowered once, in a function
//! of its own, so that the functions that use it stay small. If it turns out constant, that
//! function goes.

use hlslc_hir::{ExprId, ExprKind, GlobalKind, LocalId, Type, TypeId};
use hlslc_ir::{Effect, Function, Op, Value, Values};
use rustc_hash::FxHashSet;

use crate::Body;

/// A value of at most this many scalars is made where it is used.
const MAX_INLINE_SCALARS: u32 = 64;

impl Body<'_, '_> {
    /// The value of `id`, if it is a table.
    pub fn table(&mut self, id: ExprId) -> Option<Value> {
        let expr = &self.unit.program[id];
        let is_filled =
            matches!(expr.kind, ExprKind::Flatten(_) | ExprKind::Repack(_) | ExprKind::Splat(_));
        if !is_filled || expr.ty.numeric().is_some() || self.is_library {
            return None;
        }
        let op = match self.unit.tables.get(&id) {
            Some(&op) => op,
            None if self.may_be_table(id) => {
                let constants = self.named_constants(id)?;
                self.lower_table(id, &constants)
            }
            None => return None,
        };
        self.locate(expr.span);
        Some(self.builder.inst(op, expr.ty, &[]))
    }

    fn may_be_table(&self, id: ExprId) -> bool {
        let (program, types) = (self.unit.program, self.types());
        let has_no_constant =
            |ty| matches!(ty, Type::Pointer(_) | Type::Object(_) | Type::Spirv(_));
        types.has_more_scalars(program[id].ty, MAX_INLINE_SCALARS)
            && !types.contains(program[id].ty, &has_no_constant)
    }

    /// The constant, or else a call.
    fn lower_table(&mut self, id: ExprId, constants: &[(LocalId, Op)]) -> Op {
        let expr = &self.unit.program[id];
        let result = self.types().value_type(expr.ty);
        let mut function = Function::new(self.builder.function.name, expr.span, result);
        function.is_table = true;
        let mut body = Body::new(self.unit, self.builder.module, &mut function);
        body.depth = self.depth;
        let mut outer = Vec::new();
        for &(local, constant) in constants {
            let own = body.shared_constant(constant, body.unit.program[local].ty);
            outer.push((local, body.unit.locals[local].replace(own)));
        }
        let value = body.compute(id);
        outer.into_iter().for_each(|(local, held)| body.unit.locals[local] = held);
        body.return_value(Some(value));
        body.finish();
        let module = &mut *self.builder.module;
        // What a cast drops may still have effects.
        let calls = function.values.values().any(|it| module.effect(it.op) == Effect::Writes);
        let constant = if calls { None } else { module.members.share(&function, value) };
        let op = constant.unwrap_or_else(|| Op::Call(module.functions.push(function)));
        self.unit.tables.insert(id, op);
        op
    }

    /// The locals that `id` names, if they are all constants and it names no other variable.
    fn named_constants(&self, id: ExprId) -> Option<Vec<(LocalId, Op)>> {
        use GlobalKind::{Constant, Specialization};
        let (program, builder) = (self.unit.program, &self.builder);
        let (mut pending, mut seen, mut constants) = (vec![id], FxHashSet::default(), Vec::new());
        while let Some(id) = pending.pop() {
            match program[id].kind {
                ExprKind::Local(local) if seen.insert(local) => {
                    let value = self.unit.locals[local]?;
                    constants.push((local, builder.module.members.share(builder.function, value)?));
                }
                ExprKind::Global(it) if matches!(program[it].kind, Constant | Specialization) => {}
                ExprKind::Global(_) | ExprKind::Current | ExprKind::Operand => return None,
                ref kind => kind.for_each_operand(|operand| pending.push(operand)),
            }
        }
        Some(constants)
    }

    /// The member of type `ty` of a constant that is a table or zero.
    pub fn listed_member(&mut self, whole: Op, index: u32, ty: TypeId) -> Value {
        let member = match whole {
            Op::Table(list) => self.builder.module.members.get(list, index),
            _ => Op::Zero,
        };
        self.shared_constant(member, ty)
    }

    /// The value of a constant as the module lists it.
    fn shared_constant(&mut self, constant: Op, ty: TypeId) -> Value {
        let ty = self.types().value_type(ty);
        match (constant, ty.numeric().and(self.types().member_count(ty))) {
            (Op::Table(_) | Op::Zero, Some(count)) => {
                let part = self.types().member_type(ty, 0);
                let parts: Values =
                    (0..count).map(|index| self.listed_member(constant, index, part)).collect();
                self.construct(ty, &parts)
            }
            (Op::Zero, None) => self.zero(ty),
            _ => self.builder.inst(constant, ty, &[]),
        }
    }
}
