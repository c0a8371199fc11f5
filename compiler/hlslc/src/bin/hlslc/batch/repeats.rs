//! The warnings of a batch. Jobs share headers, so many give the same, and each is shown once.

use hlslc::Diagnostic;
use indexmap::IndexMap;

use crate::console::Style;

/// A warning, and how its job wants it shown.
pub(super) struct Warning {
    pub(super) diagnostic: Diagnostic,
    pub(super) style: Style,
}

/// The first job's form of a warning, and how many jobs have given it.
struct Tally {
    first: Warning,
    jobs: usize,
    last_job: usize,
}

/// The warnings by their code, place and message, in the order in which they first came.
#[derive(Default)]
pub(super) struct Repeats(IndexMap<(&'static str, Option<String>, String), Tally>);

impl Repeats {
    /// The jobs must come one after the other.
    pub(super) fn add(&mut self, job: usize, warning: Warning) {
        let Diagnostic { code, location, message, .. } = &warning.diagnostic;
        let key = (*code, location.as_ref().map(ToString::to_string), message.clone());
        let tally = self.0.entry(key).or_insert(Tally { first: warning, jobs: 1, last_job: job });
        tally.jobs += usize::from(std::mem::replace(&mut tally.last_job, job) != job);
    }

    pub(super) fn render(self) -> String {
        let render = |Tally { first: Warning { mut diagnostic, style }, jobs, .. }| {
            diagnostic.notes.extend((jobs > 1).then(|| format!("{jobs} jobs give this warning")));
            style.render(&[diagnostic])
        };
        self.0.into_values().map(render).collect()
    }
}
