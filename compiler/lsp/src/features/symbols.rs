//! The outline of a document, and the search for a declaration in all files.
#![expect(deprecated, reason = "the protocol's structs must be given their old fields too")]

use std::ops::Range;
use std::sync::Arc;

use gen_lsp_types::{BaseSymbolInformation, DocumentSymbol, SymbolInformation, SymbolKind};
use hlslc::internal::job::Cache;
use hlslc_ast::Ident;
use hlslc_check::index::{Declaration, Kind};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::completion::closeness;
use super::{Answer, Checkpoint, Locator};
use crate::model::{Model, Place, View};
use crate::project::Project;
use crate::workspace::{Sources, Workspace};

const MOST_RESULTS: usize = 200;

pub fn document_symbols(view: &View) -> Vec<DocumentSymbol> {
    let mut own = Vec::from_iter(view.declarations().filter(|it| view.model.is_outlined(it.1)));
    // A header may be read twice.
    own.sort_by_key(|(name, declaration)| (name.start, view.model.name(declaration.name.symbol)));
    own.dedup_by_key(|(name, declaration)| (name.start, declaration.name.symbol));

    // Each open symbol lies in the one before it.
    let (mut outermost, mut open): (_, Vec<(Ident, DocumentSymbol)>) = (Vec::new(), Vec::new());
    let mut close_until = |open: &mut Vec<(Ident, DocumentSymbol)>, parent: Option<Ident>| {
        while let Some((_, symbol)) = open.pop_if(|(name, _)| Some(*name) != parent) {
            match open.last_mut() {
                Some((_, around)) => around.children.get_or_insert_default().push(symbol),
                None => outermost.push(symbol),
            }
        }
    };
    for (name, declaration) in own {
        if declaration.kind != Kind::Macro {
            close_until(&mut open, view.model.parent(declaration).map(|it| it.name));
        } else {
            let start = view.document.text.position(name.start);
            let around = open.iter().rfind(|(_, symbol)| {
                start < symbol.range.end && symbol.kind != SymbolKind::Function
            });
            let parent = around.map(|(name, _)| *name);
            close_until(&mut open, parent);
        }
        open.push((declaration.name, document_symbol(view, name, declaration)));
    }
    close_until(&mut open, None);
    outermost
}

fn document_symbol(view: &View, name: Range<usize>, declaration: &Declaration) -> DocumentSymbol {
    let (model, text) = (view.model, &view.document.text);
    let whole = view.site(model.extent(declaration)).unwrap_or(name.clone());
    let meaning = view.name_at(name.start, |it| Some(it.occurrences[0].meaning));
    let detail = match declaration.kind {
        Kind::Function | Kind::Method => model.signature(declaration.name).map(|it| it.label),
        _ => meaning.and_then(|it| model.type_of(it)).map(|ty| model.index.types.name(ty)),
    };
    DocumentSymbol {
        name: model.name(declaration.name.symbol).to_owned(),
        detail,
        kind: symbol_kind(declaration.kind),
        tags: None,
        deprecated: None,
        range: text.range(whole.start.min(name.start)..whole.end.max(name.end)),
        selection_range: text.range(name),
        children: None,
    }
}

fn symbol_kind(kind: Kind) -> SymbolKind {
    match kind {
        Kind::Namespace => SymbolKind::Namespace,
        Kind::Struct | Kind::Buffer => SymbolKind::Struct,
        Kind::Enum => SymbolKind::Enum,
        Kind::Enumerator => SymbolKind::EnumMember,
        Kind::Alias | Kind::TemplateParameter => SymbolKind::TypeParameter,
        Kind::Function => SymbolKind::Function,
        Kind::Method => SymbolKind::Method,
        Kind::Field => SymbolKind::Field,
        Kind::Global | Kind::Local | Kind::Parameter => SymbolKind::Variable,
        Kind::Macro => SymbolKind::Constant,
    }
}

/// The declarations of all units. It is kept while the user types a query.
#[derive(Default)]
pub struct Catalog {
    project: Option<Arc<Project>>,
    sources: Sources,
    /// By place and name: the kind, and the full name of what is around it.
    entries: FxHashMap<(Place, String), (Kind, Option<String>)>,
}

impl Catalog {
    pub fn search(
        &mut self,
        workspace: &Workspace,
        query: &str,
        go_on: Checkpoint,
    ) -> Answer<Vec<SymbolInformation>> {
        let is_current =
            self.project.as_ref().is_some_and(|it| Arc::ptr_eq(it, &workspace.project))
                && self.sources.are_unchanged(|path| workspace.documents.stamp(path));
        if !is_current {
            *self = Catalog::of(workspace, go_on)?;
        }
        let (scope, word) = query.rsplit_once("::").unwrap_or(("", query));
        let fitting = self.entries.iter().filter_map(|entry @ ((_, name), (_, container))| {
            closeness(scope, container.as_deref().unwrap_or_default())?;
            Some((closeness(word, name)?, name.len(), entry))
        });
        let mut fitting = Vec::from_iter(fitting);
        fitting.sort_by_key(|&(closeness, length, (key, _))| (closeness, length, key));

        let mut locator = Locator::new(&workspace.documents);
        let results = fitting.into_iter().take(MOST_RESULTS).filter_map(
            |(.., ((place, name), (kind, container)))| {
                let (name, kind, container_name) =
                    (name.clone(), symbol_kind(*kind), container.clone());
                let base_symbol_information =
                    BaseSymbolInformation { name, kind, tags: None, container_name };
                Some(SymbolInformation {
                    deprecated: None,
                    location: locator.locate(place)?,
                    base_symbol_information,
                })
            },
        );
        Ok(results.collect())
    }

    fn of(workspace: &Workspace, go_on: Checkpoint) -> Answer<Catalog> {
        let cache = Cache::new();
        let units = workspace.all_units().into_par_iter();
        let parts = units.try_fold(Catalog::default, |mut part, (unit, _)| {
            go_on()?;
            if let Ok(model) = Model::new(&workspace.documents, &unit, &cache) {
                part.add(model);
            }
            Answer::Ok(part)
        });
        let mut whole = parts.try_reduce(Catalog::default, |mut whole, mut part| {
            whole.entries.extend(part.entries);
            whole.sources.0.append(&mut part.sources.0);
            Ok(whole)
        })?;
        whole.sources.remove_repeats();
        Ok(Catalog { project: Some(workspace.project.clone()), ..whole })
    }

    fn add(&mut self, model: Model) {
        for declaration in model.index.notes.declarations.iter().filter(|it| model.is_outlined(it))
        {
            let Some(place) = model.shown_place(declaration.name) else { continue };
            let key = (place, model.name(declaration.name.symbol).to_owned());
            self.entries.entry(key).or_insert_with(|| {
                (declaration.kind, model.parent(declaration).map(|it| model.qualified_name(it)))
            });
        }
        self.sources.0.extend(model.files_read.0);
    }
}
