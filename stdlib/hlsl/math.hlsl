// Rounding, ranges and interpolation, by component.

template <typename T> [[hlslc::generic("T", "numeric"), hlslc::intrinsic("Abs")]]
T abs(T x);

template <typename T> [[hlslc::generic("T", "numeric"), hlslc::intrinsic("Sign")]]
hlslc::Shaped<int, T> sign(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Ceil")]]
T ceil(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Floor")]]
T floor(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "RoundEven")]]
T round(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Trunc")]]
T trunc(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Fract")]]
T frac(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Modf")]]
T modf(T x, out T whole);

template <typename T> [[hlslc::generic("T", "f16 f32")]]
T fmod(T x, T y) { return x % y; }

template <typename T> [[hlslc::generic("T", "float"), hlslc::intrinsic("Reciprocal")]]
T rcp(T x) { return 1.0 / x; }

template <typename T> [[hlslc::generic("T", "numeric"), hlslc::intrinsic("Mad")]]
T mad(T x, T y, T addend);

template <typename T> [[hlslc::generic("T", "f64"), hlslc::intrinsic("Math", "Fma")]]
T fma(T x, T y, T addend);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("Min")]]
T min(T x, T y);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("Max")]]
T max(T x, T y);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("Clamp")]]
T clamp(T x, T low, T high);

template <typename T> [[hlslc::generic("T", "float"), hlslc::intrinsic("Saturate")]]
T saturate(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "FMix")]]
T lerp(T x, T y, T weight);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Step")]]
T step(T edge, T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "SmoothStep")]]
T smoothstep(T low, T high, T x);
