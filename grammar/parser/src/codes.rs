//! The parser's diagnostics.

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
}
