// Rounding, ranges and interpolation, by component.

template <typename T> [[hlslc::generic("T", "numeric"), hlslc::intrinsic("abs")]]
T abs(T x);

template <typename T> [[hlslc::generic("T", "numeric"), hlslc::intrinsic("sign")]]
hlslc::Shaped<int, T> sign(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Ceil")]]
T ceil(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Floor")]]
T floor(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "RoundEven")]]
T round(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Trunc")]]
T trunc(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Fract")]]
T frac(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("modf")]]
T modf(T x, out T whole);

template <typename T> [[hlslc::generic("T", "f16 f32")]]
T fmod(T x, T y) { return x % y; }

template <typename T> [[hlslc::generic("T", "float")]]
T rcp(T x) { return 1.0 / x; }

template <typename T> [[hlslc::generic("T", "numeric"), hlslc::intrinsic("mad")]]
T mad(T x, T y, T addend);

template <typename T> [[hlslc::generic("T", "f64"), hlslc::intrinsic("glsl", "Fma")]]
T fma(T x, T y, T addend);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("glsl", "NMin", "SMin", "UMin")]]
T min(T x, T y);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("glsl", "NMax", "SMax", "UMax")]]
T max(T x, T y);

template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("glsl", "NClamp", "SClamp", "UClamp")]]
T clamp(T x, T low, T high);

template <typename T> [[hlslc::generic("T", "float"), hlslc::intrinsic("glsl", "NClamp", 0, 1)]]
T saturate(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "FMix")]]
T lerp(T x, T y, T weight);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Step")]]
T step(T edge, T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "SmoothStep")]]
T smoothstep(T low, T high, T x);
