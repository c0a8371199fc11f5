//! Clang's format, which IDEs and build logs know: one line for each message.

use super::{Diagnostic, Location, Severity};

pub(super) fn render(diagnostic: &Diagnostic) -> String {
    let mut text = String::new();
    for Location { file, line, .. } in diagnostic.included_from.iter().rev() {
        text += &format!("In file included from {file}:{line}:\n");
    }
    let severity = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
    };
    let flag = diagnostic.flag.map(|flag| format!(",-W{flag}")).unwrap_or_default();
    let message = format!("{} [{}{flag}]", diagnostic.message, diagnostic.code);
    text += &line(diagnostic.location.as_ref(), severity, &message);
    for related in &diagnostic.related {
        text += &line(Some(&related.location), "note", &related.message);
    }
    for note in &diagnostic.notes {
        text += &line(diagnostic.location.as_ref(), "note", note);
    }
    text
}

fn line(location: Option<&Location>, kind: &str, message: &str) -> String {
    let place = location.map_or_else(|| "hlslc".to_owned(), Location::to_string);
    format!("{place}: {kind}: {}\n", message.replace('\n', " "))
}
