// Conditions, and the classes of floating-point numbers.

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("All")]]
bool all(T x);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Any")]]
bool any(T x);

template <typename T> [[hlslc::generic("T", "bool"), hlslc::intrinsic("And")]]
T and(T x, T y);

template <typename T> [[hlslc::generic("T", "bool"), hlslc::intrinsic("Or")]]
T or(T x, T y);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Select")]]
T select(hlslc::Shaped<bool, T> condition, T then, T otherwise);

[[hlslc::intrinsic("Select")]]
SamplerState select(bool condition, SamplerState then, SamplerState otherwise);

[[hlslc::intrinsic("Select")]]
SamplerComparisonState select(bool condition, SamplerComparisonState then,
                              SamplerComparisonState otherwise);

// Structs, arrays, pointers and the other resources.
template <typename T> [[hlslc::fallback]]
T select(bool condition, T then, T otherwise) { return condition ? then : otherwise; }

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "IsNan")]]
hlslc::Shaped<bool, T> isnan(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "IsInf")]]
hlslc::Shaped<bool, T> isinf(T x);

template <typename T> [[hlslc::generic("T", "f16 f32")]]
hlslc::Shaped<bool, T> isfinite(T x) { return !or(isnan(x), isinf(x)); }

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("IsNormal")]]
hlslc::Shaped<bool, T> isnormal(T x);
