//! The diagnostics of bindings and entry points.

hlslc_source::codes! {
    error CONFLICTING_ATTRIBUTES = "E0621", "attributes cannot be used together";
    error ATTRIBUTE_VALUE = "E0622", "an attribute's argument is not one that it takes";
    error GLOBAL_TYPE = "E0623", "a global's type does not suit what it is declared to be";
    error IMAGE_FORMAT = "E0624", "an image format does not suit the texel type";
    error SPECIALIZATION = "E0625", "a specialization constant is not well formed";
    error UNBOUND_REGISTER = "E0626", "`-fvk-bind-register` leaves a resource without a binding";
    error BINDING_RANGE = "E0627", "a binding does not fit in 32 bits, or a resource takes too many";
    error UNPAIRED_SAMPLER = "E0628", "a combined image sampler lacks its texture or its sampler";
    error MISSING_ATTRIBUTE = "E0630", "an entry point lacks an attribute that its stage needs";
    error WRONG_STAGE = "E0631", "something is used in a stage that does not have it";
    error SIGNATURE = "E0632", "an entry point's parameters or result do not suit its stage";
    error MISSING_SEMANTIC = "E0633", "a stage input or output has no semantic";
    error INVALID_SEMANTIC = "E0634", "a semantic or built-in cannot be used there";
    error DUPLICATE_SEMANTIC = "E0635", "a semantic is used more than once";
    error STAGE_VARIABLE_TYPE = "E0636", "a stage input or output cannot have this type";
    error INTERPOLATION = "E0637", "an interpolation mode does not suit its variable";
    error LOCATION = "E0638", "locations overlap, or only some are explicit";
    error SIGNATURE_SIZE = "E0639", "an entry point's inputs and outputs are too large";
    error NOT_AN_INPUT = "E0640", "an attribute is evaluated on something that is no pixel input";
    error PAYLOAD = "E0641", "a payload or hit attribute is not well formed";
    error DUPLICATE_ENTRY_POINT = "E0642", "two entry points have the same name and stage";
    warning("overridden-semantic", on, SPARED) OVERRIDDEN_SEMANTIC = "W0620", "an enclosing semantic overrides a member's";
    warning("dx9-deprecation", on) LEGACY_POSITION = "W0621", "`POSITION` is not `SV_Position`";
    warning("ignored-wave-size", on, SPARED) WAVE_SIZE = "W0622", "`[WaveSize]` has no equivalent in SPIR-V";
    warning("packed-interpolation", on, SPARED) PACKED_INTERPOLATION = "W0623", "packed inputs differ in interpolation";
}
