//! The diagnostics of lowering.

hlslc_source::codes! {
    error TOO_DEEP = "E0701", "an expression or a chain of constants is nested too deeply";
    error TOO_MANY_ELEMENTS = "E0702", "a cast or an initializer fills too many elements one by one";
    error NO_ADDRESS = "E0703", "an argument that is used in place has no address";
    error INLINE_SPIRV = "E0704", "an inline SPIR-V attribute has a value that cannot be used";
    error UNSUPPORTED = "E0705", "a function has no implementation for Vulkan";
    error TOO_LARGE = "E0707", "a shader is too large even before its calls are inlined";
    error INTRINSIC_ARGUMENT = "E0710", "an argument of an intrinsic must be a constant";
    error INTRINSIC_STAGE = "E0711", "the shader's stage lacks this intrinsic";
    error INTRINSIC_TARGET = "E0712", "the target environment lacks this intrinsic";
    error SHADER_MODEL = "E0713", "the shader model lacks this intrinsic or type";
    warning("exported-static", on, SPARED) EXPORTED_STATIC = "W0701", "an exported function uses a static that nothing may have initialized";
    warning("micromap-flags", on) MICROMAP_FLAGS = "W0702", "a ray query has a flag for opacity micromaps, but does not allow them";
}
