//! Decides what each element is, and refuses those that cannot stand where they do.

use hlslc_hir::{Attribute, AttributeKind, Modifiers, Scalar, Shape, Type, TypeId, Types};
use hlslc_options::Options;
use hlslc_source::{Diagnostic, Diagnostics, NearName, nearest};
use spirv::{BuiltIn, ExecutionMode};

use super::system_values::{
    Form, system_value, system_value_names, vulkan_built_in, vulkan_built_in_names,
};
use super::{Element, Point};
use crate::values::scalar_count;
use crate::{Fallible, codes, error, reported};

#[derive(Clone, Copy, Debug)]
pub(super) enum Role {
    /// It has an error.
    Refused,
    /// A variable with a location.
    Ordinary,
    /// A color output, whose location is its semantic's index.
    Target,
    BuiltIn {
        built_in: BuiltIn,
        form: Form,
        modes: &'static [ExecutionMode],
    },
}

impl Role {
    pub fn built_in(self) -> Option<BuiltIn> {
        let Role::BuiltIn { built_in, .. } = self else { return None };
        Some(built_in)
    }

    /// Whether it shares one array with the others of its kind.
    pub fn is_distance(self) -> bool {
        matches!(self.built_in(), Some(BuiltIn::ClipDistance | BuiltIn::CullDistance))
    }
}

/// Reports and refuses each element that fails `check`. Those that are refused already are spared.
pub(super) fn check_each<'e>(
    elements: &'e [Element],
    roles: &mut [Role],
    diagnostics: &mut Diagnostics,
    mut check: impl FnMut(&'e Element, Role) -> Fallible,
) {
    for (element, role) in elements.iter().zip(roles) {
        if !matches!(role, Role::Refused) && reported(check(element, *role), diagnostics).is_none()
        {
            *role = Role::Refused;
        }
    }
}

pub(super) fn classify(types: &Types, options: &Options, element: &Element) -> Fallible<Role> {
    check_index(element)?;
    let attribute = element.annotations.get(AttributeKind::BuiltIn);
    let role = match attribute {
        // These have no place for the user's semantics, but the attribute needs one to stand on.
        Some(_) if element.point.is(Point::VARYING.union(Point::PIXEL_OUT).complement()) => {
            Role::Ordinary
        }
        _ => by_semantic(options, element)?,
    };
    if let Some(attribute) = attribute {
        return by_attribute(types, element, attribute);
    }
    if let Role::BuiltIn { built_in, form, .. } = role {
        check_built_in_type(types, element, built_in, form)?;
    }
    Ok(role)
}

fn by_semantic(options: &Options, element: &Element) -> Fallible<Role> {
    let (name, point) = (element.name(), element.point);
    let refuse = |reason: String| {
        error(&codes::INVALID_SEMANTIC, element.span, format!("`{}` {reason}", element.semantic))
    };
    if !name.get(..3).is_some_and(|prefix| prefix.eq_ignore_ascii_case("SV_")) {
        return if point.is(Point::VARYING) {
            Ok(Role::Ordinary)
        } else {
            refuse(format!("cannot be {point}")).map_err(|error| suggest_semantic(error, element))
        };
    }
    let Some(value) = system_value(name) else {
        return refuse("is no system value".into())
            .map_err(|error| suggest_semantic(error, element));
    };
    if options.profile.model.minor < value.since {
        return refuse(format!("needs shader model 6.{}", value.since));
    }
    let is_linear = element.annotations.modifiers.contains(Modifiers::NOPERSPECTIVE);
    let built_in = match value.built_in(point) {
        Some(BuiltIn::BaryCoordKHR) if is_linear => BuiltIn::BaryCoordNoPerspKHR,
        Some(built_in) => built_in,
        None if !point.is(value.ordinary) => return refuse(format!("cannot be {point}")),
        None if point == Point::PIXEL_OUT => return Ok(Role::Target),
        None => return Ok(Role::Ordinary),
    };
    Ok(Role::BuiltIn { built_in, form: value.form, modes: value.modes })
}

