//! Interpolation modes.

use hlslc_hir::{Modifiers, Scalar, TypeId, Types};
use hlslc_source::{Diagnostic, Diagnostics};
use spirv::{BuiltIn, Decoration};

use super::classify::{Role, check_each};
use super::locations::{Footprint, Place};
use super::{Element, Point};
use crate::{Fallible, codes, error};

const SMOOTH: Modifiers = Modifiers::LINEAR
    .union(Modifiers::CENTROID)
    .union(Modifiers::NOPERSPECTIVE)
    .union(Modifiers::SAMPLE);

pub(super) const INTERPOLATION: Modifiers = SMOOTH.union(Modifiers::NOINTERPOLATION);

const DECORATIONS: [(Modifiers, Decoration); 4] = [
    (Modifiers::CENTROID, Decoration::Centroid),
    (Modifiers::NOINTERPOLATION, Decoration::Flat),
    (Modifiers::NOPERSPECTIVE, Decoration::NoPerspective),
    (Modifiers::SAMPLE, Decoration::Sample),
];

fn is_barycentric(role: Role) -> bool {
    matches!(role.built_in(), Some(BuiltIn::BaryCoordKHR | BuiltIn::BaryCoordNoPerspKHR))
}

/// Whether Vulkan wants a pixel input of this type to be `Flat`.
pub fn must_be_flat(types: &Types, ty: TypeId) -> bool {
    let scalar = types.value_type(types.innermost(ty)).component();
    scalar.is_some_and(|scalar| scalar.is_integer() || scalar == Scalar::F64)
}

/// The modes of an element whose variable has type `ty`. Only its own modifiers count, as in DXC.
pub(super) fn modes(
    types: &Types,
    element: &Element,
    role: Role,
    ty: TypeId,
) -> Fallible<Vec<Decoration>> {
    if !element.point.is(Point::INTERPOLATED) {
        return Ok(Vec::new());
    }
    let mut modifiers = element.annotations.modifiers;
    // DXC does not look through a reference, and only the pixel shader's side matters to Vulkan.
    let is_discrete = !element.is_reference
        && types.value_type(element.ty).component().is_some_and(|scalar| !scalar.is_float());
    // Nothing interpolates the coverage mask, so DXC's choice stands there.
    let is_mask = role.built_in() == Some(BuiltIn::SampleMask);
    if is_discrete || element.point == Point::PIXEL_IN && !is_mask && must_be_flat(types, ty) {
        if modifiers.intersects(SMOOTH) {
            let message = format!("`{}` cannot be interpolated", types.name(element.ty));
            return error(&codes::INTERPOLATION, element.span, message);
        }
        modifiers |= Modifiers::NOINTERPOLATION;
    }
    if is_barycentric(role) {
        // The built-in itself says so.
        modifiers -= Modifiers::NOPERSPECTIVE;
    }
    let present = DECORATIONS.into_iter().filter(|(modifier, _)| modifiers.contains(*modifier));
    Ok(present.map(|(_, decoration)| decoration).collect())
}

/// There is one `SV_Barycentrics` with perspective and one without, and their indices are 0 and 1.
pub(super) fn check_barycentrics(
    elements: &[Element],
    roles: &mut [Role],
    diagnostics: &mut Diagnostics,
) {
    let mut seen = Vec::new();
    check_each(elements, roles, diagnostics, |element, role| {
        let message = if !is_barycentric(role) {
            return Ok(());
        } else if element.annotations.modifiers.contains(Modifiers::NOINTERPOLATION) {
            "`SV_Barycentrics` cannot be `nointerpolation`"
        } else if element.index > 1 {
            "the index of `SV_Barycentrics` must be 0 or 1"
        } else if seen
            .iter()
            .any(|&(index, kind)| index == element.index || kind == role.built_in())
        {
            "two `SV_Barycentrics` need different indices, and exactly one must be `noperspective`"
        } else {
            seen.push((element.index, role.built_in()));
            return Ok(());
        };
        error(&codes::INTERPOLATION, element.span, message)
    });
}

/// Packing is DXC's, which ignores interpolation. NVIDIA's driver gives wrong values where it
/// differs in one location.
pub(super) fn check_packing(
    types: &Types,
    elements: &[Element],
    roles: &[Role],
    places: &[Option<Place>],
    diagnostics: &mut Diagnostics,
) {
    let mut firsts = std::collections::BTreeMap::new();
    for ((element, &role), place) in elements.iter().zip(roles).zip(places) {
        let Some(place) = place.filter(|_| element.point == Point::PIXEL_IN) else { continue };
        let Ok(own) = modes(types, element, role, element.ty) else { continue };
        let mut rows = 0..Footprint::of(types, element.ty).locations;
        let other = rows.find_map(|row| {
            let (first, modes) =
                firsts.entry(place.location + row).or_insert((element, own.clone()));
            (*modes != own).then_some(*first)
        });
        if let Some(other) = other {
            let message = format!(
                "`{}` shares a location with `{}`, which is interpolated in another way",
                element.semantic, other.semantic
            );
            let warning = Diagnostic::new(&codes::PACKED_INTERPOLATION, element.span, message);
            diagnostics.report(
                warning.note("some drivers give wrong values; reorder or widen the inputs"),
            );
        }
    }
}
