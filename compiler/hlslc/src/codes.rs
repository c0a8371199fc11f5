//! The diagnostics of the library's face and the command line.

hlslc_source::codes! {
    error UNREADABLE_INPUT = "E0010", "a source file, response file or job list cannot be read";
    error UNWRITABLE_OUTPUT = "E0011", "an output cannot be written";
    error BAD_ARGUMENTS = "E0012", "a command line, response file or job cannot be split into flags";
    error BAD_JOB = "E0013", "a job of a batch failed, or asks for something that a job cannot do";
    error INVALID_INLINE_SPIRV = "E0014", "a module with inline SPIR-V fails validation";
    error NO_STACK = "E0015", "the system has no room for the compiler's stack";
    error NO_DXC = "E0016", "a request is for DXIL, and there is no DXC to pass it on to";
    error HOST_NAME_CLASH = "E0017", "a name would have two meanings in a file of host types";
    error INTERNAL = "E0099", "hlslc itself has a fault";
    warning("not-validated", on, SPARED) NOT_VALIDATED = "W0001", "no validator could check the module";
    warning("extra-input", on, SPARED) EXTRA_INPUT = "W0002", "a command line names several input files";
    warning("backslash-in-name", on, SPARED) BACKSLASH_IN_NAME = "W0003", "a backslash in an output's path leads to no folder";
}
