//! Prepares a lowered module for analysis.
//!
//! The optimizer treats an unset variable as any value that suits it, folds an index that is out of
//! bounds to nothing, and merges equal instructions. Probes are instructions that it knows nothing
//! of, so they survive with their operands and their places in the source. Only [`Probe::Unset`] has
//! a result, so the others keep nothing from folding.

use cranelift_entity::SecondaryMap;
use hlslc_hir::{LoopHint, Type, TypeId};
use hlslc_ir::{
    Builder, CheckOp, Effect, Function, Instruction, InstructionId, Local, LocalId, Module,
    NodeKind, Op, Properties, Slot, Traits, Value,
};

/// Larger variables are not watched, since each of their parts costs the optimizer a step.
const MAX_WATCHED_SCALARS: u32 = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Probe {
    /// `(uint variable)`: what a variable holds until it is set.
    Unset,
    /// `(value, uint variable?)`: the source reads this from that variable, or else from an `out` or
    /// `inout` parameter.
    Read,
    /// `(index, uint length)`: the source accesses this element.
    Index,
    /// `(resource)`: the source picks this descriptor by an index.
    Descriptor,
}

/// Each probe, with each number of operands that it may have.
const FORMS: [(Probe, usize); 5] = [
    (Probe::Unset, 1),
    (Probe::Read, 1),
    (Probe::Read, 2),
    (Probe::Index, 2),
    (Probe::Descriptor, 1),
];

pub struct Probes {
    /// The instruction for each of the [`FORMS`].
    instructions: [InstructionId; FORMS.len()],
    /// The variables that probes name, by their numbers.
    pub variables: Vec<Local>,
}

impl Probes {
    /// Also has every call inlined, every loop unrolled where that ends, and each instruction
    /// remember the calls that led to it.
    pub fn insert(module: &mut Module) -> Probes {
        let instructions = FORMS.map(|(probe, operands)| declare(module, probe, operands));
        let mut probes = Probes { instructions, variables: Vec::new() };
        module.track_calls();
        for id in module.callees_first() {
            let is_wrapper = module.entry_points.iter().any(|entry| entry.function == id);
            let function = &mut module.functions[id];
            (function.is_noinline, function.decorations) = (false, Vec::new());
            unroll_all(function);
            module.edit(id, |builder| probes.insert_in(builder, is_wrapper));
        }
        probes
    }

    pub fn of(&self, op: Op) -> Option<Probe> {
        let form = self.instructions.iter().position(|&id| op == Op::Instruction(id))?;
        Some(FORMS[form].0)
    }

    fn insert_in(&mut self, builder: &mut Builder, is_wrapper: bool) {
        let is_users = !is_wrapper && !builder.function.is_table;
        let mut mentions = SecondaryMap::<LocalId, u32>::new();
        for value in builder.function.live_insts() {
            if let Op::Local(local) = builder.function[value].op {
                mentions[local] += 1;
            }
        }
        let mut numbers = SecondaryMap::<Value, Option<Value>>::new();
        builder.rewrite(|builder, value| {
            let op = builder.function[value].op;
            if matches!(op, Op::Describe(_) | Op::Check(CheckOp::Unset(_))) {
                return;
            }
            builder.append(value);
            if !is_users || builder.origin.span.is_none() {
                return;
            }
            match op {
                // A local with one mention is declared there.
                Op::Local(local) if mentions[local] == 1 => {
                    numbers[value] = self.watch(builder, local, value);
                }
                Op::Load => {
                    let root = builder.function.root(builder.function[value].operands[0]);
                    if let Some(number) = numbers[root] {
                        self.add(builder, Probe::Read, TypeId::VOID, &[value, number]);
                    } else if builder.function[root].op == Op::PlaceParameter
                        && is_plain_data(builder.module, builder.ty(value))
                    {
                        self.add(builder, Probe::Read, TypeId::VOID, &[value]);
                    }
                }
                _ => {}
            }
            self.probe_indices(builder, value);
        });
    }

    /// Marks a local as unset, and returns its number.
    fn watch(&mut self, builder: &mut Builder, local: LocalId, place: Value) -> Option<Value> {
        let local = builder.function[local].clone();
        if local.name.is_none() || !is_plain_data(builder.module, local.ty) {
            return None;
        }
        let number = builder.uint(self.variables.len() as u32);
        let unset = self.add(builder, Probe::Unset, local.ty, &[number]);
        builder.store(place, unset);
        self.variables.push(local);
        Some(number)
    }

    fn probe_indices(&self, builder: &mut Builder, value: Value) {
        let function = &*builder.function;
        let inst = &function[value];
        let picks_descriptor = matches!(inst.op, Op::ExtractAt | Op::FromHeap { .. })
            && builder.module.types.is_resource(inst.ty);
        let bounded = function.indexings(value).into_iter().filter_map(|step| {
            let length = builder.module.types.member_count(function[step.operands[0]].ty)?;
            Some((step.origin, step.operands[1], length))
        });
        let bounded: Vec<_> = bounded.collect();
        if picks_descriptor {
            self.add(builder, Probe::Descriptor, TypeId::VOID, &[value]);
        }
        for (origin, index, length) in bounded {
            builder.origin = origin;
            let length = builder.uint(length);
            self.add(builder, Probe::Index, TypeId::VOID, &[index, length]);
        }
    }

    fn add(&self, builder: &mut Builder, probe: Probe, ty: TypeId, operands: &[Value]) -> Value {
        let form = FORMS.iter().position(|&form| form == (probe, operands.len()));
        let instruction = self.instructions[form.expect("each use has its form")];
        builder.inst(Op::Instruction(instruction), ty, operands)
    }
}

fn declare(module: &mut Module, probe: Probe, operands: usize) -> InstructionId {
    let effect = if probe == Probe::Unset { Effect::Pinned } else { Effect::Writes };
    // No HLSL string can spell this name, so no inline SPIR-V is taken for a probe.
    let set = Some(module.intern_string("\0probes"));
    module.intern_instruction(Instruction {
        opcode: probe as u32,
        set,
        slots: smallvec::smallvec![Slot::Id; operands],
        properties: Properties { effect, traits: Traits::empty(), limit: None },
        requirements: Default::default(),
        decorations: Vec::new(),
    })
}

fn is_plain_data(module: &Module, ty: TypeId) -> bool {
    let is_opaque = |ty| match ty {
        Type::Object(object) => object.kind != hlslc_hir::ObjectKind::HitObject,
        _ => matches!(ty, Type::Spirv(_) | Type::Array(_, None)),
    };
    !module.types.contains(ty, &is_opaque)
        && !module.types.has_more_scalars(ty, MAX_WATCHED_SCALARS)
}

fn unroll_all(function: &mut Function) {
    for node in function.nodes.values_mut() {
        if let NodeKind::Loop { hint, .. } = &mut node.kind {
            *hint = LoopHint::Unroll;
        }
    }
}
