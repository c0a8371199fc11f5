//! Which conversion function of a struct gives a type.

use std::cmp::Reverse;

use hlslc_ast::{self as ast, Modifiers};
use hlslc_hir::{ExprId, FunctionId, StructId, Type, TypeId};

use super::shape_converts;
use crate::checker::Checker;
use crate::overloads::Callable;
use crate::report::Checked;
use crate::scope::ScopeId;
use crate::ty::conversion_cost;

impl Checker<'_, '_> {
    /// Records `function`, which is declared in `scope` and hides those of a base with its result.
    pub fn add_conversion(&mut self, class: StructId, scope: ScopeId, function: FunctionId) {
        let mut all = std::mem::take(&mut self.classes[class].conversions);
        all.retain(|&other| {
            !self.has_result_of(other, function)
                || matches!(other, Callable::Function(it) if self.functions[it].declaration.1 == scope)
        });
        all.push(Callable::Function(function));
        self.classes[class].conversions = all;
    }

    /// The function of `from` whose result converts most cheaply to `to`.
    pub(super) fn conversion_function(
        &mut self,
        from: TypeId,
        to: TypeId,
        is_cast: bool,
    ) -> Option<FunctionId> {
        let Type::Struct(id) = self.types.get(from) else { return None };
        let mut fitting = Vec::new();
        for (order, callable) in self.classes[id].conversions.clone().into_iter().enumerate() {
            // A plain function goes first, then a template with a pattern, then `operator T`. Of
            // equal templates, that of a base goes last.
            let (function, rank) = match callable {
                Callable::Function(function) => (Some(function), None),
                Callable::Template(template) => {
                    let result = self.templates.function_of(template).result;
                    let is_bare =
                        matches!(result.kind, ast::TypeKind::Named(path) if path.args().is_none());
                    (self.deduce_conversion(template, to), Some((is_bare, Reverse(order))))
                }
            };
            let cost = function.and_then(|it| self.cost_of_result(it, to, is_cast));
            fitting.extend(cost.zip(function).map(|(cost, it)| (cost, rank, it)));
        }
        fitting.into_iter().min().map(|(.., function)| function)
    }

    /// `operand` as a built-in operator takes it: converted, if it is a struct with implicit
    /// conversions to only one arithmetic type.
    pub fn arithmetic_operand(&mut self, operand: ExprId) -> Checked<ExprId> {
        let Type::Struct(id) = self.types.get(self.type_of(operand)) else { return Ok(operand) };
        let results = self.classes[id].conversions.iter().filter_map(|&callable| match callable {
            Callable::Function(it) if !self.is_explicit(it) => Some(self.program[it].result),
            _ => None,
        });
        match Vec::from_iter(results.filter(|&it| self.arithmetic(it).is_some())).split_first() {
            Some((&only, twins)) if twins.iter().all(|&it| self.types.same(it, only)) => {
                self.convert(operand, only)
            }
            _ => Ok(operand),
        }
    }

    fn cost_of_result(&self, function: FunctionId, to: TypeId, is_cast: bool) -> Option<u64> {
        let result = self.program[function].result;
        match (result.numeric(), to.numeric()) {
            // As in C++, it gives its own type and no other.
            _ if self.is_explicit(function) => {
                (is_cast && self.types.same(result, to)).then_some(0)
            }
            (Some(result), Some(to)) => {
                shape_converts(result.shape, to.shape).then(|| conversion_cost(result, to))
            }
            _ => self.types.same(result, to).then_some(0),
        }
    }

    /// `function`, or its twin if that is the one that is `const` exactly when `object` is.
    pub(super) fn conversion_for_object(&self, function: FunctionId, object: ExprId) -> FunctionId {
        let Type::Struct(id) = self.types.get(self.type_of(object)) else { return function };
        let is_const = self.read_only_reason(object).is_some();
        let twins = self.classes[id].conversions.iter().filter_map(|&other| match other {
            Callable::Function(it) if self.has_result_of(other, function) => Some(it),
            _ => None,
        });
        twins
            .filter(|&it| self.is_explicit(it) == self.is_explicit(function))
            .find(|&it| self.functions[it].declaration.0.is_const == is_const)
            .unwrap_or(function)
    }

    fn has_result_of(&self, other: Callable, function: FunctionId) -> bool {
        matches!(other, Callable::Function(it)
            if self.types.same(self.program[it].result, self.program[function].result))
    }

    pub(super) fn is_explicit(&self, conversion: FunctionId) -> bool {
        self.functions[conversion].declaration.0.result.modifiers.contains(Modifiers::EXPLICIT)
    }
}
