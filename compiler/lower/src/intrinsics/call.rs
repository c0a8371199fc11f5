//! One call of an intrinsic, and what its declaration says.

use std::str::FromStr;

use hlslc_hir::{self as hir, Attribute, AttributeValue, Number, Program, TypeId};
use hlslc_ir::{Function, Value};
use hlslc_source::Symbols;

/// A call whose arguments have been lowered: values for `in` parameters, and places for the others.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub program: &'a Program,
    pub symbols: &'a Symbols,
    pub function: &'a hir::Function,
    pub attribute: &'a Attribute,
    /// `this` comes first.
    pub arguments: &'a [Value],
    pub result: TypeId,
}

impl<'a> Call<'a> {
    pub fn name(self) -> &'a str {
        self.symbols.name(self.function.name)
    }

    /// The declared type of a parameter.
    pub fn parameter_type(self, index: usize) -> Option<TypeId> {
        self.function.parameters.get(index).map(|parameter| self.program[parameter.local].ty)
    }

    /// What the attribute names after the intrinsic. Of several names, the first argument picks
    /// one: they are for floats, signed and unsigned integers, and the last also stands for those
    /// left out.
    pub fn named<T: FromStr>(self) -> T {
        let last = (1..).take_while(|&index| self.attribute.text(index).is_some()).count();
        let index = match self.parameter_type(0).and_then(TypeId::component) {
            Some(scalar) if scalar.is_signed_integer() => last.min(2),
            Some(scalar) if scalar.is_unsigned_integer() => last,
            _ => 1,
        };
        let name = self.attribute.text(index).and_then(|text| text.parse().ok());
        name.expect("a test checks the library's names")
    }

    /// The arguments from `start` on: the values, and the places of the `out` parameters after
    /// them.
    pub fn inputs_and_outputs(
        self,
        function: &Function,
        start: usize,
    ) -> (&'a [Value], &'a [Value]) {
        let rest = &self.arguments[start..];
        rest.split_at(rest.partition_point(|&argument| !function[argument].op.is_place()))
    }

    /// The attribute's numbers.
    pub fn numbers(self) -> impl Iterator<Item = Number> {
        self.attribute.arguments.iter().filter_map(|argument| match argument {
            AttributeValue::Number(number) => Some(*number),
            _ => None,
        })
    }
}
