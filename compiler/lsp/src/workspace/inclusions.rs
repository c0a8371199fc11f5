//! Which files each unit includes. Only preprocessing tells, so the answers are kept.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use hlslc::internal::job::Cache;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Documents, Sources, Stamp, canonical, lock};
use crate::project::Unit;

/// Canonical paths, with that of the unit's own source.
pub type Files = Arc<FxHashSet<Arc<Path>>>;

#[derive(Default)]
pub struct Inclusions {
    cache: Cache,
    /// By the label of the unit.
    known: Mutex<FxHashMap<String, Arc<(Sources, Files)>>>,
}

/// One look at many units, which asks the system about each path once.
pub struct Survey<'a> {
    inclusions: &'a Inclusions,
    documents: &'a Documents,
    stamps: FxHashMap<PathBuf, Stamp>,
    canonical: FxHashMap<PathBuf, Arc<Path>>,
}

impl Inclusions {
    pub fn survey<'a>(&'a self, documents: &'a Documents) -> Survey<'a> {
        let (stamps, canonical) = Default::default();
        Survey { inclusions: self, documents, stamps, canonical }
    }
}

impl Survey<'_> {
    pub fn files_of(&mut self, unit: &Unit) -> Files {
        let known = lock(&self.inclusions.known).get(&unit.label).cloned();
        if let Some(known) = known.filter(|it| it.0.are_unchanged(|path| self.stamp(path))) {
            return known.1.clone();
        }
        let ((), sources) = self.documents.ask(unit, &self.inclusions.cache, |it| it.preprocess());
        let paths = sources.found().map(|path| {
            self.canonical.entry(path.to_owned()).or_insert_with(|| canonical(path)).clone()
        });
        let files = Files::new(paths.collect());
        lock(&self.inclusions.known).insert(unit.label.clone(), Arc::new((sources, files.clone())));
        files
    }

    pub fn files_of_all(&self, units: Vec<Arc<Unit>>) -> Vec<(Arc<Unit>, Files)> {
        let new_survey = || self.inclusions.survey(self.documents);
        let with_files =
            |survey: &mut Survey, unit: Arc<Unit>| (unit.clone(), survey.files_of(&unit));
        units.into_par_iter().map_init(new_survey, with_files).collect()
    }

    fn stamp(&mut self, path: &Path) -> Stamp {
        *self.stamps.entry(path.to_owned()).or_insert_with(|| self.documents.stamp(path))
    }
}
