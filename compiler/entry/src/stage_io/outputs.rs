//! Streams, the arrays of a mesh, and the payload that `DispatchMesh` hands on.

use hlslc_hir::{BinaryOp, TypeId};
use hlslc_interface::values::{self, Step};
use hlslc_interface::{
    Bundle, Fallible, PendingEntry, codes, error, is_nv_mesh, nv_payload, store_built_in,
};
use hlslc_ir::{
    Builder, Exit, FunctionId, Inst, Module, Op, StageOp, SystemOp, Terminator, Value, Values,
    VariableId, is_group_shared,
};
use hlslc_options::Options;
use spirv::{BuiltIn, StorageClass};

pub(super) struct Outputs<'a> {
    entry: &'a PendingEntry,
    options: &'a Options,
    /// The variable that `DispatchMesh` is given, and its outputs in the NV form.
    payload: Option<VariableId>,
    nv_payload: Option<Bundle>,
}

impl<'a> Outputs<'a> {
    pub fn new(entry: &'a PendingEntry, options: &'a Options) -> Outputs<'a> {
        Outputs { entry, options, payload: None, nv_payload: None }
    }

    /// Appends the instruction, or what replaces it.
    pub fn resolve(&mut self, builder: &mut Builder, value: Value) -> Fallible {
        let (op, operands) = (builder.function[value].op, builder.function[value].operands.clone());
        if op == Op::Stage(StageOp::DispatchMesh) {
            return self.dispatch_mesh(builder, &operands[..3], operands[3]);
        }
        let target = operands.iter().find_map(|&place| self.placeholder(builder, place));
        match (op, target) {
            (Op::Stage(StageOp::Append), Some((stream, _))) => {
                stream.store(builder, None, &[], operands[1]);
                builder.inst(Op::System(SystemOp::EmitVertex), TypeId::VOID, &[]);
            }
            (Op::Store, Some((array, path))) if array.vertices.is_some() => {
                store(builder, array, &path, operands[1]);
            }
            (Op::Load, Some(_)) => {
                let message = "a stream or a mesh's output cannot be read";
                return error(&codes::SIGNATURE, builder.origin.span, message);
            }
            (Op::Member(_) | Op::Element, _) => builder.append(value),
            (Op::Stage(StageOp::Append), _) | (_, Some(_)) => {
                let message =
                    "a stream or a mesh's output can only be written, or passed on by reference";
                return error(&codes::SIGNATURE, builder.origin.span, message);
            }
            _ => builder.append(value),
        }
        Ok(())
    }

    /// Moves the payload out of groupshared memory. A library's other entry points keep the
    /// original.
    pub fn finish(self, module: &mut Module, functions: &[FunctionId]) {
        let Some(shared) = self.payload.filter(|_| !is_nv_mesh(self.options)) else { return };
        let mut payload = shared;
        if module.entry_points.len() > 1 {
            payload = module.variables.push(module.variables[shared].clone());
            for &function in functions {
                let insts = module.functions[function].values.values_mut();
                for inst in insts.filter(|inst| inst.op == Op::Variable(shared)) {
                    inst.op = Op::Variable(payload);
                }
            }
        }
        module.variables[payload].class = StorageClass::TaskPayloadWorkgroupEXT;
    }

    /// The outputs that a place stands for, and its path in them.
    fn placeholder(&self, builder: &Builder, place: Value) -> Option<(&'a Bundle, Vec<Step>)> {
        let function = &*builder.function;
        let Op::Variable(variable) = function[function.root(place)].op else { return None };
        let outputs = self.entry.placeholders.get(&variable)?;
        let step = |inst: &Inst| match inst.op {
            Op::Member(index) => Step::Constant(index),
            _ => Step::of(builder, inst.operands[1]),
        };
        let mut path: Vec<_> = function.steps(place).map(step).collect();
        path.reverse();
        Some((outputs, path))
    }

    fn dispatch_mesh(&mut self, builder: &mut Builder, counts: &[Value], place: Value) -> Fallible {
        self.note_payload(builder, place)?;
        if !is_nv_mesh(self.options) {
            let operands: Values = counts.iter().copied().chain([place]).collect();
            builder.exit(Exit::Terminate(Terminator::EmitMeshTasks, operands));
            return Ok(());
        }
        let (ty, span, class) = (builder.ty(place), builder.origin.span, StorageClass::Output);
        let port = match self.nv_payload.take() {
            Some(known) => known.port,
            None => nv_payload(builder.module, ty, span, class, &mut Vec::new())?,
        };
        let outputs = self.nv_payload.insert(Bundle { port, ty, vertices: None });
        let payload = builder.load(place);
        outputs.store(builder, None, &[], payload);
        let area = builder.binary(BinaryOp::Multiply, counts[0], counts[1]);
        let count = builder.binary(BinaryOp::Multiply, area, counts[2]);
        store_built_in(builder, BuiltIn::TaskCountNV, count);
        Ok(())
    }

    fn note_payload(&mut self, builder: &Builder, place: Value) -> Fallible {
        let message = match builder.function[place].op {
            Op::Variable(id) if is_group_shared(builder.module.variables[id].class) => {
                if *self.payload.get_or_insert(id) == id {
                    return Ok(());
                }
                "every `DispatchMesh` of a shader must be given the same payload"
            }
            _ => "the payload of `DispatchMesh` must be a whole `groupshared` variable",
        };
        error(&codes::PAYLOAD, builder.origin.span, message)
    }
}

fn store(builder: &mut Builder, array: &Bundle, path: &[Step], value: Value) {
    if let Some((&vertex, path)) = path.split_first() {
        return array.store(builder, Some(vertex), path, value);
    }
    for vertex in 0..array.vertices.unwrap_or_default() {
        let element = values::member(builder, value, vertex);
        array.store(builder, Some(Step::Constant(vertex)), &[], element);
    }
}
