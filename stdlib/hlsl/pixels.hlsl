// Derivatives, and what else looks at the pixels of a quad.

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Derivative", "DPdx")]]
T ddx(T x);

template <typename T>
[[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Derivative", "DPdxCoarse")]]
T ddx_coarse(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Derivative", "DPdxFine")]]
T ddx_fine(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Derivative", "DPdy")]]
T ddy(T x);

template <typename T>
[[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Derivative", "DPdyCoarse")]]
T ddy_coarse(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Derivative", "DPdyFine")]]
T ddy_fine(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("Derivative", "Fwidth")]]
T fwidth(T x);

template <typename T> [[hlslc::generic("T", "f32")]]
void clip(T x) {
    if (any(x < 0)) discard;
}

[[hlslc::intrinsic("IsHelperLane")]] bool IsHelperLane();
