//! Runs passes over the IR. After each, a debug build verifies it, and `-fprint-ir` may show it.

use hlslc_interface::Deferred;
use hlslc_ir::{Form, Function, Module};
use hlslc_opt::passes::Schedule;
use hlslc_source::Symbols;

use crate::compilation::Compilation;

/// A pass over the whole module, with its name.
pub(crate) type Pass = (&'static str, fn(&mut Compilation, &mut Module, &Deferred));

impl Compilation<'_> {
    /// Runs `passes`, each of which leaves the module in this `form` unless there are errors.
    pub(crate) fn run_passes(
        &mut self,
        module: &mut Module,
        deferred: &Deferred,
        passes: &[Pass],
        form: Form,
    ) {
        for &(name, run) in passes {
            run(self, module, deferred);
            if self.diagnostics.has_errors() {
                continue;
            }
            for function in module.functions.values() {
                verify(module, &self.symbols, function, form, name);
            }
            if self.settings.print_ir == Some(name) {
                self.trace.ir_text = module.print(&self.symbols);
            }
        }
    }

    /// Runs the mid-end, and looks at each function after each of the passes in `schedule`.
    pub(crate) fn optimize(&mut self, module: &mut Module, schedule: &Schedule) {
        let mut inspect = |name: &str, module: &Module, function: &Function| {
            verify(module, &self.symbols, function, Form::Any, name);
            if self.settings.print_ir == Some(name) {
                let text = function.print(module, &self.symbols);
                self.trace.ir_text += &format!("after {name}:\n{text}");
            }
        };
        hlslc_opt::optimize(module, self.options, schedule, &mut inspect, &mut self.diagnostics);
    }
}

fn verify(module: &Module, symbols: &Symbols, function: &Function, form: Form, pass: &str) {
    if cfg!(debug_assertions)
        && let Err(problem) = function.verify(module, form)
    {
        panic!("bad IR after `{pass}`: {problem}\n{}", function.print(module, symbols));
    }
}
