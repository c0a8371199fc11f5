//! Ports: how the values of a parameter or result are spread over stage variables.

use hlslc_hir::{BinaryOp, Number, Scalar, TypeId, UnaryOp};
use hlslc_ir::{Builder, Op, SystemOp, Value, Values, VariableId};

use crate::values::{self, Step, scalar_count};

/// Where a value of some declared type lives. In stages that see several vertices, each variable is
/// an array with an element for each.
#[derive(Clone, Debug)]
pub enum Port {
    /// Each member has a port of its own.
    Members(Vec<Port>),
    /// A whole variable, whose type may differ in its scalars, or be a longer vector.
    Whole(VariableId),
    /// Consecutive elements of an array of scalars.
    Scalars { variable: VariableId, offset: u32 },
    /// An array of scalars in which the values of all primitives follow each other.
    Flattened(VariableId),
    /// An output position whose `y` is negated.
    FlippedPosition(VariableId),
    /// An input position whose `w` is inverted.
    ReciprocalPosition(VariableId),
    /// An input index, less its base.
    Relative { index: VariableId, base: VariableId },
    /// Whether the invocation is a helper, which no variable tells before Vulkan 1.3.
    IsHelper,
    /// An input that is always zero.
    Zero,
    /// An output whose value is computed exactly as written.
    Precise(Box<Port>),
}

/// A port with the declared type of its values, and their number if it has one for each vertex.
#[derive(Clone, Debug)]
pub struct Bundle {
    pub port: Port,
    pub ty: TypeId,
    pub vertices: Option<u32>,
}

impl Bundle {
    /// Its value, or the array of all its vertices' values.
    pub fn load(&self, builder: &mut Builder) -> Value {
        let Some(count) = self.vertices else { return self.port.load(builder, self.ty, None) };
        let load = |vertex| self.port.load(builder, self.ty, Some(Step::Constant(vertex)));
        let vertices: Values = (0..count).map(load).collect();
        let ty = builder.module.types.array(self.ty, Some(count));
        builder.inst(Op::Construct, ty, &vertices)
    }

    /// Writes the part of one vertex's value that `path` names.
    pub fn store(&self, builder: &mut Builder, vertex: Option<Step>, path: &[Step], value: Value) {
        self.port.store(builder, self.ty, Target { vertex, path }, value);
    }
}

#[derive(Clone, Copy)]
struct Target<'p> {
    vertex: Option<Step>,
    path: &'p [Step],
}

fn root(builder: &mut Builder, variable: VariableId, vertex: Option<Step>) -> Value {
    let place = builder.variable(variable);
    vertex.map_or(place, |vertex| vertex.place(builder, place))
}

fn read(builder: &mut Builder, variable: VariableId, vertex: Option<Step>) -> Value {
    let place = root(builder, variable, vertex);
    builder.load(place)
}

impl Port {
    fn load(&self, builder: &mut Builder, ty: TypeId, vertex: Option<Step>) -> Value {
        let value = match *self {
            Port::Members(ref ports) => {
                let load = |(index, port): (u32, &Port)| {
                    port.load(builder, builder.module.types.member_type(ty, index), vertex)
                };
                let members: Values = (0..).zip(ports).map(load).collect();
                builder.inst(Op::Construct, ty, &members)
            }
            Port::Whole(variable) => read(builder, variable, vertex),
            Port::Scalars { .. } => {
                let (array, first) = self.first_scalar(builder, ty, vertex);
                let mut count = 0;
                values::assemble(builder, ty, &mut |builder| {
                    let place =
                        first.advanced(builder, Step::Constant(count), 1).place(builder, array);
                    count += 1;
                    builder.load(place)
                })
            }
            Port::ReciprocalPosition(variable) => {
                let position = read(builder, variable, vertex);
                let one = builder.number(Number::from_float(Scalar::F32, 1.0));
                let w = builder.extract(position, 3);
                let w = builder.binary(BinaryOp::Divide, one, w);
                builder.inst(Op::Insert(3), builder.ty(position), &[position, w])
            }
            Port::Relative { index, base } => {
                let (index, base) = (read(builder, index, None), read(builder, base, None));
                let base = values::reshape(builder, base, builder.ty(index));
                builder.binary(BinaryOp::Subtract, index, base)
            }
            Port::IsHelper => {
                builder.inst(Op::System(SystemOp::IsHelperInvocation), TypeId::BOOL, &[])
            }
            Port::Zero => builder.zero(ty),
            Port::Precise(ref port) => port.load(builder, ty, vertex),
            Port::Flattened(_) | Port::FlippedPosition(_) => {
                unreachable!("these outputs are never read")
            }
        };
        values::reshape(builder, value, ty)
    }

