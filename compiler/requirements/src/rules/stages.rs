//! What an entry point needs for its stage, its stage variables, and the memory that it writes.

use rustc_hash::FxHashSet;
use spirv::{BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel, Op, StorageClass};

use super::{atomics, descriptors};
use crate::module::{Id, Instruction, Module};
use crate::needs::Needs;
use crate::registry::Feature::*;
use crate::words;

struct EntryPoint<'m> {
    module: &'m Module<'m>,
    model: ExecutionModel,
    function: Id,
    interface: &'m [Id],
}

pub fn apply(module: &Module, needs: &mut Needs) {
    for entry in module.all(Op::EntryPoint) {
        if let &[model, function, ref rest @ ..] = entry.operands
            && let Some(model) = ExecutionModel::from_u32(model)
        {
            let entry =
                EntryPoint { module, model, function, interface: words::after_string(rest) };
            entry.add_stage_needs(needs);
            entry.add_interface_needs(needs);
            entry.add_store_needs(needs);
        }
    }
}

impl EntryPoint<'_> {
    /// A module need not declare the capability of its stage, if another implies it.
    fn add_stage_needs(&self, needs: &mut Needs) {
        use ExecutionModel::*;
        match self.model {
            Geometry => needs.feature(geometryShader),
            TessellationControl | TessellationEvaluation => needs.feature(tessellationShader),
            MeshEXT | MeshNV => needs.feature(meshShader),
            TaskEXT | TaskNV => needs.feature(taskShader),
            RayGenerationKHR | IntersectionKHR | AnyHitKHR | ClosestHitKHR | MissKHR
            | CallableKHR
                if !needs.has_capability(Capability::RayTracingNV) =>
            {
                needs.feature(rayTracingPipeline);
            }
            _ => {}
        }
    }

    fn add_interface_needs(&self, needs: &mut Needs) {
        use ExecutionModel::*;
        let has_point_size = self.has_built_in(BuiltIn::PointSize);
        let is_second_source = |&id: &Id| self.module.decoration(id, Decoration::Index) == Some(1);
        match self.model {
            TessellationControl | TessellationEvaluation | Geometry if has_point_size => {
                needs.feature(shaderTessellationAndGeometryPointSize);
            }
            // 09218
            MeshEXT | MeshNV if !has_point_size && self.has_mode(ExecutionMode::OutputPoints) => {
                needs.feature(maintenance5);
            }
            // Only the blend factors of this feature can read such an output.
            Fragment if self.interface.iter().any(is_second_source) => needs.feature(dualSrcBlend),
            _ => {}
        }
        if self.has_built_in(BuiltIn::PrimitiveShadingRateKHR) {
            // 12275
            needs.feature(match self.model {
                MeshEXT => primitiveFragmentShadingRateMeshShader,
                _ => primitiveFragmentShadingRate,
            });
        }
    }

    /// 06340 and 06341
    fn add_store_needs(&self, needs: &mut Needs) {
        use ExecutionModel::*;
        let feature = match self.model {
            Fragment => fragmentStoresAndAtomics,
            Vertex | TessellationControl | TessellationEvaluation | Geometry => {
                vertexPipelineStoresAndAtomics
            }
            _ => return,
        };
        if self.may_write() {
            needs.feature(feature);
        }
    }

    /// A variable counts unless it is `NonWritable`. Addresses and native heaps have no such variable, so
    /// there only a write counts.
    fn may_write(&self) -> bool {
        let module = self.module;
        let mut used: FxHashSet<Id> = self.interface.iter().copied().collect();
        let mut pending = vec![self.function];
        while let Some(function) = pending.pop() {
            for instruction in module.body(function) {
                if writes_to_resource(module, instruction) {
                    return true;
                }
                if let (Op::FunctionCall, &[callee, ..]) = (instruction.op, instruction.operands)
                    && used.insert(callee)
                {
                    pending.push(callee);
                }
                used.extend(instruction.leading_ids());
            }
        }
        let mut variables = used.iter().filter_map(|&id| module.definition(id));
        variables.any(|it| it.op == Op::Variable && descriptors::is_writable(module, it))
    }

    fn has_mode(&self, mode: ExecutionMode) -> bool {
        self.module.all(Op::ExecutionMode).any(|it| it.operands == [self.function, mode as u32])
    }

    fn has_built_in(&self, built_in: BuiltIn) -> bool {
        let is_it =
            |&id: &Id| self.module.decoration(id, Decoration::BuiltIn) == Some(built_in as u32);
        self.interface.iter().any(is_it)
    }
}

fn writes_to_resource(module: &Module, instruction: &Instruction) -> bool {
    use StorageClass::*;
    let writes_through_pointer = match instruction.op {
        Op::ImageWrite => return true,
        Op::Store | Op::CopyMemory | Op::CopyMemorySized | Op::CooperativeMatrixStoreKHR => true,
        op => atomics::is_atomic(op),
    };
    let class = || module.class_of(instruction.operand(0)?);
    writes_through_pointer && matches!(class(), Some(StorageBuffer | PhysicalStorageBuffer | Image))
}
