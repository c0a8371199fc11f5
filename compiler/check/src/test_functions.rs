//! `[test]` functions, which have no effect on a module unless one is its entry point.

use hlslc_hir::{AttributeKind, FunctionId, GlobalId, TypeId};

use crate::checker::Checker;
use crate::codes;
use crate::scope::ScopeKind;

impl Checker<'_, '_> {
    pub fn is_test(&self, function: FunctionId) -> bool {
        self.program[function].annotations.has(AttributeKind::Test)
    }

    /// Lists the tests in the program, and reports those that cannot be entry points.
    pub fn find_tests(&mut self) {
        let marked: Vec<_> = self.functions.keys().filter(|&id| self.is_test(id)).collect();
        for id in marked {
            let (state, function) = (&self.functions[id], &self.program[id]);
            let problem = match () {
                _ if matches!(self.scopes.kind(state.declaration.1), ScopeKind::Class(_)) => {
                    "a method"
                }
                _ if state.instance.is_some() => "a template",
                _ if function.result != TypeId::VOID => "a function with a result",
                _ if state.definition.is_none() => "a function without a body",
                _ => {
                    self.program.tests.push((self.name_with_namespaces(id), id));
                    continue;
                }
            };
            let message = format!("{problem} cannot be a `[test]`");
            let _ = self.error::<()>(&codes::ATTRIBUTE_SUBJECT, function.span, message);
        }
    }

    /// `global` is about to be declared in the current scope.
    pub fn note_static_of_test(&mut self, global: GlobalId) {
        if self.scopes.kind(self.frame.scope) == ScopeKind::Block
            && let Some(test) = self.frame.function.filter(|&function| self.is_test(function))
        {
            self.deferred.statics_of_tests.push((test, global));
        }
    }

    /// Every entry point runs the initializers that have effects, even those of the static locals
    /// that it does not reach. Those of tests are left out.
    pub fn drop_statics_of_tests(&mut self, is_reached: impl Fn(FunctionId) -> bool) {
        for &(test, global) in &self.deferred.statics_of_tests {
            if !is_reached(test) {
                self.program.globals[global].initializer = None;
            }
        }
    }
}
