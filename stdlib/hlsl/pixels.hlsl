// Derivatives, and what else looks at the pixels of a quad.

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("derivative", "DPdx")]]
T ddx(T x);

template <typename T>
[[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("derivative", "DPdxCoarse")]]
T ddx_coarse(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("derivative", "DPdxFine")]]
T ddx_fine(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("derivative", "DPdy")]]
T ddy(T x);

template <typename T>
[[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("derivative", "DPdyCoarse")]]
T ddy_coarse(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("derivative", "DPdyFine")]]
T ddy_fine(T x);

template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("derivative", "Fwidth")]]
T fwidth(T x);

template <typename T> [[hlslc::generic("T", "f32")]]
void clip(T x) {
    if (any(x < 0)) discard;
}

[[hlslc::intrinsic("is_helper_lane")]] bool IsHelperLane();
