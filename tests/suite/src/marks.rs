//! The diagnostics that the lines of a source name, as in `// <- W0301`.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use hlslc::Diagnostic;

/// Each line with each code that it names.
pub fn expected(source: &str) -> BTreeSet<(u32, &str)> {
    let mut marks = BTreeSet::new();
    for (line, text) in (1..).zip(source.lines()) {
        let codes = text.split_once("// <- ").map_or("", |(_, codes)| codes);
        marks.extend(codes.split_whitespace().map(|code| (line, code)));
    }
    marks
}

/// Fails unless the `diagnostics` are exactly those that the source called `name` marks. One in a
/// header counts at the innermost call in that source.
pub fn compare(name: &str, source: &str, diagnostics: &[Diagnostic]) -> Result<()> {
    let place = |diagnostic: &Diagnostic| {
        let related = diagnostic.related.iter().map(|related| &related.location);
        let own = diagnostic.location.as_ref()?;
        let inside = [own].into_iter().chain(related).find(|location| location.file == name);
        Some((inside.unwrap_or(own).line, diagnostic.code))
    };
    let (expected, found) = (expected(source), diagnostics.iter().filter_map(place).collect());
    let (missing, extra) = (&expected - &found, &found - &expected);
    let is_extra = |it: &&Diagnostic| place(it).is_some_and(|mark| extra.contains(&mark));
    let texts =
        || Vec::from_iter(diagnostics.iter().filter(is_extra).map(ToString::to_string)).join("\n");
    ensure!(found == expected, "missing: {missing:?}\nextra: {extra:?}\n{}", texts());
    Ok(())
}
