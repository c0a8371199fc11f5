//! Calls, and the ways in which arguments get in and out.

use hlslc_hir::{
    self as hir, Argument, AttributeKind, Direction, ExprId, ExprKind, Intrinsic, Modifiers,
    Parameter, TypeId,
};
use hlslc_ir::{Local, Op, Value, Values};

use crate::place::{Place, Target};
use crate::{Body, codes, intrinsics};

/// What is left to do for an argument when the callee has returned.
struct CopyOut {
    from: Value,
    /// Without one, the argument was not copied, and what it has become is only marked `precise`.
    to: Option<Target>,
    conversion: Option<ExprId>,
}

impl Body<'_, '_> {
    pub fn call(&mut self, id: ExprId, callee: hir::FunctionId, arguments: &[Argument]) -> Value {
        let program = self.unit.program;
        let (expr, function) = (&program[id], &program[callee]);
        let is_assert = || function.annotations.intrinsic() == Some(Intrinsic::Assert);
        if function.is_library && !self.unit.options.sanitize.assert && is_assert() {
            return self.nothing();
        }
        let mut copies = Vec::new();
        let pass = |(index, &argument): (usize, &Argument)| {
            self.argument(argument, function.parameters.get(index).copied(), &mut copies)
        };
        let values: Values = arguments.iter().enumerate().map(pass).collect();
        self.locate(expr.span);
        self.check_availability(function);
        let is_volatile = function.is_library && self.starts_with_volatile(arguments);
        let result = self.volatile_if(is_volatile, |body| body.invoke(callee, &values, expr.ty));
        for &argument in &values {
            self.describe_again(argument);
        }
        for CopyOut { from, to, conversion } in copies {
            let mut value = self.builder.load(from);
            if let Some(conversion) = conversion {
                value = self.with_current(value, conversion);
            }
            match to {
                Some(to) => self.store(&to, value),
                None => self.precise(value),
            };
        }
        result
    }

    fn invoke(&mut self, callee: hir::FunctionId, arguments: &[Value], result: TypeId) -> Value {
        let function = &self.unit.program[callee];
        let annotations = &function.annotations;
        if let Some(attribute) = annotations.get(AttributeKind::Intrinsic)
            && function.body.is_none()
        {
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
        match argument {
            Argument::Value(expr) => {
                let value = self.value(expr);
                self.copy_for(parameter, Some(value))
            }
            Argument::Place(expr) => self.place_argument(expr, parameter, copies),
            Argument::Converted { place, copy_in, copy_out } => {
                let to = self.target(place);
                let first = copy_in.map(|conversion| {
                    let value = self.load(&to);
                    self.with_current(value, conversion)
                });
                let from = self.copy_for(parameter, first);
                copies.push(CopyOut { from, to: Some(to), conversion: Some(copy_out) });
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
        let is_mesh_part = parameter.direction == Direction::Out && self.is_mesh_part(expr);
        // A decoration such as a restrict promise holds only during the call, so it goes on a copy.
        let is_copied = is_mesh_part
            || declared.annotations.has(AttributeKind::RestrictPointer)
            || declared.annotations.decorations().next().is_some();
        let to = self.target(expr);
        let mut is_texel = to.staging.is_some();
        if let (Place::Memory(place), None) = (to.place, to.staging) {
            is_texel = self.builder.function[place].op == Op::Texel;
            if is_reference || !(is_texel || is_copied) {
                // The callee's stores do not know that the variable is `precise`.
                if to.is_precise && !to.is_volatile && !is_reference {
                    copies.push(CopyOut { from: place, to: None, conversion: None });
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
        let reads = !(is_texel || is_mesh_part) || parameter.direction == Direction::InOut;
        let first = reads.then(|| self.load(&to));
        let from = self.copy_for(parameter, first);
        copies.push(CopyOut { from, to: Some(to), conversion: None });
        from
    }

    /// Whether it is a part of a mesh's outputs. They cannot be read, though an `out` parameter can.
    fn is_mesh_part(&self, place: ExprId) -> bool {
        let program = self.unit.program;
        let outputs = Modifiers::VERTICES | Modifiers::PRIMITIVES | Modifiers::INDICES;
        let root = program.root(place);
        let ExprKind::Local(local) = program[root].kind else { return false };
        root != place && program[local].annotations.modifiers.intersects(outputs)
    }

    /// The place of a new local that is passed to `parameter` instead of its argument.
    fn copy_for(&mut self, parameter: Parameter, first: Option<Value>) -> Value {
        let hir::Local { name, ty, .. } = self.unit.program[parameter.local];
        let decorations = self.variable_decorations(parameter.local);
        let local = self.builder.function.locals.push(Local {
            name: (!decorations.is_empty()).then_some(name),
            ty,
            span: self.builder.origin.span,
            decorations,
            initializer: None,
        });
        let place = self.builder.inst(Op::Local(local), ty, &[]);
        if let Some(value) = first {
            self.builder.store(place, value);
        }
        place
    }
}
