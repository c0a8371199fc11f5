// Derivatives, and what else looks at the pixels of a quad.

/// How much `x` changes from one pixel to the next horizontally; the whole quad must run it.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Derivative", "DPdx")]]
T ddx(T x);

/// Like `ddx`, but the device may give the whole quad one result.
template <typename T>
[[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Derivative", "DPdxCoarse")]]
T ddx_coarse(T x);

/// Like `ddx`, but each row of the quad has its own result.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Derivative", "DPdxFine")]]
T ddx_fine(T x);

/// How much `x` changes from one pixel to the next vertically; the whole quad must run it.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Derivative", "DPdy")]]
T ddy(T x);

/// Like `ddy`, but the device may give the whole quad one result.
template <typename T>
[[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Derivative", "DPdyCoarse")]]
T ddy_coarse(T x);

/// Like `ddy`, but each column of the quad has its own result.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Derivative", "DPdyFine")]]
T ddy_fine(T x);

/// The value of `abs(ddx(x)) + abs(ddy(x))`; the whole quad must run it.
template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Derivative", "Fwidth")]]
T fwidth(T x);

/// Discards the pixel if some component of `x` is below zero.
template <typename T> [[hlslc::generic("T", "f32")]]
void clip(T x) {
    if (any(x < 0)) discard;
}

/// Whether this pixel runs only for its quad's derivatives, which is false in other stages.
[[hlslc::intrinsic("IsHelperLane")]] bool IsHelperLane();
