// Rounding, ranges and interpolation, by component.

/// The magnitude of `x`; the most negative integer of a type stays as it is.
template <typename T> [[hlslc::generic("T", "numeric"), hlslc::intrinsic("Abs")]]
T abs(T x);

/// Gives -1, 0 or 1 for a negative, zero or positive `x`, as an `int` even if `x` is a float.
template <typename T> [[hlslc::generic("T", "numeric"), hlslc::intrinsic("Sign")]]
hlslc::Shaped<int, T> sign(T x);

/// Rounds `x` up to a whole number.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Ceil")]]
T ceil(T x);

/// Rounds `x` down to a whole number.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Floor")]]
T floor(T x);

/// Rounds `x` to the nearest whole number, and a tie to the even one.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "RoundEven")]]
T round(T x);

/// Rounds `x` toward zero to a whole number.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Trunc")]]
T trunc(T x);

/// The value of `x - floor(x)`, so `frac(-0.25)` is 0.75.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Fract")]]
T frac(T x);

/// Gives the fraction of `x` and stores the rest in `whole`, both with the sign of `x`.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Modf")]]
T modf(T x, out T whole);

/// The remainder of `x / y`, which has the sign of `x`.
template <typename T> [[hlslc::generic("T", "f16 f32")]]
T fmod(T x, T y) { return x % y; }

/// The reciprocal `1 / x`.
template <typename T> [[hlslc::generic("T", "float"), hlslc::intrinsic("Reciprocal")]]
T rcp(T x) { return 1.0 / x; }

/// The value of `x * y + addend`, which for floats the device may round once or twice.
template <typename T> [[hlslc::generic("T", "numeric"), hlslc::intrinsic("Mad")]]
T mad(T x, T y, T addend);

/// The value of `x * y + addend` for doubles, as a fused multiply-add instruction.
template <typename T> [[hlslc::generic("T", "f64"), hlslc::intrinsic("Math", "Fma")]]
T fma(T x, T y, T addend);

/// The lesser of `x` and `y`; a number wins over a NaN, unless `-ffinite-math-only` is given.
template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("Min")]]
T min(T x, T y);

/// The greater of `x` and `y`; a number wins over a NaN, unless `-ffinite-math-only` is given.
template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("Max")]]
T max(T x, T y);

/// Limits `x` to the range from `low` to `high`, which is undefined if `low` is above `high`.
template <typename T>
[[hlslc::generic("T", "numeric"), hlslc::intrinsic("Clamp")]]
T clamp(T x, T low, T high);

/// Limits `x` to the range from 0 to 1; a NaN becomes 0, unless `-ffinite-math-only` is given.
template <typename T> [[hlslc::generic("T", "float"), hlslc::intrinsic("Saturate")]]
T saturate(T x);

/// Blends linearly from `x` at a `weight` of 0 to `y` at 1, and goes on past both ends.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "FMix")]]
T lerp(T x, T y, T weight);

/// Gives 0 where `x` is below `edge`, and 1 elsewhere.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "Step")]]
T step(T edge, T x);

/// Eases from 0 to 1 as `x` goes from `low` to `high`, and is undefined unless `low < high`.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Math", "SmoothStep")]]
T smoothstep(T low, T high, T x);
