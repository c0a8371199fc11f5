//! The diagnostics of the library's face, the command line, and checks that fail on the device.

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
    error FAILED_ASSERT = "E0901", "an `assert` was false";
    error NULL_ACCESS = "E0902", "an access went through a null pointer";
    error MISALIGNED_ACCESS = "E0903", "an access had a misaligned address";
    error INDEX_OUT_OF_BOUNDS = "E0904", "an index was out of bounds";
    error ACCESS_OUTSIDE_ALLOCATION = "E0905", "an access left its allocation, or that was freed or unknown";
    error USE_OF_UNSET_VALUE = "E0906", "a value was used before it was set";
    error UNMARKED_NONUNIFORM_INDEX = "E0907", "a descriptor's index differed within a wave, without `NonUniformResourceIndex`";
    error UNPLACED_FAILURE = "E0908", "a check failed at a place that the host does not know";
    error ARENA_EXHAUSTED = "E0909", "a test asked for more memory than it has";
    error BAD_REPORT_BUFFER = "E0910", "a report buffer is damaged or too small";
    error BAD_REFLECTION = "E0911", "stored reflection cannot be read";
    error BAD_ALLOCATION = "E0912", "a host registers or frees an allocation that it cannot";
    warning("not-validated", on, SPARED) NOT_VALIDATED = "W0001", "no validator could check the module";
    warning("extra-input", on, SPARED) EXTRA_INPUT = "W0002", "a command line names several input files";
    warning("backslash-in-name", on, SPARED) BACKSLASH_IN_NAME = "W0003", "a backslash in an output's path leads to no folder";
}