/// Adds the system value that may have been meant, among those that can stand where `element` does.
fn suggest_semantic(error: Diagnostic, element: &Element) -> Diagnostic {
    let can_stand = |name: &&str| {
        system_value(name)
            .is_some_and(|it| it.built_in(element.point).is_some() || element.point.is(it.ordinary))
    };
    let (name, candidates) = (element.name(), || system_value_names().filter(can_stand));
    let without_prefix = candidates().find(|it| it["SV_".len()..].eq_ignore_ascii_case(name));
    let near = without_prefix.map(|name| NearName { name, is_certain: true });
    let Some(near) = near.or_else(|| nearest(name, candidates())) else { return error };
    let with_index = format!("{}{}", near.name, &element.semantic[name.len()..]);
    error.suggest(element.semantic_span, Some(NearName { name: &with_index, ..near }))
}

fn by_attribute(types: &Types, element: &Element, attribute: &Attribute) -> Fallible<Role> {
    let name = attribute.text(0).unwrap_or_default();
    let Some(value) = vulkan_built_in(name) else {
        let message = format!("unknown built-in `{name}`");
        let near =
            nearest(name, vulkan_built_in_names()).map(|it| NearName { is_certain: false, ..it });
        return Err(Diagnostic::new(&codes::ATTRIBUTE_VALUE, attribute.span, message)
            .suggest(attribute.span, near));
    };
    if element.annotations.has(AttributeKind::Location) {
        let message = "`vk::builtin` cannot be used together with `vk::location`";
        return error(&codes::CONFLICTING_ATTRIBUTES, attribute.span, message);
    }
    let Some(built_in) = value.built_in(element.point) else {
        let message = format!("`{name}` cannot be {}", element.point);
        return error(&codes::INVALID_SEMANTIC, attribute.span, message);
    };
    let wanted = value.form.ty(types, scalar_count(types, element.ty));
    let found = types.value_type(element.ty);
    if found != wanted && (found, wanted) != (TypeId::INT, TypeId::UINT) {
        let message = format!("`{name}` must be declared as `{}`", types.name(wanted));
        return error(&codes::STAGE_VARIABLE_TYPE, attribute.span, message);
    }
    Ok(Role::BuiltIn { built_in, form: value.form, modes: &[] })
}

/// An input may leave components out. So may an output that is an array.
fn check_built_in_type(
    types: &Types,
    element: &Element,
    built_in: BuiltIn,
    form: Form,
) -> Fallible {
    let count = scalar_count(types, element.ty);
    let wanted = form.ty(types, count);
    let declared = types.innermost(element.ty);
    let scalar = types.value_type(declared).component();
    let is_matrix = matches!(declared.shape(), Some(Shape::Matrix(..)));
    let (fits, span) = match built_in {
        BuiltIn::Position if element.point.is(Point::OUTPUT) => {
            let is_float4 = types.value_type(declared) == wanted && count == 4;
            (is_float4 && !is_matrix, element.semantic_span)
        }
        BuiltIn::ClipDistance | BuiltIn::CullDistance => {
            (scalar == Some(Scalar::F32) && !is_matrix, element.span)
        }
        BuiltIn::FullyCoveredEXT if element.ty != TypeId::UINT => {
            return error(
                &codes::STAGE_VARIABLE_TYPE,
                element.span,
                "`SV_InnerCoverage` must be a `uint`",
            );
        }
        _ => {
            let is_array = matches!(types.get(element.ty), Type::Array(..));
            let suits = !is_array || count == 1 || !matches!(form, Form::Lanes(..));
            (suits && count <= scalar_count(types, wanted), element.span)
        }
    };
    if fits {
        return Ok(());
    }
    let (name, wanted, found) = (element.name(), types.name(wanted), types.name(element.ty));
    error(
        &codes::STAGE_VARIABLE_TYPE,
        span,
        format!("`{name}` is a `{wanted}`, and cannot be a `{found}`"),
    )
}

/// The rules of dual-source blending.
fn check_index(element: &Element) -> Fallible {
    let Some(index) = element.annotations.get(AttributeKind::Index) else { return Ok(()) };
    let (span, message) = match element.annotations.get(AttributeKind::Location) {
        _ if element.point != Point::PIXEL_OUT => {
            (index.span, "only a pixel shader's output can have `vk::index`")
        }
        None => (index.span, "`vk::index` needs `vk::location(0)`"),
        Some(location) if location.uint(0) != Some(0) => {
            (location.span, "dual-source blending uses location 0")
        }
        _ if index.uint(0).is_some_and(|index| index > 1) => {
            (index.span, "`vk::index` must be 0 or 1")
        }
        _ => return Ok(()),
    };
    error(&codes::LOCATION, span, message)
}
