//! What each instruction makes of its operands' levels, and what it needs.

use hlslc_ir::{Flags, FoldOp, Op, Scan, StageOp, SystemOp, Traits, Value, WaveOp};

use super::flow::Flow;
use super::{Analysis, Divergence, Level};
use crate::probes::Probe;
use crate::{Root, lanes};

impl Analysis<'_> {
    pub(super) fn inst(&mut self, value: Value, flow: Flow) {
        let function = self.root.function;
        let inst = &function[value];
        if let Some(offence) = self.offence(value, flow) {
            self.offences.push((value, offence));
        }
        if self.root.probes.of(inst.op).is_some() {
            return;
        }
        for lane in 0..lanes::count(inst.ty) {
            self.raise(value, lane, self.result(value, lane, flow));
        }
        if inst.op != Op::Load && !inst.op.is_place() {
            let roots = inst.operands.iter().map(|&operand| function.root(operand));
            for local in roots.filter(|&root| matches!(function[root].op, Op::Local(_))) {
                self.raise_all(local, self.of(value).max(flow.control));
            }
        }
    }

    fn result(&self, value: Value, lane: u8, flow: Flow) -> Divergence {
        let inst = &self.root.function[value];
        let sources = lanes::sources(self.root.function, value, lane);
        let operands = sources.iter().map(|&part| self.of_part(part));
        let inherited = operands.fold(Divergence::default(), Divergence::max);
        let own = |level| Divergence::from_source(value, level);
        let wave = if flow.is_one_wave { Level::Group } else { Level::Wave };
        match inst.op {
            Op::Load => inherited.max(own(self.inputs.level_of_load(inst.operands[0], lane))),
            Op::Binary(op) => inherited.at_most(self.inputs.bound(op, sources[0], sources[1])),
            Op::Wave(op) => match op {
                WaveOp::Elect | WaveOp::Partition => own(Level::Invocation),
                WaveOp::Ballot => own(wave),
                WaveOp::Any
                | WaveOp::All
                | WaveOp::AllEqual
                | WaveOp::AllEqualByVote
                | WaveOp::BroadcastFirst => inherited.at_most(wave),
                WaveOp::Shuffle => inherited.at_most(self.of(inst.operands[2]).level.max(wave)),
                WaveOp::QuadBroadcast | WaveOp::QuadAny | WaveOp::QuadAll => {
                    inherited.at_most(Level::Quad)
                }
                WaveOp::QuadSwap => inherited,
            },
            Op::WaveFold(FoldOp::FAdd | FoldOp::IAdd | FoldOp::FMul | FoldOp::IMul, Scan::All) => {
                own(wave)
            }
            Op::WaveFold(_, Scan::All) => inherited.at_most(wave),
            Op::WaveFold(..)
            | Op::Atomic(_)
            | Op::RayQuery(_)
            | Op::HitValue(_)
            | Op::System(_) => inherited.max(own(Level::Invocation)),
            Op::Interpolate(_) | Op::Stage(StageOp::Interpolate(_)) => own(Level::Invocation),
            Op::Stage(StageOp::AtVertex) => {
                self.of(inst.operands[1]).max(inherited.at_most(Level::Quad))
            }
            _ => inherited,
        }
    }

    /// The divergence that `value` cannot bear, if it has any.
    fn offence(&self, value: Value, flow: Flow) -> Option<Divergence> {
        let Root { module, function, probes, .. } = self.root;
        let inst = &function[value];
        let (found, allowed) = match inst.op {
            Op::System(SystemOp::ControlBarrier) | Op::Stage(StageOp::DispatchMesh) => {
                (flow.control, Level::Group)
            }
            op if module.properties(op).has(Traits::DERIVATIVES) => (flow.control, Level::Quad),
            op if probes.of(op) == Some(Probe::Descriptor) && !flow.is_alone => {
                let picked = &function[inst.operands[0]];
                let is_bare = matches!(picked.op, Op::Resource(_) | Op::FromHeap { .. })
                    && !picked.flags.contains(Flags::NON_UNIFORM);
                let indices = picked.operands.iter().filter(|_| is_bare).map(|&it| self.of(it));
                (indices.fold(Divergence::default(), Divergence::max), Level::Wave)
            }
            _ => return None,
        };
        (found.level > allowed).then_some(found)
    }
}
