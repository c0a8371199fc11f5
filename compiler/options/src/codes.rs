//! The diagnostics of options and flags.

hlslc_source::codes! {
    error UNKNOWN_FLAG = "E0001", "a flag is unknown";
    error MISSING_ARGUMENT = "E0002", "a flag's value, the profile or the input file is missing";
    error INVALID_VALUE = "E0003", "an option has a value that it cannot take";
    error CONFLICT = "E0004", "options contradict each other";
    error UNSUPPORTED = "E0005", "a flag asks for something that hlslc leaves out, such as DXIL";
}
