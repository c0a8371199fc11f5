//! Mesh and amplification shaders, for `SPV_EXT_mesh_shader` and `SPV_NV_mesh_shader`.

use hlslc_hir::{AttributeKind, Direction, Modifiers, Scalar, Type, TypeId};
use hlslc_ir::Variable;
use hlslc_options::Options;
use spirv::{BuiltIn, ExecutionMode as Mode, StorageClass};

use super::attributes::choice;
use super::plan::{Parameter, Passing, Points};
use super::{Built, Entry, nv_payload};
use crate::port::{Bundle, Port};
use crate::signature::{Item, Point};
use crate::{Fallible, codes};

/// The most vertices or primitives of a mesh. Devices take 256 to 1024.
const MAX_MESH_OUTPUTS: u32 = 4096;

/// A topology's mode, its number of corners, and the built-in of its indices.
type Topology = (Mode, u8, BuiltIn);

const TOPOLOGIES: [(&str, Topology); 3] = [
    ("point", (Mode::OutputPoints, 1, BuiltIn::PrimitivePointIndicesEXT)),
    ("line", (Mode::OutputLinesEXT, 2, BuiltIn::PrimitiveLineIndicesEXT)),
    ("triangle", (Mode::OutputTrianglesEXT, 3, BuiltIn::PrimitiveTriangleIndicesEXT)),
];

pub fn is_nv_mesh(options: &Options) -> bool {
    !options.allows_extension("SPV_EXT_mesh_shader")
}

pub(super) fn amplification(mut entry: Entry) -> Built {
    entry.attempt(Entry::group_size);
    entry.wrap_ordinary(Point::AMPLIFICATION_IN, Point::NOWHERE)
}

pub(super) fn mesh(mut entry: Entry) -> Built {
    entry.attempt(Entry::group_size);
    let topology =
        entry.attempt(|it| choice(it.required(AttributeKind::OutputTopology)?, &TOPOLOGIES));
    let mut mesh =
        Mesh { topology, vertices: None, indices: None, primitives: None, has_payload: false };
    let points = Points::new(Point::MESH_IN, Point::NOWHERE);
    let plan = entry.plan(entry.function, points, |entry, parameter| mesh.pass(entry, parameter));

    let (parameters, span) = (entry.parameters(entry.function), entry.function.span);
    for (modifier, word) in [(Modifiers::VERTICES, "vertices"), (Modifiers::INDICES, "indices")] {
        if !parameters.iter().any(|parameter| parameter.has(modifier)) {
            entry.report(&codes::SIGNATURE, span, format!("a mesh shader needs `out {word}`"));
        }
    }
    if mesh.primitives.zip(mesh.indices).is_some_and(|(primitives, indices)| primitives != indices)
    {
        entry.report(
            &codes::SIGNATURE,
            span,
            "`primitives` and `indices` must have the same length",
        );
    }
    if let (Some((mode, ..)), Some(vertices), Some(indices)) =
        (topology, mesh.vertices, mesh.indices)
    {
        entry.mode(mode, &[]);
        entry.mode(Mode::OutputVertices, &[vertices]);
        entry.mode(Mode::OutputPrimitivesEXT, &[indices]);
    }
    entry.wrap_call(plan)
}

/// The special parameters that have been seen, with their lengths.
struct Mesh {
    topology: Option<Topology>,
    vertices: Option<u32>,
    indices: Option<u32>,
    primitives: Option<u32>,
    has_payload: bool,
}

