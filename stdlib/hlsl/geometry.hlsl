// Functions of whole vectors.

/// The sum of the products of the matching components of `x` and `y`.
template <typename T>
[[hlslc::generic("T", "numeric", "scalar vector"), hlslc::intrinsic("Multiply")]]
hlslc::Component<T> dot(T x, T y);

/// The cross product of `x` and `y`, which is perpendicular to both.
template <typename T>
[[hlslc::generic("T", "f16 f32", "scalar"), hlslc::intrinsic("Math", "Cross")]]
vector<T, 3> cross(vector<T, 3> x, vector<T, 3> y);

/// The Euclidean length of `x`.
template <typename T>
[[hlslc::generic("T", "f16 f32", "scalar vector"), hlslc::intrinsic("Math", "Length")]]
hlslc::Component<T> length(T x);

/// The Euclidean distance between the points `x` and `y`.
template <typename T>
[[hlslc::generic("T", "f16 f32", "scalar vector"), hlslc::intrinsic("Math", "Distance")]]
hlslc::Component<T> distance(T x, T y);

/// Scales `x` to a length of 1, which is undefined if its length is 0.
template <typename T>
[[hlslc::generic("T", "f16 f32", "scalar vector"), hlslc::intrinsic("Math", "Normalize")]]
T normalize(T x);

/// Gives `normal` if `dot(incident, surfaceNormal)` is negative, and otherwise `-normal`.
template <typename T>
[[hlslc::generic("T", "f16 f32", "scalar vector"), hlslc::intrinsic("Math", "FaceForward")]]
T faceforward(T normal, T incident, T surfaceNormal);

/// The direction of `incident` after it bounces off a surface whose unit normal is `normal`.
template <typename T>
[[hlslc::generic("T", "f16 f32", "scalar vector"), hlslc::intrinsic("Math", "Reflect")]]
T reflect(T incident, T normal);

/// Bends unit `incident` at unit `normal` by the `ratio` of indices, or is 0 on total reflection.
template <typename T>
[[hlslc::generic("T", "f16 f32", "scalar vector"), hlslc::intrinsic("Math", "Refract")]]
T refract(T incident, T normal, hlslc::Component<T> ratio);

/// The vector `(1, x.y * y.y, x.z, y.w)`, which fixed-function lighting used for attenuation.
template <typename T> [[hlslc::generic("T", "numeric", "scalar")]]
vector<T, 4> dst(vector<T, 4> x, vector<T, 4> y) { return vector<T, 4>(1, x.y * y.y, x.z, y.w); }

/// The Blinn-Phong terms `(1, diffuse, specular, 1)`; specular is 0 if a dot product is negative.
template <typename T> [[hlslc::generic("T", "f16 f32", "scalar")]]
vector<T, 4> lit(T nDotL, T nDotH, T shininess) {
    T specular = select(min(nDotL, nDotH) < 0, 0, pow(nDotH, shininess));
    return vector<T, 4>(1, max(nDotL, 0), specular, 1);
}
