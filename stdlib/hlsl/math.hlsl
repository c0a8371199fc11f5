template <typename T> [[hlslc::generic("T", "f16 f32"), hlslc::intrinsic("glsl", "Sin")]] T sin(T x);
