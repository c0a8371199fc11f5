// Trigonometry, exponentials and logarithms, by component.

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Sin")]]
T sin(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Cos")]]
T cos(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Tan")]]
T tan(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Asin")]]
T asin(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Acos")]]
T acos(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Atan")]]
T atan(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Atan2")]]
T atan2(T y, T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Sinh")]]
T sinh(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Cosh")]]
T cosh(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Tanh")]]
T tanh(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Degrees")]]
T degrees(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Radians")]]
T radians(T x);

template <typename T> [[hlslc::generic("T", "f16 f32")]]
void sincos(T x, out T sine, out T cosine) {
    sine = sin(x);
    cosine = cos(x);
}

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Exp")]]
T exp(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Exp2")]]
T exp2(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Log")]]
T log(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Log2")]]
T log2(T x);

template <typename T> [[hlslc::generic("T", "f16 f32")]]
T log10(T x) { return log2(x) * 0.30102999566; }

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Pow")]]
T pow(T x, T y);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Sqrt")]]
T sqrt(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "InverseSqrt")]]
T rsqrt(T x);

template <typename T> [[hlslc::generic("T", "f16 f32")]]
T ldexp(T x, T exponent) { return x * exp2(exponent); }

template <typename T> [[hlslc::generic("T", "f32"), hlslc::intrinsic("frexp")]]
T frexp(T x, out T exponent);
