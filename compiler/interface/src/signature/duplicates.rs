//! Refuses the elements that would be one variable.

use hlslc_source::Diagnostics;
use rustc_hash::{FxHashMap, FxHashSet};

use super::classify::{Role, check_each};
use super::{Element, Point};
use crate::{codes, error};

/// Values that exist once for a patch, a primitive or an invocation may be named twice, as in DXC.
pub(super) fn check_semantics(
    elements: &[Element],
    roles: &mut [Role],
    diagnostics: &mut Diagnostics,
) {
    let unique = Point::PLACED_VERTEX | Point::VERTEX_IN | Point::PIXEL_IN | Point::PIXEL_OUT;
    let mut seen = FxHashSet::default();
    check_each(elements, roles, diagnostics, |element, role| {
        let is_output = element.point.is(Point::OUTPUT);
        let counts = element.point.is(unique) && !role.is_distance();
        if !counts || seen.insert((&element.semantic, is_output)) {
            return Ok(());
        }
        let direction = if is_output { "outputs" } else { "inputs" };
        let message = format!("two {direction} have the semantic `{}`", element.semantic);
        error(&codes::DUPLICATE_SEMANTIC, element.semantic_span, message)
    });
}

/// Refuses two semantics that mean different things, but would be one built-in.
pub(super) fn check_built_ins(
    elements: &[Element],
    roles: &mut [Role],
    diagnostics: &mut Diagnostics,
) {
    let mut firsts = FxHashMap::default();
    check_each(elements, roles, diagnostics, |element, role| {
        let Some(built_in) = role.built_in().filter(|_| !role.is_distance()) else { return Ok(()) };
        let is_output = element.point.is(Point::OUTPUT);
        let first: &Element = firsts.entry((built_in, is_output)).or_insert(element);
        let clashes = match is_output {
            true => first.semantic != element.semantic,
            false => {
                first.index != element.index && first.name().eq_ignore_ascii_case(element.name())
            }
        };
        if !clashes {
            return Ok(());
        }
        let (first, second) = (&first.semantic, &element.semantic);
        let message = format!("`{first}` and `{second}` are both Vulkan's `{built_in:?}`");
        error(&codes::DUPLICATE_SEMANTIC, element.semantic_span, message)
    });
}
