//! The warnings of `-Wgpu`.

hlslc_source::codes! {
    warning("non-uniform-index", off, SPARED) NON_UNIFORM_INDEX = "W0770", "a descriptor's index can differ between invocations, and lacks `NonUniformResourceIndex`";
    warning("divergent-barrier", off, SPARED) DIVERGENT_BARRIER = "W0771", "only some threads of a group may reach a barrier";
    warning("divergent-derivative", off, SPARED) DIVERGENT_DERIVATIVE = "W0772", "only a part of a quad may reach a derivative or a sample that needs one";
    warning("binding-clash", off, SPARED) BINDING_CLASH = "W0773", "descriptors of different types share a binding";
    warning("unset-value", off, SPARED) UNSET_VALUE = "W0774", "a value is used before it is set, on some path";
    warning("failing-access", off, SPARED) FAILING_ACCESS = "W0775", "an access always goes through null, out of bounds or to a misaligned address";
    warning("gpu-analysis-limit", off, SPARED) ANALYSIS_LIMIT = "W0776", "a shader is too large for `-Wgpu` to check all of it";
}
