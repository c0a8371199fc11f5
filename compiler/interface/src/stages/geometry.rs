//! Geometry shaders. As in DXC, all streams of one shader feed the rasterizer's single stream.

use hlslc_hir::{AttributeKind, Direction, Modifiers, Object, ObjectKind, Topology, Type};
use spirv::ExecutionMode as Mode;

use super::attributes::count;
use super::plan::{Parameter, Passing, Points};
use super::{Built, Entry};
use crate::signature::{Item, Point};
use crate::{Fallible, codes};

/// Only the device limits a shader's vertices and instances.
const MAX_COUNT: u32 = i32::MAX as u32;

/// The most vertices of any input primitive.
const MAX_CORNERS: u32 = 6;

/// The input primitives, and how many vertices each has. DXC takes longer arrays too.
const PRIMITIVES: [(Modifiers, Mode, u32); 5] = [
    (Modifiers::POINT, Mode::InputPoints, 1),
    (Modifiers::LINE, Mode::InputLines, 2),
    (Modifiers::TRIANGLE, Mode::Triangles, 3),
    (Modifiers::LINEADJ, Mode::InputLinesAdjacency, 4),
    (Modifiers::TRIANGLEADJ, Mode::InputTrianglesAdjacency, 6),
];

pub(super) fn geometry(mut entry: Entry) -> Built {
    let vertices =
        entry.attempt(|it| count(it.required(AttributeKind::MaxVertexCount)?, MAX_COUNT));
    entry.mode(Mode::OutputVertices, vertices.as_slice());
    let instances = entry.attribute(AttributeKind::Instance);
    let instances = instances.and_then(|attribute| entry.attempt(|_| count(attribute, MAX_COUNT)));
    entry.mode(Mode::Invocations, &[instances.unwrap_or(1)]);

    let (mut input, mut output) = (None, None);
    let points = Points::new(Point::GEOMETRY_IN, Point::NOWHERE);
    let plan = entry.plan(entry.function, points, |entry, parameter| {
        match entry.module.types.as_object(parameter.item.ty) {
            Some(Object { kind: ObjectKind::Stream(topology), element, .. }) => {
                agree(&mut output, output_mode(topology), parameter, "output")?;
                if parameter.direction != Direction::InOut {
                    return parameter.refuse("a stream must be an `inout` parameter");
                }
                let outputs =
                    entry.add(Item { ty: element, ..parameter.item }, Point::GEOMETRY_OUT, None);
                Ok(Some(entry.placeholder(parameter, outputs)))
            }
            _ => primitive(entry, parameter, &mut input),
        }
    });
    let primitives =
        [(input, "an input primitive, such as `triangle Vertex v[3]`"), (output, "a stream")];
    for (mode, noun) in primitives {
        match mode {
            Some(mode) => entry.mode(mode, &[]),
            None => {
                let message = format!("a geometry shader needs {noun}");
                entry.report(&codes::SIGNATURE, entry.function.span, message);
            }
        }
    }
    entry.wrap_call(plan)
}

fn output_mode(topology: Topology) -> Mode {
    match topology {
        Topology::Point => Mode::OutputPoints,
        Topology::Line => Mode::OutputLineStrip,
        Topology::Triangle => Mode::OutputTriangleStrip,
    }
}

fn agree(known: &mut Option<Mode>, mode: Mode, parameter: Parameter, direction: &str) -> Fallible {
    if *known.get_or_insert(mode) != mode {
        return parameter
            .refuse(format!("a geometry shader has only one kind of {direction} primitive"));
    }
    Ok(())
}

fn primitive(
    entry: &mut Entry,
    parameter: Parameter,
    known: &mut Option<Mode>,
) -> Fallible<Option<Passing>> {
    let Some((_, mode, vertices)) =
        PRIMITIVES.into_iter().find(|primitive| parameter.has(primitive.0))
    else {
        return Ok(None);
    };
    agree(known, mode, parameter, "input")?;
    match entry.module.types.get(parameter.item.ty) {
        Type::Array(ty, Some(length))
            if (vertices..=MAX_CORNERS).contains(&length)
                && parameter.direction == Direction::In =>
        {
            let inputs =
                entry.add(Item { ty, ..parameter.item }, Point::GEOMETRY_VERTEX_IN, Some(length));
            Ok(Some(Passing::Value(inputs)))
        }
        _ => parameter.refuse(format!("this primitive must be an `in` array of length {vertices}")),
    }
}
