//! Hull and domain shaders.
//!
//! A hull shader's wrapper calls the main function for its control point and waits for all the
//! others. Then the first invocation alone calls the patch-constant function.

use hlslc_hir::{AttributeKind, BinaryOp, Direction, Object, ObjectKind, TypeId};
use hlslc_ir::{Builder, Op, SystemOp};
use spirv::{BuiltIn, ExecutionMode as Mode, MemorySemantics, Scope};

use super::attributes::{choice, count};
use super::plan::{Parameter, Passing, Points};
use super::{Built, Entry};
use crate::signature::{Handle, Item, Point};
use crate::values::{self, Step};
use crate::{Fallible, codes, error, patch_constant_function};

const MAX_CONTROL_POINTS: u32 = 32;

const DOMAINS: [(&str, Mode); 3] =
    [("tri", Mode::Triangles), ("quad", Mode::Quads), ("isoline", Mode::Isolines)];

/// Vulkan has nothing like `pow2`.
const PARTITIONINGS: [(&str, Mode); 3] = [
    ("integer", Mode::SpacingEqual),
    ("fractional_even", Mode::SpacingFractionalEven),
    ("fractional_odd", Mode::SpacingFractionalOdd),
];

const TOPOLOGIES: [(&str, Option<Mode>); 4] = [
    ("point", Some(Mode::PointMode)),
    ("line", None),
    ("triangle_cw", Some(Mode::VertexOrderCw)),
    ("triangle_ccw", Some(Mode::VertexOrderCcw)),
];

pub(super) fn domain(mut entry: Entry) -> Built {
    optional_mode(&mut entry, AttributeKind::Domain, &DOMAINS);
    let points = Points::new(Point::DOMAIN_IN, Point::DOMAIN_OUT);
    let plan = entry.plan(entry.function, points, |entry, parameter| {
        let Some(patch) = patch(entry, parameter)? else { return Ok(None) };
        Ok(Some(Passing::Value(add_patch(entry, parameter, patch, Point::DOMAIN_VERTEX_IN))))
    });
    entry.wrap_call(plan)
}

pub(super) fn hull(mut entry: Entry) -> Built {
    let patch_function = entry.attempt(|entry| {
        let named = entry.required(AttributeKind::PatchConstantFunc)?;
        match patch_constant_function(entry.function).zip(entry.callees.patch_constant) {
            Some(found) => Ok(found),
            None => error(
                &codes::ATTRIBUTE_VALUE,
                named.span,
                "no patch-constant function has this name",
            ),
        }
    });
    let vertices = hull_modes(&mut entry);

    let mut patches = Patches::default();
    let points = Points { input: Point::HULL_IN, output: Point::HULL_VERTEX_OUT, vertices };
    let main =
        entry.plan(entry.function, points, |entry, parameter| patches.pass(entry, parameter));
    let Some((source, patch_callee)) = patch_function else { return entry.wrap(|_, _| Ok(())) };
    patches.output = main.result.map(|handle| (entry.function.result, vertices, handle));
    patches.is_shared = true;
    let points = Points::new(Point::PATCH_IN, Point::PATCH_OUT);
    let source = &entry.interface.program[source];
    let constants = entry.plan(source, points, |entry, parameter| patches.pass(entry, parameter));
    entry.lacks_argument |= vertices.is_none();

    let (callee, span) = (entry.callees.function, entry.function.span);
    let has_memory_model = entry.interface.options.vulkan_memory_model;
    entry.wrap(|builder, declaration| {
        let is_id = |&&id: &&_| {
            builder.module.variables[id].built_in() == Some(BuiltIn::InvocationId as u32)
        };
        let Some(&id) = declaration.variables.iter().find(is_id) else {
            return error(
                &codes::SIGNATURE,
                span,
                "a hull shader needs an `SV_OutputControlPointID` input",
            );
        };
        let id = builder.variable(id);
        let id = builder.load(id);
        let id = values::reshape(builder, id, TypeId::UINT);
        main.call(builder, declaration, callee, Some(Step::Dynamic(id)));
        output_barrier(builder, has_memory_model);
        let zero = builder.uint(0);
        let is_first = builder.binary(BinaryOp::Equal, id, zero);
        builder.when(is_first, |builder| constants.call(builder, declaration, patch_callee, None));
        Ok(())
    })
}

