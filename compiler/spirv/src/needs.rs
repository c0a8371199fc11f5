//! What an instruction needs beyond its grammar: a stage, a capability, or other operands.

use hlslc_hir::BinaryOp;
use hlslc_ir::{self as ir, Inst, StageLimit, Value};
use spirv::{Capability, MemorySemantics, Op, RayFlags, Scope};

use crate::codes;
use crate::emitter::Emitter;
use crate::writer::Id;

impl Emitter<'_, '_> {
    /// What holds for inline SPIR-V too. `operands` are those that are ids.
    pub fn note_needs(&mut self, op: Op, operands: &mut [Id]) {
        match (op, operands) {
            (Op::ControlBarrier, [execution, memory, _]) => {
                if self.scope_of(*execution) == Some(Scope::Workgroup) {
                    self.restrict(StageLimit::GroupBarrier);
                }
                self.fit_memory_scope(memory);
            }
            (Op::MemoryBarrier, [memory, _]) => self.fit_memory_scope(memory),
            (Op::ReadClockKHR, [scope]) => self.check_clock_scope(*scope),
            // Allowing this extension changes `discard`, so DXC declares it even if it is not allowed.
            (Op::IsHelperInvocationEXT, _) => {
                self.globals.declare_extension("SPV_EXT_demote_to_helper_invocation");
            }
            (Op::GroupNonUniformQuadAllKHR | Op::GroupNonUniformQuadAnyKHR, _) => {
                self.globals.require(Capability::GroupNonUniform);
            }
            _ => {}
        }
    }

    /// What holds only for intrinsics, whose meaning is HLSL's.
    pub fn note_intrinsic_needs(&mut self, op: Op, inst: &Inst, operands: &mut [Id]) {
        match (op, operands) {
            (Op::ControlBarrier | Op::MemoryBarrier, [.., scope, semantics]) => {
                self.fit_reorder_scope(scope);
                self.publish(semantics);
            }
            (Op::RayQueryInitializeKHR, _) => {
                // This comes first, or the capability of a flag would bring the extension of pipelines.
                self.globals.require(Capability::RayQueryKHR);
                self.note_ray_flags(inst.operands[2]);
            }
            (Op::TraceRayKHR | Op::HitObjectRecordMissEXT, _) => {
                self.note_ray_flags(inst.operands[1]);
            }
            (Op::HitObjectTraceRayEXT, _) => self.note_ray_flags(inst.operands[2]),
            (Op::HitObjectGetIntersectionTriangleVertexPositionsEXT, _) => {
                self.globals.require(Capability::RayTracingPositionFetchKHR);
            }
            _ => {}
        }
    }

    fn scope_of(&self, id: Id) -> Option<Scope> {
        Scope::from_u32(self.globals.number_of(id)?.bits() as u32)
    }

    /// The scope of all invocations on a device. Under the Vulkan memory model `Device` is a feature of
    /// its own, and `QueueFamily` is what it meant before.
    pub fn device_scope(&mut self) -> Id {
        let has_model = self.globals.has_vulkan_memory_model;
        self.uint(if has_model { Scope::QueueFamily } else { Scope::Device } as u32)
    }

    fn fit_memory_scope(&mut self, scope: &mut Id) {
        match self.scope_of(*scope) {
            // Only the Vulkan memory model gives a hull shader this scope (VUID 07320).
            Some(Scope::Workgroup) if self.globals.has_vulkan_memory_model => {
                self.restrict(StageLimit::GroupBarrier);
            }
            Some(Scope::Workgroup) => self.restrict(StageLimit::GroupMemory),
            Some(Scope::Device) => *scope = self.device_scope(),
            _ => {}
        }
    }

    /// Only the stages of KHR ray tracing have the scope of shader calls. That of the device covers it.
    fn fit_reorder_scope(&mut self, scope: &mut Id) {
        if self.scope_of(*scope) != Some(Scope::ShaderCallKHR) {
            return;
        }
        let module = self.globals.module;
        let has_scope = module.exports.is_empty()
            && module.entry_points.iter().all(|entry| StageLimit::Launch.allows(entry.model))
            && !self.globals.options.allows_extension("SPV_NV_ray_tracing");
        if !has_scope {
            *scope = self.device_scope();
        }
    }

    fn check_clock_scope(&mut self, scope: Id) {
        if !matches!(self.scope_of(scope), Some(Scope::Device | Scope::Subgroup)) {
            let message = "a clock's scope must be `vk::DeviceScope` or `vk::SubgroupScope`";
            self.globals.error(&codes::NOT_REPRESENTABLE, message);
        }
    }

    /// A group sees its own writes to any resource after a barrier. Under the Vulkan memory model only
    /// coherent accesses publish themselves, so the barrier must do it for the others.
    fn publish(&mut self, semantics: &mut Id) {
        let bits = self.globals.number_of(*semantics).map_or(0, |number| number.bits() as u32);
        let orders_resources = bits & MemorySemantics::UNIFORM_MEMORY.bits() != 0;
        if orders_resources && self.globals.has_vulkan_memory_model {
            let both = MemorySemantics::MAKE_AVAILABLE | MemorySemantics::MAKE_VISIBLE;
            *semantics = self.uint(bits | both.bits());
        }
    }

    /// Flags that vary count with the constants that are joined to them or chosen between.
    fn note_ray_flags(&mut self, flags: Value) {
        let parts = match self.function[flags].op {
            ir::Op::Binary(BinaryOp::Or) | ir::Op::Select => &self.function[flags].operands[..],
            _ => &[flags],
        };
        let known = parts.iter().filter_map(|&part| self.function.number(part));
        let flags = RayFlags::from_bits_retain(known.fold(0, |all, one| all | one.bits() as u32));
        if flags.intersects(RayFlags::SKIP_TRIANGLES_KHR | RayFlags::SKIP_AAB_BS_KHR) {
            self.globals.require(Capability::RayTraversalPrimitiveCullingKHR);
        }
        if flags.contains(RayFlags::FORCE_OPACITY_MICROMAP2_STATE_EXT) {
            self.globals.require(Capability::RayTracingOpacityMicromapEXT);
        }
    }

    /// Where the grammar offers a choice of capabilities that a literal operand decides.
    pub fn note_literal_needs(&mut self, op: Op, literal: Option<u32>) {
        let choices = self.globals.writer.class(op).capabilities;
        if choices.contains(&Capability::GroupNonUniformArithmetic) {
            use spirv::GroupOperation::{self, *};
            self.globals.require(match literal.and_then(GroupOperation::from_u32) {
                Some(Reduce | InclusiveScan | ExclusiveScan) | None => {
                    Capability::GroupNonUniformArithmetic
                }
                Some(ClusteredReduce) => Capability::GroupNonUniformClustered,
                Some(_) => Capability::GroupNonUniformPartitionedEXT,
            });
        } else if choices.contains(&Capability::DotProduct) {
            self.globals.require(match literal {
                Some(_) => Capability::DotProductInput4x8BitPacked,
                None => Capability::DotProductInputAll,
            });
        }
    }
}
