//! Where a name is defined, and where else it stands in its document.

use std::ops::Range;

use gen_lsp_types::{DocumentHighlight, Location};
use hlslc_ast::Ident;
use hlslc_check::index::{Kind, Meaning, Occurrence};
use indexmap::IndexSet;

use super::Locator;
use super::cursor::word_at;
use crate::model::{Model, Place, View};
use crate::workspace::canonical;

/// With `wants_body`, a prototype yields to its definition.
pub fn definition(view: &View, offset: usize, wants_body: bool) -> Vec<Location> {
    let (model, mut locator) = (view.model, Locator::new(&view.workspace.documents));
    let mut includes = model.preprocessed.log.includes.iter();
    if let Some((_, name)) =
        includes.find(|it| view.site(it.0).is_some_and(|it| it.contains(&offset)))
    {
        let place = Place { path: canonical(&model.unit.path_of(name)), start: 0, end: 0 };
        return locator.locate(&place).into_iter().collect();
    }
    let Some((_, occurrences)) = occurrences_at(view, offset) else { return Vec::new() };
    let mut targets = IndexSet::new();
    for occurrence in occurrences {
        let is_definition =
            |&name: &Ident| model.declaration(name).is_some_and(|it| it.is_definition);
        if wants_body && is_definition(&occurrence.declared()) {
            targets.insert(occurrence.declared());
            continue;
        }
        let all = redeclarations(model, &occurrence);
        let wanted =
            Vec::from_iter(all.iter().copied().filter(|it| is_definition(it) == wants_body));
        targets.extend(if wanted.is_empty() { vec![occurrence.declared()] } else { wanted });
    }
    let names = targets.into_iter().filter_map(|name| Some(model.declaration(name)?.name));
    let places: IndexSet<_> = names.filter_map(|name| model.shown_place(name)).collect();
    places.iter().filter_map(|place| locator.locate(place)).collect()
}

pub fn highlights(view: &View, offset: usize) -> Vec<DocumentHighlight> {
    let Some((_, occurrences)) = occurrences_at(view, offset) else { return Vec::new() };
    let targets: IndexSet<_> =
        occurrences.iter().flat_map(|it| redeclarations(view.model, it)).collect();
    let is_same = |it: &Occurrence| targets.contains(&it.declared());
    let names = view.names();
    let same = names.iter().filter(|written| written.occurrences.iter().any(is_same));
    same.map(|it| DocumentHighlight {
        range: view.document.text.range(it.range.clone()),
        kind: None,
    })
    .collect()
}

/// What the name at `offset` refers to, which is never nothing. In code that the unit does not
/// compile, that is whatever has the same name outside functions.
pub(super) fn occurrences_at(
    view: &View,
    offset: usize,
) -> Option<(Range<usize>, Vec<Occurrence>)> {
    view.name_at(offset, |it| Some((it.range.clone(), it.occurrences.clone()))).or_else(|| {
        let (model, range) = (view.model, word_at(view.text(), offset)?);
        let symbol = model.symbols.get(&view.text()[range.clone()])?;
        let is_member = view.text()[..range.start].trim_end().ends_with(['.', '>']);
        let mut namesakes = model.occurrences(|it| {
            it.name.symbol == symbol
                && it.declared() == it.name
                && model.declaration(it.declared()).is_some_and(|declaration| {
                    model.is_outlined(declaration)
                        && is_member == matches!(declaration.kind, Kind::Field | Kind::Method)
                })
        });
        namesakes.sort_by_key(|it| it.meaning == Meaning::Unknown);
        (!namesakes.is_empty()).then_some((range, namesakes))
    })
}

/// All declarations in the unit of what `occurrence` refers to.
fn redeclarations(model: &Model, occurrence: &Occurrence) -> IndexSet<Ident> {
    let links = model.occurrences(|it| {
        it.name.symbol == occurrence.name.symbol && model.declaration(it.name).is_some()
    });
    let mut found = IndexSet::from([occurrence.declared()]);
    let mut next = 0;
    while let Some(&known) = found.get_index(next) {
        let pairs = links.iter().map(|link| [link.name, link.declared()]);
        found.extend(pairs.filter(|pair| pair.contains(&known)).flatten());
        next += 1;
    }
    found
}
