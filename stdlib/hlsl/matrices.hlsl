// Products, determinants and transposes.

/// The matrix product of `x` and `y`, where a vector is a row on the left, a column on the right.
template <typename T, int R, int C>
[[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
vector<T, R> mul(matrix<T, R, C> x, vector<T, C> y);

template <typename T, int R, int C>
[[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
vector<T, C> mul(vector<T, R> x, matrix<T, R, C> y);

template <typename T, int R, int N, int C>
[[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
matrix<T, R, C> mul(matrix<T, R, N> x, matrix<T, N, C> y);

/// The dot product of the vectors `x` and `y`.
template <typename T, int N>
[[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
T mul(vector<T, N> x, vector<T, N> y);

/// Multiplies each component of `x` by the scalar `y`.
template <typename T, int R, int C>
[[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
matrix<T, R, C> mul(matrix<T, R, C> x, T y);

/// Multiplies each component of `y` by the scalar `x`.
template <typename T, int R, int C>
[[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
matrix<T, R, C> mul(T x, matrix<T, R, C> y);

/// Multiplies each component of `x` by the scalar `y`.
template <typename T, int N>
[[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
vector<T, N> mul(vector<T, N> x, T y);

/// Multiplies each component of `y` by the scalar `x`.
template <typename T, int N>
[[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
vector<T, N> mul(T x, vector<T, N> y);

/// The product of the scalars `x` and `y`.
template <typename T> [[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
T mul(T x, T y);

/// The determinant of the square matrix `x`.
template <typename T, int N>
[[hlslc::generic("T", "f16 f32", "scalar"), hlslc::intrinsic("Determinant")]]
T determinant(matrix<T, N, N> x);

/// The matrix whose rows are the columns of `x`.
template <typename T, int R, int C>
[[hlslc::generic("T", "any", "scalar"), hlslc::intrinsic("Transpose")]]
matrix<T, C, R> transpose(matrix<T, R, C> x);
