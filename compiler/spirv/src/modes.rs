//! The execution modes that follow from what an entry point's code does.

use cranelift_entity::EntitySet;
use hlslc_hir::Access;
use hlslc_ir::{EntryPoint, Function, Inst, Module, Op, Operand};
use hlslc_options::Options;
use spirv::{BuiltIn, ExecutionMode, ExecutionModel};

use crate::decorations::built_in;
use crate::stage::Restricted;

/// Adds the modes for derivatives outside pixel shaders and for rasterizer-ordered views.
///
/// DXC declares them even for code that it then optimizes away, so this runs before the mid-end.
pub fn add_implied_modes(module: &mut Module, options: &Options) {
    for index in 0..module.entry_points.len() {
        let entry = &module.entry_points[index];
        let mode = match entry.model {
            ExecutionModel::Fragment => interlock_mode(module, entry),
            ExecutionModel::GLCompute | ExecutionModel::MeshEXT | ExecutionModel::TaskEXT => {
                derivative_mode(module, entry, options)
            }
            _ => None,
        };
        if let Some(mode) = mode {
            let mode = hlslc_ir::ExecutionMode { mode: mode as u32, operands: Default::default() };
            module.entry_points[index].modes.push(mode);
        }
    }
}

pub(crate) fn has_derivative_groups(entry: &EntryPoint) -> bool {
    has_any(
        entry,
        &[ExecutionMode::DerivativeGroupQuadsKHR, ExecutionMode::DerivativeGroupLinearKHR],
    )
}

pub(crate) fn has_interlock(entry: &EntryPoint) -> bool {
    use ExecutionMode::*;
    let ordered =
        [PixelInterlockOrderedEXT, SampleInterlockOrderedEXT, ShadingRateInterlockOrderedEXT];
    let unordered =
        [PixelInterlockUnorderedEXT, SampleInterlockUnorderedEXT, ShadingRateInterlockUnorderedEXT];
    has_any(entry, &ordered) || has_any(entry, &unordered)
}

fn has_any(entry: &EntryPoint, modes: &[ExecutionMode]) -> bool {
    entry.modes.iter().any(|found| modes.iter().any(|&mode| found.mode == mode as u32))
}

fn derivative_mode(
    module: &Module,
    entry: &EntryPoint,
    options: &Options,
) -> Option<ExecutionMode> {
    let mode = match group_size(module, entry)? {
        _ if has_derivative_groups(entry) => return None,
        [x, 1, 1] if x % 4 == 0 => ExecutionMode::DerivativeGroupLinearKHR,
        [x, y, _] if x % 2 == 0 && y % 2 == 0 => ExecutionMode::DerivativeGroupQuadsKHR,
        _ => return None,
    };
    // Quad operations are legal without the mode, which only settles which threads form a quad.
    let counts_quads = options.allows_extension("SPV_KHR_compute_shader_derivatives")
        || options.allows_extension("SPV_NV_compute_shader_derivatives");
    let needs_groups = |_: &Function, inst: &Inst| match opcode(module, inst.op) {
        Some(
            spirv::Op::GroupNonUniformQuadBroadcast
            | spirv::Op::GroupNonUniformQuadSwap
            | spirv::Op::GroupNonUniformQuadAnyKHR
            | spirv::Op::GroupNonUniformQuadAllKHR,
        ) => counts_quads,
        other => other.and_then(Restricted::of) == Some(Restricted::Derivative),
    };
    reaches(module, entry, needs_groups).then_some(mode)
}

fn group_size(module: &Module, entry: &EntryPoint) -> Option<[u64; 3]> {
    let sizes = [ExecutionMode::LocalSize as u32, ExecutionMode::LocalSizeId as u32];
    let mode = entry.modes.iter().find(|found| sizes.contains(&found.mode))?;
    let size = |index: usize| match *mode.operands.get(index)? {
        Operand::Literal(size) => Some(size.into()),
        Operand::Constant(size) => Some(size.bits()),
        Operand::Specialization(which) => Some(module.specializations[which].default.bits()),
        Operand::Text(_) => None,
    };
    Some([size(0)?, size(1)?, size(2)?])
}

fn interlock_mode(module: &Module, entry: &EntryPoint) -> Option<ExecutionMode> {
    let uses_a_view = |function: &Function, inst: &Inst| {
        matches!(inst.op, Op::Contents | Op::Bytes | Op::Texel | Op::Counter | Op::Image(_))
            && is_ordered_view(module, &function[inst.operands[0]])
    };
    if has_interlock(entry) || !reaches(module, entry, uses_a_view) {
        return None;
    }
    let reads = |wanted: BuiltIn| {
        module.variables.values().any(|variable| built_in(variable) == Some(wanted))
    };
    Some(if reads(BuiltIn::SampleId) {
        ExecutionMode::SampleInterlockOrderedEXT
    } else if reads(BuiltIn::ShadingRateKHR) {
        ExecutionMode::ShadingRateInterlockOrderedEXT
    } else {
        ExecutionMode::PixelInterlockOrderedEXT
    })
}

pub(crate) fn is_ordered_view(module: &Module, inst: &Inst) -> bool {
    let object = module.types.as_object(inst.ty);
    object.is_some_and(|object| object.kind.access() == Access::RasterizerOrdered)
}

fn opcode(module: &Module, op: Op) -> Option<spirv::Op> {
    match op {
        Op::Core(opcode, _) => Some(opcode),
        Op::Image(image) => Some(image.opcode),
        Op::Instruction(id) if module.instruction(id).set.is_none() => {
            spirv::Op::from_u32(module.instruction(id).opcode)
        }
        _ => None,
    }
}

/// Whether `test` holds for any instruction of the entry point or of what it calls.
fn reaches(module: &Module, entry: &EntryPoint, test: impl Fn(&Function, &Inst) -> bool) -> bool {
    let mut seen = EntitySet::new();
    let mut pending = vec![entry.function];
    while let Some(next) = pending.pop() {
        let function = &module.functions[next];
        for inst in function.values.values() {
            match inst.op {
                Op::Call(callee) if seen.insert(callee) => pending.push(callee),
                _ if test(function, inst) => return true,
                _ => {}
            }
        }
    }
    false
}
