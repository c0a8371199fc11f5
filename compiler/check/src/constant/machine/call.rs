//! Calls at compile time. Arguments get in and out exactly as they do on the device.

use hlslc_hir::{
    Argument, Direction, ExprId, ExprKind, FunctionId, Intrinsic, Modifiers, Parameter, TypeId,
};
use hlslc_source::Span;
use rustc_hash::FxHashMap;

use super::memory::Place;
use super::stmt::Flow;
use super::{Machine, Reason};
use crate::constant::Leaves;
use crate::constant::intrinsics::{self, Outcome};
use crate::limits;

/// What is left to do for an argument when the callee has returned.
enum Afterwards {
    CopyOut {
        from: Place,
        to: Place,
        conversion: Option<ExprId>,
    },
    /// This unset place stands for a variable of the device, which the callee may name but not use.
    StayUnset(Place, Span),
}

impl Machine<'_, '_> {
    pub(super) fn call(
        &mut self,
        id: FunctionId,
        arguments: &[Argument],
        span: Span,
    ) -> Option<Leaves> {
        let function = &self.evaluator.program[id];
        let is_constexpr = function.annotations.modifiers.contains(Modifiers::CONSTEXPR);
        // The rest of an assertion is its message.
        let is_assertion = function.annotations.intrinsic() == Some(Intrinsic::Assert);
        let arguments = if is_assertion { &arguments[..1] } else { arguments };
        let is_variadic = !is_assertion && arguments.len() != function.parameters.len();
        if !is_constexpr && !function.is_library || is_variadic {
            return self.fail(Reason::NotConstexpr(id), span);
        }
        let base = self.memory.len();
        let (mut places, mut tasks) = (Vec::with_capacity(arguments.len()), Vec::new());
        for (&parameter, &argument) in function.parameters.iter().zip(arguments) {
            places.push(self.pass(parameter, argument, &mut tasks)?);
        }
        let result = match function.annotations.intrinsic() {
            Some(intrinsic) if intrinsic != Intrinsic::Reciprocal => {
                self.intrinsic(id, &places, span)
            }
            _ => self.enter(id, &places, span),
        };
        // The user cannot see into the library.
        if let Some(failure) = self.failure.as_mut().filter(|_| function.is_library) {
            failure.span = span;
        }
        let result = result?;
        for task in tasks {
            match task {
                Afterwards::CopyOut { from, to, conversion: None } => self.copy(from, to),
                Afterwards::CopyOut { from, to, conversion: Some(conversion) } => {
                    let value = self.load(from, span)?;
                    let value = self.value_with(value, None, conversion)?;
                    self.store(to, &value);
                }
                Afterwards::StayUnset(place, span) => {
                    if place.addresses().any(|address| self.memory[address].is_some()) {
                        return self.refuse("only the device can change this", span);
                    }
                }
            }
        }
        self.memory.truncate(base);
        Some(result)
    }

    /// The place that `parameter` names during the call.
    fn pass(
        &mut self,
        parameter: Parameter,
        argument: Argument,
        tasks: &mut Vec<Afterwards>,
    ) -> Option<Place> {
        let program = self.evaluator.program;
        let ty = program[parameter.local].ty;
        match argument {
            // As in `array.size()`.
            Argument::Place(expr)
                if matches!(program[expr].kind, ExprKind::Local(_)) && !self.is_variable(expr) =>
            {
                let span = program[expr].span;
                self.allocate(ty, span).inspect(|&it| tasks.push(Afterwards::StayUnset(it, span)))
            }
            Argument::Place(expr) if parameter.direction != Direction::In => {
                let to = self.place(expr)?;
                if let Place::Row { .. } = to {
                    return Some(to);
                }
                let from = self.allocate(ty, program[expr].span)?;
                self.copy(to, from);
                tasks.push(Afterwards::CopyOut { from, to, conversion: None });
                Some(from)
            }
            Argument::Value(expr) | Argument::Place(expr) => {
                let value = self.value(expr)?;
                self.allocate(ty, program[expr].span).inspect(|&place| self.store(place, &value))
            }
            Argument::Converted { place, copy_in, copy_out } => {
                let (to, span) = (self.place(place)?, program[place].span);
                let from = self.allocate(ty, span)?;
                if let Some(conversion) = copy_in {
                    let value = self.load(to, span)?;
                    let value = self.value_with(value, None, conversion)?;
                    self.store(from, &value);
                }
                tasks.push(Afterwards::CopyOut { from, to, conversion: Some(copy_out) });
                Some(from)
            }
        }
    }

    fn enter(&mut self, id: FunctionId, places: &[Place], span: Span) -> Option<Leaves> {
        let function = &self.evaluator.program[id];
        let Some((body, _)) = &function.body else {
            let is_external = function.annotations.has(hlslc_hir::AttributeKind::ExtInstruction);
            return self.fail(
                if is_external { Reason::NotConstexpr(id) } else { Reason::Unchecked(id) },
                span,
            );
        };
        if self.calls == limits::CONSTEXPR_CALLS {
            return self.fail(Reason::Calls, span);
        }
        let mut variables = FxHashMap::default();
        for (parameter, &(Place::Row { start, .. } | Place::Swizzled { start, .. })) in
            function.parameters.iter().zip(places)
        {
            variables.insert(parameter.local, start);
        }
        let outer = std::mem::replace(&mut self.variables, variables);
        self.calls += 1;
        let flow = self.block(body);
        self.calls -= 1;
        self.variables = outer;
        match flow? {
            Flow::Return(value) => Some(value),
            _ if function.result == TypeId::VOID => Some(Leaves::default()),
            _ => self.refuse("this call ends without returning a value", span),
        }
    }

    fn intrinsic(&mut self, id: FunctionId, places: &[Place], span: Span) -> Option<Leaves> {
        let program = self.evaluator.program;
        let passed = program[id].parameters.iter().take(places.len());
        let inputs = passed.take_while(|it| it.direction == Direction::In).count();
        let operands: Vec<Leaves> =
            places[..inputs].iter().map(|&it| self.load(it, span)).collect::<Option<_>>()?;
        match intrinsics::evaluate(program, id, &operands) {
            Outcome::Values(result, outputs) => {
                places[inputs..]
                    .iter()
                    .zip(outputs)
                    .for_each(|(&place, it)| self.store(place, &it));
                Some(result)
            }
            Outcome::Refused(why) => self.refuse(why, span),
            Outcome::Unsupported => self.fail(Reason::NotConstexpr(id), span),
        }
    }
}
