//! Gives the ordinary inputs, or the ordinary outputs, their locations.

use hlslc_hir::{Attribute, AttributeKind, Shape, TypeId, Types};
use hlslc_options::{Options, StageIoOrder};
use hlslc_source::{Diagnostics, Span};
use spirv::{Decoration, StorageClass};

use super::classify::Role;
use super::{Element, Point};
use crate::number_set::NumberSet;
use crate::{Fallible, codes, error, reported};

const COMPONENTS: u32 = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub location: u32,
    /// Where it starts in a location that it shares.
    pub component: Option<u32>,
    /// Its source in dual-source blending.
    pub index: Option<u32>,
}

/// The room that a type takes.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    pub locations: u32,
    /// In each location.
    components: u32,
    is_wide: bool,
}

impl Footprint {
    pub fn of(types: &Types, ty: TypeId) -> Footprint {
        let ty = types.value_type(ty);
        match ty.numeric().filter(|numeric| !matches!(numeric.shape, Shape::Matrix(..))) {
            Some(numeric) => {
                let is_wide = numeric.scalar.bits() == 64;
                let words = numeric.shape.count() << u32::from(is_wide);
                Footprint {
                    locations: words.div_ceil(COMPONENTS),
                    components: words.min(COMPONENTS),
                    is_wide,
                }
            }
            None => {
                let row = Footprint::of(types, types.member_type(ty, 0));
                Footprint { locations: row.locations * types.member_count(ty).unwrap_or(1), ..row }
            }
        }
    }
}

/// The place of each element that needs one from the compiler.
pub(super) fn assign(
    types: &Types,
    options: &Options,
    elements: &[Element],
    roles: &[Role],
    diagnostics: &mut Diagnostics,
) -> Vec<Option<Place>> {
    let mut locator =
        Locator { types, elements, taken: Default::default(), places: vec![None; elements.len()] };
    for class in [StorageClass::Input, StorageClass::Output] {
        locator.taken = Default::default();
        let needs_place = |&id: &usize| {
            elements[id].point.class() == class
                && matches!(roles[id], Role::Ordinary | Role::Target)
                && !is_placed_inline(&elements[id])
        };
        let ids: Vec<usize> = (0..elements.len()).filter(needs_place).collect();
        if ids.iter().any(|&id| stated_location(&elements[id]).is_some()) {
            for id in ids {
                reported(locator.place_stated(id), diagnostics);
            }
            continue;
        }
        let (targets, others) = ids.into_iter().partition(|&id| matches!(roles[id], Role::Target));
        for id in targets {
            let element: &Element = &elements[id];
            let place = Place { location: element.index, ..Place::default() };
            reported(locator.claim(id, place, element.semantic_span), diagnostics);
        }
        locator.place_free(options, others);
    }
    locator.places
}

fn stated_location(element: &Element) -> Option<&Attribute> {
    element.annotations.get(AttributeKind::Location)
}

fn is_placed_inline(element: &Element) -> bool {
    let kinds = element.annotations.all(AttributeKind::ExtDecorate).filter_map(|it| it.uint(0));
    kinds
        .filter_map(Decoration::from_u32)
        .any(|kind| matches!(kind, Decoration::Location | Decoration::BuiltIn))
}

struct Locator<'a> {
    types: &'a Types,
    elements: &'a [Element],
    /// For each index of dual-source blending.
    taken: [NumberSet; 2],
    places: Vec<Option<Place>>,
}

impl Locator<'_> {
    fn footprint(&self, id: usize) -> Footprint {
        Footprint::of(self.types, self.elements[id].ty)
    }

    fn place_stated(&mut self, id: usize) -> Fallible {
        let element = &self.elements[id];
        let Some(attribute) = stated_location(element) else {
            let direction = if element.point.is(Point::OUTPUT) { "outputs" } else { "inputs" };
            let message = format!(
                "`{}` needs `vk::location`, since other {direction} have it",
                element.semantic
            );
            return error(&codes::LOCATION, element.span, message);
        };
        let location = attribute.uint(0).unwrap_or_default();
        let index = element.annotations.get(AttributeKind::Index).and_then(|index| index.uint(0));
        self.claim(id, Place { location, component: None, index }, attribute.span)
    }

    fn claim(&mut self, id: usize, place: Place, span: Span) -> Fallible {
        let (start, count) = (place.location.into(), self.footprint(id).locations.into());
        let taken = &mut self.taken[place.index.unwrap_or_default() as usize];
        if taken.overlaps(start, count) {
            let semantic = &self.elements[id].semantic;
            let message = format!("`{semantic}` at location {start} overlaps an earlier variable");
            return error(&codes::LOCATION, span, message);
        }
        taken.take(start, count);
        self.places[id] = Some(place);
        Ok(())
    }

    fn place_free(&mut self, options: &Options, mut ids: Vec<usize>) {
        let Some(point) = ids.first().map(|&id| self.elements[id].point) else { return };
        let is_alphabetical = options.stage_io_order == StageIoOrder::Alphabetical;
        if options.pack_signature && !is_alphabetical && point != Point::VERTEX_IN {
            ids.sort_by_key(|&id| !self.elements[id].point.is(Point::PER_PATCH));
            return self.pack(&ids);
        }
        // Hull and domain shaders declare patch constants and vertices in different orders.
        let is_tessellated =
            point.is(Point::PER_PATCH | Point::HULL_VERTEX_OUT | Point::DOMAIN_VERTEX_IN);
        if is_alphabetical || is_tessellated {
            ids.sort_by_key(|&id| &self.elements[id].semantic);
        }
        for id in ids {
            let count = self.footprint(id).locations.into();
            let location = self.taken[0].take_first_free(0, count) as u32;
            self.places[id] = Some(Place { location, ..Place::default() });
        }
    }

    /// Puts each element into the first locations that have enough components left.
    fn pack(&mut self, ids: &[usize]) {
        let mut filled: Vec<u32> = Vec::new();
        for &id in ids {
            let Footprint { locations, components, is_wide } = self.footprint(id);
            let locations = locations as usize;
            let shared = filled.windows(locations).enumerate().find_map(|(start, window)| {
                let first = window.iter().copied().max()?;
                let first = if is_wide { first.next_multiple_of(2) } else { first };
                (first + components <= COMPONENTS).then_some((start, first))
            });
            let start = shared.map_or(filled.len(), |(start, _)| start);
            let component = shared.map(|(_, component)| component);
            filled.resize(filled.len().max(start + locations), 0);
            filled[start..start + locations].fill(component.unwrap_or_default() + components);
            self.places[id] = Some(Place { location: start as u32, component, index: None });
        }
    }
}
