//! A warning that can be shown again without its sources.

use hlslc::{Diagnostic, DiagnosticFormat};
use serde::{Deserialize, Serialize};

use crate::console::Style;

/// Stands for a note that is not yet known. Unicode keeps this character for such uses.
const SLOT: &str = "\u{FDD0}";

/// Each text has two [`SLOT`]s, and what lies between them is what separates two notes.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::batch) struct Rendered {
    plain: String,
    colored: String,
}

impl Rendered {
    pub(in crate::batch) fn new(mut warning: Diagnostic, format: DiagnosticFormat) -> Rendered {
        warning.notes.extend([SLOT, SLOT].map(str::to_owned));
        let warnings = [warning];
        let render = |color| Style { format, color: Some(color) }.render(&warnings);
        Rendered { plain: render(false), colored: render(true) }
    }

    pub(in crate::batch) fn with_notes(&self, notes: &[String], style: Style) -> String {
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
