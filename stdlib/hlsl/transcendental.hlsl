// Trigonometry, exponentials and logarithms, by component.

/// The sine of the angle `x`, which is in radians.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Sin")]]
T sin(T x);

/// The cosine of the angle `x`, which is in radians.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Cos")]]
T cos(T x);

/// The tangent of the angle `x`, which is in radians.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Tan")]]
T tan(T x);

/// The angle from -pi/2 to pi/2 whose sine is `x`, which is undefined outside -1 to 1.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Asin")]]
T asin(T x);

/// The angle from 0 to pi whose cosine is `x`, which is undefined outside -1 to 1.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Acos")]]
T acos(T x);

/// The angle from -pi/2 to pi/2 whose tangent is `x`.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Atan")]]
T atan(T x);

/// The angle from -pi to pi of the point (`x`, `y`), which is undefined if both are 0.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Atan2")]]
T atan2(T y, T x);

/// The hyperbolic sine of `x`.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Sinh")]]
T sinh(T x);

/// The hyperbolic cosine of `x`.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Cosh")]]
T cosh(T x);

/// The hyperbolic tangent of `x`.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Tanh")]]
T tanh(T x);

/// Converts the angle `x` from radians to degrees.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Degrees")]]
T degrees(T x);

/// Converts the angle `x` from degrees to radians.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Radians")]]
T radians(T x);

/// Stores the `sine` and the `cosine` of the angle `x`, which is in radians.
template <typename T> [[hlslc::generic("T", "f16 f32")]]
void sincos(T x, out T sine, out T cosine) {
    sine = sin(x);
    cosine = cos(x);
}

/// Raises e to the power `x`.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Exp")]]
T exp(T x);

/// Raises 2 to the power `x`.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Exp2")]]
T exp2(T x);

/// The logarithm of `x` to base e, which is undefined unless `x` is positive.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Log")]]
T log(T x);

/// The logarithm of `x` to base 2, which is undefined unless `x` is positive.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Log2")]]
T log2(T x);

/// The logarithm of `x` to base 10, which is undefined unless `x` is positive.
template <typename T> [[hlslc::generic("T", "f16 f32")]]
T log10(T x) { return log2(x) * 0.30102999566; }

/// Raises `x` to the power `y`, which is undefined if `x` is negative, or is 0 while `y <= 0`.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Pow")]]
T pow(T x, T y);

/// The square root of `x`, which is undefined if `x` is negative.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Sqrt")]]
T sqrt(T x);

/// The value of `1 / sqrt(x)`, which is undefined unless `x` is positive.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "InverseSqrt")]]
T rsqrt(T x);

/// Multiplies `x` by 2 to the power `exponent`, which need not be a whole number.
template <typename T> [[hlslc::generic("T", "f16 f32")]]
T ldexp(T x, T exponent) { return x * exp2(exponent); }

/// Gives the signed mantissa of `x`, from 0.5 to below 1, and stores its power of 2 in `exponent`.
template <typename T> [[hlslc::generic("T", "f32"), hlslc::intrinsic("Frexp")]]
T frexp(T x, out T exponent);
