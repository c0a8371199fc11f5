//! The execution modes that follow from what an entry point's code does.

use hlslc_ir::{
    EntryPoint, Function, FunctionId, Inst, Item, Module, Op, Traits, Value, post_order,
};
use hlslc_options::Options;
use spirv::{BuiltIn, ExecutionMode, ExecutionModel};

/// Adds the interlock mode of each pixel shader that accesses a rasterizer-ordered view before any
/// branch.
/// DXC declares it even if the value read is unused, so this runs before the mid-end.
pub fn add_unconditional_modes(module: &mut Module) {
    add_modes(module, |module, entry| interlock_mode(module, entry, leading_insts));
}

/// Adds the modes for the derivatives and the rasterizer-ordered views that the mid-end has left.
pub fn add_implied_modes(module: &mut Module, options: &Options) {
    add_modes(module, |module, entry| match entry.model {
        ExecutionModel::GLCompute | ExecutionModel::MeshEXT | ExecutionModel::TaskEXT => {
            derivative_mode(module, entry, options)
        }
        _ => interlock_mode(module, entry, all_insts),
    });
}

fn add_modes(module: &mut Module, needed: impl Fn(&Module, &EntryPoint) -> Option<ExecutionMode>) {
    let plain = |mode| hlslc_ir::ExecutionMode { mode: mode as u32, operands: Default::default() };
    for index in 0..module.entry_points.len() {
        let mode = needed(module, &module.entry_points[index]);
        module.entry_points[index].modes.extend(mode.map(plain));
    }
}

/// Lists the instructions of a function that count.
type Listing = fn(&Function) -> Vec<Value>;

fn all_insts(function: &Function) -> Vec<Value> {
    function.live_insts().collect()
}

/// Those that come before any branch or loop.
fn leading_insts(function: &Function) -> Vec<Value> {
    let inst = |item: &Item| if let Item::Inst(value) = *item { Some(value) } else { None };
    function[function.body].items.iter().map_while(inst).collect()
}

fn derivative_mode(
    module: &Module,
    entry: &EntryPoint,
    options: &Options,
) -> Option<ExecutionMode> {
    let mode = match module.group_size(entry)?.map(|(size, _)| size) {
        _ if entry.has_derivative_groups() => return None,
        [x, 1, 1] if x % 4 == 0 => ExecutionMode::DerivativeGroupLinearKHR,
        [x, y, _] if x % 2 == 0 && y % 2 == 0 => ExecutionMode::DerivativeGroupQuadsKHR,
        _ => return None,
    };
    // Quad operations are legal without the mode, which only decides which threads form a quad.
    let counts_quads = options.allows_extension("SPV_KHR_compute_shader_derivatives")
        || options.allows_extension("SPV_NV_compute_shader_derivatives");
    let needs_groups = |_: &Function, inst: &Inst| {
        let properties = module.properties(inst.op);
        properties.has(Traits::DERIVATIVES) || counts_quads && properties.has(Traits::QUAD)
    };
    reaches(module, entry, all_insts, needs_groups).then_some(mode)
}

fn interlock_mode(module: &Module, entry: &EntryPoint, listing: Listing) -> Option<ExecutionMode> {
    let uses_a_view = |function: &Function, inst: &Inst| {
        matches!(inst.op, Op::Contents | Op::Bytes | Op::Texel | Op::Counter | Op::Image(_))
            && module.is_ordered_view(function[inst.operands[0]].ty)
    };
    if entry.model != ExecutionModel::Fragment
        || entry.has_interlock()
        || !reaches(module, entry, listing, uses_a_view)
    {
        return None;
    }
    let reads = |wanted: BuiltIn| {
        module.variables.values().any(|variable| variable.built_in() == Some(wanted as u32))
    };
    Some(if reads(BuiltIn::SampleId) {
        ExecutionMode::SampleInterlockOrderedEXT
    } else if reads(BuiltIn::ShadingRateKHR) {
        ExecutionMode::ShadingRateInterlockOrderedEXT
    } else {
        ExecutionMode::PixelInterlockOrderedEXT
    })
}

/// Whether `test` holds for any listed instruction of the entry point or of what it calls.
fn reaches(
    module: &Module,
    entry: &EntryPoint,
    listing: Listing,
    test: impl Fn(&Function, &Inst) -> bool,
) -> bool {
    let callees = |id: FunctionId| {
        let function = &module.functions[id];
        listing(function).into_iter().filter_map(|value| function[value].callee())
    };
    let reached = post_order([entry.function], &mut <_>::default(), callees);
    let mut functions = reached.into_iter().map(|id| &module.functions[id]);
    functions.any(|it| listing(it).into_iter().any(|value| test(it, &it[value])))
}
