//! One analysed unit. Its spans mean nothing to any other, so places are told by paths and offsets.

mod describe;
mod extent;
mod members;
mod signature;
mod view;
mod visible;

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use cranelift_entity::SecondaryMap;
use hlslc::internal::analysis::Analysis;
use hlslc::internal::job::Cache;
use hlslc_ast::Ident;
use hlslc_check::index::{Declaration, Index, Kind, Meaning, Occurrence};
use hlslc_layout::Layouts;
use hlslc_preprocessor::{Log, Preprocessed};
use hlslc_source::{FileId, FileRange, SourceMap, Span, Symbol, Symbols};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::members::memory_name;
pub use self::signature::Signature;
pub use self::view::{View, Written};
pub use self::visible::{Found, Owner};
use crate::project::Unit;
use crate::workspace::{Documents, Sources, canonical};

/// Bytes of a file that has a path.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub path: Arc<Path>,
    pub start: usize,
    pub end: usize,
}

impl Place {
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }
}

pub struct Model {
    pub unit: Arc<Unit>,
    pub files_read: Sources,
    pub sources: SourceMap,
    pub symbols: Symbols,
    pub preprocessed: Preprocessed,
    /// With the macros among its declarations and occurrences.
    pub index: Index,
    pub resources: Vec<hlslc_ir::Resource>,
    pub errors: Vec<hlslc_source::Diagnostic>,
    pub layouts: Layouts,
    /// The compiler's own files have none.
    paths: SecondaryMap<FileId, Option<Arc<Path>>>,
    declarations: FxHashMap<Ident, usize>,
    token_indices: OnceCell<FxHashMap<(Symbol, u32), usize>>,
    written: RefCell<FxHashMap<Arc<Path>, Rc<[Written]>>>,
}

impl Model {
    pub fn new(
        documents: &Documents,
        unit: &Arc<Unit>,
        cache: &Cache,
    ) -> Result<Model, hlslc::Error> {
        let (analysis, files_read) = documents.ask(unit, cache, |request| request.analyze());
        let Analysis { sources, symbols, unit: preprocessed, mut index, resources, errors } =
            analysis?;
        add_macros(&mut index, &preprocessed.log);
        let own = index.notes.declarations.iter().map(|it| Occurrence {
            name: it.name,
            declared_at: it.name.span,
            meaning: if it.kind == Kind::Macro { Meaning::Macro } else { Meaning::Unknown },
            is_candidate: false,
        });
        index.notes.occurrences.extend(own);

        let mut paths = SecondaryMap::new();
        for (id, file) in sources.files().filter(|(_, file)| !file.name().starts_with('<')) {
            paths[id] = Some(canonical(&unit.path_of(file.name())));
        }
        let declarations = index.notes.declarations.iter().enumerate();
        Ok(Model {
            declarations: declarations.map(|(index, it)| (it.name, index)).collect(),
            layouts: Layouts::new(&unit.options),
            unit: unit.clone(),
            token_indices: OnceCell::new(),
            written: RefCell::default(),
            files_read,
            sources,
            symbols,
            preprocessed,
            index,
            resources,
            errors,
            paths,
        })
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        self.symbols.name(symbol)
    }

    /// Where the user sees `span`: for the text of a macro's body, at the use of the macro.
    pub fn site(&self, span: Span) -> Option<Place> {
        self.place(self.sources.resolve(span)?)
    }

    /// Where the text of `span` is written, which may be in a macro's body.
    pub fn spelling(&self, span: Span) -> Option<Place> {
        self.place(self.sources.spelling(span)?)
    }

    /// Whether `name` is written out. One that `##` has made is not.
    pub fn is_spelled(&self, name: Ident) -> bool {
        self.sources.spelling(name.span).is_some_and(|FileRange { file, range }| {
            self.sources.file(file).text().get(range) == Some(self.name(name.symbol))
        })
    }

    /// The place that an editor goes to for `name`.
    pub fn shown_place(&self, name: Ident) -> Option<Place> {
        if self.is_spelled(name) { self.spelling(name.span) } else { self.site(name.span) }
    }

    fn place(&self, FileRange { file, range }: FileRange) -> Option<Place> {
        Some(Place { path: self.paths[file].clone()?, start: range.start, end: range.end })
    }

    pub fn declaration(&self, name: Ident) -> Option<&Declaration> {
        Some(&self.index.notes.declarations[*self.declarations.get(&name)?])
    }

    pub fn parent(&self, declaration: &Declaration) -> Option<&Declaration> {
        Some(&self.index.notes.declarations[declaration.parent?])
    }

    /// Whether it lies in no function, and is no template's parameter.
    pub fn is_outlined(&self, declaration: &Declaration) -> bool {
        let mut around = std::iter::successors(self.parent(declaration), |it| self.parent(it));
        declaration.kind != Kind::TemplateParameter
            && !around.any(|it| matches!(it.kind, Kind::Function | Kind::Method))
    }

    /// The occurrences that pass `test`, less the overloads that a call has turned down.
    pub fn occurrences(&self, test: impl Fn(&Occurrence) -> bool) -> Vec<Occurrence> {
        let mut all = Vec::from_iter(self.index.notes.occurrences.iter().copied().filter(test));
        let is_choice = |it: &&Occurrence| !it.is_candidate && it.declared_at != it.name.span;
        let chosen: FxHashSet<_> = all.iter().filter(is_choice).map(|it| it.name).collect();
        all.retain(|it| !it.is_candidate || !chosen.contains(&it.name));
        all
    }
}

/// A name that is no macro where it is tested refers to all that the unit defines under it.
fn add_macros(index: &mut Index, log: &Log) {
    let notes = &mut index.notes;
    let mut definitions = FxHashMap::<Symbol, Vec<Span>>::default();
    for name in log.definitions.iter().map(|it| it.name) {
        definitions.entry(name.symbol).or_default().push(name.span);
        notes.declarations.push(Declaration {
            name,
            kind: Kind::Macro,
            parent: None,
            is_definition: true,
        });
    }
    for (name, definition) in &log.uses {
        let all = definitions.get(&name.symbol).map_or(&[][..], Vec::as_slice);
        let targets = if definition.is_some() { definition.as_slice() } else { all };
        notes.occurrences.extend(targets.iter().map(|&declared_at| Occurrence {
            name: *name,
            declared_at,
            meaning: Meaning::Macro,
            is_candidate: definition.is_none(),
        }));
    }
}

/// The models of the units that were asked about last.
pub struct Models {
    cache: Cache,
    recent: Vec<Rc<Model>>,
}

impl Models {
    const KEPT: usize = 3;

    pub fn new() -> Models {
        Models { cache: Cache::for_editing(), recent: Vec::new() }
    }

    pub fn get(
        &mut self,
        documents: &Documents,
        unit: &Arc<Unit>,
    ) -> Result<Rc<Model>, hlslc::Error> {
        let earlier = self.recent.extract_if(.., |it| Arc::ptr_eq(&it.unit, unit)).next();
        let model =
            match earlier.filter(|it| it.files_read.are_unchanged(|path| documents.stamp(path))) {
                Some(model) => model,
                None => Rc::new(Model::new(documents, unit, &self.cache)?),
            };
        self.recent.insert(0, model.clone());
        self.recent.truncate(Models::KEPT);
        Ok(model)
    }
}
