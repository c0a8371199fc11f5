//! What the code of one entry point touches.

use std::ops::RangeInclusive;

use hlslc_hir::{Heap, Scalar, TypeId};
use hlslc_ir::{
    AtomicOp, Function, FunctionId, Inst, Instruction, Module, Op, ResourceId, Value, VariableId,
};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

const WAVE_OPCODES: RangeInclusive<u32> =
    spirv::Op::GroupNonUniformElect as u32..=spirv::Op::GroupNonUniformQuadSwap as u32;

type Set<T> = IndexSet<T, FxBuildHasher>;

/// The name of a device feature, and of its extension.
type Feature = (&'static str, &'static str);

#[derive(Default)]
pub(super) struct Usage {
    pub(super) resources: Set<ResourceId>,
    pub(super) variables: Set<VariableId>,
    /// The type of each resource that is taken from a heap.
    pub(super) from_heaps: Set<(Heap, TypeId)>,
    /// The types that are accessed through a pointer.
    pub(super) pointees: Set<TypeId>,
    /// The types that are accessed in a byte buffer.
    pub(super) in_bytes: Set<TypeId>,
    pub(super) atomics: Set<(Memory, Scalar, AtomicOp)>,
    pub(super) writes_pointee: bool,
    /// The device features that its instructions need beyond those of their capabilities.
    pub(super) features: Set<Feature>,
}

/// The kinds of memory for which Vulkan has separate atomic features.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Memory {
    Buffer,
    Shared,
    Image,
}

impl Usage {
    pub(super) fn of(module: &Module, root: FunctionId) -> Usage {
        let mut usage = Usage::default();
        let mut functions = Set::from_iter([root]);
        let mut done = 0;
        while let Some(&id) = functions.get_index(done) {
            done += 1;
            let function = &module.functions[id];
            for value in function.live_blocks().into_iter().flat_map(|it| function.insts_in(it)) {
                usage.add(module, function, value, &mut functions);
            }
        }
        usage
    }

    fn add(
        &mut self,
        module: &Module,
        function: &Function,
        value: Value,
        callees: &mut Set<FunctionId>,
    ) {
        let inst = &function[value];
        match inst.op {
            Op::Call(callee) => _ = callees.insert(callee),
            Op::Resource(resource) => _ = self.resources.insert(resource),
            Op::Variable(variable) => _ = self.variables.insert(variable),
            Op::FromHeap { heap, .. } => _ = self.from_heaps.insert((heap, inst.ty)),
            Op::Pointee { .. } => _ = self.pointees.insert(inst.ty),
            Op::Bytes => _ = self.in_bytes.insert(inst.ty),
            Op::Store | Op::Atomic(_) => {
                let root = function[function.root(inst.operands[0])].op;
                self.writes_pointee |= matches!(root, Op::Pointee { .. });
                if let (Op::Atomic(op), Some(scalar)) = (inst.op, inst.ty.as_scalar()) {
                    let memory = match root {
                        Op::Texel => Memory::Image,
                        Op::Variable(_) => Memory::Shared,
                        _ => Memory::Buffer,
                    };
                    self.atomics.insert((memory, scalar.stored(), op));
                }
            }
            Op::Core(opcode, _) => self.features.extend(feature(opcode as u32, function, inst)),
            Op::Instruction(id) => {
                if let Instruction { opcode, set: None, .. } = *module.instruction(id) {
                    self.features.extend(feature(opcode, function, inst));
                }
            }
            _ => {}
        }
    }
}

/// The feature that the operands of a core instruction call for.
fn feature(opcode: u32, function: &Function, inst: &Inst) -> Option<Feature> {
    let mut operands = inst.operands.iter().map(|&operand| &function[operand]);
    if opcode == spirv::Op::ReadClockKHR as u32 {
        let scope = operands.next()?.op;
        let is_device = matches!(scope, Op::Number(it) if it.bits() == spirv::Scope::Device as u64);
        return Some((
            if is_device { "shaderDeviceClock" } else { "shaderSubgroupClock" },
            "VK_KHR_shader_clock",
        ));
    }
    let is_wave =
        WAVE_OPCODES.contains(&opcode) || opcode == spirv::Op::GroupNonUniformPartitionEXT as u32;
    let is_extended = |scalar: Scalar| {
        matches!(
            scalar.stored(),
            Scalar::I16 | Scalar::U16 | Scalar::F16 | Scalar::I64 | Scalar::U64
        )
    };
    let mut scalars = operands.filter_map(|operand| operand.ty.component());
    (is_wave && scalars.any(is_extended))
        .then_some(("shaderSubgroupExtendedTypes", "VK_KHR_shader_subgroup_extended_types"))
}
