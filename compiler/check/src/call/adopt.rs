//! Parameters that take the exact type of their argument, in a copy of their function.

use hlslc_hir::{FunctionId, Object, Type, TypeId};

use super::Call;
use crate::checker::Checker;
use crate::report::Checked;
use crate::scope::ScopeKind;

impl<'a> Checker<'a, '_> {
    /// Whether what is declared as `declared` becomes an `actual` when it receives one. An unsized
    /// array takes a length, and resources that do not convert take the type of their elements.
    pub fn adopts(&self, declared: TypeId, actual: TypeId) -> bool {
        self.can_become(declared, actual) && !self.types.are_like_resources(declared, actual)
    }

    fn can_become(&self, declared: TypeId, actual: TypeId) -> bool {
        match (self.types.get(declared), self.types.get(actual)) {
            (Type::Array(wanted, None), Type::Array(element, Some(_))) => {
                self.types.same(wanted, element) || self.can_become(wanted, element)
            }
            (Type::Array(wanted, length), Type::Array(element, given)) => {
                length == given && self.can_become(wanted, element)
            }
            (Type::Object(wanted), Type::Object(object)) => {
                wanted.element != object.element
                    && wanted == Object { element: wanted.element, ..object }
                    && self.differ_in_name_only(wanted.element, object.element)
            }
            _ => false,
        }
    }

    /// `function`, or a copy whose parameters have adopted the types of this call's arguments.
    pub(super) fn with_argument_types(
        &mut self,
        function: FunctionId,
        call: &Call<'a>,
    ) -> Checked<FunctionId> {
        let pairs = || {
            let parameters = self.written_parameters(function).iter();
            let declared = parameters.map(|parameter| self.program[parameter.local].ty);
            declared.zip(call.arguments.iter().map(|&passed| self.passed_type(passed)))
        };
        let adopts =
            |wanted: TypeId, actual| wanted.numeric().is_none() && self.adopts(wanted, actual);
        if !pairs().any(|(wanted, actual)| adopts(wanted, actual)) {
            return Ok(function);
        }
        let types =
            pairs().map(|(wanted, actual)| if adopts(wanted, actual) { actual } else { wanted });
        let key = (function, types.collect::<Vec<_>>());
        if let Some(copy) = self.overloads.copy(&key) {
            return Ok(copy);
        }
        self.find_out_of_line_body(function);
        let state = &self.functions[function];
        let (declaration, (decl, scope)) =
            (state.declaration, state.definition.unwrap_or(state.declaration));
        let scope = self.scopes.add_at(scope, ScopeKind::Bindings, state.body_written_at);
        let copy = self.new_function(decl, scope)?;
        self.functions[copy].declaration.0 = declaration.0;
        self.functions[copy].defaults = self.functions[function].defaults.clone();
        for (index, &ty) in key.1.iter().enumerate() {
            let local = self.written_parameters(copy)[index].local;
            self.program.locals[local].ty = ty;
        }
        self.overloads.add_copy(key, copy);
        Ok(copy)
    }
}
