//! The uses of a name in all units.
//!
//! Each unit that mentions the name is analysed, and gives links from the places where the name
//! stands to its declarations. One place may have several: in other variants, in other instances of a
//! template, or in other uses of a macro. What is sought is a set of declarations, which starts with
//! those of the place at the cursor and grows along the links.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use gen_lsp_types::Location;
use hlslc::internal::job::Cache;
use hlslc_check::index::Meaning;
use hlslc_source::Span;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cursor::word_at;
use super::{Answer, Checkpoint, Locator};
use crate::model::{Model, Place};
use crate::project::Unit;
use crate::workspace::{Document, Workspace};

/// One token of the preprocessor's output. The two places differ if a macro's body has supplied it.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Spot {
    pub written: Place,
    pub site: Place,
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Target {
    Declared(Spot),
    BuiltIn,
    /// A macro of the flags, or of the compiler.
    Predefined,
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Link {
    pub at: Spot,
    pub target: Target,
    pub is_declaration: bool,
    /// Whether the name is written out, and not made by `##`.
    pub is_spelled: bool,
}

pub fn references(
    workspace: &Workspace,
    document: &Document,
    offset: usize,
    with_declarations: bool,
    go_on: Checkpoint,
) -> Answer<Vec<Location>> {
    let Some(word) = word_at(document.text.as_str(), offset) else { return Ok(Vec::new()) };
    let name = &document.text.as_str()[word.clone()];
    let cursor = Place { path: document.path.clone(), start: word.start, end: word.end };
    let search = Search::new(workspace, name);
    let links = search.each_model(workspace, go_on, |model| links(model, name))?;
    let links: FxHashSet<_> = links.into_iter().flatten().collect();

    let targets = connected(&links, &cursor, |link| link.is_declaration);
    let found = links
        .iter()
        .filter(|it| targets.contains(&it.target) && (with_declarations || !it.is_declaration));
    let places: BTreeSet<_> =
        found.map(|it| if it.is_spelled { &it.at.written } else { &it.at.site }).collect();
    let mut locator = Locator::new(&workspace.documents);
    Ok(places.into_iter().filter_map(|place| locator.locate(place)).collect())
}

/// The units in which a name may stand.
pub struct Search {
    pub units: Vec<Arc<Unit>>,
    /// Those of their files that have its text.
    pub files: Vec<Arc<Document>>,
    cache: Cache,
}

impl Search {
    pub fn new(workspace: &Workspace, name: &str) -> Search {
        let mut loaded = FxHashMap::<Arc<Path>, Option<Arc<Document>>>::default();
        let mut units = workspace.all_units();
        units.retain(|(_, files)| {
            let mentioning = files.iter().filter(|&path| {
                let load =
                    || workspace.documents.load(path).filter(|it| it.text.as_str().contains(name));
                loaded.entry(path.clone()).or_insert_with(load).is_some()
            });
            mentioning.count() > 0
        });
        let units = units.into_iter().map(|(unit, _)| unit).collect();
        Search { units, files: loaded.into_values().flatten().collect(), cache: Cache::new() }
    }

    /// What `examine` makes of each unit, with the files of `workspace`.
    pub fn each_model<T: Send>(
        &self,
        workspace: &Workspace,
        go_on: Checkpoint,
        examine: impl Fn(&Model) -> T + Sync,
    ) -> Answer<Vec<T>> {
        let results = self.units.par_iter().map(|unit| {
            go_on()?;
            Ok(examine(&Model::new(&workspace.documents, unit, &self.cache)?))
        });
        results.collect()
    }
}

pub fn links(model: &Model, name: &str) -> BTreeSet<Link> {
    let symbol = model.symbols.get(name);
    let spot = |span: Span| {
        let site = model.site(span)?;
        // The body of a macro of the flags has no place.
        Some(Spot { written: model.spelling(span).unwrap_or(site.clone()), site })
    };
    let links =
        model.occurrences(|it| Some(it.name.symbol) == symbol).into_iter().filter_map(|it| {
            let target = match spot(it.declared_at) {
                Some(declared) => Target::Declared(declared),
                None if it.meaning == Meaning::Macro => Target::Predefined,
                None => Target::BuiltIn,
            };
            let is_spelled = model.is_spelled(it.name) && model.spelling(it.name.span).is_some();
            Some(Link {
                at: spot(it.name.span)?,
                target,
                is_declaration: model.declaration(it.name).is_some(),
                is_spelled,
            })
        });
    links.collect()
}

/// The targets of the name at `start`, and all that share a place with one of them through links that
/// `joins` accepts. What is built in joins nothing, since all such things have one target.
pub fn connected<'l>(
    links: &'l FxHashSet<Link>,
    start: &Place,
    joins: fn(&Link) -> bool,
) -> FxHashSet<&'l Target> {
    let mut by_place = FxHashMap::<&Place, Vec<&Link>>::default();
    let mut by_target = FxHashMap::<&Target, Vec<&Link>>::default();
    for link in links.iter().filter(|link| joins(link)) {
        by_place.entry(&link.at.written).or_default().push(link);
        by_target.entry(&link.target).or_default().push(link);
    }
    let mut pending =
        Vec::from_iter(links.iter().filter(|it| it.at.written == *start).map(|it| &it.target));
    let mut found = FxHashSet::default();
    while let Some(target) = pending.pop() {
        if found.insert(target) && matches!(target, Target::Declared(_)) {
            let uses = by_target.remove(target).into_iter().flatten();
            let neighbours = uses.filter_map(|link| by_place.remove(&link.at.written)).flatten();
            pending.extend(neighbours.map(|link| &link.target));
        }
    }
    found
}
