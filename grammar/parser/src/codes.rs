//! The parser's diagnostics.

use hlslc_source::{Diagnostic, Span};

hlslc_source::codes! {
    error SYNTAX = "E0201", "a token is not allowed where it stands";
    error STRAY_CHARACTER = "E0202", "a character is not part of HLSL, or a quotation has no end";
    error RESERVED_WORD = "E0203", "a word of C++ is reserved, but not supported, in HLSL";
    error BAD_LITERAL = "E0204", "a number, character or string is malformed";
    error BAD_ANNOTATION = "E0205", "a `register`, `packoffset` or payload access qualifier is malformed";
    error MISPLACED = "E0206", "a modifier, attribute, name or definition is not allowed where it stands";
    error LIMIT = "E0207", "the source nests deeper than a limit of the parser";
    error TOO_MANY_ERRORS = "E0208", "parsing stopped after many syntax errors";
    warning("effects-syntax", on) EFFECT_SYNTAX = "W0201", "syntax of the effects framework is ignored";
    warning("missing-declarations", on) DECLARES_NOTHING = "W0202", "a declaration declares nothing";
    warning("empty-body", on) EMPTY_BODY = "W0203", "a `;` right after `if`, `switch` or a loop is its whole body";
    warning("dangling-else", on) DANGLING_ELSE = "W0204", "an `else` may seem to belong to an outer `if`";
    warning("literal-range", on) LITERAL_RANGE = "W0205", "a floating-point literal is too large for its type";
    warning("dxc-compat", off, SPARED) EXTENSION = "W0305", "DXC does not accept this";
}

/// The warning that only hlslc accepts `what`. Every stage that knows of an extension gives it.
pub fn extension(span: Span, what: &str) -> Diagnostic {
    Diagnostic::new(&EXTENSION, span, format!("{what} is an hlslc extension"))
}
