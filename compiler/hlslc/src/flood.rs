//! Keeps an error of the preprocessor from being buried under its consequences.
//!
//! A header that is missing may have declared any name or macro, so nothing tells a typing mistake
//! after it from a consequence. Their number does: a few are worth reading, and many are not.

use std::collections::HashSet;

use hlslc_source::{Code, Diagnostic, Diagnostics};

/// How many errors that may be consequences are still shown.
const MOST_DOUBTFUL_ERRORS: usize = 10;

/// What a lost declaration or macro leads to.
static DOUBTFUL: [&Code; 4] = [
    &hlslc_check::codes::UNKNOWN_NAME,
    &hlslc_check::codes::UNKNOWN_MEMBER,
    &hlslc_parser::codes::SYNTAX,
    &hlslc_parser::codes::TOO_MANY_ERRORS,
];

/// If too many doubtful errors follow the preprocessor's first, leaves out those that repeat a
/// message, or else all. `diagnostics` are in the order of their places.
pub(crate) fn prevent_flood(diagnostics: &mut Diagnostics) {
    let mut list: Vec<Diagnostic> = std::mem::take(diagnostics).into_iter().collect();
    let is_cause =
        |it: &Diagnostic| it.is_error() && hlslc_preprocessor::codes::ALL.contains(&it.code);
    let Some(cause) = list.iter().position(is_cause) else { return diagnostics.extend(list) };
    let mut later = list.split_off(cause + 1);
    let is_doubtful = |it: &Diagnostic| DOUBTFUL.contains(&it.code);
    let is_flood =
        |it: &[Diagnostic]| it.iter().filter(|it| is_doubtful(it)).count() > MOST_DOUBTFUL_ERRORS;
    if is_flood(&later) {
        list[cause].notes.push("later errors that this may have caused are left out".to_owned());
        let mut seen = HashSet::new();
        later.retain(|it| !is_doubtful(it) || seen.insert(it.message.clone()));
    }
    if is_flood(&later) {
        later.retain(|it| !is_doubtful(it));
    }
    diagnostics.extend(list.into_iter().chain(later));
}
