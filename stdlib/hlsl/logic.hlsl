// Conditions, and the classes of floating-point numbers.

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("reduce", "All")]]
bool all(T x);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("reduce", "Any")]]
bool any(T x);

template <typename T> [[hlslc::generic("T", "bool"), hlslc::intrinsic("combine", "And")]]
T and(T x, T y);

template <typename T> [[hlslc::generic("T", "bool"), hlslc::intrinsic("combine", "Or")]]
T or(T x, T y);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("select")]]
T select(hlslc::Shaped<bool, T> condition, T then, T otherwise);

[[hlslc::intrinsic("select")]]
SamplerState select(bool condition, SamplerState then, SamplerState otherwise);

[[hlslc::intrinsic("select")]]
SamplerComparisonState select(bool condition, SamplerComparisonState then,
                              SamplerComparisonState otherwise);

// Structs, arrays, pointers and the other resources.
template <typename T> [[hlslc::fallback]]
T select(bool condition, T then, T otherwise) { return condition ? then : otherwise; }

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("test", "IsNan")]]
hlslc::Shaped<bool, T> isnan(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("test", "IsInf")]]
hlslc::Shaped<bool, T> isinf(T x);

template <typename T> [[hlslc::generic("T", "f16 f32")]]
hlslc::Shaped<bool, T> isfinite(T x) { return !or(isnan(x), isinf(x)); }

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("is_normal")]]
hlslc::Shaped<bool, T> isnormal(T x);
