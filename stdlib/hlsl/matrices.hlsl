// Products, determinants and transposes.

template <typename T, int R, int C>
[[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
vector<T, R> mul(matrix<T, R, C> x, vector<T, C> y);

template <typename T, int R, int C>
[[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
vector<T, C> mul(vector<T, R> x, matrix<T, R, C> y);

template <typename T, int R, int N, int C>
[[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
matrix<T, R, C> mul(matrix<T, R, N> x, matrix<T, N, C> y);

template <typename T, int N>
[[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
T mul(vector<T, N> x, vector<T, N> y);

template <typename T, int R, int C>
[[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
matrix<T, R, C> mul(matrix<T, R, C> x, T y);

template <typename T, int R, int C>
[[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
matrix<T, R, C> mul(T x, matrix<T, R, C> y);

template <typename T, int N>
[[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
vector<T, N> mul(vector<T, N> x, T y);

template <typename T, int N>
[[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
vector<T, N> mul(T x, vector<T, N> y);

template <typename T> [[hlslc::generic("T", "numeric", "scalar"), hlslc::intrinsic("Multiply")]]
T mul(T x, T y);

template <typename T, int N>
[[hlslc::generic("T", "f16 f32", "scalar"), hlslc::intrinsic("Determinant")]]
T determinant(matrix<T, N, N> x);

template <typename T, int R, int C>
[[hlslc::generic("T", "any", "scalar"), hlslc::intrinsic("Transpose")]]
matrix<T, C, R> transpose(matrix<T, R, C> x);
