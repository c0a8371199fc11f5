//! The diagnostics of the emitter.

hlslc_source::codes! {
    error EXTENSION_NOT_ALLOWED = "E0801", "the code needs an extension that -fspv-extension leaves out";
    error TARGET_TOO_OLD = "E0802", "the code needs a later target environment";
    error WRONG_STAGE = "E0803", "the shader's stage lacks this operation";
    error BAD_ATOMIC = "E0805", "SPIR-V has no atomic operation on this memory";
    error WRONG_HEAP = "E0806", "a native descriptor heap cannot hold this resource";
    error NO_COUNTER = "E0807", "a buffer's counter has no binding";
    error TOO_LARGE = "E0808", "the module passes one of SPIR-V's limits";
    error NEEDS_LINKAGE = "E0809", "Vulkan cannot load a module that exports functions";
    error NO_POINTER = "E0810", "an operand is passed by reference, but has no pointer in SPIR-V";
    error NOT_REPRESENTABLE = "E0811", "SPIR-V cannot express this type or value here";
    error VARIABLE_OFFSET = "E0820", "the offset of a sample or a load is not a constant";
}