impl Mesh {
    fn pass(&mut self, entry: &mut Entry, parameter: Parameter) -> Fallible<Option<Passing>> {
        let (word, seen, point) = if parameter.has(Modifiers::VERTICES) {
            ("vertices", &mut self.vertices, Some(Point::MESH_VERTEX_OUT))
        } else if parameter.has(Modifiers::PRIMITIVES) {
            ("primitives", &mut self.primitives, Some(Point::MESH_PRIMITIVE_OUT))
        } else if parameter.has(Modifiers::INDICES) {
            ("indices", &mut self.indices, None)
        } else if parameter.has(Modifiers::PAYLOAD) {
            return self.payload(entry, parameter).map(Some);
        } else {
            return Ok(None);
        };
        if parameter.direction != Direction::Out {
            return parameter.refuse(format!("`{word}` must be an `out` parameter"));
        }
        let Type::Array(ty, Some(length @ 1..=MAX_MESH_OUTPUTS)) =
            entry.module.types.get(parameter.item.ty)
        else {
            return parameter.refuse(format!(
                "`{word}` must be an array of at most {MAX_MESH_OUTPUTS} elements"
            ));
        };
        if seen.replace(length).is_some() {
            return parameter.refuse(format!("only one parameter can be `{word}`"));
        }
        let outputs = match point {
            Some(_) if entry.module.types.as_struct(ty).is_none() => {
                return parameter.refuse(format!("`{word}` must be an array of structs"));
            }
            Some(point) => entry.add(Item { ty, ..parameter.item }, point, Some(length)),
            None => {
                let port = self.indices(entry, parameter, ty, length)?;
                entry.signature.add_bundle(Bundle { port, ty, vertices: Some(length) })
            }
        };
        Ok(Some(entry.placeholder(parameter, outputs)))
    }

    fn indices(
        &self,
        entry: &mut Entry,
        parameter: Parameter,
        ty: TypeId,
        length: u32,
    ) -> Fallible<Port> {
        // Without a topology, which has been reported, the indices cannot be judged.
        let Some((_, corners, built_in)) = self.topology else {
            entry.lacks_argument = true;
            return Ok(Port::Zero);
        };
        let (types, wanted) = (&entry.module.types, TypeId::lanes(Scalar::U32, corners));
        if types.value_type(ty) != wanted {
            let name = types.name(wanted);
            return parameter.refuse(format!("this topology's `indices` are an array of `{name}`"));
        }
        let is_nv = is_nv_mesh(entry.interface.options);
        let (built_in, ty) = if is_nv {
            (
                BuiltIn::PrimitiveIndicesNV,
                types.array(TypeId::UINT, Some(length * u32::from(corners))),
            )
        } else {
            (built_in, types.array(wanted, Some(length)))
        };
        let variable = entry.module.built_in(built_in as u32, StorageClass::Output, ty);
        entry.interface.decorate(entry.module, variable, parameter.item.annotations)?;
        entry.variables.push(variable);
        Ok(if is_nv { Port::Flattened(variable) } else { Port::Whole(variable) })
    }

    fn payload(&mut self, entry: &mut Entry, parameter: Parameter) -> Fallible<Passing> {
        let Item { name, ty, span, .. } = parameter.item;
        if parameter.direction != Direction::In {
            return parameter.refuse("`payload` must be an `in` parameter");
        }
        if std::mem::replace(&mut self.has_payload, true) {
            return parameter.refuse("only one parameter can be `payload`");
        }
        if entry.module.types.as_struct(ty).is_none() || entry.module.types.contains_resource(ty) {
            return parameter.refuse("`payload` must be a struct without resources");
        }
        let (options, first) = (entry.interface.options, entry.module.variables.len());
        let port = if is_nv_mesh(options) {
            nv_payload(entry.module, ty, span, StorageClass::Input, &mut entry.variables)?
        } else {
            let name = entry.interface.symbols.name(name).to_owned();
            let class = StorageClass::TaskPayloadWorkgroupEXT;
            Port::Whole(entry.module.variables.push(Variable::new(name, ty, span, class)))
        };
        for variable in entry.module.variables.keys().skip(first) {
            entry.interface.decorate(entry.module, variable, parameter.item.annotations)?;
        }
        Ok(Passing::Value(entry.signature.add_bundle(Bundle { port, ty, vertices: None })))
    }
}
