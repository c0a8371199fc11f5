//! Everything that a Vulkan host observes of a module, as DXC gives it.

pub mod codes;

use hlslc_hir::{self as hir, Annotations, AttributeKind, AttributeValue, GlobalId, Program};
use hlslc_ir::{Builder, Decoration, FunctionId, Module, Op, Value};
use hlslc_options::Options;
use hlslc_source::{Diagnostic, Diagnostics, Symbols};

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
}

impl<'a> Interface<'a> {
    /// Declares all globals but statics and constants, and binds the resources among them.
    pub fn new(
        program: &'a Program,
        _module: &mut Module,
        _symbols: &'a Symbols,
        _options: &'a Options,
        _diagnostics: &mut Diagnostics,
    ) -> Interface<'a> {
        Interface { program }
    }

    /// The value or place of a global that is neither a static nor a constant.
    pub fn global(&self, builder: &mut Builder, global: GlobalId) -> Value {
        builder.inst(Op::Undefined, self.program[global].ty, &[])
    }

    /// The decorations that inline SPIR-V puts on a declaration. Also records what it requires.
    pub fn annotate(
        &self,
        _module: &mut Module,
        _annotations: &Annotations,
        _diagnostics: &mut Diagnostics,
    ) -> Vec<Decoration> {
        Vec::new()
    }

    /// Adds the entry point of `function`, and the wrapper that feeds it from stage variables.
    pub fn entry_point(
        &mut self,
        _module: &mut Module,
        function: hir::FunctionId,
        _callees: Callees,
        diagnostics: &mut Diagnostics,
    ) {
        let span = self.program[function].span;
        let message = "entry points are not implemented";
        diagnostics.report(Diagnostic::new(&codes::UNSUPPORTED, span, message));
    }
}

/// The function that a hull shader's `[patchconstantfunc]` names.
pub fn patch_constant_function(function: &hir::Function) -> Option<hir::FunctionId> {
    match function.annotations.get(AttributeKind::PatchConstantFunc)?.arguments.first()? {
        AttributeValue::Function(function) => Some(*function),
        _ => None,
    }
}

/// Settles what depends on the code that the mid-end has left.
pub fn finish(_module: &mut Module, _options: &Options, _diagnostics: &mut Diagnostics) {}
