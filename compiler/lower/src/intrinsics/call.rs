//! One call of an intrinsic, and what its declaration says.

use hlslc_hir::{self as hir, Attribute, AttributeValue, Number, Program, TypeId};
use hlslc_ir::Value;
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

    fn parameters(self) -> impl Iterator<Item = &'a hir::Local> {
        self.function.parameters.iter().map(|parameter| &self.program[parameter.local])
    }

    /// The declared type of a parameter.
    pub fn parameter_type(self, index: usize) -> Option<TypeId> {
        self.parameters().nth(index).map(|parameter| parameter.ty)
    }

    /// The argument of the parameter that the library calls `name`.
    pub fn argument(self, name: &str) -> Option<Value> {
        let index = self.parameters().position(|one| self.symbols.name(one.name) == name)?;
        Some(self.arguments[index])
    }

    /// The attribute's string after the kind. Of several, the first argument picks one: they are for
    /// floats, signed and unsigned integers, and the last also stands for those left out.
    pub fn word(self) -> &'a str {
        let last = (1..).take_while(|&index| self.attribute.text(index).is_some()).count();
        let index = match self.parameter_type(0).and_then(TypeId::component) {
            Some(scalar) if scalar.is_signed_integer() => last.min(2),
            Some(scalar) if scalar.is_unsigned_integer() => last,
            _ => 1,
        };
        self.attribute.text(index).expect("the library names an instruction")
    }

    /// The attribute's numbers.
    pub fn numbers(self) -> impl Iterator<Item = Number> {
        self.attribute.arguments.iter().filter_map(|argument| match argument {
            AttributeValue::Number(number) => Some(*number),
            _ => None,
        })
    }
}

/// The variant of an enum that the library names with a string.
macro_rules! variant {
    ($word:expr, $ty:ty: $($name:ident)+) => {
        match $word {
            $(stringify!($name) => <$ty>::$name,)+
            other => unreachable!("the library names the unknown {} `{other}`", stringify!($ty)),
        }
    };
}

pub(super) use variant;
