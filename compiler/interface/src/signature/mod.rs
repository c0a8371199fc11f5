//! An entry point's signature: the semantics of its inputs and outputs, and their variables.
//!
//! A stage [adds](Signature::add) each parameter and result, which are flattened into *elements*:
//! numbers, and arrays of them, with one semantic each. [`Signature::declare`] then judges all
//! elements together, gives them variables, and answers with a [`Bundle`] for each addition.
//!
//! An element with an error is left out of all later checks, and the others go through them.

mod classify;
mod duplicates;
mod interpolation;
mod locations;
mod point;
mod system_values;
mod variables;

use std::ops::Range;

use hlslc_hir::{Annotations, AttributeKind, AttributeValue, Number, Scalar, Type, TypeId, Types};
use hlslc_source::{Diagnostic, Diagnostics, Span, Symbol, Symbols};

use interpolation::INTERPOLATION;
pub use interpolation::must_be_flat;
use locations::Footprint;
pub(crate) use point::Point;
pub use system_values::system_value_names;
pub(crate) use variables::{Declaration, without_bools};

use crate::port::Bundle;
use crate::values::scalar_count;
use crate::{Fallible, codes, error, reported};

/// The most scalars and structs in one signature. Devices take a few hundred.
const MAX_SIGNATURE_SIZE: u32 = 1 << 14;

/// A count of scalars and structs, which stays within [`MAX_SIGNATURE_SIZE`].
#[derive(Default)]
pub(crate) struct Size(u32);

impl Size {
    fn is_exceeded(&self) -> bool {
        self.0 > MAX_SIGNATURE_SIZE
    }

    pub fn grow(&mut self, parts: u32, span: Span) -> Fallible {
        self.0 = self.0.saturating_add(parts);
        if self.is_exceeded() {
            let message =
                format!("the inputs and outputs have more than {MAX_SIGNATURE_SIZE} parts");
            return error(&codes::SIGNATURE_SIZE, span, message);
        }
        Ok(())
    }
}

/// A parameter, a result or a field.
#[derive(Clone, Copy)]
pub(crate) struct Item<'a> {
    pub name: Symbol,
    pub span: Span,
    pub ty: TypeId,
    pub annotations: &'a Annotations,
    /// Whether it is an `out` or `inout` parameter.
    pub is_reference: bool,
}

#[derive(Clone, Debug)]
struct Semantic<'a> {
    /// As written, with any index.
    text: &'a str,
    name: &'a str,
    index: u32,
    span: Span,
}

impl<'a> Semantic<'a> {
    fn of(annotations: &Annotations, symbols: &'a Symbols) -> Option<Semantic<'a>> {
        let semantic = annotations.semantic?;
        let text = symbols.name(semantic.name);
        let name = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let index = text[name.len()..].parse().unwrap_or_default();
        Some(Semantic { text, name, index, span: semantic.span })
    }

    /// The spelling by which DXC sorts, compares and reflects it.
    fn spelling(&self) -> String {
        if self.index == 0 { self.text.to_owned() } else { format!("{}{}", self.name, self.index) }
    }
}

/// A number or an array of numbers, with a semantic.
struct Element {
    ty: TypeId,
    span: Span,
    annotations: Annotations,
    point: Point,
    vertices: Option<u32>,
    /// Whether it, or anything around it, is `nointerpolation`.
    is_constant: bool,
    is_reference: bool,
    semantic: String,
    /// The length of the semantic without its index.
    name_length: usize,
    index: u32,
    semantic_span: Span,
}

impl Element {
    fn name(&self) -> &str {
        &self.semantic[..self.name_length]
    }
}

/// Names one addition to a signature.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handle(usize);

enum Addition {
    Elements { ty: TypeId, vertices: Option<u32>, elements: Range<usize> },
    Bundle(Bundle),
}

pub(crate) struct Signature<'a> {
    symbols: &'a Symbols,
    elements: Vec<Element>,
    additions: Vec<Addition>,
    size: Size,
    /// Whether an error has left an addition without some of its elements.
    is_incomplete: bool,
}

/// What an item inherits from those around it.
#[derive(Clone, Copy)]
struct Surroundings {
    point: Point,
    vertices: Option<u32>,
    is_constant: bool,
}

/// Whether a type is flattened, and not an element.
fn is_flattened(types: &Types, ty: TypeId) -> bool {
    types.as_struct(types.innermost(ty)).is_some() && types.member_count(ty).is_some()
}