    fn store(&self, builder: &mut Builder, ty: TypeId, target: Target, value: Value) {
        if builder.function[value].op == Op::Undefined {
            return;
        }
        match *self {
            Port::Members(ref ports) => store_members(builder, ports, ty, target, value),
            Port::Whole(variable) => store_whole(builder, variable, target, value),
            Port::Scalars { .. } | Port::Flattened(_) => {
                self.store_scalars(builder, ty, target, value);
            }
            Port::FlippedPosition(variable) => {
                let value = flipped(builder, value, target.path);
                store_whole(builder, variable, target, value);
            }
            Port::Precise(ref port) => {
                let value = builder.inst(Op::Precise, builder.ty(value), &[value]);
                port.store(builder, ty, target, value);
            }
            Port::ReciprocalPosition(_) | Port::Relative { .. } | Port::IsHelper | Port::Zero => {
                unreachable!("only inputs have this port")
            }
        }
    }

    /// The array of scalars, and where a vertex's value starts in it.
    fn first_scalar(
        &self,
        builder: &mut Builder,
        ty: TypeId,
        vertex: Option<Step>,
    ) -> (Value, Step) {
        match (self, vertex) {
            (&Port::Scalars { variable, offset }, _) => {
                (root(builder, variable, vertex), Step::Constant(offset))
            }
            (&Port::Flattened(variable), Some(primitive)) => {
                let stride = scalar_count(&builder.module.types, ty);
                (builder.variable(variable), Step::Constant(0).advanced(builder, primitive, stride))
            }
            _ => unreachable!("the port is no array of scalars"),
        }
    }

    fn store_scalars(&self, builder: &mut Builder, mut ty: TypeId, target: Target, value: Value) {
        let (array, mut first) = self.first_scalar(builder, ty, target.vertex);
        for &step in target.path {
            ty = builder.module.types.member_type(ty, 0);
            first = first.advanced(builder, step, scalar_count(&builder.module.types, ty));
        }
        for (index, scalar) in (0..).zip(values::scalars(builder, value)) {
            let place = first.advanced(builder, Step::Constant(index), 1).place(builder, array);
            let scalar = values::reshape(builder, scalar, builder.ty(place));
            builder.store(place, scalar);
        }
    }
}

fn store_members(builder: &mut Builder, ports: &[Port], ty: TypeId, target: Target, value: Value) {
    let inner = Target { path: target.path.get(1..).unwrap_or_default(), ..target };
    for (index, port) in (0..).zip(ports) {
        let ty = builder.module.types.member_type(ty, index);
        match target.path.first() {
            None => {
                let member = values::member(builder, value, index);
                port.store(builder, ty, inner, member);
            }
            Some(&Step::Constant(chosen)) if chosen == index => {
                port.store(builder, ty, inner, value)
            }
            Some(Step::Constant(_)) => {}
            Some(step) => {
                let (chosen, index) = (step.uint(builder), builder.uint(index));
                let is_chosen = builder.binary(BinaryOp::Equal, chosen, index);
                builder.when(is_chosen, |builder| port.store(builder, ty, inner, value));
            }
        }
    }
}

fn store_whole(builder: &mut Builder, variable: VariableId, target: Target, value: Value) {
    let mut place = root(builder, variable, target.vertex);
    for step in target.path {
        // A built-in scalar may have been declared as a vector of one.
        if builder.module.types.member_count(builder.ty(place)).is_some() {
            place = step.place(builder, place);
        }
    }
    let value = values::reshape(builder, value, builder.ty(place));
    builder.store(place, value);
}

/// A position, or the component of it that `path` names, with `y` negated.
fn flipped(builder: &mut Builder, value: Value, path: &[Step]) -> Value {
    let ty = builder.ty(value);
    let negate =
        |builder: &mut Builder, y| builder.inst(Op::Unary(UnaryOp::Negate), builder.ty(y), &[y]);
    match path.last() {
        None => {
            let y = values::member(builder, value, 1);
            let y = negate(builder, y);
            builder.inst(Op::Insert(1), ty, &[value, y])
        }
        Some(Step::Constant(1)) => negate(builder, value),
        Some(Step::Constant(_)) => value,
        Some(step) => {
            let (component, y) = (step.uint(builder), builder.uint(1));
            let is_y = builder.binary(BinaryOp::Equal, component, y);
            let negated = negate(builder, value);
            builder.inst(Op::Select, ty, &[is_y, negated, value])
        }
    }
}
