//! Where divergence starts: a stage's inputs, and what is known of a thread's place in its group.

use hlslc_hir::BinaryOp;
use hlslc_ir::{Exit, Function, NodeKind, Op, ResourceKind, Value, Variable, is_group_shared};
use rustc_hash::FxHashMap;
use spirv::{BuiltIn, Decoration, ExecutionModel, StorageClass};

use super::Level;
use crate::Root;
use crate::lanes::{self, Part};

/// How many copies and conversions may lie between a built-in and its use.
const MAX_STEPS: usize = 8;

/// No device has wider waves.
const MAX_WAVE_SIZE: u64 = 128;

pub struct Inputs<'m> {
    root: Root<'m>,
    /// The threads along each axis, where no specialization constant decides that.
    group_size: [Option<u32>; 3],
    /// The first value and the step of each loop's counters.
    counters: FxHashMap<Value, (Value, u64)>,
}

impl<'m> Inputs<'m> {
    pub fn new(root: Root<'m>) -> Inputs<'m> {
        let size = root.entry.and_then(|entry| root.module.group_size(entry));
        let fixed = |(size, id): (u32, Option<u32>)| id.is_none().then_some(size);
        Inputs {
            root,
            group_size: size.map_or([None; 3], |size| size.map(fixed)),
            counters: counters(root.function),
        }
    }

    /// The level of one component of what is read from `place`, if all read at one address.
    /// Memory that invocations share then gives all the same, unless they race.
    pub fn level_of_load(&self, place: Value, lane: u8) -> Level {
        let Root { module, function, entry, .. } = self.root;
        let whole = &function[function.root(place)];
        let variable = match whole.op {
            Op::Variable(id) => &module.variables[id],
            // The rays of one wave may hit objects with different records.
            Op::Contents
                if let Op::Resource(id) = function[whole.operands[0]].op
                    && module.resources[id].kind == ResourceKind::ShaderRecord =>
            {
                return Level::Invocation;
            }
            _ => return Level::Group,
        };
        let is_pixel = entry.is_some_and(|entry| entry.model == ExecutionModel::Fragment);
        match self.built_in(place, lane) {
            Some((built_in, axis)) if self.extent(built_in, axis) == Some(1) => Level::Group,
            Some((built_in, _)) => level_of_built_in(built_in, is_pixel),
            None if is_pixel && is_flat(variable) => Level::Quad,
            None if entry.is_none() || is_group_shared(variable.class) => Level::Group,
            None if variable.class == StorageClass::UniformConstant => Level::Group,
            None => Level::Invocation,
        }
    }

    /// The worst level that `a op b` can have, where `a` is a thread's position or counts on from it.
    pub fn bound(&self, op: BinaryOp, a: Part, b: Part) -> Level {
        let counter = self.counters.get(&a.0);
        let (a, stride) = counter.map_or((a, 0), |&(first, stride)| ((first, None), stride));
        let Some((built_in, axis)) = self.origin(a) else { return Level::Invocation };
        let is_linear = built_in == BuiltIn::LocalInvocationIndex
            || axis == 0 && self.group_size[1..] == [Some(1); 2];
        let Some(extent) = self.extent(built_in, axis).map(u64::from) else {
            return Level::Invocation;
        };
        let is_local = built_in != BuiltIn::GlobalInvocationId && stride == 0;
        // Whether positions agree on how many times this fits in them.
        let agreement = |step: u64| match step {
            _ if !stride.is_multiple_of(extent) => Level::Invocation,
            _ if step.is_multiple_of(extent) || is_local && step >= extent => Level::Group,
            _ if is_linear && step.is_multiple_of(MAX_WAVE_SIZE) => Level::Wave,
            _ => Level::Invocation,
        };
        match (op, lanes::constant(self.root.function, b).map(|number| number.bits())) {
            (BinaryOp::Divide | BinaryOp::Less | BinaryOp::GreaterEqual, Some(step)) => {
                agreement(step)
            }
            (BinaryOp::LessEqual | BinaryOp::Greater, Some(last)) => {
                agreement(last.wrapping_add(1))
            }
            (BinaryOp::ShiftRight, Some(shift @ ..64)) => agreement(1 << shift),
            (BinaryOp::Divide, None)
                if is_linear && matches!(self.origin(b), Some((BuiltIn::SubgroupSize, _))) =>
            {
                Level::Wave
            }
            _ => Level::Invocation,
        }
    }

    /// Whether a `test` of the wave's size with this `truth` shows that a wave holds the whole group.
    pub fn shows_one_wave(&self, test: Value, truth: bool) -> bool {
        use BinaryOp::*;
        let function = self.root.function;
        let (Op::Binary(op), &[size, bound]) = (function[test].op, &function[test].operands[..])
        else {
            return false;
        };
        let least = match (op, truth, function.number(bound)) {
            (Equal | GreaterEqual, true, Some(bound)) | (NotEqual | Less, false, Some(bound)) => {
                bound.bits()
            }
            (Greater, true, Some(bound)) | (LessEqual, false, Some(bound)) => {
                bound.bits().saturating_mul(2)
            }
            _ => return false,
        };
        matches!(self.origin((size, None)), Some((BuiltIn::SubgroupSize, _)))
            && self.extent(BuiltIn::LocalInvocationIndex, 0).is_some_and(|all| least >= all.into())
    }

    /// Whether no two invocations of a wave have the same `value`.
    pub fn is_thread_index(&self, value: Value) -> bool {
        use BuiltIn::*;
        match self.origin((value, None)) {
            Some((LocalInvocationIndex | SubgroupLocalInvocationId, _)) => true,
            Some((LocalInvocationId | GlobalInvocationId, axis)) => {
                (0..3).all(|other| other == axis || self.group_size[other] == Some(1))
            }
            _ => false,
        }
    }

    /// How many values a thread's position takes within one group.
    fn extent(&self, built_in: BuiltIn, axis: usize) -> Option<u32> {
        match built_in {
            BuiltIn::LocalInvocationId | BuiltIn::GlobalInvocationId => {
                *self.group_size.get(axis)?
            }
            BuiltIn::LocalInvocationIndex => self.group_size.iter().copied().product(),
            _ => None,
        }
    }

    /// The built-in, and its component, that `part` is a copy of.
    fn origin(&self, mut part: Part) -> Option<(BuiltIn, usize)> {
        let function = self.root.function;
        for _ in 0..MAX_STEPS {
            let (inst, lane) = (&function[part.0], part.1.unwrap_or(0));
            let is_whole = inst.ty.is_long_vector() || part.1.is_none() && inst.ty.is_vector();
            if !inst.ty.component()?.is_integer() || is_whole {
                return None;
            }
            match inst.op {
                Op::Load => return self.built_in(inst.operands[0], lane),
                op if lanes::is_rearrangement(op) || matches!(op, Op::Convert | Op::Bitcast) => {
                    part = *lanes::sources(function, part.0, lane).first()?;
                }
                _ => return None,
            }
        }
        None
    }

    fn built_in(&self, place: Value, lane: u8) -> Option<(BuiltIn, usize)> {
        let function = self.root.function;
        let Op::Variable(id) = function[function.root(place)].op else { return None };
        let built_in = BuiltIn::from_u32(self.root.module.variables[id].built_in()?)?;
        let axis = match function[place].op {
            Op::Member(index) => index as usize,
            Op::Element => usize::MAX,
            _ => lane.into(),
        };
        Some((built_in, axis))
    }
}

fn counters(function: &Function) -> FxHashMap<Value, (Value, u64)> {
    let mut counters = FxHashMap::default();
    for node in function.live_blocks().into_iter().flat_map(|block| function.nodes_in(block)) {
        if let NodeKind::Loop { ref initial, body, continuing, .. } = function[node].kind
            && let Exit::Repeat(repeat) | Exit::RepeatIf { repeat, .. } = &function[continuing].exit
        {
            for ((&counter, &first), &next) in
                function[body].parameters.iter().zip(initial).zip(repeat)
            {
                if let (Op::Binary(BinaryOp::Add), &[old, step]) =
                    (function[next].op, &function[next].operands[..])
                    && let Some(step) = function.number(step).filter(|_| old == counter)
                {
                    counters.insert(counter, (first, step.bits()));
                }
            }
        }
    }
    counters
}

/// A quad never spans two primitives, but a wave may.
fn is_flat(variable: &Variable) -> bool {
    [Decoration::Flat, Decoration::PerPrimitiveEXT, Decoration::PerVertexKHR]
        .into_iter()
        .any(|kind| variable.decoration(kind).is_some())
}

fn level_of_built_in(built_in: BuiltIn, is_pixel: bool) -> Level {
    use BuiltIn::*;
    match built_in {
        WorkgroupId | NumWorkgroups | WorkgroupSize | SubgroupSize | NumSubgroups => Level::Group,
        DrawIndex | BaseVertex | BaseInstance | DeviceIndex | ViewIndex => Level::Group,
        LaunchSizeKHR | PatchVertices => Level::Group,
        SubgroupId => Level::Wave,
        PrimitiveId | FrontFacing | Layer | ViewportIndex | SampleId | ShadingRateKHR
            if is_pixel =>
        {
            Level::Quad
        }
        _ => Level::Invocation,
    }
}
