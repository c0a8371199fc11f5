//! Calls, and the ways in which arguments get in and out.

use hlslc_hir::{self as hir, Argument, AttributeKind, Direction, ExprId, Parameter, TypeId};
use hlslc_ir::{Op, Value, Values};

use crate::place::{Place, Target};
use crate::{Body, codes, intrinsics};

/// What is left to do for an argument when the callee has returned.
struct CopyOut {
    from: Value,
    to: Target,
    conversion: Option<ExprId>,
}

impl Body<'_, '_> {
    pub fn call(&mut self, id: ExprId, callee: hir::FunctionId, arguments: &[Argument]) -> Value {
        let program = self.unit.program;
        let (expr, function) = (&program[id], &program[callee]);
        let mut copies = Vec::new();
        let pass = |(index, &argument): (usize, &Argument)| {
            self.argument(argument, function.parameters.get(index).copied(), &mut copies)
        };
        let arguments: Values = arguments.iter().enumerate().map(pass).collect();
        self.locate(expr.span);
        let result = self.invoke(callee, &arguments, expr.ty);
        for &argument in &arguments {
            self.describe_again(argument);
        }
        for CopyOut { from, to, conversion } in copies {
            let mut value = self.builder.load(from);
            if let Some(conversion) = conversion {
                value = self.with_current(value, conversion);
            }
            self.store(&to, value);
        }
        result
    }

    fn invoke(&mut self, callee: hir::FunctionId, arguments: &[Value], result: TypeId) -> Value {
        let function = &self.unit.program[callee];
        let annotations = &function.annotations;
        if let Some(attribute) = annotations.get(AttributeKind::Intrinsic) {
            let (program, symbols) = (self.unit.program, self.unit.symbols);
            let call =
                intrinsics::Call { program, symbols, function, attribute, arguments, result };
            intrinsics::lower(self, call)
        } else if let Some(attribute) = annotations.get(AttributeKind::ExtInstruction) {
            self.inline_instruction(function, attribute, arguments, result)
        } else if let Some(attribute) = annotations.get(AttributeKind::ExtTypeDef) {
            self.define_type(function, attribute, arguments);
            self.undefined(result)
        } else {
            let callee = self.unit.function(self.builder.module, callee, self.builder.origin.span);
            self.builder.inst(Op::Call(callee), result, arguments)
        }
    }

    /// The value or place to pass. A variadic function's further arguments have no parameter.
    fn argument(
        &mut self,
        argument: Argument,
        parameter: Option<Parameter>,
        copies: &mut Vec<CopyOut>,
    ) -> Value {
        let Some(parameter) = parameter.filter(|parameter| parameter.direction != Direction::In)
        else {
            let (Argument::Value(expr)
            | Argument::Place(expr)
            | Argument::Converted { place: expr, .. }) = argument;
            return self.value(expr);
        };
        let ty = self.unit.program[parameter.local].ty;
        match argument {
            Argument::Value(expr) => {
                let value = self.value(expr);
                self.temporary(ty, Some(value))
            }
            Argument::Place(expr) => self.place_argument(expr, parameter, copies),
            Argument::Converted { place, copy_in, copy_out } => {
                let to = self.target(place);
                let first = copy_in.map(|conversion| {
                    let value = self.load(&to);
                    self.with_current(value, conversion)
                });
                let from = self.temporary(ty, first);
                copies.push(CopyOut { from, to, conversion: Some(copy_out) });
                from
            }
        }
    }

    fn place_argument(
        &mut self,
        expr: ExprId,
        parameter: Parameter,
        copies: &mut Vec<CopyOut>,
    ) -> Value {
        let declared = &self.unit.program[parameter.local];
        let is_reference = declared.annotations.has(AttributeKind::ExtReference);
        let to = self.target(expr);
        let mut is_texel = to.staging.is_some();
        if let (Place::Memory(place), None) = (to.place, to.staging) {
            is_texel = self.builder.function[place].op == Op::Texel;
            if is_reference || !is_texel {
                // The callee's stores do not know that the variable is `precise`.
                if to.is_precise && !is_reference && self.is_private(place) {
                    copies.push(CopyOut { from: place, to, conversion: None });
                }
                return place;
            }
        }
        if is_reference && !matches!(to.place, Place::Value(_)) {
            let message = "this argument is used in place, but a bit-field, a swizzle of several \
                           components or a part of a texel has no address";
            self.error(&codes::NO_ADDRESS, message);
        }
        // An image may be one that cannot be read.
        let reads = !is_texel || parameter.direction == Direction::InOut;
        let first = reads.then(|| self.load(&to));
        let from = self.temporary(declared.ty, first);
        copies.push(CopyOut { from, to, conversion: None });
        from
    }

    /// The place of a new local without a name.
    pub fn temporary(&mut self, ty: TypeId, first: Option<Value>) -> Value {
        let place = self.builder.local(None, ty);
        if let Some(value) = first {
            self.builder.store(place, value);
        }
        place
    }
}
