//! The preprocessor's diagnostics.

hlslc_source::codes! {
    error UNTERMINATED_COMMENT = "E0101", "a block comment has no end";
    error UNKNOWN_DIRECTIVE = "E0102", "a line starts with `#` but is no directive";
    error MALFORMED_DIRECTIVE = "E0103", "a directive, pragma or built-in macro has the wrong operands";
    error ERROR_DIRECTIVE = "E0104", "`#error` was reached";
    error UNBALANCED_CONDITIONAL = "E0105", "`#if`, `#elif`, `#else` and `#endif` do not pair up";
    error BAD_CONDITION = "E0106", "the condition of `#if` or `#elif` is not an integer expression";
    error BAD_DEFINITION = "E0107", "a macro's definition is malformed";
    error BAD_MACRO_CALL = "E0108", "a macro has the wrong number of arguments, or no `)`";
    error BAD_PASTE = "E0109", "`##` does not give one token";
    error INCLUDE_NOT_FOUND = "E0110", "an included file is not found";
    error INCLUDE_UNREADABLE = "E0111", "an included file cannot be read";
    error LIMIT = "E0112", "the source exceeds a limit of the preprocessor";
    error WIDE_ENCODING = "E0113", "a file is UTF-32, or UTF-16 without a byte-order mark";
    warning("#warnings", on) WARNING_DIRECTIVE = "W0101", "`#warning` was reached";
    warning("macro-redefined", on) MACRO_REDEFINED = "W0102", "a macro is defined again, differently";
    warning("extra-tokens", on) EXTRA_TOKENS = "W0103", "a directive is followed by text that is ignored";
    warning("#pragma-messages", on, SPARED) PRAGMA_MESSAGE = "W0104", "`#pragma message` was reached";
    warning("unknown-pragmas", off) UNKNOWN_PRAGMA = "W0105", "a pragma is unknown and ignored";
    warning("unknown-pragmas", on) IGNORED_PRAGMA = "W0106", "a known pragma is malformed and ignored";
    warning("unicode-whitespace", on) UNICODE_SPACE = "W0107", "a character beyond ASCII is taken as a space";
    warning("pragma-once-outside-header", on) ONCE_IN_MAIN_FILE = "W0108", "`#pragma once` stands in the file that is compiled";
}
