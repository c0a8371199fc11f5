//! The one layout engine: where each part of a type lies in a buffer.
//!
//! # Invariants
//!
//! - Wherever DXC gives a valid module, the offsets and strides are DXC's.
//! - Every query has an answer. Sizes saturate, and what cannot be in memory, such as a resource, takes
//!   no room. [`Layouts::validate`] tells whether the answers describe a legal buffer.
//! - Types are declared types, not value types: matrix order and dimensions of 1 matter.
#![forbid(unsafe_code)]

mod address;
pub mod codes;
mod nesting;
mod numeric;
mod overhang;
mod part;
mod rule;
mod structs;
#[cfg(test)]
mod tests;
mod validate;

use std::cell::RefCell;
use std::sync::Arc;

use hlslc_hir::{Numeric, Shape, StructId, Type, TypeId, Types};
use hlslc_options::{BufferLayout, MatrixOrder, Options};
use rustc_hash::FxHashMap;

pub use address::Address;
pub use nesting::NestingCheck;
pub use numeric::MatrixLayout;
pub use part::Part;
pub use rule::Rule;
pub use structs::StructLayout;
pub use validate::MAX_SIZE;

/// The size of a `float4`, to which uniform buffers round arrays, matrices and structs.
const REGISTER: u32 = 16;
const POINTER_SIZE: u32 = 8;

/// The room that a type takes under a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// An unsized array counts as empty.
    pub size: u32,
    /// The base alignment. A relaxed rule may place a vector on less.
    pub alignment: u32,
    /// The size of the widest scalar in it: 8 for a pointer, 4 for a `bool`, 1 if there is none.
    pub widest_scalar: u32,
}

impl Layout {
    const EMPTY: Layout = Layout { size: 0, alignment: 1, widest_scalar: 1 };

    fn scalar(size: u32) -> Layout {
        Layout { size, alignment: size, widest_scalar: size }
    }
}

/// The options that layouts depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LayoutOptions {
    family: BufferLayout,
    /// The order of matrices that do not state one.
    pub matrix_order: MatrixOrder,
    bytes_are_row_major: bool,
    checks_offsets: bool,
}

impl From<&Options> for LayoutOptions {
    fn from(options: &Options) -> LayoutOptions {
        LayoutOptions {
            family: options.layout,
            matrix_order: options.matrix_order,
            bytes_are_row_major: options.legacy_buffer_matrix_order,
            checks_offsets: options.validate,
        }
    }
}

/// Answers questions about layout under one set of options, and remembers those about structs.
#[derive(Clone, Debug, Default)]
pub struct Layouts {
    options: LayoutOptions,
    structs: RefCell<FxHashMap<(StructId, Rule), Arc<StructLayout>>>,
}

impl Layouts {
    pub fn new(options: impl Into<LayoutOptions>) -> Layouts {
        Layouts { options: options.into(), structs: RefCell::default() }
    }

    pub fn of(&self, types: &Types, ty: TypeId, rule: Rule) -> Layout {
        match types.get(ty) {
            Type::Numeric(numeric) => self.of_numeric(numeric, rule),
            Type::Enum(id) => {
                self.of_numeric(Numeric::new(types[id].underlying, Shape::Scalar), rule)
            }
            Type::Pointer(_) => Layout::scalar(POINTER_SIZE),
            Type::Array(element, length) => self.of_array(types, element, length, rule),
            Type::Struct(id) => self.of_struct(types, id, rule).layout,
            Type::Spirv(id) => types[id].layout.map_or(Layout::EMPTY, |(size, alignment)| Layout {
                size,
                ..Layout::scalar(alignment.max(1))
            }),
            Type::ResultId(inner) => self.of(types, inner, rule),
            Type::Void | Type::String | Type::Null | Type::Error | Type::Object(_) => Layout::EMPTY,
        }
    }

    /// The distance between the elements of an array of `element`, and the step of a pointer to it.
    pub fn array_stride(&self, types: &Types, element: TypeId, rule: Rule) -> u32 {
        let slot = array_slot(self.of(types, element, rule), rule);
        round_up(slot.size, slot.alignment)
    }

    /// HLSL's `sizeof`.
    pub fn size_of(&self, types: &Types, ty: TypeId) -> u32 {
        self.of(types, ty, Rule::SizeOf).size
    }

    /// What a pointer to `ty` promises when it states no alignment.
    pub fn widest_scalar(&self, types: &Types, ty: TypeId) -> u32 {
        self.of(types, ty, Rule::SizeOf).widest_scalar
    }

    fn of_array(&self, types: &Types, element: TypeId, length: Option<u32>, rule: Rule) -> Layout {
        let slot = array_slot(self.of(types, element, rule), rule);
        let stride = round_up(slot.size, slot.alignment);
        let size = match length {
            None | Some(0) => 0,
            Some(length) if rule.pads_the_end() => stride.saturating_mul(length),
            Some(length) => stride.saturating_mul(length - 1).saturating_add(slot.size),
        };
        Layout { size, ..slot }
    }
}

/// An element's layout as it stands in an array.
fn array_slot(element: Layout, rule: Rule) -> Layout {
    let alignment = rule.aggregate_alignment(element.alignment);
    if element.size > 0 || rule == Rule::SizeOf {
        return Layout { alignment, ..element };
    }
    // SPIR-V has no stride of 0.
    let alignment = alignment.max(4);
    Layout { size: alignment, alignment, ..element }
}

fn round_up(value: u32, alignment: u32) -> u32 {
    value.checked_next_multiple_of(alignment).unwrap_or(u32::MAX)
}
