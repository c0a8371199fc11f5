//! The library functions that `[[hlslc::intrinsic]]` gives to the compiler.

use hlslc_hir::{self as hir, Attribute, TypeId};
use hlslc_ir::Value;

use crate::{Body, codes};

/// A call whose arguments have been lowered: values for `in` parameters, and places for the others.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub function: &'a hir::Function,
    pub attribute: &'a Attribute,
    pub arguments: &'a [Value],
    pub result: TypeId,
}

pub(crate) fn lower(body: &mut Body, call: Call) -> Value {
    let name = body.unit.symbols.name(call.function.name);
    let (how, count) = (call.attribute.text(0).unwrap_or_default(), call.arguments.len());
    body.error(
        &codes::UNSUPPORTED,
        format!("`{name}` ({how}, {count} arguments) is not implemented"),
    );
    body.undefined(call.result)
}