impl<'a> Signature<'a> {
    pub fn new(symbols: &'a Symbols) -> Signature<'a> {
        let (elements, additions, size) = Default::default();
        Signature { symbols, elements, additions, size, is_incomplete: false }
    }

    /// Adds a parameter or result. If it has a value for each of its `vertices`, `item` describes
    /// one.
    pub fn add(
        &mut self,
        types: &Types,
        item: Item,
        point: Point,
        vertices: Option<u32>,
        diagnostics: &mut Diagnostics,
    ) -> Handle {
        let first = self.elements.len();
        let (around, mark) =
            (Surroundings { point, vertices, is_constant: false }, diagnostics.mark());
        if !self.size.is_exceeded() {
            let result = self.flatten(types, item, around, &mut None, diagnostics);
            reported(result, diagnostics);
        }
        self.is_incomplete |= diagnostics.has_errors_since(mark);
        self.additions.push(Addition::Elements {
            ty: item.ty,
            vertices,
            elements: first..self.elements.len(),
        });
        Handle(self.additions.len() - 1)
    }

    /// Adds what has no semantics, and whose variables the stage has made itself.
    pub fn add_bundle(&mut self, bundle: Bundle) -> Handle {
        self.additions.push(Addition::Bundle(bundle));
        Handle(self.additions.len() - 1)
    }

    /// An enclosing semantic overrides those inside, and its index counts the elements.
    fn flatten(
        &mut self,
        types: &Types,
        item: Item,
        mut around: Surroundings,
        enclosing: &mut Option<Semantic<'a>>,
        diagnostics: &mut Diagnostics,
    ) -> Fallible {
        let mut own = Semantic::of(item.annotations, self.symbols);
        if let (Some(own), Some(enclosing)) = (&own, &enclosing) {
            let message =
                format!("`{}` is overridden by the enclosing `{}`", own.text, enclosing.text);
            diagnostics.report(Diagnostic::new(&codes::OVERRIDDEN_SEMANTIC, own.span, message));
        }
        let semantic = if enclosing.is_some() { enclosing } else { &mut own };
        around.is_constant |=
            item.annotations.modifiers.contains(hlslc_hir::Modifiers::NOINTERPOLATION);
        if !is_flattened(types, item.ty) {
            return self.add_element(types, item, around, semantic.as_mut());
        }
        self.size.grow(1, item.span)?;
        let first = self.elements.len();
        for index in 0..types.member_count(item.ty).unwrap_or_default() {
            let plain = Annotations::default();
            let member = match types.as_struct(item.ty) {
                Some(definition) => {
                    let field = &definition.fields[index as usize];
                    Item {
                        name: field.name,
                        span: field.span,
                        ty: field.ty,
                        annotations: &field.annotations,
                        is_reference: false,
                    }
                }
                None if semantic.is_none() => return self.missing_semantic(item, around.point),
                None => Item { ty: types.member_type(item.ty, index), annotations: &plain, ..item },
            };
            let result = self.flatten(types, member, around, semantic, diagnostics);
            if self.size.is_exceeded() {
                return result;
            }
            reported(result, diagnostics);
        }
        hand_down(types, item, &mut self.elements[first..]);
        Ok(())
    }

    fn add_element(
        &mut self,
        types: &Types,
        item: Item,
        around: Surroundings,
        semantic: Option<&mut Semantic>,
    ) -> Fallible {
        // One with an error counts too, so that the limit bounds the search for errors.
        self.size.grow(1, item.span)?;
        let Some(semantic) = semantic else { return self.missing_semantic(item, around.point) };
        check_type(types, item)?;
        self.size.grow(scalar_count(types, item.ty).saturating_sub(1), item.span)?;
        self.elements.push(Element {
            ty: item.ty,
            span: item.span,
            annotations: item.annotations.clone(),
            point: around.point,
            vertices: around.vertices,
            is_constant: around.is_constant,
            is_reference: item.is_reference,
            semantic: semantic.spelling(),
            name_length: semantic.name.len(),
            index: semantic.index,
            semantic_span: semantic.span,
        });
        semantic.index = semantic.index.saturating_add(1);
        Ok(())
    }

    fn missing_semantic(&self, item: Item, point: Point) -> Fallible {
        let direction = if point.is(Point::OUTPUT) { "output" } else { "input" };
        let message =
            format!("the {direction} `{}` needs a semantic", self.symbols.name(item.name));
        error(&codes::MISSING_SEMANTIC, item.span, message)
    }
}

/// Gives the elements of a struct, or of an array of them, what only a variable can have. DXC makes
/// one variable of such an array, so there its location and its interpolation count too.
fn hand_down(types: &Types, item: Item, elements: &mut [Element]) {
    let is_array = types.as_struct(item.ty).is_none();
    let mut location = item.annotations.get(AttributeKind::Location).filter(|_| is_array).cloned();
    for Element { annotations, ty, .. } in elements {
        annotations.attributes.extend(item.annotations.decorations().cloned());
        if is_array && !annotations.modifiers.intersects(INTERPOLATION) {
            annotations.modifiers |= item.annotations.modifiers & INTERPOLATION;
        }
        if let Some(location) = &mut location {
            annotations.attributes.insert(0, location.clone());
            let next = location
                .uint(0)
                .unwrap_or_default()
                .saturating_add(Footprint::of(types, *ty).locations);
            location.arguments = vec![AttributeValue::Number(Number::uint(next))];
        }
    }
}

fn check_type(types: &Types, item: Item) -> Fallible {
    let message = match types.get(types.innermost(item.ty)) {
        _ if types.contains(item.ty, &|ty| matches!(ty, Type::Array(_, None | Some(0)))) => {
            "a stage input or output needs a size".to_owned()
        }
        _ if types.value_type(types.innermost(item.ty)).component().map(Scalar::bits)
            == Some(8) =>
        {
            "Vulkan has no stage inputs or outputs of 8 bits; pass a `uint`".to_owned()
        }
        Type::Numeric(_) | Type::Enum(_) => return Ok(()),
        Type::Pointer(_) => {
            "a stage input or output cannot be a pointer; pass its address as a `uint2`".to_owned()
        }
        _ => format!("a stage input or output cannot be a `{}`", types.name(item.ty)),
    };
    error(&codes::STAGE_VARIABLE_TYPE, item.span, message)
}
