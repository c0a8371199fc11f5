// Trigonometry, exponentials and logarithms, by component.

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Sin")]]
T sin(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Cos")]]
T cos(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Tan")]]
T tan(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Asin")]]
T asin(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Acos")]]
T acos(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Atan")]]
T atan(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Atan2")]]
T atan2(T y, T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Sinh")]]
T sinh(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Cosh")]]
T cosh(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Tanh")]]
T tanh(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Degrees")]]
T degrees(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Radians")]]
T radians(T x);

template <typename T> [[hlslc::generic("T", "f16 f32")]]
void sincos(T x, out T sine, out T cosine) {
    sine = sin(x);
    cosine = cos(x);
}

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Exp")]]
T exp(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Exp2")]]
T exp2(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Log")]]
T log(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Log2")]]
T log2(T x);

template <typename T> [[hlslc::generic("T", "f16 f32")]]
T log10(T x) { return log2(x) * 0.30102999566; }

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Pow")]]
T pow(T x, T y);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Sqrt")]]
T sqrt(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "InverseSqrt")]]
T rsqrt(T x);

template <typename T> [[hlslc::generic("T", "f16 f32")]]
T ldexp(T x, T exponent) { return x * exp2(exponent); }

template <typename T> [[hlslc::generic("T", "f32"), hlslc::intrinsic("Frexp")]]
T frexp(T x, out T exponent);
