//! How a wrapper passes the parameters of the function that it calls.

use hlslc_hir::{self as hir, Direction, Modifiers, TypeId};
use hlslc_ir::{Builder, FunctionId, Values, Variable, VariableId};
use hlslc_source::Diagnostics;
use spirv::StorageClass;

use super::{Built, Entry};
use crate::signature::{Declaration, Handle, Item, Point};
use crate::values::Step;
use crate::{Fallible, codes, error};

#[derive(Clone, Copy)]
pub(super) struct Parameter<'a> {
    pub item: Item<'a>,
    pub direction: Direction,
}

impl Parameter<'_> {
    pub fn has(&self, any: Modifiers) -> bool {
        self.item.annotations.modifiers.intersects(any)
    }

    pub fn refuse<T>(&self, message: impl Into<String>) -> Fallible<T> {
        error(&codes::SIGNATURE, self.item.span, message)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Passing {
    /// An `in` parameter, read from stage variables.
    Value(Handle),
    /// A local that is filled from any inputs before the call, and written to the outputs after it.
    Copied { input: Option<Handle>, output: Handle },
    /// The function works on this variable itself.
    Place(VariableId),
}

pub(super) struct Plan {
    pub arguments: Vec<Passing>,
    pub result: Option<Handle>,
}

impl Plan {
    /// Calls `callee`. Outputs that have a value for each vertex are written at `vertex`.
    pub fn call(
        &self,
        builder: &mut Builder,
        declaration: &Declaration,
        callee: FunctionId,
        vertex: Option<Step>,
    ) {
        let pass = |passing: &Passing| match *passing {
            Passing::Value(input) => declaration[input].load(builder),
            Passing::Copied { input, output } => {
                let local = builder.local(None, declaration[output].ty);
                if let Some(input) = input {
                    let value = declaration[input].load(builder);
                    builder.store(local, value);
                }
                local
            }
            Passing::Place(variable) => builder.variable(variable),
        };
        let arguments: Values = self.arguments.iter().map(pass).collect();
        let result = builder.call(callee, &arguments);
        if let Some(output) = self.result {
            declaration[output].store(builder, vertex, &[], result);
        }
        for (passing, &argument) in self.arguments.iter().zip(&arguments) {
            if let Passing::Copied { output, .. } = *passing {
                let value = builder.load(argument);
                declaration[output].store(builder, vertex, &[], value);
            }
        }
    }
}

/// Where the ordinary parameters and the result of a function go.
#[derive(Clone, Copy)]
pub(super) struct Points {
    pub input: Point,
    pub output: Point,
    /// For how many vertices each output has room.
    pub vertices: Option<u32>,
}

impl Points {
    pub const fn new(input: Point, output: Point) -> Points {
        Points { input, output, vertices: None }
    }
}

impl<'a> Entry<'a> {
    pub fn parameters(&self, function: &hir::Function) -> Vec<Parameter<'a>> {
        let describe = |parameter: &hir::Parameter| {
            let local = &self.interface.program[parameter.local];
            let item = Item {
                name: local.name,
                span: local.span,
                ty: local.ty,
                annotations: &local.annotations,
                is_reference: parameter.direction != Direction::In,
            };
            Parameter { item, direction: parameter.direction }
        };
        function.parameters.iter().map(describe).collect()
    }

    /// Plans a call. `special` takes the parameters that are particular to the stage.
    pub fn plan(
        &mut self,
        function: &'a hir::Function,
        points: Points,
        mut special: impl FnMut(&mut Self, Parameter<'a>) -> Fallible<Option<Passing>>,
    ) -> Plan {
        let (name, span, ty) = (function.name, function.span, function.result);
        let item = Item { name, span, ty, annotations: &function.annotations, is_reference: false };
        // The result has the first locations, but the parameters' errors come first.
        let (types, mut result_diagnostics) = (&self.module.types, Diagnostics::new());
        let result = (ty != TypeId::VOID).then(|| {
            self.signature.add(types, item, points.output, points.vertices, &mut result_diagnostics)
        });
        let (errors, warnings): (Vec<_>, Vec<_>) =
            result_diagnostics.into_iter().partition(|it| it.is_error());
        warnings.into_iter().for_each(|it| self.diagnostics.report(it));
        let mut arguments = Vec::new();
        for parameter in self.parameters(function) {
            match self.attempt(|entry| special(entry, parameter)) {
                Some(Some(passing)) => arguments.push(passing),
                Some(None) => arguments.push(self.ordinary(parameter, points)),
                None => self.lacks_argument = true,
            }
        }
        errors.into_iter().for_each(|it| self.diagnostics.report(it));
        Plan { arguments, result }
    }

    fn ordinary(&mut self, parameter: Parameter, points: Points) -> Passing {
        let input = match parameter.direction {
            Direction::In => return Passing::Value(self.add(parameter.item, points.input, None)),
            Direction::InOut => Some(self.add(parameter.item, points.input, None)),
            Direction::Out => None,
        };
        Passing::Copied { input, output: self.add(parameter.item, points.output, points.vertices) }
    }

    pub fn add(&mut self, item: Item, point: Point, vertices: Option<u32>) -> Handle {
        self.signature.add(&self.module.types, item, point, vertices, self.diagnostics)
    }

    /// Passes a variable whose accesses become those of `outputs` once all calls are inlined.
    pub fn placeholder(&mut self, parameter: Parameter, outputs: Handle) -> Passing {
        let name = self.interface.symbols.name(parameter.item.name).to_owned();
        let (ty, span) = (parameter.item.ty, parameter.item.span);
        let variable =
            self.module.variables.push(Variable::new(name, ty, span, StorageClass::Output));
        self.placeholders.push((variable, outputs));
        Passing::Place(variable)
    }

    /// Ends an entry point whose wrapper makes just the one call.
    pub fn wrap_call(&mut self, plan: Plan) -> Built {
        let callee = self.callees.function;
        self.wrap(|builder, declaration| {
            plan.call(builder, declaration, callee, None);
            Ok(())
        })
    }

    /// Ends an entry point that has only ordinary parameters.
    pub fn wrap_ordinary(&mut self, input: Point, output: Point) -> Built {
        let plan = self.plan(self.function, Points::new(input, output), |_, _| Ok(None));
        self.wrap_call(plan)
    }
}
