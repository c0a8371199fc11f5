//! Everything that a Vulkan host observes of a module, as DXC gives it: bindings, specialization
//! constants, entry points, execution modes and stage variables.
//!
//! The work comes in three parts. [`Interface::new`] declares the globals before any function is
//! lowered. [`Interface::entry_point`] wraps each entry function in one that feeds it from stage
//! variables. What only inlining can show, such as which output `vertices[i].color` is, is left to
//! later passes, which get a [`Deferred`] and the means to write stage variables. Nothing here runs
//! after lowering by itself.
#![forbid(unsafe_code)]

pub mod codes;
mod deferred;
mod globals;
mod hit_objects;
mod inline;
mod intrinsics;
mod number_set;
mod operand;
mod port;
mod signature;
mod stages;
pub mod values;

use cranelift_entity::SecondaryMap;
use hlslc_hir::{self as hir, Annotations, AttributeKind, AttributeValue, GlobalId, Program};
use hlslc_ir::{Builder, Decoration, FunctionId, Module, Op, Value};
use hlslc_options::Options;
use hlslc_source::{Code, Diagnostic, Diagnostics, Span, Symbols};

pub use deferred::{Deferred, PendingEntry};
use globals::GlobalValue;
pub use inline::{push_new, require};
pub use intrinsics::{StageIntrinsic, intrinsic, store_built_in};
pub use port::{Bundle, Port};
pub use signature::{must_be_flat, system_value_names};
pub use stages::{execution_model, is_nv_mesh, nv_payload, stage_of};

/// An error ends the work on one declaration, attribute or instruction, and on no other.
pub type Fallible<T = ()> = Result<T, Diagnostic>;

pub fn error<T>(code: &'static Code, span: Span, message: impl Into<String>) -> Fallible<T> {
    Err(Diagnostic::new(code, span, message))
}

pub fn reported<T>(result: Fallible<T>, diagnostics: &mut Diagnostics) -> Option<T> {
    result.map_err(|diagnostic| diagnostics.report(diagnostic)).ok()
}

/// The lowered functions that an entry point's wrapper calls.
#[derive(Clone, Copy, Debug)]
pub struct Callees {
    /// The user's function. It takes `in` parameters as values and all others as places.
    pub function: FunctionId,
    /// A hull shader's [`patch_constant_function`].
    pub patch_constant: Option<FunctionId>,
    /// Runs the initializers of statics. It takes and returns nothing.
    pub initializer: Option<FunctionId>,
}

/// The declared globals of one module, and the maker of its entry points.
pub struct Interface<'a> {
    program: &'a Program,
    symbols: &'a Symbols,
    options: &'a Options,
    globals: SecondaryMap<GlobalId, GlobalValue>,
    deferred: Deferred,
}

impl<'a> Interface<'a> {
    /// Declares all globals but statics and constants, and binds the resources among them.
    pub fn new(
        program: &'a Program,
        module: &mut Module,
        symbols: &'a Symbols,
        options: &'a Options,
        diagnostics: &mut Diagnostics,
    ) -> Interface<'a> {
        let (globals, deferred) = Default::default();
        let mut interface = Interface { program, symbols, options, globals, deferred };
        interface.declare_globals(module, diagnostics);
        interface
    }

    /// The value or place of a global that is neither a static nor a constant.
    pub fn global(&self, builder: &mut Builder, global: GlobalId) -> Value {
        let hir::Global { ty, kind, .. } = self.program[global];
        match self.globals[global] {
            GlobalValue::Bound(op) => builder.inst(op, ty, &[]),
            GlobalValue::Specialization(id) => builder.inst(Op::Specialization(id), ty, &[]),
            GlobalValue::Variable(id) => builder.variable(id),
            // Its error has been reported, and lowering goes on to find more.
            GlobalValue::Nothing if kind.is_place() => builder.local(None, ty),
            GlobalValue::Nothing => builder.inst(Op::Undefined, ty, &[]),
        }
    }

    /// The decorations that inline SPIR-V puts on a declaration. Also records what it requires.
    pub fn annotate(
        &self,
        module: &mut Module,
        annotations: &Annotations,
        diagnostics: &mut Diagnostics,
    ) -> Vec<Decoration> {
        require(module, annotations);
        self.decorations(module, annotations, diagnostics)
    }

    /// The same without the requirements.
    pub fn decorations(
        &self,
        module: &mut Module,
        annotations: &Annotations,
        diagnostics: &mut Diagnostics,
    ) -> Vec<Decoration> {
        let decorations = annotations.decorations().map(|it| self.inline_decoration(module, it));
        decorations.filter_map(|it| reported(it, diagnostics)).collect()
    }

    /// Adds the entry point of `function`, and the wrapper that feeds it from stage variables.
    pub fn entry_point(
        &mut self,
        module: &mut Module,
        function: hir::FunctionId,
        callees: Callees,
        diagnostics: &mut Diagnostics,
    ) {
        let built = stages::build(self, module, function, callees, diagnostics);
        if let Some((entry_point, pending)) = built {
            module.entry_points.push(entry_point);
            self.deferred.entries.push(pending);
        }
    }

    /// Ends lowering, once the module has all its functions and entry points.
    pub fn complete(mut self, module: &Module) -> Deferred {
        self.deferred.note_stage_ops(module);
        self.deferred
    }
}

/// The function that a hull shader's `[patchconstantfunc]` names.
pub fn patch_constant_function(function: &hir::Function) -> Option<hir::FunctionId> {
    match function.annotations.get(AttributeKind::PatchConstantFunc)?.arguments.first()? {
        AttributeValue::Function(function) => Some(*function),
        _ => None,
    }
}
