//! The warnings of a batch. Jobs share headers, so many give the same, and each is shown once: as
//! the first job of the list gives it.

use std::collections::HashMap;
use std::hash::Hash as _;

use hlslc::Diagnostic;
use hlslc::internal::job::Plan;
use xxhash_rust::xxh3::Xxh3;

use super::Batch;
use super::incremental::{Hash, Records, Rendered};
use crate::console::Style;

pub(super) struct Warning {
    /// Of its code, place and message.
    pub(super) identity: Hash,
    /// `None` if its job has been skipped.
    pub(super) diagnostic: Option<Diagnostic>,
}

impl From<Diagnostic> for Warning {
    fn from(diagnostic: Diagnostic) -> Warning {
        let Diagnostic { code, location, message, .. } = &diagnostic;
        let mut hasher = Xxh3::new();
        (code, location.as_ref().map(|it| (&it.file, it.line, it.column)), message)
            .hash(&mut hasher);
        Warning { identity: hasher.digest128(), diagnostic: Some(diagnostic) }
    }
}

struct Tally {
    first: Option<Diagnostic>,
    /// The index of the first job, and of the warning among its own.
    place: (usize, usize),
    jobs: usize,
    last_job: usize,
}

#[derive(Default)]
pub(super) struct Repeats(HashMap<Hash, Tally>);

impl Repeats {
    /// The jobs may come in any order.
    pub(super) fn add(&mut self, job: usize, warnings: Vec<Warning>) {
        for (index, Warning { identity, diagnostic }) in warnings.into_iter().enumerate() {
            let unseen = Tally { first: None, place: (usize::MAX, 0), jobs: 1, last_job: job };
            let tally = self.0.entry(identity).or_insert(unseen);
            tally.jobs += usize::from(std::mem::replace(&mut tally.last_job, job) != job);
            if (job, index) < tally.place {
                (tally.first, tally.place) = (diagnostic, (job, index));
            }
        }
    }
}

impl Batch<'_> {
    /// The text of all warnings. An incremental batch also puts it into its `records`.
    pub(super) fn render(
        &self,
        repeats: Repeats,
        earlier: &Records,
        records: &mut Records,
    ) -> String {
        let mut tallies = Vec::from_iter(repeats.0.into_values());
        tallies.sort_unstable_by_key(|tally| tally.place);
        let mut text = String::new();
        for tallies in tallies.chunk_by_mut(|a, b| a.place.0 == b.place.0) {
            let job = &self.jobs[tallies[0].place.0];
            let Ok(call) = &job.call else { continue };
            let (style, key) = (Style::of(call), self.inputs.map(|_| self.key_of_job(call)));
            // Only what was shown is on record. If another job came first then, this one runs after all.
            let mut again = None;
            for Tally { first, place: (_, index), jobs, .. } in tallies {
                let mut notes = vec![format!("in {}", job.name)];
                notes.extend((*jobs > 1).then(|| format!("{jobs} jobs give this warning")));
                let recorded =
                    key.filter(|_| first.is_none()).and_then(|key| earlier.shown(key, *index));
                let mut diagnostic = || {
                    first.take().or_else(|| {
                        let again =
                            again.get_or_insert_with(|| self.run_job(job, &Plan::default()));
                        again.warnings.get_mut(*index)?.diagnostic.take()
                    })
                };
                if let Some(key) = key {
                    let rendered =
                        recorded.or_else(|| Some(Rendered::new(diagnostic()?, style.format)));
                    let Some(rendered) = rendered else { continue };
                    text += &rendered.with_notes(&notes, style);
                    records.keep_shown(key, *index, rendered);
                } else if let Some(mut diagnostic) = diagnostic() {
                    diagnostic.notes.extend(notes);
                    text += &style.render(&[diagnostic]);
                }
            }
        }
        text
    }
}
