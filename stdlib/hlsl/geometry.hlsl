// Functions of whole vectors.

template <typename T>
[[hlslc::generic("T", "numeric", "scalar vector"), hlslc::intrinsic("Multiply")]]
hlslc::Component<T> dot(T x, T y);

template <typename T>
[[hlslc::generic("T", "f16 f32", "scalar"), hlslc::intrinsic("Math", "Cross")]]
vector<T, 3> cross(vector<T, 3> x, vector<T, 3> y);

template <typename T>
[[hlslc::generic("T", "f16 f32", "scalar vector"), hlslc::intrinsic("Math", "Length")]]
hlslc::Component<T> length(T x);

template <typename T>
[[hlslc::generic("T", "f16 f32", "scalar vector"), hlslc::intrinsic("Math", "Distance")]]
hlslc::Component<T> distance(T x, T y);

template <typename T>
[[hlslc::generic("T", "f16 f32", "scalar vector"), hlslc::intrinsic("Math", "Normalize")]]
T normalize(T x);

template <typename T>
[[hlslc::generic("T", "f16 f32", "scalar vector"), hlslc::intrinsic("Math", "FaceForward")]]
T faceforward(T normal, T incident, T surfaceNormal);

template <typename T>
[[hlslc::generic("T", "f16 f32", "scalar vector"), hlslc::intrinsic("Math", "Reflect")]]
T reflect(T incident, T normal);

template <typename T>
[[hlslc::generic("T", "f16 f32", "scalar vector"), hlslc::intrinsic("Math", "Refract")]]
T refract(T incident, T normal, hlslc::Component<T> ratio);

template <typename T> [[hlslc::generic("T", "numeric", "scalar")]]
vector<T, 4> dst(vector<T, 4> x, vector<T, 4> y) { return vector<T, 4>(1, x.y * y.y, x.z, y.w); }

template <typename T> [[hlslc::generic("T", "f16 f32", "scalar")]]
vector<T, 4> lit(T nDotL, T nDotH, T shininess) {
    T specular = select(min(nDotL, nDotH) < 0, 0, pow(nDotH, shininess));
    return vector<T, 4>(1, max(nDotL, 0), specular, 1);
}
