//! The functions of the legal module. A function that is not inlined gets an instance for each
//! shape of its arguments, since neither a resource nor a place outside the caller's locals can be
//! passed.

use cranelift_entity::EntityRef;
use hlslc_hir::TypeId;
use hlslc_ir::{Aliases, Editor, Flags, Function, FunctionId, Module, Op, Value, Values};
use hlslc_source::Diagnostic;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::limits::MAX_INSTRUCTIONS;
use crate::{Result, codes};

/// A step in rebuilding the arguments of a call within the callee.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Part {
    /// A parameter stands for what the caller must pass.
    op: Op,
    ty: TypeId,
    flags: Flags,
    /// Earlier parts.
    operands: SmallVec<[usize; 2]>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Shape {
    parts: Vec<Part>,
    /// The part that each parameter of the lowered function becomes.
    arguments: Vec<usize>,
    is_precise: bool,
}

/// Lists each instance once. Its index is its id in the legal module.
#[derive(Default)]
pub struct Instances(IndexSet<(FunctionId, Option<Shape>), FxBuildHasher>);

impl Instances {
    /// The instance that takes its arguments as they are declared.
    pub fn plain(&mut self, function: FunctionId) -> FunctionId {
        FunctionId::new(self.0.insert_full((function, None)).0)
    }

    /// The lowered function of an instance, and a changed copy if its parameters differ.
    pub fn source(
        &self,
        module: &Module,
        id: FunctionId,
    ) -> Option<(FunctionId, Option<Function>)> {
        let (function, shape) = self.0.get_index(id.index())?;
        Some((
            *function,
            shape.as_ref().map(|shape| shape.apply(module, &module.functions[*function])),
        ))
    }

    /// Makes each call in `caller` one of an instance. Returns whether there was any.
    pub fn redirect_calls(&mut self, module: &Module, caller: &mut Function) -> bool {
        let calls: Vec<(Value, FunctionId)> =
            caller.live_insts().filter_map(|it| Some((it, caller[it].callee()?))).collect();
        for &(call, callee) in &calls {
            let mut survey = Survey {
                module,
                caller,
                shape: Shape::default(),
                values: Vec::new(),
                passed: Values::new(),
                has_error: false,
            };
            survey.shape.is_precise = caller[call].flags.contains(Flags::PRECISE);
            for &argument in &caller[call].operands {
                let part = survey.part(argument);
                survey.shape.arguments.push(part);
            }
            // The callee would only repeat the error.
            let Survey { shape, passed, has_error: false, .. } = survey else { continue };
            let shape = Some(shape).filter(|shape| !shape.is_plain(&module.functions[callee]));
            caller[call].op = Op::Call(FunctionId::new(self.0.insert_full((callee, shape)).0));
            caller[call].operands = passed;
        }
        !calls.is_empty()
    }
}

/// What a copy costs besides its instructions.
const COST_OF_A_COPY: usize = 64;

/// Adds a copy of a function to the `total` size of all copies, unless that passes the limit.
pub fn charge(total: &mut usize, source: &Function, copy: &Function) -> Result<()> {
    *total += COST_OF_A_COPY + source.values.len().max(copy.values.len());
    if *total <= MAX_INSTRUCTIONS {
        return Ok(());
    }
    let message =
        "this `[noinline]` function is called with too many different resources and places";
    let note = format!(
        "each combination needs a copy, and all copies may have {MAX_INSTRUCTIONS} instructions"
    );
    Err(Diagnostic::new(&codes::TOO_LARGE, source.span, message).note(note).into())
}

struct Survey<'a> {
    module: &'a Module,
    caller: &'a Function,
    shape: Shape,
    /// The caller's value of each part.
    values: Vec<Value>,
    passed: Values,
    /// Whether an argument has a resource that could not be resolved.
    has_error: bool,
}

impl Survey<'_> {
    fn part(&mut self, value: Value) -> usize {
        let inst = &self.caller[value];
        // Two places in one local share a parameter, since SPIR-V presumes that parameters do not
        // alias.
        if inst.op.is_place()
            && let Some(known) = self.values.iter().position(|&other| other == value)
        {
            return known;
        }
        let types = &self.module.types;
        self.has_error |= types.contains_resource(inst.ty) && !inst.is_resolved_resource(types);
        let is_rebuilt = inst.op.is_place() || types.is_resource(inst.ty);
        let mut part =
            Part { op: inst.op, ty: inst.ty, flags: Flags::empty(), operands: SmallVec::new() };
        match inst.op {
            Op::Local(_) | Op::PlaceParameter => {
                part.op = Op::PlaceParameter;
                self.passed.push(value);
            }
            _ if is_rebuilt => {
                part.flags = inst.flags & (Flags::NON_UNIFORM | Flags::VOLATILE);
                part.operands = inst.operands.iter().map(|&operand| self.part(operand)).collect();
            }
            _ => {
                part.op = Op::Parameter;
                self.passed.push(value);
            }
        }
        self.values.push(value);
        self.shape.parts.push(part);
        self.values.len() - 1
    }
}

impl Shape {
    fn is_plain(&self, callee: &Function) -> bool {
        let declared = callee.parameters().iter().map(|&it| (callee[it].op, callee[it].ty));
        !self.is_precise && self.parts.iter().map(|part| (part.op, part.ty)).eq(declared)
    }

    fn apply(&self, module: &Module, source: &Function) -> Function {
        let mut function = source.clone();
        function.decorations.retain(|it| !it.is(spirv::Decoration::LinkageAttributes));
        if self.is_precise {
            function.values.values_mut().for_each(|inst| inst.flags |= Flags::PRECISE);
        }
        let body = function.body;
        let declared = std::mem::take(&mut function[body].parameters);
        let mut values: Vec<Value> = Vec::new();
        Editor::new(module, &mut function).prepend(body, |editor| {
            for part in &self.parts {
                let operands: Values = part.operands.iter().map(|&index| values[index]).collect();
                let value = if matches!(part.op, Op::Parameter | Op::PlaceParameter) {
                    let parameter = editor.detached(part.op, part.ty, &[]);
                    editor.function[body].parameters.push(parameter);
                    parameter
                } else {
                    editor.inst(part.op, part.ty, &operands)
                };
                editor.function[value].flags = part.flags;
                values.push(value);
            }
        });
        let mut aliases = Aliases::default();
        let arguments: Values = self.arguments.iter().map(|&part| values[part]).collect();
        aliases.add_all(&declared, &arguments);
        aliases.apply(&mut function);
        function
    }
}
