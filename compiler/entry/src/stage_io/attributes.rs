//! `GetAttributeAtVertex` and `EvaluateAttribute*`.
//!
//! HLSL gives them a value, and SPIR-V a variable. So the value is followed back to its loads, and
//! built again from other ones.

use hlslc_hir::{Scalar, Shape};
use hlslc_interface::values::Step;
use hlslc_interface::{Fallible, PendingEntry, codes, error};
use hlslc_ir::{
    Builder, Decoration, InterpolateOp, Item, Module, Op, StageOp, Value, Values, VariableId,
};
use rustc_hash::FxHashMap;
use spirv::StorageClass;

/// Gives inputs a value for each vertex, and returns those. As in DXC, one `GetAttributeAtVertex`
/// does so to all that are `nointerpolation`.
pub(super) fn make_per_vertex<'a>(
    module: &mut Module,
    entry: &'a PendingEntry,
) -> &'a [VariableId] {
    let per_vertex = if entry.reads_vertices { &entry.constant_inputs[..] } else { &[] };
    for &id in per_vertex {
        let variable = &mut module.variables[id];
        variable.ty = module.types.array(variable.ty, Some(3));
        variable.decorations.push(Decoration::new(spirv::Decoration::PerVertexKHR, &[]));
    }
    per_vertex
}

/// Gives an instruction that reads inputs its final form. What that needs is appended.
pub(super) fn resolve(builder: &mut Builder, per_vertex: &[VariableId], value: Value) -> Fallible {
    let (inst, first_new) = (&builder.function[value], builder.function.values.next_key());
    let new = match inst.op {
        // A plain use reads the first vertex.
        Op::Variable(id) if per_vertex.contains(&id) => {
            let array = builder.variable(id);
            builder.member(array, 0)
        }
        Op::Stage(op @ (StageOp::AtVertex | StageOp::Interpolate(_))) => {
            let (input, argument) = (inst.operands[0], inst.operands.get(1).copied());
            let done = FxHashMap::default();
            Evaluation { per_vertex, op, argument, done }.value(builder, input)?
        }
        _ => return Ok(()),
    };
    // `value` takes the place of `new`, or else copies it, so that no use has to change.
    let function = &mut *builder.function;
    let is_new = |item: &mut Item| new >= first_new && *item == Item::Inst(new);
    if function[builder.block].items.pop_if(is_new).is_some() {
        function[value] = function[new].clone();
    } else {
        function[value].op = Op::Copy;
        function[value].operands = Values::from_slice(&[new]);
    }
    Ok(())
}

struct Evaluation<'a> {
    per_vertex: &'a [VariableId],
    op: StageOp,
    /// The vertex, sample or offset.
    argument: Option<Value>,
    done: FxHashMap<Value, Value>,
}

impl Evaluation<'_> {
    fn value(&mut self, builder: &mut Builder, value: Value) -> Fallible<Value> {
        if let Some(&known) = self.done.get(&value) {
            return Ok(known);
        }
        let (op, ty) = (builder.function[value].op, builder.ty(value));
        let mut operands = builder.function[value].operands.clone();
        let result = match op {
            Op::Load => self.load(builder, operands[0])?,
            Op::Construct | Op::Extract(_) | Op::Insert(_) | Op::Shuffle(_) | Op::ExtractAt => {
                let parts = if op == Op::ExtractAt { 1 } else { operands.len() };
                for part in &mut operands[..parts] {
                    *part = self.value(builder, *part)?;
                }
                builder.inst(op, ty, &operands)
            }
            // A `bool` arrives as a `uint`.
            Op::Convert if ty.component() == Some(Scalar::Bool) && self.op == StageOp::AtVertex => {
                let word = self.value(builder, operands[0])?;
                builder.inst(op, ty, &[word])
            }
            _ => return not_an_input(builder),
        };
        self.done.insert(value, result);
        Ok(result)
    }

    fn load(&self, builder: &mut Builder, place: Value) -> Fallible<Value> {
        let root = builder.function.root(place);
        let Op::Variable(id) = builder.function[root].op else { return not_an_input(builder) };
        let variable = &builder.module.variables[id];
        let is_per_vertex = self.per_vertex.contains(&id);
        let is_flat = is_per_vertex || variable.decoration(spirv::Decoration::Flat).is_some();
        match (self.op, self.argument) {
            _ if variable.class != StorageClass::Input => not_an_input(builder),
            (StageOp::Interpolate(_), _) if is_flat => Ok(builder.load(place)),
            (StageOp::Interpolate(op), _) => self.interpolate(builder, op, place),
            (_, Some(vertex)) if is_per_vertex => {
                let place = at_vertex(builder, place, Step::of(builder, vertex));
                Ok(builder.load(place))
            }
            _ => {
                let message = "`GetAttributeAtVertex` needs an input that is `nointerpolation`";
                error(&codes::NOT_AN_INPUT, builder.origin.span, message)
            }
        }
    }

    fn interpolate(
        &self,
        builder: &mut Builder,
        op: InterpolateOp,
        place: Value,
    ) -> Fallible<Value> {
        let ty = builder.module.types.value_type(builder.ty(place));
        if !matches!(ty.shape(), Some(Shape::Scalar | Shape::Vector(_))) {
            let rows =
                (0..builder.module.types.member_count(ty).unwrap_or_default()).map(|index| {
                    let row = builder.member(place, index);
                    self.interpolate(builder, op, row)
                });
            let rows = rows.collect::<Fallible<Values>>()?;
            return Ok(builder.inst(Op::Construct, ty, &rows));
        }
        if ty.component() != Some(Scalar::F32) {
            return error(
                &codes::NOT_AN_INPUT,
                builder.origin.span,
                "Vulkan can interpolate only 32-bit floats anew",
            );
        }
        let operands: Values = [place].into_iter().chain(self.argument).collect();
        Ok(builder.inst(Op::Interpolate(op), ty, &operands))
    }
}

/// A place in the first vertex of an input, moved to another vertex.
fn at_vertex(builder: &mut Builder, place: Value, vertex: Step) -> Value {
    let (op, mut operands) = (builder.function[place].op, builder.function[place].operands.clone());
    if matches!(builder.function[operands[0]].op, Op::Variable(_)) {
        return vertex.place(builder, operands[0]);
    }
    operands[0] = at_vertex(builder, operands[0], vertex);
    builder.inst(op, builder.ty(place), &operands)
}

fn not_an_input<T>(builder: &Builder) -> Fallible<T> {
    let message = "an attribute can only be evaluated on a value that comes straight from an input";
    error(&codes::NOT_AN_INPUT, builder.origin.span, message)
}
