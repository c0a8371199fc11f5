//! Runs passes over the IR. After each, a debug build verifies it, and `-fprint-ir` may show it.

use hlslc_interface::Deferred;
use hlslc_ir::{Form, Function, Module};
use hlslc_opt::passes::Schedule;
use hlslc_source::{Diagnostics, Symbols};

use crate::Options;
use crate::compilation::Compilation;

/// A pass over the whole module, with its name.
pub(crate) type Pass = (&'static str, fn(&mut Input));

/// What a pass works with.
pub(crate) struct Input<'a> {
    pub(crate) module: &'a mut Module,
    pub(crate) deferred: &'a Deferred,
    pub(crate) options: &'a Options,
    pub(crate) diagnostics: &'a mut Diagnostics,
    symbols: &'a Symbols,
    /// The pass after which the IR is printed, and the text so far.
    printed_pass: Option<&'static str>,
    text: &'a mut String,
}

impl Compilation<'_> {
    /// Runs `passes`, each of which leaves the module in this `form` unless there are errors.
    pub(crate) fn run_passes(
        &mut self,
        module: &mut Module,
        deferred: &Deferred,
        passes: &[Pass],
        form: Form,
    ) {
        let mut input = Input {
            module,
            deferred,
            options: self.options,
            diagnostics: &mut self.diagnostics,
            symbols: &self.symbols,
            printed_pass: self.settings.print_ir,
            text: &mut self.trace.ir_text,
        };
        for &(name, run) in passes {
            run(&mut input);
            if input.diagnostics.has_errors() {
                continue;
            }
            for function in input.module.functions.values() {
                verify(input.module, input.symbols, function, form, name);
            }
            if input.printed_pass == Some(name) {
                *input.text = input.module.print(input.symbols);
            }
        }
    }
}

impl Input<'_> {
    /// Runs the mid-end, and looks at each function after each of the passes in `schedule`.
    pub(crate) fn optimize(&mut self, schedule: &Schedule) {
        let mut inspect = |name: &str, module: &Module, function: &Function| {
            verify(module, self.symbols, function, Form::Any, name);
            if self.printed_pass == Some(name) {
                *self.text += &format!("after {name}:\n{}", function.print(module, self.symbols));
            }
        };
        hlslc_opt::optimize(self.module, self.options, schedule, &mut inspect, self.diagnostics);
    }
}

fn verify(module: &Module, symbols: &Symbols, function: &Function, form: Form, pass: &str) {
    if cfg!(debug_assertions)
        && let Err(problem) = function.verify(module, form)
    {
        panic!("bad IR after `{pass}`: {problem}\n{}", function.print(module, symbols));
    }
}
