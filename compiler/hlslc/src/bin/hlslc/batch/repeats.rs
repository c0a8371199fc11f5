//! The warnings of a batch. Jobs share headers, so many give the same, and each is shown once.

use std::collections::HashMap;
use std::sync::Arc;

use hlslc::{Diagnostic, DiagnosticFormat};
use serde::{Deserialize, Serialize};

use super::list::Job;
use crate::console::Style;

/// Stands for a note that is not yet known. Unicode keeps this character for such uses.
const SLOT: &str = "\u{FDD0}";

pub(super) enum Warning {
    New(Diagnostic),
    /// One that an earlier run has given.
    Recorded(Arc<Rendered>),
}

/// The code, the place and the message.
type Identity = (String, Option<String>, String);

/// A warning that needs no sources to be shown. Each text has two [`SLOT`]s, and what lies between
/// them is what separates two notes.
#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Rendered {
    identity: Identity,
    plain: String,
    colored: String,
}

impl Rendered {
    pub(super) fn new(warning: &Diagnostic, format: DiagnosticFormat) -> Rendered {
        let mut slotted = warning.clone();
        slotted.notes.extend([SLOT, SLOT].map(str::to_owned));
        let [plain, colored] = [false, true].map(|color| {
            Style { format, color: Some(color) }.render(std::slice::from_ref(&slotted))
        });
        Rendered { identity: identity(warning), plain, colored }
    }

    fn with_notes(&self, notes: &[String], style: Style) -> String {
        let text = if style.is_colored() { &self.colored } else { &self.plain };
        let [tail, separator, head] = Vec::from_iter(text.rsplitn(3, SLOT))[..] else {
            return text.clone();
        };
        let escaped = notes.iter().map(|note| match style.format {
            DiagnosticFormat::Json => {
                let quoted = serde_json::Value::from(note.as_str()).to_string();
                quoted[1..quoted.len() - 1].to_owned()
            }
            _ => note.replace('\n', " "),
        });
        [head, &Vec::from_iter(escaped).join(separator), tail].concat()
    }
}

fn identity(Diagnostic { code, location, message, .. }: &Diagnostic) -> Identity {
    (code.to_string(), location.as_ref().map(ToString::to_string), message.clone())
}

/// The form of a warning in the first job of the list that gives it, and how many jobs do.
struct Tally {
    first: Warning,
    /// The index of that job, and of the warning among its own.
    place: (usize, usize),
    jobs: usize,
    last_job: usize,
}

#[derive(Default)]
pub(super) struct Repeats(HashMap<Identity, Tally>);

impl Repeats {
    /// The jobs may come in any order.
    pub(super) fn add(&mut self, job: usize, warnings: Vec<Warning>) {
        for (index, warning) in warnings.into_iter().enumerate() {
            let identity = match &warning {
                Warning::New(diagnostic) => identity(diagnostic),
                Warning::Recorded(rendered) => rendered.identity.clone(),
            };
            let place = (job, index);
            let Some(tally) = self.0.get_mut(&identity) else {
                self.0.insert(identity, Tally { first: warning, place, jobs: 1, last_job: job });
                continue;
            };
            tally.jobs += usize::from(std::mem::replace(&mut tally.last_job, job) != job);
            if place < tally.place {
                (tally.first, tally.place) = (warning, place);
            }
        }
    }

    pub(super) fn render(self, jobs: &[Job]) -> String {
        let mut tallies = Vec::from_iter(self.0.into_values());
        tallies.sort_unstable_by_key(|tally| tally.place);
        let render = |Tally { first, place, jobs: count, .. }| {
            let job = &jobs[place.0];
            let style = job.call.as_ref().map(Style::of).unwrap_or_default();
            let mut notes = vec![format!("in {}", job.name)];
            notes.extend((count > 1).then(|| format!("{count} jobs give this warning")));
            match first {
                Warning::New(mut diagnostic) => {
                    diagnostic.notes.extend(notes);
                    style.render(&[diagnostic])
                }
                Warning::Recorded(rendered) => rendered.with_notes(&notes, style),
            }
        };
        tallies.into_iter().map(render).collect()
    }
}
