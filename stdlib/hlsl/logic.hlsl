// Conditions, and the classes of floating-point numbers.

/// Whether no component of `x` is zero.
template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("All")]]
bool all(T x);

/// Whether some component of `x` is not zero.
template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Any")]]
bool any(T x);

/// Whether both `x` and `y` are true, by component; both are always evaluated.
template <typename T> [[hlslc::generic("T", "bool"), hlslc::intrinsic("And")]]
T and(T x, T y);

/// Whether `x` or `y` is true, by component; both are always evaluated.
template <typename T> [[hlslc::generic("T", "bool"), hlslc::intrinsic("Or")]]
T or(T x, T y);

/// Takes each component from `then` if `condition` holds, else from `otherwise`, evaluating both.
template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Select")]]
T select(hlslc::Shaped<bool, T> condition, T then, T otherwise);

/// Gives the sampler `then` if `condition` holds, and else the sampler `otherwise`.
[[hlslc::intrinsic("Select")]]
SamplerState select(bool condition, SamplerState then, SamplerState otherwise);

[[hlslc::intrinsic("Select")]]
SamplerComparisonState select(bool condition, SamplerComparisonState then,
                              SamplerComparisonState otherwise);

/// Picks a whole struct, array, pointer or resource: `then` if `condition` holds, else `otherwise`.
template <typename T> [[hlslc::fallback]]
T select(bool condition, T then, T otherwise) { return condition ? then : otherwise; }

/// Whether `x` is a NaN, by component.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "IsNan")]]
hlslc::Shaped<bool, T> isnan(T x);

/// Whether `x` is an infinity of either sign, by component.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "IsInf")]]
hlslc::Shaped<bool, T> isinf(T x);

/// Whether `x` is neither an infinity nor a NaN, by component.
template <typename T> [[hlslc::generic("T", "f16 f32")]]
hlslc::Shaped<bool, T> isfinite(T x) { return !or(isnan(x), isinf(x)); }

/// Whether `x` is finite and neither zero nor subnormal, by component.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("IsNormal")]]
hlslc::Shaped<bool, T> isnormal(T x);
