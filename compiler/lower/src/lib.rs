//! Lowering: from the typed tree to the IR, once for each function that can be reached.
//!
//! The mid-end's time follows the number of instructions, so few are made: a variable that is never
//! written after its declaration is just its value, and constants are put together here.
#![forbid(unsafe_code)]

mod arithmetic;
mod availability;
mod body;
mod branch;
mod buffer_layouts;
mod call;
pub mod codes;
mod composite;
mod convert;
mod debug;
mod expr;
mod flatten;
mod hit_objects;
mod inline_spirv;
mod intrinsics;
mod lacking;
mod long_vector;
mod place;
mod pointer;
mod precise;
mod statics;
mod stmt;
mod store;
mod table;
mod usage;
mod variable;
mod volatile;

use cranelift_entity::SecondaryMap;
use hlslc_hir::{self as hir, ExprId, GlobalId, LocalId, Program, TypeId, Types};
use hlslc_interface::{Callees, Deferred, Interface, patch_constant_function};
use hlslc_ir::{Function, FunctionId, Module, Op, SourceVariableId, Value, VariableId};
use hlslc_layout::Layouts;
use hlslc_options::Options;
use hlslc_source::{Diagnostics, Span, Symbols};
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use body::Body;

/// Lowers the entry points and exports of a program that passed the checker. The [`Deferred`] is
/// for the passes that fit code to entry points.
pub fn lower(
    program: &Program,
    types: Types,
    symbols: &Symbols,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> (Module, Deferred) {
    let mut module = Module::new(types, Layouts::new(options));
    let mut unit = Unit::new(program, &mut module, symbols, options, diagnostics);
    let mut entry_points = Vec::new();
    for &entry in &program.entry_points {
        let function = unit.function(&mut module, entry, Span::NONE);
        let patch_constant = patch_constant_function(&program[entry])
            .map(|id| unit.function(&mut module, id, Span::NONE));
        entry_points.push((entry, function, patch_constant));
        for source in [entry].into_iter().chain(patch_constant_function(&program[entry])) {
            unit.stage_parameters.extend(program[source].parameters.iter().map(|it| it.local));
            if source == entry || program[source].result != TypeId::VOID {
                unit.stage_functions.insert(source);
            }
        }
    }
    module.exports =
        program.exports.iter().map(|&id| unit.function(&mut module, id, Span::NONE)).collect();
    unit.keep_statics_with_effects(&mut module);
    unit.lower_pending(&mut module);
    unit.warn_of_exported_statics(&module);
    for (entry, function, patch_constant) in entry_points {
        let initializer =
            unit.initializer(&mut module, patch_constant.into_iter().chain([function]));
        let callees = Callees { function, patch_constant, initializer };
        unit.interface.entry_point(&mut module, entry, callees, unit.diagnostics);
    }
    module.keeps_unused_resources = options.bindings.preserve || module.has_foreign_extension();
    buffer_layouts::check(&module, program, symbols, unit.diagnostics);
    let deferred = unit.interface.complete(&module);
    (module, deferred)
}

/// What the functions of one module share while they are lowered.
struct Unit<'a> {
    program: &'a Program,
    symbols: &'a Symbols,
    options: &'a Options,
    diagnostics: &'a mut Diagnostics,
    interface: Interface<'a>,
    functions: SecondaryMap<hir::FunctionId, Option<FunctionId>>,
    pending: Vec<Pending>,
    /// The user's call that first led to the function that is being lowered. Library code has no
    /// spans, so its errors go there.
    first_call: Span,
    statics: SecondaryMap<GlobalId, Option<VariableId>>,
    /// Those of the statics in use.
    initializers: statics::Initializers,
    /// The statics that every entry point initializes, whether it uses them or not.
    statics_with_effects: Vec<VariableId>,
    /// The constant or the call that stands for each table.
    tables: FxHashMap<ExprId, Op>,
    /// How many instructions casts and brace lists have made.
    filled: usize,
    /// How many instructions the finished functions have.
    lowered: usize,
    is_too_large: bool,
    in_memory: usage::LocalsInMemory,
    /// The functions whose decorations go to their entry points, or to the stage variables of their
    /// results.
    stage_functions: FxHashSet<hir::FunctionId>,
    /// The decorations that have been refused.
    refused: FxHashSet<Span>,
    /// The parameters whose decorations go to stage variables.
    stage_parameters: FxHashSet<LocalId>,
    /// The place or the value of each local, in the function that is being lowered.
    locals: SecondaryMap<LocalId, Option<Value>>,
    has_precise_fields: FxHashMap<TypeId, bool>,
    /// The types whose capabilities and extensions have been recorded.
    required_types: FxHashSet<TypeId>,
    /// The statics that a debugger sees.
    described_statics: FxHashMap<VariableId, SourceVariableId>,
    /// The struct for each two results of one instruction.
    pairs: FxHashMap<[TypeId; 2], TypeId>,
}

/// A function that has an id, but no body yet.
enum Pending {
    Function(hir::FunctionId, FunctionId, Span),
    Initializer(GlobalId, FunctionId),
}

impl<'a> Unit<'a> {
    fn new(
        program: &'a Program,
        module: &mut Module,
        symbols: &'a Symbols,
        options: &'a Options,
        diagnostics: &'a mut Diagnostics,
    ) -> Unit<'a> {
        Unit {
            interface: Interface::new(program, module, symbols, options, diagnostics),
            functions: SecondaryMap::new(),
            pending: Vec::new(),
            first_call: Span::NONE,
            statics: SecondaryMap::new(),
            initializers: IndexMap::default(),
            statics_with_effects: Vec::new(),
            tables: FxHashMap::default(),
            filled: 0,
            lowered: 0,
            is_too_large: false,
            in_memory: usage::LocalsInMemory::default(),
            stage_functions: FxHashSet::default(),
            refused: FxHashSet::default(),
            stage_parameters: FxHashSet::default(),
            locals: SecondaryMap::new(),
            has_precise_fields: FxHashMap::default(),
            required_types: FxHashSet::default(),
            described_statics: FxHashMap::default(),
            pairs: FxHashMap::default(),
            program,
            symbols,
            options,
            diagnostics,
        }
    }

    /// The id of a function with a body, which is lowered later if it is new.
    fn function(&mut self, module: &mut Module, id: hir::FunctionId, call: Span) -> FunctionId {
        *self.functions[id].get_or_insert_with(|| {
            let source = &self.program[id];
            let result = module.types.value_type(source.result);
            let lowered = module.functions.push(Function::new(source.name, source.span, result));
            let call = if call.is_none() { self.first_call } else { call };
            self.pending.push(Pending::Function(id, lowered, call));
            lowered
        })
    }

    fn lower_pending(&mut self, module: &mut Module) {
        while let Some(pending) = self.pending.pop() {
            let (Pending::Function(_, id, _) | Pending::Initializer(_, id)) = pending;
            if let Pending::Function(.., call) = pending {
                self.first_call = call;
            }
            let mark = self.diagnostics.mark();
            let mut function = module.functions[id].clone();
            let mut body = Body::new(self, module, &mut function);
            match pending {
                Pending::Function(source, ..) => body.function(source),
                Pending::Initializer(global, _) => body.initialize_static(global),
            }
            body.finish();
            module.functions[id] = function;
            for unplaced in self.diagnostics.since(mark).iter_mut().filter(|it| it.span.is_none()) {
                unplaced.span = self.first_call;
            }
        }
    }
}
