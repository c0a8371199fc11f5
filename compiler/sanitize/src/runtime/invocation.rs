//! The built-ins that name an invocation of each stage.

use hlslc_hir::{Scalar, TypeId};
use hlslc_ir::{Builder, Decoration, Module, Op, Value, Variable, VariableId};
use hlslc_options::Stage;
use hlslc_source::Span;
use spirv::{BuiltIn, StorageClass};

const UINT3: TypeId = TypeId::vector(Scalar::U32, 3);

/// Each with its type, and the number of its components that count.
fn built_ins(stage: Stage) -> &'static [(BuiltIn, TypeId, u32)] {
    use BuiltIn::*;
    const FLOAT4: TypeId = TypeId::vector(Scalar::F32, 4);
    match stage {
        Stage::Compute | Stage::Mesh | Stage::Amplification => &[(GlobalInvocationId, UINT3, 3)],
        Stage::Vertex => &[(VertexIndex, TypeId::UINT, 1), (InstanceIndex, TypeId::UINT, 1)],
        Stage::Hull | Stage::Geometry => {
            &[(PrimitiveId, TypeId::UINT, 1), (InvocationId, TypeId::UINT, 1)]
        }
        Stage::Domain => &[(PrimitiveId, TypeId::UINT, 1)],
        Stage::Pixel => &[(FragCoord, FLOAT4, 2)],
        _ => &[(LaunchIdKHR, UINT3, 3)],
    }
}

/// The `uint`s that name the current invocation of an entry point.
pub fn words(builder: &mut Builder, entry: usize) -> Vec<Value> {
    let mut words = Vec::new();
    for &(built_in, ty, count) in built_ins(builder.module.entry_points[entry].stage) {
        let variable = input(builder.module, entry, built_in, ty);
        let place = builder.variable(variable);
        let value = builder.load(place);
        let value = builder.convert(value, Scalar::U32);
        match builder.ty(value).is_vector() {
            true => words.extend((0..count).map(|index| builder.extract(value, index))),
            false => words.push(value),
        }
    }
    words
}

/// An entry point may have each built-in only once, so one that it has is shared.
fn input(module: &mut Module, entry: usize, built_in: BuiltIn, ty: TypeId) -> VariableId {
    let mut declared = module.entry_points[entry].interface.iter().copied();
    let own = declared.find(|&id| is_input(&module.variables[id], built_in));
    own.unwrap_or_else(|| {
        let decorations = vec![Decoration::new(spirv::Decoration::BuiltIn, &[built_in as u32])];
        let plain = Variable::new(String::new(), ty, Span::NONE, StorageClass::Input);
        let id = module.variables.push(Variable { decorations, ..plain });
        module.entry_points[entry].interface.push(id);
        id
    })
}

fn is_input(variable: &Variable, built_in: BuiltIn) -> bool {
    variable.class == StorageClass::Input && variable.built_in() == Some(built_in as u32)
}

/// Lists in each entry point's interface those of these built-ins that its code uses. That code is
/// out of sight while it is being edited.
pub fn list_used(module: &mut Module) {
    for index in 0..module.entry_points.len() {
        let entry = &module.entry_points[index];
        let names_invocation = |id: VariableId| {
            built_ins(entry.stage).iter().any(|it| is_input(&module.variables[id], it.0))
        };
        let mut interface = entry.interface.clone();
        for (_, inst) in module.reachable_insts(entry.function) {
            if let Op::Variable(id) = inst.op
                && names_invocation(id)
                && !interface.contains(&id)
            {
                interface.push(id);
            }
        }
        module.entry_points[index].interface = interface;
    }
}
