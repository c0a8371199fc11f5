//! Interfaces. A class that lacks one of their methods is abstract: as in DXC it may be a base, but
//! nothing may have its type.

use hlslc_hir::{FunctionId, StructId, Type, TypeId};
use hlslc_source::{Diagnostic, Span};

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::Entity;

impl Checker<'_, '_> {
    /// Strikes off the methods of its interfaces that the class `id`, which has just closed,
    /// declares.
    pub(super) fn implement_interfaces(&mut self, id: StructId) {
        if self.classes[id].is_interface() {
            return;
        }
        let mut missing = std::mem::take(&mut self.classes[id].unimplemented);
        missing.retain(|&wanted| {
            let found = self.lookup_in(self.classes[id].scope, self.program[wanted].name);
            let Some(Entity::Functions(set)) = found else { return found != Some(Entity::Error) };
            let is_same = |&method: &FunctionId| self.same_parameters(method, wanted);
            let Some(method) = self.overloads.functions(set).find(is_same) else { return true };
            self.index_function_redeclaration(method, wanted);
            let result = self.program[wanted].result;
            if !self.types.same(self.program[method].result, result) {
                let message = format!("this method must return `{}`", self.types.name(result));
                let diagnostic =
                    Diagnostic::new(&codes::INVALID_FUNCTION, self.program[method].span, message);
                let declared = self.program[wanted].span;
                self.emit(diagnostic.label(declared, "as its interface says"));
            }
            false
        });
        self.classes[id].unimplemented = missing;
    }

    /// Refuses a class that lacks a method of its interfaces.
    pub fn require_concrete(&mut self, ty: TypeId, span: Span) -> Checked<()> {
        let Type::Struct(id) = self.types.get(self.types.innermost(ty)) else { return Ok(()) };
        let class = &self.classes[id];
        let is_judged = |_: &&FunctionId| !class.is_interface() && !self.types.has_error(ty);
        let Some(&method) = class.unimplemented.first().filter(is_judged) else {
            return Ok(());
        };
        let (name, declared) = (self.program[method].name, self.program[method].span);
        let message = format!(
            "`{}` does not implement `{}`, so it can only be a base",
            self.types[id].name,
            self.name(name)
        );
        let diagnostic = Diagnostic::new(&codes::INVALID_TYPE, span, message);
        self.report(diagnostic.label(declared, "its interface declares this"))
    }
}
