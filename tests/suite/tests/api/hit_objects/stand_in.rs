//! Turns a ray generation shader that only makes misses into a compute shader. Each of SPIR-V's hit
//! objects becomes a struct of its ray's flags, which are 0 only if it is empty, and its table index.

use rspirv::binary::Assemble;
use rspirv::dr::{Builder, Instruction, Operand, load_words};
use rspirv::spirv::{BuiltIn, Capability, ExecutionMode, ExecutionModel, Op};

pub fn as_compute_shader(words: &[u32]) -> Vec<u32> {
    let mut builder = Builder::new_from_module(load_words(words).unwrap());
    let uint = builder.type_int(32, 0);
    let zero = builder.constant_bit32(uint, 0);
    let module = builder.module_mut();
    module.extensions.clear();
    module.capabilities.clear();
    module.entry_points[0].operands[0] = Operand::ExecutionModel(ExecutionModel::GLCompute);
    for operand in module.annotations.iter_mut().flat_map(|it| &mut it.operands) {
        if *operand == Operand::BuiltIn(BuiltIn::LaunchIdKHR) {
            *operand = Operand::BuiltIn(BuiltIn::GlobalInvocationId);
        }
    }
    let types = &mut module.types_global_values;
    types.sort_by_key(|it| it.result_id != Some(uint));
    let hit = types.iter_mut().find(|it| it.class.opcode == Op::TypeHitObjectEXT).unwrap();
    let record = hit.result_id.unwrap();
    *hit = Instruction::new(Op::TypeStruct, None, Some(record), vec![Operand::IdRef(uint); 2]);
    let main = module.entry_points[0].operands[1].unwrap_id_ref();
    let mut functions = std::mem::take(&mut module.functions);
    builder.capability(Capability::Shader);
    builder.execution_mode(main, ExecutionMode::LocalSize, [1, 1, 1]);
    let mut writer = Writer { builder, uint, zero, record, code: Vec::new() };
    for block in functions.iter_mut().flat_map(|it| &mut it.blocks) {
        block.instructions.drain(..).for_each(|it| writer.translate(it));
        block.instructions = std::mem::take(&mut writer.code);
    }
    let mut module = writer.builder.module();
    module.functions = functions;
    module.assemble()
}

struct Writer {
    builder: Builder,
    uint: u32,
    zero: u32,
    record: u32,
    code: Vec<Instruction>,
}

impl Writer {
    fn translate(&mut self, old: Instruction) {
        let operand = |index: usize| old.operands[index].clone();
        let zero = Operand::IdRef(self.zero);
        let (op, operands) = match old.class.opcode {
            Op::HitObjectRecordEmptyEXT => self.store(operand(0), zero.clone(), zero),
            Op::HitObjectRecordMissEXT => self.store(operand(0), operand(1), operand(2)),
            Op::HitObjectSetShaderBindingTableRecordIndexEXT => {
                let flags = self.field(operand(0), 0);
                self.store(operand(0), flags, operand(1))
            }
            Op::HitObjectGetRayFlagsEXT => (Op::CopyObject, vec![self.field(operand(0), 0)]),
            Op::HitObjectGetShaderBindingTableRecordIndexEXT => {
                (Op::CopyObject, vec![self.field(operand(0), 1)])
            }
            Op::HitObjectIsEmptyEXT => (Op::IEqual, vec![self.field(operand(0), 0), zero]),
            Op::HitObjectIsMissEXT => (Op::INotEqual, vec![self.field(operand(0), 0), zero]),
            _ => return self.code.push(old),
        };
        self.code.push(Instruction::new(op, old.result_type, old.result_id, operands));
    }

    fn compute(&mut self, op: Op, ty: u32, operands: Vec<Operand>) -> Operand {
        let id = self.builder.id();
        self.code.push(Instruction::new(op, Some(ty), Some(id), operands));
        Operand::IdRef(id)
    }

    fn field(&mut self, hit: Operand, index: u32) -> Operand {
        let whole = self.compute(Op::Load, self.record, vec![hit]);
        self.compute(Op::CompositeExtract, self.uint, vec![whole, Operand::LiteralBit32(index)])
    }

    fn store(&mut self, hit: Operand, flags: Operand, index: Operand) -> (Op, Vec<Operand>) {
        (
            Op::Store,
            vec![hit, self.compute(Op::CompositeConstruct, self.record, vec![flags, index])],
        )
    }
}