/// States a hull shader's modes, and gives its number of control points.
fn hull_modes(entry: &mut Entry) -> Option<u32> {
    let topology =
        entry.attempt(|it| choice(it.required(AttributeKind::OutputTopology)?, &TOPOLOGIES));
    let vertices = entry
        .attempt(|it| count(it.required(AttributeKind::OutputControlPoints)?, MAX_CONTROL_POINTS));
    optional_mode(entry, AttributeKind::Domain, &DOMAINS);
    optional_mode(entry, AttributeKind::Partitioning, &PARTITIONINGS);
    if let Some(mode) = topology.flatten() {
        entry.mode(mode, &[]);
    }
    entry.mode(Mode::OutputVertices, vertices.as_slice());
    vertices
}

fn optional_mode(entry: &mut Entry, kind: AttributeKind, choices: &[(&str, Mode)]) {
    if let Some(attribute) = entry.attribute(kind)
        && let Some(mode) = entry.attempt(|_| choice(attribute, choices))
    {
        entry.mode(mode, &[]);
    }
}

/// Under the Vulkan memory model, a barrier orders outputs only if it says so.
fn output_barrier(builder: &mut Builder, has_memory_model: bool) {
    let outputs = MemorySemantics::OUTPUT_MEMORY | MemorySemantics::ACQUIRE_RELEASE;
    let (scope, semantics) =
        if has_memory_model { (Scope::Workgroup, outputs.bits()) } else { (Scope::Invocation, 0) };
    let operands =
        [Scope::Workgroup as u32, scope as u32, semantics].map(|operand| builder.uint(operand));
    builder.inst(Op::System(SystemOp::ControlBarrier), TypeId::VOID, &operands);
}

/// The parameter's type, if it is a patch.
fn patch(entry: &Entry, parameter: Parameter) -> Fallible<Option<Object>> {
    let object = entry.module.types.as_object(parameter.item.ty);
    match object.filter(|object| object.kind.is_patch()) {
        Some(patch) if !(1..=MAX_CONTROL_POINTS).contains(&patch.count) => {
            parameter.refuse(format!("a patch has from 1 to {MAX_CONTROL_POINTS} control points"))
        }
        Some(_) if parameter.direction != Direction::In => {
            parameter.refuse("a patch must be an `in` parameter")
        }
        patch => Ok(patch),
    }
}

fn add_patch(entry: &mut Entry, parameter: Parameter, patch: Object, point: Point) -> Handle {
    entry.add(Item { ty: patch.element, ..parameter.item }, point, Some(patch.count))
}

/// The control points that a hull shader's two functions share: their type, number and variables.
/// The number is unknown if its attribute has an error.
#[derive(Default)]
struct Patches {
    input: Option<(TypeId, Option<u32>, Handle)>,
    output: Option<(TypeId, Option<u32>, Handle)>,
    /// Whether the main function has been planned.
    is_shared: bool,
}

impl Patches {
    fn pass(&mut self, entry: &mut Entry, parameter: Parameter) -> Fallible<Option<Passing>> {
        let Some(patch) = patch(entry, parameter)? else { return Ok(None) };
        let is_input = patch.kind == ObjectKind::InputPatch;
        let types = &entry.module.types;
        let handle = match if is_input { self.input } else { self.output } {
            Some((ty, count, handle)) if self.is_shared => {
                let count = count.unwrap_or(patch.count);
                if (types.value_type(ty), count) != (types.value_type(patch.element), patch.count) {
                    let name = types.name(ty);
                    return parameter
                        .refuse(format!("the hull shader's patch is {count} of `{name}`"));
                }
                handle
            }
            _ if is_input => {
                let handle = add_patch(entry, parameter, patch, Point::HULL_VERTEX_IN);
                self.input.get_or_insert((patch.element, Some(patch.count), handle));
                handle
            }
            _ => {
                return parameter.refuse(
                    "only a patch-constant function can take what its hull shader returns",
                );
            }
        };
        Ok(Some(Passing::Value(handle)))
    }
}
