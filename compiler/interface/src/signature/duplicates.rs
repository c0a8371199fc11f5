//! Refuses the elements that would be one variable.

use rustc_hash::{FxHashMap, FxHashSet};

use super::classify::Role;
use super::{Element, Point};
use crate::{Fallible, codes, error};

pub(super) fn check(elements: &[Element], roles: &[Role]) -> Fallible {
    check_semantics(elements, roles)?;
    check_built_ins(elements, roles)
}

/// Values that exist once for a patch, a primitive or an invocation may be named twice, as in DXC.
fn check_semantics(elements: &[Element], roles: &[Role]) -> Fallible {
    let unique = Point::PLACED_VERTEX | Point::VERTEX_IN | Point::PIXEL_IN | Point::PIXEL_OUT;
    for is_output in [false, true] {
        let mut seen = FxHashSet::default();
        for (element, role) in elements.iter().zip(roles) {
            let counts = element.point.is(unique) && !role.is_distance();
            if counts
                && element.point.is(Point::OUTPUT) == is_output
                && !seen.insert(&element.semantic)
            {
                let direction = if is_output { "outputs" } else { "inputs" };
                let message = format!("two {direction} have the semantic `{}`", element.semantic);
                return error(&codes::DUPLICATE_SEMANTIC, element.semantic_span, message);
            }
        }
    }
    Ok(())
}

/// Refuses two semantics that mean different things, but would be one built-in.
fn check_built_ins(elements: &[Element], roles: &[Role]) -> Fallible {
    let mut firsts = FxHashMap::default();
    for (element, role) in elements.iter().zip(roles).filter(|(_, role)| !role.is_distance()) {
        let Some(built_in) = role.built_in() else { continue };
        let is_output = element.point.is(Point::OUTPUT);
        let first: &Element = firsts.entry((built_in, is_output)).or_insert(element);
        let clashes = match is_output {
            true => first.semantic != element.semantic,
            false => {
                first.index != element.index && first.name().eq_ignore_ascii_case(element.name())
            }
        };
        if clashes {
            let message = format!(
                "`{}` and `{}` are both Vulkan's `{built_in:?}`",
                first.semantic, element.semantic
            );
            return error(&codes::DUPLICATE_SEMANTIC, element.semantic_span, message);
        }
    }
    Ok(())
}
