//! The project and the open documents at one moment. A copy is cheap, and each request gets its own.

mod documents;
mod inclusions;
mod reader;
mod text;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::documents::{Document, Documents, Stamp, canonical, path_of};
pub use self::inclusions::Files;
use self::inclusions::Inclusions;
pub use self::reader::Sources;
pub use self::text::Text;
use crate::project::{Project, Unit, is_header};

#[derive(Clone)]
pub struct Workspace {
    pub documents: Documents,
    pub project: Arc<Project>,
    /// The label of the variant that the user has picked for a file.
    picks: FxHashMap<Arc<Path>, String>,
    /// The unit of each file that has needed one. Finding a header's may take a search of all.
    contexts: Arc<Mutex<FxHashMap<Arc<Path>, Arc<Unit>>>>,
    inclusions: Arc<Inclusions>,
}

impl Workspace {
    pub fn new(project: Project) -> Workspace {
        let (documents, picks, contexts, inclusions) = Default::default();
        Workspace { documents, project: Arc::new(project), picks, contexts, inclusions }
    }

    pub fn set_project(&mut self, project: Project) {
        let Workspace { documents, picks, .. } = self.clone();
        *self = Workspace { documents, picks, ..Workspace::new(project) };
    }

    pub fn pick(&mut self, path: Arc<Path>, label: String) {
        self.picks.insert(path, label);
        self.reconsider_contexts();
    }

    pub fn reconsider_contexts(&mut self) {
        self.contexts = Arc::default();
    }

    /// For a file that its unit has turned out not to include any more.
    pub fn forget_context(&self, path: &Path) {
        lock(&self.contexts).remove(path);
    }

    /// The unit in which the file at `path` is checked.
    pub fn unit_of(&self, path: &Arc<Path>) -> Arc<Unit> {
        if let Some(unit) = lock(&self.contexts).get(path) {
            return unit.clone();
        }
        let picked = self
            .picks
            .get(path)
            .and_then(|label| self.variants(path).find(|unit| unit.label == *label));
        let unit = picked.or_else(|| self.variants(path).next());
        let unit = unit.unwrap_or_else(|| self.project.guessed_unit(path));
        lock(&self.contexts).entry(path.clone()).or_insert(unit).clone()
    }

    /// The units that compile the file at `path`, the likeliest first: its own jobs, and then the
    /// shaders that include it. A file that none does is its own unit.
    pub fn variants(&self, path: &Arc<Path>) -> impl Iterator<Item = Arc<Unit>> {
        let open = self.documents.iter().filter(|it| it.path != *path && !is_header(&it.path));
        let open = open.map(|it| self.own_unit(&it.path));
        let (jobs, guessed): (Vec<_>, Vec<_>) =
            open.chain(self.project.units()).partition(|unit| unit.is_job);
        let own = self.project.jobs_of(path).cloned();
        let itself = (!is_header(path)).then(|| self.own_unit(path));
        let mut seen = FxHashSet::default();
        let units = own.chain(jobs).chain(itself).chain(guessed);
        let mut survey = self.inclusions.survey(&self.documents);
        units.filter(move |unit| {
            seen.insert(Arc::as_ptr(unit).addr())
                && (unit.source == *path || survey.files_of(unit).contains(path))
        })
    }

    /// Enough units to cover every shader file: all variants, and the headers that none includes.
    /// Each comes with its files.
    pub fn all_units(&self) -> Vec<(Arc<Unit>, Files)> {
        let mut survey = self.inclusions.survey(&self.documents);
        let mut units = Vec::from_iter(self.project.units());
        let open = self.documents.iter().map(|document| self.unit_of(&document.path));
        let known: FxHashSet<_> = units.iter().map(Arc::as_ptr).collect();
        units.extend(open.filter(|unit| !known.contains(&Arc::as_ptr(unit))));
        let mut all = survey.files_of_all(units);

        let mut covered: FxHashSet<_> =
            all.iter().flat_map(|(_, files)| files.iter().cloned()).collect();
        for header in self.project.headers() {
            if !covered.contains(header) {
                let unit = self.project.guessed_unit(header);
                let files = survey.files_of(&unit);
                covered.extend(files.iter().cloned());
                all.push((unit, files));
            }
        }
        all
    }

    /// The unit that starts at `path`, and that the user has picked if there are several.
    fn own_unit(&self, path: &Arc<Path>) -> Arc<Unit> {
        let picked = self.project.jobs_of(path).find(|it| self.picks.get(path) == Some(&it.label));
        let job = picked.or_else(|| self.project.jobs_of(path).next()).cloned();
        job.unwrap_or_else(|| self.project.guessed_unit(path))
    }
}

/// A request that panics leaves these tables whole.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
