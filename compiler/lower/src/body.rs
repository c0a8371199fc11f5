//! The state of the function that is being lowered.

use hlslc_hir::{self as hir, AttributeKind, GlobalId, Modifiers, TypeId, Types};
use hlslc_ir::{
    BlockId, Builder, Exit, Function, Item, Module, NodeId, Op, SourceVariableId, Value,
};
use hlslc_source::{Code, Diagnostic, Span};
use rustc_hash::FxHashMap;

use crate::stmt::End;
use crate::{Unit, codes};

pub(crate) struct Body<'a, 'u> {
    pub builder: Builder<'u>,
    pub unit: &'u mut Unit<'a>,
    /// Whether it is library code, which has no spans.
    pub is_library: bool,
    pub is_entry: bool,
    /// The stage of an entry function.
    pub stage: Option<hlslc_options::Stage>,
    /// The results of the calls that the stage or the target lacks, with their errors.
    pub lacking: Vec<(Value, Diagnostic)>,
    pub returns_precise: bool,
    pub break_target: Option<NodeId>,
    pub continue_target: Option<NodeId>,
    /// What `ExprKind::Current` stands for.
    pub current: Option<Value>,
    /// What `ExprKind::Operand` stands for.
    pub operand: Option<Value>,
    /// The value of each `static const` in use. The prologue computes them, ahead of the body.
    pub constants: FxHashMap<GlobalId, Value>,
    pub prologue: Vec<Item>,
    /// How many expressions are being lowered around the present one.
    pub depth: u32,
    /// The variables that a debugger sees, by their places.
    pub described: FxHashMap<Value, SourceVariableId>,
    has_failed: bool,
}

impl<'a, 'u> Body<'a, 'u> {
    pub fn new(
        unit: &'u mut Unit<'a>,
        module: &'u mut Module,
        function: &'u mut Function,
    ) -> Body<'a, 'u> {
        Body {
            builder: Builder::new(module, function),
            unit,
            is_library: false,
            is_entry: false,
            stage: None,
            lacking: Vec::new(),
            returns_precise: false,
            break_target: None,
            continue_target: None,
            current: None,
            operand: None,
            constants: FxHashMap::default(),
            prologue: Vec::new(),
            depth: 0,
            described: FxHashMap::default(),
            has_failed: false,
        }
    }

    pub fn function(&mut self, id: hir::FunctionId) {
        let source = &self.unit.program[id];
        if let Some((body, _)) = &source.body {
            self.unit.in_memory.add_those_of(body, self.unit.program, &self.builder.module.types);
        }
        self.is_library = source.is_library;
        self.is_entry = self.unit.program.entry_points.contains(&id);
        if self.is_entry {
            self.stage = hlslc_interface::stage_of(source, self.unit.options).ok();
        }
        self.returns_precise = source.annotations.modifiers.contains(Modifiers::PRECISE)
            || self.has_precise_fields(source.result);
        self.builder.function.is_noinline = source.annotations.has(AttributeKind::NoInline);
        self.locate(source.span);
        self.decorate_function(id);
        self.enter_function_scope(source);
        for (position, &parameter) in (1..).zip(&source.parameters) {
            self.declare_parameter(parameter);
            self.describe_local(parameter.local, Some(position));
        }
        let Some((block, span)) = &source.body else {
            let name = self.unit.symbols.name(source.name);
            self.error(&codes::UNSUPPORTED, format!("`{name}` has no body"));
            return;
        };
        if self.statements(block) == End::Reachable {
            self.locate(Span::new(span.end().saturating_sub(1), span.end()));
            self.return_value(None);
        }
        self.report_ignored();
    }

    /// Ends the block with a return. A function that omits its result returns zero, as in DXC.
    pub fn return_value(&mut self, value: Option<Value>) {
        let result = self.builder.function.result;
        let value = match value {
            _ if result == TypeId::VOID => None,
            Some(value) if self.returns_precise => Some(self.precise(value)),
            Some(value) => Some(value),
            None if self.types().contains_resource(result) => Some(self.undefined(result)),
            None => Some(self.zero(result)),
        };
        self.builder.exit(Exit::Return(value));
    }

    pub fn finish(self) {
        let function = self.builder.function;
        self.unit.lowered += function.values.len();
        let body = function.body;
        function[body].items.splice(..0, self.prologue);
    }

    pub fn types(&self) -> &Types {
        &self.builder.module.types
    }

    /// Blames the code that follows on `span`.
    pub fn locate(&mut self, span: Span) {
        if !self.is_library && !span.is_none() {
            self.builder.origin.span = span;
        }
    }

    /// Runs `fill` with `block` as the current block.
    pub fn within<T>(&mut self, block: BlockId, fill: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.builder.block, block);
        let result = fill(self);
        self.builder.block = outer;
        result
    }

    pub fn undefined(&mut self, ty: TypeId) -> Value {
        self.builder.inst(Op::Undefined, ty, &[])
    }

    /// The value of a `void` expression.
    pub fn nothing(&mut self) -> Value {
        self.undefined(TypeId::VOID)
    }

    /// Reports an error at the present span.
    pub fn error(&mut self, code: &'static Code, message: impl Into<String>) {
        self.unit.diagnostics.report(Diagnostic::new(code, self.builder.origin.span, message));
    }

    /// Reports that a limit was reached, once for the function, and gives an undefined value.
    pub fn give_up(&mut self, code: &'static Code, message: String, ty: TypeId) -> Value {
        if !std::mem::replace(&mut self.has_failed, true) {
            self.error(code, message);
        }
        self.undefined(ty)
    }
}
